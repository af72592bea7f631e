// The table of someone who is playing.
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { shortCard } from '../../support/card-text.js';
import { type LiveAction, type LiveState, type ShownGame, type TableSetting, USER_SEAT } from '../data.js';
import type { Connection } from './connection.js';
import { Frame, Sheet } from './frame.js';
import { focusPlayable, pickNextCard, useKeys } from './input.js';
import { lastPlace, type Moment, momentOf, type Place, totalsAt } from './moment.js';
import { PACES, usePreferences } from './preferences.js';
import { CardTable } from './table.js';
import { Costs } from './verdicts.js';
import { type Company, clause, endingText, narration } from './words.js';

interface PlayerProps extends Connection {
  readonly setting: TableSetting;
  readonly company: Company;
  readonly state: LiveState;
  /** Set once a game has been played to its end. */
  onReview?(): void;
}

const KEYS = [
  ['← →', 'Pick a card'],
  ['Enter, Space', 'Play it, draw, pass or go on'],
  ['H', 'Hint'],
  ['N', 'New game'],
] as const;
const BUTTON_TEXTS = { draw: 'Draw', pass: 'Pass', 'next-round': 'Next round' } as const;

export function PlayerPage({ setting, company, state, problem, send, onReview }: PlayerProps): JSX.Element {
  const { game, legal, step, hint } = state;
  const [preferences, onPreferences] = usePreferences();
  const [isGivingUp, setGivingUp] = useState(false);
  const pace = PACES[preferences.pace];
  const place = usePacedPlace(game, pace);
  const awaited = place.count === lastPlace(game).count ? state.awaited : undefined;
  const moment = momentOf(game.rounds[place.round], place.count);
  const totals = totalsAt(game, place);

  const action = awaited === 'draw' || awaited === 'pass' || awaited === 'next-round' ? awaited : undefined;
  const [hintedStep, setHintedStep] = useState<number>();
  const wantHint = (): void => {
    setHintedStep(step);
    send({ action: 'hint' });
  };
  const askHint = awaited === 'card' && legal.length > 1 ? wantHint : undefined;
  const newGame = (): void => {
    setGivingUp(false);
    send({ action: 'new-game' });
  };
  const askNewGame = awaited === 'nothing' ? newGame : () => setGivingUp(true);
  useKeys({ ArrowLeft: () => pickNextCard(-1), ArrowRight: () => pickNextCard(1), h: askHint, n: askNewGame });
  useLayoutEffect(focusPlayable, [step, awaited, hint?.best, isGivingUp]);
  useEffect(() => {
    const forced = preferences.playsForced && awaited && forcedAction(state);
    const timer = forced ? setTimeout(() => send(forced), pace) : undefined;
    return () => clearTimeout(timer);
  }, [step, awaited, preferences]);

  const tools = (
    <>
      {onReview && !game.ending && (
        <button type="button" onClick={onReview}>
          Review
        </button>
      )}
      <button type="button" onClick={askNewGame}>
        New game
      </button>
    </>
  );
  return (
    <Frame {...{ setting, company, game, place, preferences, onPreferences, tools }} keys={KEYS}>
      <CardTable
        key={`${game.number} ${place.round}`}
        {...{ company, moment, totals, round: place.round, ranks: setting.ranks }}
        near={USER_SEAT}
        legal={awaited === 'card' || awaited === 'draw' || awaited === 'pass' ? legal : undefined}
        verdict={hint}
        onPick={(card) => awaited && send({ action: 'card', card })}
        onDraw={action === 'draw' ? () => send({ action }) : undefined}
      />
      <footer class="controls">
        <p class="status" role="status">
          {awaited && game.ending && <b class="banner">{bannerText(game.ending)}</b>}
          {hint ? (
            <>
              {shortCard(hint.best)} measured best
              {hint.judgeCard && (
                <>
                  ; <bdi>{setting.judge}</bdi> would play {shortCard(hint.judgeCard)}
                </>
              )}
              .{' '}
            </>
          ) : (
            narration(company, moment)
          )}
          {awaited && (
            <strong>{game.ending ? endingText(company, game.ending, totals) : prompt(company, state, moment)}</strong>
          )}
        </p>
        {awaited === 'strategy' && game.ending && <p>Shuffling…</p>}
        {problem && <p role="alert">{problem}</p>}
        {awaited && game.fault && <p role="alert">{game.fault}</p>}
        <div class="buttons">
          {action && (
            <button type="button" class="primary" onClick={() => send({ action })}>
              {BUTTON_TEXTS[action]}
            </button>
          )}
          {hint && <Costs verdict={hint} />}
          {askHint && !hint && (
            <button type="button" onClick={askHint}>
              {hintedStep === step ? 'Measuring…' : 'Hint'}
            </button>
          )}
          {awaited === 'nothing' && game.ending && (
            <button type="button" class="primary" onClick={onReview}>
              Review my moves
            </button>
          )}
          {awaited === 'nothing' && (
            <button type="button" class="primary" onClick={newGame}>
              Play again
            </button>
          )}
        </div>
      </footer>
      {isGivingUp && (
        <Sheet title="New game" onClose={() => setGivingUp(false)}>
          <button type="button" class="primary" onClick={newGame}>
            Give up this game and deal again
          </button>
        </Sheet>
      )}
    </Frame>
  );
}

