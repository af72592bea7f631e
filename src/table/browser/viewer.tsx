// Steps through a game that has been played.

import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { shortCard } from '../../support/card-text.js';
import { counted } from '../../support/text.js';
import type { TableSetting } from '../data.js';
import { DECIDED_BY } from '../data.js';
import { knownTo } from '../known.js';
import type { Bookmark } from './address.js';
import { Frame } from './frame.js';
import { useKeys } from './input.js';
import { comparePlaces, lastPlace, type Moment, momentOf, type Place, totalsAt } from './moment.js';
import { PACES, usePreferences } from './preferences.js';
import { nearestPlace, stopsOf } from './steps.js';
import { CardTable } from './table.js';
import { type Choice, Costs, choicesIn, costText } from './verdicts.js';
import { type Company, clause, endingText, narration, roundNumber } from './words.js';

interface ViewerProps {
  readonly setting: TableSetting;
  readonly company: Company;
  readonly bookmark: Bookmark;
  /** Only the mistakes of the strategy with this label are stepped through. */
  readonly subject?: string;
  /** These are stepped through in their place, in this order. */
  readonly worst?: readonly Bookmark[];
  readonly tools: ComponentChildren;
  onMove(bookmark: Bookmark): void;
}

/** A fault's report names the cards of a hand. */
const HIDDEN_FAULT = 'A strategy was at fault here. Show all hands to read why.';
const STRIDES = ['round', 'trick', 'turn'] as const;
const KEYS = [
  ['← →', 'By turn'],
  ['↑ ↓', 'By trick'],
  ['Page Up, Page Down', 'By round'],
  ['Home, End', 'The start and the end'],
  ['P', 'Play or pause'],
] as const;

