// The result of a tuning, and its files.
import { join } from 'node:path';
import type { CellColumns, Interval } from '../../results/row-types.js';
import { refuseForeign } from '../../store/foreign-files.js';
import { REPORT_FILE } from '../../store/result-files.js';
import { RUN_FILE } from '../../store/run-file.js';
import type { RunFolder } from '../../store/run-folder.js';
import { jsonText, readStoredJson } from '../../store/stored-json.js';
import { csvLines } from '../../support/csv.js';
import { InputError } from '../../support/errors.js';
import { isFile, PACKAGE_VERSION } from '../../support/paths.js';
import { quoted } from '../../support/text.js';
import type { Metric } from '../../tally/figures.js';

/** The fitted parameters, by name. */
export type Values = Readonly<Record<string, number>>;

/** `centre` and `candidates_mean` are the metric as measured in this generation. */
export interface Generation extends Interval<'centre'> {
  /** From 1. */
  readonly generation: number;
  /** Played so far. */
  readonly games: number;
  readonly candidates_mean: number;
  /** The best guess after it. */
  readonly values: Values;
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
  readonly start: Values;
  readonly tuned: Values;
  /** The parameters whose tuned value is at or next to an end of its range. */
  readonly onBound: readonly OnBound[];
  /** The text to go on with. It has the starting values if the comparison measured no gain. */
  readonly strategy: string;
  readonly comparison: FinalComparison | null;
  readonly history: readonly Generation[];
}

const FORMAT = 1;
export const TUNING_FILE = 'tuning.json';
export const TUNING_CHECKPOINT_FILE = 'tuning-checkpoint.json';
const HISTORY_FILE = 'tuning.csv';
const HISTORY_COLUMNS = ['generation', 'games', 'centre', 'centre_low', 'centre_high', 'candidates_mean'] as const;

export function keepsStart({ comparison }: Pick<Tuning, 'comparison'>): boolean {
  return comparison !== null && Number(comparison.gain) <= 0;
}

/** A run that the tuning was written beside keeps its own. */
export function tuningReportName(folder: RunFolder): string {
  return folder.has(RUN_FILE) ? 'tuning.html' : REPORT_FILE;
}

/** Throws if a tuning would replace a file of the user's, or without `force` if the folder holds any results. */
export function checkTuningFolder(folder: RunFolder, force: boolean, hasReport: boolean): void {
  const report = hasReport ? [tuningReportName(folder)] : [];
  refuseForeign(folder, [TUNING_FILE, HISTORY_FILE, TUNING_CHECKPOINT_FILE, ...report], []);
  const clash = [TUNING_FILE, HISTORY_FILE, RUN_FILE].find((name) => folder.has(name));
  if (clash === undefined || force) return;
  const fix = `Use another --out, or add --force to ${clash === RUN_FILE ? 'write beside' : 'replace'} it.`;
  throw new InputError(`${quoted(folder.path)} already holds a ${clash}. ${fix}`);
}

/** Whether `resume` should take the folder for a tuning's. A finished one yields to a run that it was written beside. */
export function holdsTuning(path: string): boolean {
  if (!isFile(join(path, TUNING_FILE))) return false;
  return !isFile(join(path, RUN_FILE)) || readStoredJson(path, TUNING_FILE, FORMAT).partial === true;
}

export function saveTuning(folder: RunFolder, { history, out, ...tuning }: Tuning): void {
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
  folder.write(HISTORY_FILE, csvLines([header, ...rows]));
  folder.write(TUNING_FILE, jsonText({ format: FORMAT, version: PACKAGE_VERSION, ...tuning }));
}
