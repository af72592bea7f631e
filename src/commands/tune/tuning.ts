// How a tuning stands, as it is printed and stored. The search follows from its seed and its measurements.

import * as v from 'valibot';
import type { CellColumns, Interval } from '../../results/tables.js';
import { readCheckpointState } from '../../store/stored-json.js';
import { planSchema } from '../../store/stored-plan.js';
import { csvLines } from '../../support/csv.js';
import { CountSchema, intervalEntries } from '../../support/schemas.js';
import type { Metric } from '../../tally/figures.js';

/** The fitted parameters, by name. */
export type Fitted = Readonly<Record<string, number>>;

/** `centre` and `candidates_mean` are the metric as measured in this generation. */
export interface Generation extends Interval<'centre'> {
  /** From 1. */
  readonly generation: number;
  /** Played so far. */
  readonly games: number;
  readonly candidates_mean: number;
  /** The best guess after it. */
  readonly values: Fitted;
}

/** The tuned values against the starting ones, on deals that the search never saw. A positive gain is for the better. */
export interface FinalComparison extends Interval<'tuned' | 'start' | 'gain'> {
  /** For each of the two. */
  readonly games: number;
  readonly verdict: 'better' | 'worse' | 'inconclusive';
}

export interface OnBound {
  readonly name: string;
  readonly bound: 'min' | 'max';
  /** Of the bound. */
  readonly value: number;
}

export interface Tuning extends CellColumns {
  readonly seed: string;
  readonly out: string;
  /** Stopped early, so there is no comparison. */
  readonly partial: boolean;
  readonly metric: Metric;
  readonly name: string;
  readonly field: string;
  readonly games: number;
  readonly faults: number;
  /** As planned. */
  readonly generations: number;
  readonly start: Fitted;
  readonly tuned: Fitted;
  /** The parameters whose tuned value is at or next to an end of its range. */
  readonly onBound: readonly OnBound[];
  /** The text to go on with. It has the starting values if the comparison measured no gain. */
  readonly strategy: string;
  readonly comparison: FinalComparison | null;
  readonly history: readonly Generation[];
}

const HISTORY_COLUMNS = ['generation', 'games', 'centre', 'centre_low', 'centre_high', 'candidates_mean'] as const;

export function keepsStart({ comparison }: Pick<Tuning, 'comparison'>): boolean {
  return comparison !== null && Number(comparison.gain) <= 0;
}

export function historyCsv({ history, ...tuning }: Tuning): string {
  const { variant, players, metric, start } = tuning;
  const names = Object.keys(start);
  const header = ['variant', 'players', 'metric', ...HISTORY_COLUMNS, ...names.map((name) => `param:${name}`)];
  const rows = history.map((row) => [
    variant,
    players,
    metric,
    ...HISTORY_COLUMNS.map((column) => row[column]),
    ...names.map((name) => row.values[name]),
  ]);
  return csvLines([header, ...rows]);
}

const MeasurementSchema = v.object({
  /** The metric of the centre, then of each candidate. */
  levels: v.array(v.number()),
  /** The mean over them, and the seats that each held. */
  variance: v.number(),
  seats: CountSchema,
  centre: v.object(intervalEntries('centre')),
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
