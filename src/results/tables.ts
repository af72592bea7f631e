// A run's CSV files, but for games.csv.
import { RULE_OPTIONS } from '../engine/rules.js';
import { csvTable } from '../support/csv.js';
import { POSITION_FIGURES, STRATEGY_FIGURES, SUMMARY_FIGURES } from '../tally/figures.js';
import type { Results } from './row-types.js';

export const RULE_COLUMNS = Object.keys(RULE_OPTIONS).map((option) => option.replaceAll('-', '_'));

export const withIntervals = (...names: string[]): string[] =>
  names.flatMap((name) => [name, `${name}_low`, `${name}_high`]);

/** Each table's file, and its columns after `variant,players`. */
export const RESULT_TABLES = {
  cells: { file: 'cells.csv', columns: RULE_COLUMNS },
  winRates: { file: 'win-rates.csv', columns: ['strategy', 'games', ...withIntervals(...STRATEGY_FIGURES), 'faults'] },
  roundLengths: { file: 'round-lengths.csv', columns: ['tricks', 'rounds', 'share'] },
  summary: {
    file: 'summary.csv',
    columns: [
      ...['deals', 'games', 'rounds'],
      ...withIntervals(...SUMMARY_FIGURES.slice(0, 2)),
      ...['tricks_sd', 'tricks_p50', 'tricks_p90', 'tricks_p99', 'tricks_max'],
      ...withIntervals(...SUMMARY_FIGURES.slice(2)),
    ],
  },
  seats: { file: 'seats.csv', columns: ['position', ...withIntervals(...POSITION_FIGURES)] },
  headToHead: {
    file: 'head-to-head.csv',
    columns: ['strategy', 'opponent', 'metric', ...withIntervals('difference'), 'p_value', 'better'],
  },
  matchups: {
    file: 'matchups.csv',
    columns: ['strategy', 'opponent', 'meetings', ...withIntervals('ahead_rate'), 'p_value'],
  },
  ratings: {
    file: 'ratings.csv',
    columns: ['strategy', 'rank', ...withIntervals('rating'), 'best_rank', 'worst_rank'],
  },
  records: { file: 'records.csv', columns: ['strategy', 'name', 'by', 'count', ...withIntervals('mean')] },
  differences: {
    file: 'differences.csv',
    columns: ['baseline', 'figure', 'strategy', ...withIntervals('difference'), 'p_value'],
  },
} as const;

/** Their texts, by name. */
export function csvFilesOf(results: Results): Map<string, string> {
  const files = new Map<string, string>();
  for (const [table, { file, columns }] of Object.entries(RESULT_TABLES)) {
    const rows = results[table as keyof typeof RESULT_TABLES];
    if (rows && (table !== 'records' || rows.length > 0))
      files.set(file, csvTable(['variant', 'players', ...columns], rows));
  }
  return files;
}
