// All that `resume` needs of a tuning. The search follows from its seed and from what each generation measured.
import { join } from 'node:path';
import * as v from 'valibot';
import { allStrategies, listedAs, RUN_FORMAT } from '../../run/plan.js';
import { storedForm } from '../../store/run-file.js';
import type { RunFolder } from '../../store/run-folder.js';
import { checkedJson, damaged, readCheckedJson } from '../../store/stored-json.js';
import { PlanSchema } from '../../store/stored-run.js';
import { InputError } from '../../support/errors.js';
import { isFile, PACKAGE_VERSION } from '../../support/paths.js';
import { CountSchema, parseWith } from '../../support/schemas.js';
import { quoted } from '../../support/text.js';
import type { TuningPlan } from './plan.js';
import { TUNING_CHECKPOINT_FILE, TUNING_FILE, type Tuning } from './tuning.js';

const Level = v.nullable(v.number());

const MeasurementSchema = v.object({
  /** The metric of the centre, then of each candidate. */
  levels: v.array(v.number()),
  /** The mean over them, and the seats that each held. */
  variance: v.number(),
  seats: CountSchema,
  centre: v.object({ centre: Level, centre_low: Level, centre_high: Level }),
  /** So far. */
  games: CountSchema,
  faults: CountSchema,
});

const StateSchema = v.object({
  version: v.string(),
  run: PlanSchema,
  request: v.object({ strategyText: v.string(), fieldTexts: v.array(v.string()), fit: v.array(v.string()) }),
  measurements: v.array(MeasurementSchema),
  /** The checksum vouches for it. */
  standing: v.custom<Omit<Tuning, 'out'>>((standing) => Array.isArray(Object(standing).history)),
});

export type Measurement = v.InferOutput<typeof MeasurementSchema>;

export function saveTuningCheckpoint(
  folder: RunFolder,
  { run, request }: TuningPlan,
  measurements: readonly Measurement[],
  standing: Omit<Tuning, 'out'>,
): void {
  const stored = { ...run, ...listedAs(run, allStrategies(run).map(storedForm)) };
  const state = { version: PACKAGE_VERSION, run: stored, request, measurements, standing };
  folder.write(TUNING_CHECKPOINT_FILE, checkedJson({ format: RUN_FORMAT }, JSON.stringify(state)));
}

export function readTuningCheckpoint(folder: string): v.InferOutput<typeof StateSchema> {
  const path = join(folder, TUNING_CHECKPOINT_FILE);
  if (!isFile(path)) {
    throw new InputError(
      `The tuning in ${quoted(folder)} has no ${TUNING_CHECKPOINT_FILE}, so it cannot be resumed or reported. Start a new one from the "strategy" in its ${TUNING_FILE}.`,
    );
  }
  const { state } = readCheckedJson(folder, TUNING_CHECKPOINT_FILE, RUN_FORMAT);
  return parseWith(StateSchema, state, (problem) => damaged(path, problem));
}
