// Takes one step in a game in which a seat is the user's. The game waits on its thread from one step to the next.

import type { Card } from '../../engine/cards.js';
import { NO_CARD } from '../../engine/constants.js';
import { keysOf, Stream } from '../../engine/random.js';
import type { RoundRecord } from '../../engine/records.js';
import { tableRulesOf } from '../../engine/rules.js';
import type { Ending } from '../../engine/scoresheet.js';
import { View } from '../../engine/view.js';
import { judgeDecision, REVIEW } from '../../judge/judge.js';
import { measureAdvice } from '../../judge/measure.js';
import { type Judgement, type Known, knownIn } from '../../player/game-record.js';
import { Seat } from '../../player/seat.js';
import { SeatedGame } from '../../player/seated-game.js';
import { allStrategies } from '../../plugins/participants.js';
import { prepare } from '../../plugins/prepare.js';
import type { Match } from '../../run/batch.js';
import { USER_SEAT } from '../../table/data.js';
import { defineJob } from '../../workers/job.js';

export interface StepRequest {
  /** With its judge, which sits beside the user. */
  readonly match: Match;
  readonly deal: number;
  /** A strategy's index for each seat. */
  readonly lineup: readonly number[];
  /** To start the game, to ask the strategy or the judge of the seat to move, to measure a hint, or the user's card. */
  readonly move: 'start' | 'ask' | 'hint' | Card;
}

export interface Step {
  readonly rounds: readonly RoundRecord[];
  /** The seat to move. */
  readonly turn: number;
  readonly ending?: Ending;
  /** Set if the game waits for the user. */
  readonly choice?: Known;
  /** Set if it has waited since the last step, while the judge was asked or a hint measured. */
  readonly judgement?: Judgement;
}

let open: { readonly game: SeatedGame; readonly rngs: readonly Stream[] } | undefined;

export default defineJob<StepRequest, Step>(import.meta.url, async ({ match, deal, lineup, move }, { heartbeat }) => {
  if (move === 'start') {
    const { rules, players, seed } = match;
    const [ready, keys] = [await prepare(allStrategies(match), heartbeat), keysOf(seed)];
    open = {
      game: new SeatedGame(tableRulesOf(rules, players)),
      rngs: lineup.map((_, seat) => new Stream().seed(keys.strategies, deal, 0, seat)),
    };
    open.game.seats = open.rngs.map((rng, seat) => new Seat(ready[lineup[seat]], { game: deal, seat, rules, rng }));
    open.game.start(undefined, keys.cards, deal).deal();
  }
  // The pool tries a job again after a crash, but the game is gone by then.
  if (!open) return { fault: { kind: 'crash', detail: 'crashed Node' } };
  const { game, rngs } = open;
  const seat = game.seats[game.turn] as Seat;
  let judgement: Judgement | undefined;
  // A hint has worlds of its own, so that asking for one changes nothing that follows.
  if (move === 'hint')
    judgement = measureAdvice(new View(game), new Stream().seed(keysOf(`hint ${match.seed}`).cards, deal), heartbeat);
  else if (move === 'ask' && game.turn === USER_SEAT)
    judgement = judgeDecision(seat, game, rngs[USER_SEAT], REVIEW, heartbeat);
  else game.advance(move === 'start' ? NO_CARD : move === 'ask' ? seat.choose(game) : move);
  const [rounds, { turn }] = [game.records(), game];
  if (game.isOver) return { rounds, turn, ending: game.sheet.ending };
  return { rounds, turn, choice: turn === USER_SEAT ? knownIn(new View(game)) : undefined, judgement };
});
