// Steps through a game that has been played.

import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { TableSetting } from '../data.js';
import { DECIDED_BY } from '../data.js';
import { knownTo } from '../known.js';
import { shortCard } from './card-text.js';
import { Frame } from './frame.js';
import { PACES, useKeys, usePreferences } from './hooks.js';
import { comparePlaces, lastPlace, momentOf, type Place, totalsAt } from './moment.js';
import { type Bookmark, nearestPlace, stopsOf } from './steps.js';
import { CardTable } from './table.js';
import { type Choice, Costs, choicesIn, costText } from './verdicts.js';
import { type Company, clause, endingText, narration } from './words.js';

interface ViewerProps {
  readonly setting: TableSetting;
  readonly company: Company;
  readonly bookmark: Bookmark;
  readonly tools: ComponentChildren;
  onMove(bookmark: Bookmark): void;
}

const STRIDES = ['round', 'trick', 'turn'] as const;
const KEYS = [
  ['← →', 'By turn'],
  ['↑ ↓', 'By trick'],
  ['Page Up, Page Down', 'By round'],
  ['Home, End', 'The start and the end'],
  ['P', 'Play or pause'],
] as const;

export function Viewer({ setting, company, bookmark, tools, onMove }: ViewerProps): JSX.Element {
  const { game, place, near, hides } = bookmark;
  const [preferences, onPreferences] = usePreferences();
  const [isRunning, setRunning] = useState(false);
  const stops = useMemo(
    () => ({ turn: stopsOf(game, 'turn'), trick: stopsOf(game, 'trick'), round: stopsOf(game, 'round') }),
    [game],
  );
  const choices = useMemo(() => choicesIn(game).filter(({ seat }) => !hides || seat === near), [game, hides, near]);
  const mistakes = choices.filter(({ played }) => played.isMistake);

  /** Undefined where there is nowhere to go. A judged choice is seen from the seat that made it. */
  function step(places: readonly (Place | Choice)[], way: 1 | -1): (() => void) | undefined {
    const to = nearestPlace(places, place, way);
    return to && (() => onMove({ ...bookmark, place: to, near: 'seat' in to ? to.seat : near }));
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
    m: step(mistakes, 1),
    b: step(mistakes, -1),
  });

  const round = game.rounds[place.round];
  const moment = momentOf(hides ? knownTo(near, round) : round, place.count);
  const totals = totalsAt(game, place);
  const choice = choices.find((one) => comparePlaces(one, place) === 0);
  const button = (label: string, text: string, onClick?: () => void): JSX.Element => (
    <button type="button" key={label} aria-label={label} title={label} aria-disabled={!onClick} onClick={onClick}>
      {text}
    </button>
  );
  const keys = setting.judge ? [...KEYS, ['M, B', 'The next mistake, and the one before'] as const] : KEYS;
  const frame = { setting, company, game, place, keys, preferences, onPreferences, tools };
  return (
    <Frame
      {...frame}
      trickNumber={moment.trickNumber + Number(choice !== undefined && round.events[place.count].type === 'lead')}
    >
      <CardTable
        key={`${game.number} ${place.round}`}
        {...{ company, moment, totals, near, ranks: setting.ranks }}
        legal={choice?.verdict.legal ?? choice?.verdict.costs.map(({ card }) => card)}
        verdict={choice?.verdict}
      />
      <footer class="controls">
        <p class="status" role="status">
          {choice?.played.isMistake ? (
            <strong>{choiceText(company, choice)}</strong>
          ) : (
            [narration(company, moment), choice && choiceText(company, choice)]
          )}
          {!forward && game.ending && <strong>{endingText(company, game.ending, totals)}</strong>}
          {!forward && game.luck && ` ${DECIDED_BY[game.luck.decidedBy]}`}
        </p>
        {game.warnings && <p role="alert">{game.warnings.join(' ')}</p>}
        {!forward && game.fault && <pre role="alert">{game.fault}</pre>}
        {setting.judge && (
          <div class="judged">{choice && <Costs verdict={choice.verdict} played={choice.played.card} />}</div>
        )}
        <div class="buttons steps">
          {STRIDES.map((stride) => button(`Previous ${stride}`, `‹ ${stride}`, step(stops[stride], -1)))}
          {button(
            isRunning ? 'Pause' : 'Play',
            isRunning ? '❚❚' : '▶\ufe0e',
            forward && (() => setRunning(!isRunning)),
          )}
          {STRIDES.toReversed().map((stride) => button(`Next ${stride}`, `${stride} ›`, step(stops[stride], 1)))}
        </div>
        {setting.judge && (
          <div class="buttons">
            {button('Previous mistake', '‹ mistake', step(mistakes, -1))}
            {button('Next mistake', 'Next mistake ›', step(mistakes, 1))}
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

function choiceText(company: Company, { seat, played, verdict }: Choice): JSX.Element {
  const against = `${played.isMistake ? ', a mistake' : ''}: it costs ${costText(played)} against ${shortCard(verdict.best)}`;
  const opinion =
    played.card === verdict.best ? (verdict.judgeCard ? ', the best card' : ", the judge's card") : against;
  return <>Next, {clause(company, [seat], 'choose', ` ${shortCard(played.card)}${opinion}`)}</>;
}
