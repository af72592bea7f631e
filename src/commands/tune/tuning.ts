import type { CellColumns, Interval } from '../../results/row-types.js';
import { csvLines } from '../../support/csv.js';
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
