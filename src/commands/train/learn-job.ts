// Plays training games with fixed weights, and sums up how the weights should change.

import { engine } from '../../engine/module.js';
import { Policy } from '../../engine/policy.js';
import { keysOf, Stream } from '../../engine/random.js';
import { game } from '../../engine/referee.js';
import { View } from '../../engine/view.js';
import { WEIGHT_COUNT } from '../../engine/weights-file.js';
import type { Heartbeat } from '../../player/heartbeat.js';
import type { ReadyStrategy, Strategy } from '../../player/strategy.js';
import { Table } from '../../player/table.js';
import { prepare } from '../../plugins/prepare.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Cell } from '../../run/plan.js';
import { defineJob } from '../../workers/job.js';
import { chooseAfresh } from '../judge/judge.js';
import { learnFrom, replyBy, type TrialReply } from './learner.js';

/** The gradient of each game is rounded to whole numbers of this many to a unit... */
const GRADIENT_SCALE = 2 ** 14;
/** ...and limited, so that the sum over so many games fits 32 bits. */
export const MAX_STEP_GAMES = 511;
const GRADIENT_LIMIT = 2 ** 22;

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
  const reply = field ? replyOf(copy, lesson.seed, heartbeat) : replyBy(policy);
  let decisions = 0;
  const learner: Strategy = {
    name: 'learner',
    choose(_, { rng }) {
      decisions++;
      return learnFrom(game.round, policy, reply, rng);
    },
  };
  const strategies = [{ strategy: learner, params: {}, shared: undefined }, ...opponents];
  const tables: Table[] = [];
  for (let number = firstGame; number < firstGame + games; number++) {
    const cell = number % cells.length;
    const { rules, players } = cells[cell];
    const learnerSeat = Math.floor(number / cells.length) % players;
    const lineup = Array.from({ length: players }, (_, seat) => (field && seat !== learnerSeat ? FIELD : LEARNER));
    tables[cell] ??= new Table({ rules, players, keys, strategies, heartbeat });
    tables[cell].play(number, number, 0, lineup);
    engine.roundGradient(GRADIENT_SCALE, GRADIENT_LIMIT);
  }
  const sums = engine.words.subarray(engine.wholeGradient >> 2).subarray(0, WEIGHT_COUNT);
  const gradient = sums.slice();
  sums.fill(0);
  return { gradient, decisions };
});

function replyOf(field: ReadyStrategy, seed: string, heartbeat: Heartbeat): TrialReply {
  const key = keysOf(`${seed}/replies`).strategies;
  const asked = { ...field, index: FIELD, heartbeat };
  return (trial, luck) =>
    chooseAfresh(asked, new View(trial), new Stream().seed(key, luck, trial.legalCount, trial.turn));
}
