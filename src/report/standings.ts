// The rows of one cell's standings, as the terminal and the report both show them.

import type { RatingRow, WinRateRow } from '../results/row-types.js';
import { distinct } from '../support/lists.js';
import { STRATEGY_FIGURES, type StrategyFigure } from '../tally/figures.js';
import type { CellRows } from './cells.js';
import type { ReportInput } from './input.js';

export interface Standings {
  readonly rows: readonly WinRateRow[];
  /** By row. None in a duel, whose verdict alone allows for its stopping. */
  readonly ratings: readonly RatingRow[];
  /** The one that ranks the cell comes first. */
  readonly figures: readonly StrategyFigure[];
}

export function standingsOf(cell: CellRows, { results, isMetricChosen }: ReportInput): Standings {
  const figures = distinct([cell.figure, ...STRATEGY_FIGURES]);
  if (results.verdict || cell.ratings.length === 0) return { rows: cell.standings, ratings: [], figures };
  const order = (isMetricChosen ? cell.standings : cell.ratings).map(({ strategy }) => strategy);
  const inOrder = <Row extends { strategy: string }>(rows: readonly Row[]): Row[] =>
    rows.toSorted((a, b) => order.indexOf(a.strategy) - order.indexOf(b.strategy));
  return { rows: inOrder(cell.standings), ratings: inOrder(cell.ratings), figures };
}

/** `2–5`, or `2` if the games leave no other. */
export function rankRange({ best_rank, worst_rank }: RatingRow): string {
  return distinct([best_rank, worst_rank]).join('–');
}

export function ratingKey({ anchor }: ReportInput): string {
  const zero = anchor === undefined ? 'Their mean is 0' : `That of ${anchor} is 0`;
  return `Ratings are from how often each strategy ends ahead of another at its table. ${zero}, and a lead of 100 is being ahead 64% of the time.`;
}
