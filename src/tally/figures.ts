// The figures that a run measures. Checkpoints depend on the order of each list.

export const METRICS = ['win', 'loss', 'round-win', 'points'] as const;
/** In the order of METRICS. */
export const STRATEGY_FIGURES = ['win_rate', 'loss_rate', 'round_win_rate', 'points_per_round'] as const;

/** Those of summary.csv that every format counts. */
export const ROUND_FIGURES = [
  'rounds_per_game',
  'tricks_mean',
  'plays_mean',
  'draws_mean',
  'passes_mean',
  'stock_out_rate',
] as const;
/** Those that format 1 lacks. */
export const GAME_FIGURES = ['tricks_per_game', 'choice_rate', 'comeback_rate', 'margin_mean'] as const;
export const SUMMARY_FIGURES = [...ROUND_FIGURES, ...GAME_FIGURES] as const;

/** Format 1 has only the first. */
export const POSITION_FIGURES = ['round_win_rate', 'win_rate', 'loss_rate'] as const;

export type Metric = (typeof METRICS)[number];
export type StrategyFigure = (typeof STRATEGY_FIGURES)[number];
export type SummaryFigure = (typeof SUMMARY_FIGURES)[number];
export type PositionFigure = (typeof POSITION_FIGURES)[number];
/** What a figure that is about no one strategy may be. Those of a position are then the first leader's. */
export type CellFigure = SummaryFigure | PositionFigure;
export type Figure = StrategyFigure | SummaryFigure;

export function figureOf(metric: Metric): StrategyFigure {
  return STRATEGY_FIGURES[METRICS.indexOf(metric)];
}

export function isRate(figure: string): boolean {
  return figure.endsWith('_rate');
}

export function isSummaryFigure(figure: string): figure is SummaryFigure {
  return (SUMMARY_FIGURES as readonly string[]).includes(figure);
}