/** Follows the game an event at a time, so that each can be seen. After a reload it starts where the game stands. */
function usePacedPlace(game: ShownGame, pace: number): Place {
  const last = lastPlace(game);
  const roundKey = `${game.number} ${last.round}`;
  const [shown, setShown] = useState({ roundKey, count: last.count });
  const count = pace === 0 ? last.count : shown.roundKey === roundKey ? Math.min(shown.count, last.count) : 0;
  const { events } = game.rounds[last.round];
  const hasMore = count < last.count;
  useLayoutEffect(() => {
    if (!hasMore) return setShown({ roundKey, count });
    const timer = setTimeout(() => setShown({ roundKey, count: count + 1 }), pace * pauseBefore(events, count));
    return () => clearTimeout(timer);
  }, [roundKey, count, hasMore]);
  return { round: last.round, count };
}

/** In paces. The user's own move shows at once, draws follow quickly, and a finished trick lies a little longer. */
function pauseBefore(events: ShownGame['rounds'][number]['events'], index: number): number {
  const { type, seat } = events[index];
  if (events[index - 1]?.type === 'reshuffle') return 1.8;
  if (events[index - 1]?.type === 'draw') return 0.55;
  if (seat === USER_SEAT && type !== 'turn-up') return 0;
  return type === 'lead' ? 1.8 : 1;
}

function forcedAction({ awaited, legal }: LiveState): LiveAction | undefined {
  if (awaited === 'draw' || awaited === 'pass') return { action: awaited };
  return legal.length === 1 ? { action: 'card', card: legal[0] } : undefined;
}

function prompt(company: Company, { awaited }: LiveState, { trick, taker, mover }: Moment): JSX.Element | string {
  const lead = taker === undefined && trick[0]?.card ? shortCard(trick[0].card) : undefined;
  if (awaited === 'card') return lead ? `Your turn: follow ${lead}.` : 'Your lead: play any card.';
  if (awaited === 'draw' || awaited === 'pass') return `You cannot follow ${lead}, so you must ${awaited}.`;
  return awaited === 'strategy' && mover !== undefined && mover !== USER_SEAT ? clause(company, [mover], 'think') : '';
}

function bannerText({ winners, losers }: NonNullable<ShownGame['ending']>): string {
  const [wins, loses] = [winners, losers].map((seats) => seats.includes(USER_SEAT));
  if (wins) return winners.length === 1 ? 'You win!' : loses ? 'A tie' : 'You share the win';
  return loses ? (losers.length === 1 ? 'You lose' : 'You share the loss') : 'Game over';
}
