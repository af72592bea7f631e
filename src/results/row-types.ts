// The rows of a run's CSV files. Keys are the column names; null is an empty field.

import type { Exclusion } from '../run/plan.js';
import type { Figure, Metric, PositionFigure, StrategyFigure, SummaryFigure } from '../tally/figures.js';

/** A figure and its 95% interval, which is null with no variance or too few deals. */
export type Interval<Name extends string> = Record<Name, number | null> &
  Record<`${Name}_low` | `${Name}_high`, number | null>;

export interface CellColumns {
  variant: string;
  players: number;
}

export type WinRateRow = CellColumns & { strategy: string; games: number; faults: number } & Interval<StrategyFigure>;

export type RoundLengthRow = CellColumns & { tricks: number; rounds: number; share: number };

export type SummaryRow = CellColumns &
  Interval<SummaryFigure> &
  Record<'deals' | 'games' | 'rounds' | 'tricks_p50' | 'tricks_p90' | 'tricks_p99' | 'tricks_max', number> & {
    tricks_sd: number | null;
  };

export type SeatRow = CellColumns & { position: number } & Interval<PositionFigure>;

/** A column for each rule option, such as `hand_size`. */
export type RuleRow = CellColumns & Record<string, string | number | null>;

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
  Interval<'rating'> & { strategy: string; rank: number | null; best_rank: number; worst_rank: number };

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
