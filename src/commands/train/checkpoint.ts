// All that `resume` needs of a training.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { WEIGHT_COUNT } from '../../engine/weights-file.js';
import { type Plan, RUN_FORMAT } from '../../run/plan.js';
import { storedForm } from '../../store/run-file.js';
import type { RunFolder } from '../../store/run-folder.js';
import { checkedJson, damaged, readCheckedJson } from '../../store/stored-json.js';
import { PlanSchema } from '../../store/stored-run.js';
import { PACKAGE_VERSION } from '../../support/paths.js';
import { CountSchema, parseWith } from '../../support/schemas.js';
import type { TrainingPlan } from './plan.js';
import type { TrainingState } from './trainer.js';
import { TRAINING_CHECKPOINT_FILE } from './training.js';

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

const CheckpointSchema = v.object({
  version: v.string(),
  /** Where the checkpoint was written. */
  folder: v.string(),
  plan: v.object({
    name: v.pipe(v.string(), v.regex(/^[^./\\]+$/)),
    run: PlanSchema,
    isSelfPlay: v.boolean(),
    from: v.nullable(v.string()),
    directory: v.string(),
  }),
  state: v.object({
    optimiser: v.object({ weights: FloatsSchema, momentum: FloatsSchema, average: FloatsSchema }),
    steps: CountSchema,
    games: CountSchema,
    decisions: CountSchema,
    curve: v.array(v.object({ training_games: CountSchema, decisions: CountSchema, ...StrengthSchema.entries })),
    comparison: v.nullable(StrengthSchema),
  }),
});

export function saveTrainingCheckpoint(folder: RunFolder, plan: TrainingPlan, state: TrainingState): void {
  const checkpoint = {
    version: PACKAGE_VERSION,
    folder: realpathSync(folder.path),
    plan: { ...plan, run: { ...plan.run, strategies: plan.run.strategies.map(storedForm) } },
    state,
  };
  const text = JSON.stringify(checkpoint, (_, value) =>
    value instanceof Float32Array ? Buffer.from(value.buffer).toString('base64') : value,
  );
  folder.write(TRAINING_CHECKPOINT_FILE, checkedJson({ format: RUN_FORMAT }, text));
}

export function readTrainingCheckpoint(path: string): {
  version: string;
  plan: Omit<TrainingPlan, 'run'> & { run: Plan };
  state: TrainingState;
} {
  const stored = readCheckedJson(path, TRAINING_CHECKPOINT_FILE, RUN_FORMAT).state;
  const { version, folder, plan, state } = parseWith(CheckpointSchema, stored, (problem) =>
    damaged(join(path, TRAINING_CHECKPOINT_FILE), problem),
  );
  // A folder that was moved or copied must not write to the project that it came from.
  const directory = folder === realpathSync(path) ? plan.directory : process.cwd();
  return { version, plan: { ...plan, directory }, state };
}
