// All that `resume` needs of a training.

import { realpathSync } from 'node:fs';
import * as v from 'valibot';
import { WEIGHT_COUNT } from '../../engine/weights-file.js';
import type { Plan } from '../../run/plan.js';
import { checkpointText, readCheckpointState } from '../../store/stored-json.js';
import { planSchema, storedPlan } from '../../store/stored-plan.js';
import { PACKAGE_VERSION } from '../../support/paths.js';
import { CountSchema } from '../../support/schemas.js';
import type { TrainingPlan, TrainingState } from './plan.js';

const Level = v.nullable(v.number());

const StrengthSchema = v.object({
  opponent: v.string(),
  games: CountSchema,
  win_rate: Level,
  win_rate_low: Level,
  win_rate_high: Level,
  loss_rate: Level,
  loss_rate_low: Level,
  loss_rate_high: Level,
});

/** 32-bit floats in base64. */
const FloatsSchema = v.pipe(
  v.string(),
  v.transform((text) => Uint8Array.from(Buffer.from(text, 'base64'))),
  v.length(4 * WEIGHT_COUNT),
  v.transform(({ buffer }) => new Float32Array(buffer)),
);

const StateSchema = v.object({
  optimiser: v.object({ weights: FloatsSchema, momentum: FloatsSchema, average: FloatsSchema }),
  steps: CountSchema,
  games: CountSchema,
  decisions: CountSchema,
  curve: v.array(v.object({ training_games: CountSchema, decisions: CountSchema, ...StrengthSchema.entries })),
  comparison: v.nullable(StrengthSchema),
});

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

export function readTrainingCheckpoint(path: string): {
  version: string;
  plan: TrainingPlan<Plan>;
  state: TrainingState;
} {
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
