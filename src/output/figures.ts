// The figures that results estimate, and what they mean.
import type { Rules } from '../engine/rules.js';
import { METRICS, type Metric, type StrategyFigure, type SummaryFigure } from './results.js';

/** In the order of METRICS. Checkpoints depend on the order of both lists. */
export const STRATEGY_FIGURES: readonly StrategyFigure[] = [
  'win_rate',
  'loss_rate',
  'round_win_rate',
  'points_per_round',
];
export const SUMMARY_FIGURES: readonly SummaryFigure[] = [
  'rounds_per_game',
  'tricks_mean',
  'plays_mean',
  'draws_mean',
  'passes_mean',
  'stock_out_rate',
];

export function figureOf(metric: Metric): StrategyFigure {
  return STRATEGY_FIGURES[METRICS.indexOf(metric)];
}

export function isRate(figure: StrategyFigure | SummaryFigure): boolean {
  return figure.endsWith('_rate');
}

export function defaultMetric(rules: Rules): Metric {
  return rules.goal === 'win' ? 'win' : 'loss';
}

/** 1 if more of the metric is better, -1 if less is. */
export function directionOf(metric: Metric, rules: Rules): 1 | -1 {
  return metric === 'loss' || (metric === 'points' && rules.scoring === 'penalty') ? -1 : 1;
}
