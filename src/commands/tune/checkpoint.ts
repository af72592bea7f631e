// All that `resume` needs of a tuning. The search follows from its seed and from what each generation measured.

import * as v from 'valibot';
import { readCheckpointState } from '../../store/stored-json.js';
import { planSchema } from '../../store/stored-plan.js';
import { CountSchema } from '../../support/schemas.js';
import type { Tuning } from './tuning.js';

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

export type Measurement = v.InferOutput<typeof MeasurementSchema>;

export const TUNING_CHECKPOINT_FILE = 'tuning-checkpoint.json';

export function readTuningCheckpoint(folder: string) {
  return readCheckpointState(folder, TUNING_CHECKPOINT_FILE, ({ format }) =>
    v.object({
      version: v.string(),
      run: planSchema(format),
      request: v.object({ strategyText: v.string(), fieldTexts: v.array(v.string()), fit: v.array(v.string()) }),
      measurements: v.array(MeasurementSchema),
      /** The checksum vouches for it. */
      standing: v.custom<Omit<Tuning, 'out'>>((standing) => Array.isArray(Object(standing).history)),
    }),
  );
}