export function Viewer({ setting, company, bookmark, subject, worst, tools, onMove }: ViewerProps): JSX.Element {
  const { game, place, near, hides, missing } = bookmark;
  const [preferences, onPreferences] = usePreferences();
  const [isRunning, setRunning] = useState(false);
  const stops = useMemo(
    () => ({ turn: stopsOf(game, 'turn'), trick: stopsOf(game, 'trick'), round: stopsOf(game, 'round') }),
    [game],
  );
  const choices = useMemo(() => choicesIn(game).filter(({ seat }) => !hides || seat === near), [game, hides, near]);
  const isToured = (seat: number): boolean => hides || subject === undefined || game.labels[seat] === subject;
  const mistakes = choices.filter(({ played, seat }) => played.isMistake && isToured(seat));
  const tour = worst ?? mistakes.map((one) => ({ game, place: one, near: one.seat, hides }));
  const rank = tour.findIndex((one) => one.game === game && comparePlaces(one.place, place) === 0);
  const lastRank = useRef(-1);
  if (rank >= 0) lastRank.current = rank;

  /** These two give undefined where there is nowhere to go. */
  function step(places: readonly Place[], way: 1 | -1): (() => void) | undefined {
    const to = nearestPlace(places, place, way);
    return to && (() => onMove({ ...bookmark, place: to }));
  }
  function stepMistake(way: 1 | -1): (() => void) | undefined {
    // After a look at what followed, back is to the same decision.
    const next = lastRank.current + (way < 0 && rank < 0 ? 0 : way);
    const to = tour[worst ? next : mistakes.indexOf(nearestPlace(mistakes, place, way) as Choice)];
    return to && (() => onMove(to));
  }
  const forward = step(stops.turn, 1);
  useEffect(() => {
    if (!forward) return setRunning(false);
    const timer = isRunning ? setTimeout(forward, PACES[preferences.pace]) : undefined;
    return () => clearTimeout(timer);
  }, [isRunning, bookmark]);
  useKeys({
    ArrowLeft: step(stops.turn, -1),
    ArrowRight: forward,
    ArrowUp: step(stops.trick, -1),
    ArrowDown: step(stops.trick, 1),
    PageUp: step(stops.round, -1),
    PageDown: step(stops.round, 1),
    Home: step([stops.turn[0]], -1),
    End: step([lastPlace(game)], 1),
    p: () => setRunning(!isRunning),
    m: stepMistake(1),
    b: stepMistake(-1),
  });

  const round = game.rounds[place.round];
  const moment = momentOf(hides ? knownTo(near, round) : round, place.count);
  const totals = totalsAt(game, place);
  const choice = choices.find((one) => comparePlaces(one, place) === 0);
  const button = (label: string, text: string, onClick?: () => void, className?: string): JSX.Element => (
    <button
      type="button"
      key={label}
      class={className}
      aria-label={label}
      title={label}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      {text}
    </button>
  );
  const tourText =
    !worst &&
    `${mistakes.length > 0 ? counted(mistakes.length, 'clear mistake') : 'No clear mistake'} to step through in this game.`;
  const keys = setting.judge ? [...KEYS, ['M, B', 'The next mistake, and the one before'] as const] : KEYS;
  const frame = { setting, company, game, place, keys, preferences, onPreferences, tools };
  return (
    <Frame {...frame}>
      <CardTable
        key={`${game.number} ${place.round}`}
        {...{ company, moment, totals, near, round: place.round, ranks: setting.ranks }}
        legal={choice?.verdict.legal ?? choice?.verdict.costs.map(({ card }) => card)}
        verdict={choice?.verdict}
      />
      <footer class="controls">
        <p class="status" role="status">
          {rank >= 0 && <strong>{`${worst ? 'Worst decision' : 'Mistake'} ${rank + 1} of ${tour.length}. `}</strong>}
          {rank < 0 && narration(company, moment)}
          {choice && choiceText(company, choice, moment)}
          {!forward && game.ending && <strong>{endingText(company, game.ending, totals)}</strong>}
          {!forward && game.luck && ` ${DECIDED_BY[game.luck.decidedBy]}`}
        </p>
        {missing && (
          <p role="alert">
            This page has no {missing}, so it shows game {game.number}, round {roundNumber(company, place.round)}.
          </p>
        )}
        {game.warnings && <p role="alert">{game.warnings.join(' ')}</p>}
        {!forward && game.fault && <pre role="alert">{hides ? HIDDEN_FAULT : game.fault}</pre>}
        {setting.judge && (
          <div class="judged">
            {choice ? <Costs verdict={choice.verdict} played={choice.played.card} /> : <p class="status">{tourText}</p>}
          </div>
        )}
        <div class="buttons steps">
          {STRIDES.map((stride) => button(`Previous ${stride}`, `‹ ${stride}`, step(stops[stride], -1)))}
          {button(
            isRunning ? 'Pause' : 'Play',
            isRunning ? '❚❚' : '▶\ufe0e',
            forward && (() => setRunning(!isRunning)),
            'run',
          )}
          {STRIDES.toReversed().map((stride) => button(`Next ${stride}`, `${stride} ›`, step(stops[stride], 1)))}
        </div>
        {setting.judge && (
          <div class="buttons steps mistakes">
            {button('Previous mistake', worst ? '‹ worse' : '‹ mistake', stepMistake(-1))}
            {button('Next mistake', worst ? 'Next worst ›' : 'Next mistake ›', stepMistake(1))}
          </div>
        )}
        <input
          type="range"
          aria-label="Turn of the game"
          max={stops.turn.length - 1}
          value={stops.turn.findIndex((stop) => comparePlaces(stop, place) === 0)}
          onInput={({ currentTarget }) => onMove({ ...bookmark, place: stops.turn[currentTarget.valueAsNumber] })}
        />
      </footer>
    </Frame>
  );
}

function choiceText(company: Company, { seat, played, verdict }: Choice, moment: Moment): JSX.Element {
  const [card, best] = [played.card, verdict.best].map(shortCard);
  const cost = played.cost < 0 ? 'which measures no worse than' : `which costs ${costText(played)} against`;
  const opinion = card === best ? `the ${verdict.judgeCard ? 'best' : "judge's"} card` : `${cost} ${best}`;
  const isLead = moment.taker !== undefined || moment.trick.length === 0;
  const what = isLead ? `${card} to trick ${moment.trickNumber + 1}` : card;
  return <>Next, {clause(company, [seat], isLead ? 'lead' : 'play', ` ${what}, ${opinion}`)}</>;
}
