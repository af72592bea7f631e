// A run's result tables, and their CSV files. A row's keys are the column names; null is an empty field.

import { RULE_OPTIONS } from '../engine/rules.js';
import type { Exclusion } from '../run/plan.js';
import { csvTable } from '../support/csv.js';
import { distinct } from '../support/lists.js';
import {
  type Figure,
  type Metric,
  POSITION_FIGURES,
  type PositionFigure,
  RANKING_COLUMNS,
  type RankingColumn,
  STRATEGY_FIGURES,
  type StrategyFigure,
  SUMMARY_FIGURES,
} from '../tally/figures.js';

/** A figure and its 95% interval, which is null with no variance or too few deals. */
export type Interval<Name extends string> = Record<Name, number | null> &
  Record<`${Name}_low` | `${Name}_high`, number | null>;

export interface CellColumns {
  variant: string;
  players: number;
}

/** The ranks are by the metric, among the listed strategies that had a seat. */
export type WinRateRow = CellColumns &
  Interval<StrategyFigure> &
  Record<'rank' | 'best_rank' | 'worst_rank', number | null> & { strategy: string; games: number; faults: number };

export type RoundLengthRow = CellColumns & { tricks: number; rounds: number; share: number };

export type SummaryRow = CellColumns &
  Interval<RankingColumn> &
  Record<'deals' | 'games' | 'rounds' | 'tricks_p50' | 'tricks_p90' | 'tricks_p99' | 'tricks_max', number> & {
    tricks_sd: number | null;
  };

export type SeatRow = CellColumns & { position: number } & Interval<PositionFigure>;

/** A column for each rule option, such as `hand_size`, and for each parameter of the run's variants. */
export type RuleRow = CellColumns & Record<string, string | number | boolean | null>;

export type HeadToHeadRow = CellColumns &
  Interval<'difference'> & {
    strategy: string;
    opponent: string;
    metric: Metric;
    p_value: number | null;
    better: string | null;
  };

export type MatchupRow = CellColumns &
  Interval<'ahead_rate'> & { strategy: string; opponent: string; meetings: number; p_value: number | null };

/** `rank` and `rating` are null for a strategy that never met the rated ones, even through others. */
export type RatingRow = CellColumns &
  Interval<'rating'> &
  Record<'rank' | 'equilibrium_share', number | null> & { strategy: string; best_rank: number; worst_rank: number };

export type DifferenceRow = CellColumns &
  Interval<'difference'> & {
    baseline: string;
    figure: Figure;
    strategy: string | null;
    p_value: number | null;
  };

export type RecordRow = CellColumns &
  Interval<'mean'> & { strategy: string; name: string; by: number | string | null; count: number };

export type Verdict = 'better' | 'worse' | 'equal' | 'inconclusive';

/** What `--json` prints and `runExperiment` returns. */
export interface Results {
  seed: string;
  /** The run's folder. */
  out: string;
  /** True if the run was stopped before its last game. */
  partial: boolean;
  /** Under `--on-fault exclude` only: the strategies that were dropped. */
  excluded?: Exclusion[];
  /** The strategies, if any, that chose other cards when one of their games was played again. */
  unrepeatable?: string[];
  cells: RuleRow[];
  winRates: WinRateRow[];
  roundLengths: RoundLengthRow[];
  summary: SummaryRow[];
  seats: SeatRow[];
  headToHead: HeadToHeadRow[];
  matchups: MatchupRow[];
  ratings: RatingRow[];
  /** What strategies gave to `context.record`. */
  records: RecordRow[];
  /** From `compare` only. */
  differences?: DifferenceRow[];
  /** From `duel` only: the games it took, and the verdict on its first strategy. */
  games?: number;
  verdict?: Verdict;
}

export const RULE_COLUMNS = Object.keys(RULE_OPTIONS).map((option) => option.replaceAll('-', '_'));

export const withIntervals = (...names: string[]): string[] =>
  names.flatMap((name) => [name, `${name}_low`, `${name}_high`]);

/** Each table's file, and its columns after `variant,players`. */
export const RESULT_TABLES = {
  cells: { file: 'cells.csv', columns: RULE_COLUMNS },
  winRates: {
    file: 'win-rates.csv',
    columns: ['strategy', 'games', ...withIntervals(...STRATEGY_FIGURES), 'faults', 'rank', 'best_rank', 'worst_rank'],
  },
  roundLengths: { file: 'round-lengths.csv', columns: ['tricks', 'rounds', 'share'] },
  summary: {
    file: 'summary.csv',
    columns: [
      ...['deals', 'games', 'rounds'],
      ...withIntervals(...SUMMARY_FIGURES.slice(0, 2)),
      ...['tricks_sd', 'tricks_p50', 'tricks_p90', 'tricks_p99', 'tricks_max'],
      ...withIntervals(...RANKING_COLUMNS.slice(2)),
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
    columns: ['strategy', 'rank', ...withIntervals('rating'), 'best_rank', 'worst_rank', 'equilibrium_share'],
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
      files.set(
        file,
        csvTable(
          distinct(['variant', 'players', ...columns, ...(table === 'cells' ? Object.keys(rows[0] ?? {}) : [])]),
          rows,
        ),
      );
  }
  return files;
}
