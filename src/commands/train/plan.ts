import type { Interval } from '../../results/row-types.js';
import type { Plan, PlayablePlan } from '../../run/plan.js';
import type { Optimiser } from './optimiser.js';

/** In self-play, the result is measured against the first, and the learning curve against the quicker second. */
export const SELF_PLAY_OPPONENTS = ['champion', 'champion:samples=0'];

/** A training whose settings are valid and whose strategies load. */
export interface TrainingPlan<Run extends Plan = PlayablePlan> {
  readonly name: string;
  /** Its strategies are the field, or else SELF_PLAY_OPPONENTS. Strength is measured in its first cell. */
  readonly run: Run;
  readonly isSelfPlay: boolean;
  /** The checksum of the weights that it started from, if it did. */
  readonly from: string | null;
  /** Where ./strategies/ is. */
  readonly directory: string;
}

export function fieldOf<Run extends Plan>({ run, isSelfPlay }: TrainingPlan<Run>): Run['strategies'][number] | null {
  return isSelfPlay ? null : run.strategies[0];
}

export interface Strength extends Interval<'win_rate' | 'loss_rate'> {
  readonly opponent: string;
  readonly games: number;
}

export interface CurvePoint extends Strength {
  readonly training_games: number;
  readonly decisions: number;
}

/** With the plan, all that the rest of a training follows from. */
export interface TrainingState {
  readonly optimiser: Optimiser;
  steps: number;
  games: number;
  decisions: number;
  readonly curve: CurvePoint[];
  comparison: Strength | null;
}
