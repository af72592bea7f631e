// Muon (Keller Jordan and others, 2024): each matrix steps along its momentum, made orthogonal.

import { Matrix } from '../../engine/network-shape.js';
import type { Rng } from '../../engine/random.js';
import { MATRICES, WEIGHT_COUNT } from '../../engine/weights-file.js';

/** The step size of a training of so many games or fewer. It falls with the fourth root of more. */
const SHORT_TRAINING = { games: 2_000, stepSize: 0.02 };
const WARM_UP_STEPS = 30;
/** The step falls to nothing over this last share of the games. */
const COOLING_SHARE = 0.8;
const WEIGHT_DECAY = 0.03;
const MOMENTUM_KEPT = 0.9;
/** What plays is the mean of about so many steps' weights, and in the first steps of fewer. */
const AVERAGED_STEPS = 500;

/** Each has a number for each weight. */
export interface Optimiser {
  readonly weights: Float32Array;
  readonly momentum: Float32Array;
  readonly average: Float32Array;
}

export function startFrom(weights: Float32Array): Optimiser {
  return { weights, momentum: new Float32Array(WEIGHT_COUNT), average: weights.slice() };
}

/** Of a size that keeps each layer's values about as large as the last one's. */
export function randomWeights(rng: Rng): Float32Array {
  const weights = new Float32Array(WEIGHT_COUNT);
  for (const [matrix, { rows, start, end }] of MATRICES.entries()) {
    const isOnlySource = matrix === Matrix.trunkToSummary || matrix === Matrix.cardToRating;
    const limit = rows === 1 ? 0.1 : Math.sqrt((isOnlySource ? 6 : 2.5) / rows);
    for (let index = start; index < end; index++) weights[index] = (2 * rng.float() - 1) * limit;
  }
  return weights;
}

/** Takes in a gradient. Gives the new momentum, and the same a step ahead (Nesterov), to be made orthogonal. */
export function momentumAfter(
  before: Float32Array,
  gradient: Int32Array,
): { momentum: Float32Array; ahead: Float32Array } {
  const momentum = new Float32Array(WEIGHT_COUNT);
  const ahead = new Float32Array(WEIGHT_COUNT);
  for (let index = 0; index < WEIGHT_COUNT; index++) {
    // Kept whole, it fades to 0 and not to a subnormal number, which is slow.
    momentum[index] = Math.trunc(MOMENTUM_KEPT * before[index]) + gradient[index];
    ahead[index] = MOMENTUM_KEPT * momentum[index] + gradient[index];
  }
  return { momentum, ahead };
}

/** `step` counts from 1. `games` of the training's `allGames` are played. */
export function stepSizeAt(step: number, games: number, allGames: number): number {
  const full = SHORT_TRAINING.stepSize * Math.sqrt(Math.sqrt(Math.min(1, SHORT_TRAINING.games / allGames)));
  return full * Math.min(1, step / WARM_UP_STEPS) * Math.min(1, 0.01 + (1 - games / allGames) / COOLING_SHARE);
}

export function takeStep({ weights, average }: Optimiser, direction: Float32Array, step: number, size: number): void {
  const kept = 1 - size * WEIGHT_DECAY;
  const newShare = Math.max(1 / AVERAGED_STEPS, Math.min(1, WARM_UP_STEPS / step));
  for (const { rows, columns, start, end } of MATRICES) {
    // So that a weight moves by about a fifth of the step size, whatever the matrix's shape.
    const stride = 0.2 * size * Math.sqrt(Math.max(rows, columns));
    for (let index = start; index < end; index++) {
      weights[index] = kept * weights[index] - stride * direction[index];
      average[index] += newShare * (weights[index] - average[index]);
    }
  }
}
