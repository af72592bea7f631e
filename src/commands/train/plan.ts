// What a training is and how far it has got, which is all that `resume` needs.

import { realpathSync } from 'node:fs';
import * as v from 'valibot';
import { WEIGHT_COUNT } from '../../engine/weights-file.js';
import type { Plan, PlayablePlan } from '../../run/plan.js';
import { checkpointText, readCheckpointState } from '../../store/stored-json.js';
import { planSchema, storedPlan } from '../../store/stored-plan.js';
import { PACKAGE_VERSION } from '../../support/paths.js';
import { CountSchema, intervalEntries } from '../../support/schemas.js';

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

const StrengthSchema = v.object({
  opponent: v.string(),
  games: CountSchema,
  ...intervalEntries('win_rate'),
  ...intervalEntries('loss_rate'),
});

export type Strength = v.InferOutput<typeof StrengthSchema>;

/** 32-bit floats in base64. */
const FloatsSchema = v.pipe(
  v.string(),
  v.transform((text) => Uint8Array.from(Buffer.from(text, 'base64'))),
  v.length(4 * WEIGHT_COUNT),
  v.transform(({ buffer }): Float32Array => new Float32Array(buffer)),
);

const StateSchema = v.object({
  optimiser: v.object({ weights: FloatsSchema, momentum: FloatsSchema, average: FloatsSchema }),
  steps: CountSchema,
  games: CountSchema,
  decisions: CountSchema,
  curve: v.array(v.object({ training_games: CountSchema, decisions: CountSchema, ...StrengthSchema.entries })),
  comparison: v.nullable(StrengthSchema),
});

/** With the plan, all that the rest of a training follows from. */
export type TrainingState = v.InferOutput<typeof StateSchema>;

export const TRAINING_CHECKPOINT_FILE = 'training-checkpoint.json';

export function formatTrainingCheckpoint(path: string, plan: TrainingPlan, state: TrainingState): string {
  const checkpoint = {
    version: PACKAGE_VERSION,
    folder: realpathSync(path),
    plan: { ...plan, run: storedPlan(plan.run) },
    state,
  };
  return checkpointText(
    JSON.stringify(checkpoint, (_, value) =>
      value instanceof Float32Array ? Buffer.from(value.buffer).toString('base64') : value,
    ),
  );
}

export function readTrainingCheckpoint(path: string) {
  const { version, folder, plan, state } = readCheckpointState(path, TRAINING_CHECKPOINT_FILE, ({ format }) =>
    v.object({
      version: v.string(),
      folder: v.string(),
      plan: v.object({
        name: v.pipe(v.string(), v.regex(/^[^./\\]+$/)),
        run: planSchema(format),
        isSelfPlay: v.boolean(),
        from: v.nullable(v.string()),
        directory: v.string(),
      }),
      state: StateSchema,
    }),
  );
  // A folder that was moved or copied must not write to the project that it came from.
  const directory = folder === realpathSync(path) ? plan.directory : process.cwd();
  return { version, plan: { ...plan, directory }, state };
}
