// Plays training games with fixed weights, and sums up how the weights should change.

import { endLearningGame, learnFrom, replyBy, type TrialReply, takeGradient } from '../../engine/learning.js';
import { Policy } from '../../engine/policy.js';
import { keysOf, Stream } from '../../engine/random.js';
import { refereedGame } from '../../engine/referee.js';
import { Seat } from '../../player/seat.js';
import type { Strategy } from '../../player/strategy.js';
import { Table } from '../../player/table.js';
import { prepare } from '../../plugins/prepare.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Cell } from '../../run/plan.js';
import { defineJob } from '../../workers/job.js';

/** The strategies' indexes at the table. */
const LEARNER = 0;
export const FIELD = 1;

export interface Lesson {
  readonly seed: string;
  /** They take turns, game by game. */
  readonly cells: readonly Cell[];
  /** null in self-play. */
  readonly field: StrategyRef | null;
  readonly weights: Float32Array;
  readonly firstGame: number;
  readonly games: number;
}

export interface Learned {
  readonly gradient: Int32Array;
  readonly decisions: number;
}

export default defineJob<Lesson, Learned>(import.meta.url, async (lesson, { heartbeat }) => {
  const { cells, field, firstGame, games } = lesson;
  const keys = keysOf(lesson.seed);
  const policy = new Policy(lesson.weights);
  // A second copy of the field answers the tried cards, so that the first sees nothing but the real games.
  const [copy, ...opponents] = field ? await prepare([field, field], heartbeat) : [];
  const replies = keysOf(`${lesson.seed}/replies`).strategies;
  let number = firstGame;
  const replyOfField: TrialReply = (trial, luck) => {
    const { turn: seat, table } = trial;
    const rng = new Stream().seed(replies, luck, trial.legalCount, seat);
    return new Seat({ ...copy, index: FIELD }, { game: number, seat, rules: table.rules, rng }).choose(trial);
  };
  const reply = field ? replyOfField : replyBy(policy);
  let decisions = 0;
  const learner: Strategy = {
    name: 'learner',
    choose(_, { rng }) {
      decisions++;
      return learnFrom(refereedGame.round, policy, reply, rng);
    },
  };
  const strategies = [{ strategy: learner, params: {}, shared: undefined }, ...opponents];
  const tables: Table[] = [];
  for (; number < firstGame + games; number++) {
    const cell = number % cells.length;
    const { rules, players } = cells[cell];
    const learnerSeat = Math.floor(number / cells.length) % players;
    const lineup = Array.from({ length: players }, (_, seat) => (field && seat !== learnerSeat ? FIELD : LEARNER));
    tables[cell] ??= new Table({ rules, players, keys, strategies, heartbeat });
    tables[cell].play(number, number, 0, lineup);
    endLearningGame();
  }
  return { gradient: takeGradient(), decisions };
});
