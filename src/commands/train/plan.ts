import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { PlayablePlan } from '../../run/plan.js';

/** In self-play, the result is measured against the first, and the learning curve against the quicker second. */
export const SELF_PLAY_OPPONENTS = ['champion', 'champion:samples=0'];

/** A training whose settings are valid and whose strategies load. */
export interface TrainingPlan {
  readonly name: string;
  /** Its strategies are the field, or else SELF_PLAY_OPPONENTS. Strength is measured in its first cell. */
  readonly run: PlayablePlan;
  readonly isSelfPlay: boolean;
  /** The checksum of the weights that it started from, if it did. */
  readonly from: string | null;
  /** Where ./strategies/ is. */
  readonly directory: string;
}

export function fieldOf({ run, isSelfPlay }: TrainingPlan): StrategyRef | null {
  return isSelfPlay ? null : run.strategies[0];
}
