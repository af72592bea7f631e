import { SHARE_UNITS } from '../engine/constants.js';
import type { Cell } from '../run/plan.js';
import { type Estimate, estimatePairedDifference, estimateRatio, UNKNOWN } from '../stats/estimate.js';
import { type GroupedEstimate, withGroups } from '../stats/groups.js';
import { asDifferenceOf, asRate } from '../stats/rare-rates.js';
import type { PairSums, RatioSums, Sums } from '../stats/sums.js';
import { indexes } from '../support/lists.js';
import {
  type CellFigure,
  type Figure,
  figureOf,
  isRate,
  isSummaryFigure,
  type PositionFigure,
  ROUND_FIGURES,
  STRATEGY_FIGURES,
  type StrategyFigure,
  SUMMARY_FIGURES,
  type SummaryFigure,
} from '../tally/figures.js';
import {
  countsStart,
  pairIndex,
  type SectionName,
  STRATEGY_RATIOS,
  strategyRatio,
  TABLE_RATIOS,
  type TallyTotal,
} from '../tally/tally.js';

const POSITION_SECTIONS = {
  round_win_rate: 'positions',
  win_rate: 'positionWins',
  loss_rate: 'positionLosses',
} as const;

/**
 * Reads estimates out of one cell's tally, which must hold a deal or more. Strategies go by their index. A figure that
 * the run's format lacks has no value.
 */
export class CellFigures {
  readonly #metrics: Estimate[] = [];

  constructor(
    readonly cell: Cell,
    readonly tally: TallyTotal,
  ) {}

  /** A section that holds plain counts. */
  counts(section: 'lengths' | 'faults'): number[] {
    const sums = this.#section(section);
    return indexes(sums.length).map((index) => sums.at(index));
  }

  get games(): number {
    return Number(this.#section('summary').ratioAt(0).x);
  }

  summary(figure: SummaryFigure): Estimate {
    const index = SUMMARY_FIGURES.indexOf(figure);
    const first = ROUND_FIGURES.length;
    return index < first ? this.#estimate(figure, 'summary', index) : this.#estimate(figure, 'games', index - first);
  }

  /** Of a position after the first leader: of each round for rounds won, else of the first round. */
  position(position: number, figure: PositionFigure): Estimate {
    return this.#estimate(figure, POSITION_SECTIONS[figure], position);
  }

  /** Of the whole table, or of the first leader. */
  figure(figure: CellFigure): Estimate {
    return isSummaryFigure(figure) ? this.summary(figure) : this.position(0, figure);
  }

  strategy(strategy: number, figure: StrategyFigure): Estimate {
    return this.#estimate(figure, 'strategies', strategyRatio(strategy, STRATEGY_FIGURES.indexOf(figure)));
  }

  /** `figure`, in a form that can be set against other cells on the same deals. */
  groupedFigure(figure: CellFigure): GroupedEstimate {
    return this.#grouped(this.figure(figure), TABLE_RATIOS[figure]);
  }

  groupedStrategy(strategy: number, figure: StrategyFigure): GroupedEstimate {
    const columns = STRATEGY_RATIOS[figure].map((count) => countsStart(strategy) + count);
    return this.#grouped(this.strategy(strategy, figure), columns);
  }

  /** The figure that ranks the cell. It is kept, since every pair asks for it. */
  metric(strategy: number): Estimate {
    this.#metrics[strategy] ??= this.strategy(strategy, figureOf(this.cell.metric));
    return this.#metrics[strategy];
  }

  seatsHeld(strategy: number): number {
    return Number(this.strategySums(strategy, 'win_rate').x / BigInt(SHARE_UNITS));
  }

  /** The cell's metric for `strategy`, minus that for `opponent`. */
  difference(strategy: number, opponent: number): Estimate {
    const [first, second] = [strategy, opponent].map((index) => this.strategySums(index));
    const difference = estimatePairedDifference(first, second, this.pairSums(strategy, opponent));
    return asDifferenceOf(difference, this.metric(strategy), this.metric(opponent));
  }

  strategySums(strategy: number, figure = figureOf(this.cell.metric)): RatioSums {
    return this.#section('strategies').ratioAt(strategyRatio(strategy, STRATEGY_FIGURES.indexOf(figure)));
  }

  pairSums(first: number, second: number): PairSums {
    if (first < second) return this.#section('pairs').pairAt(pairIndex(first, second));
    const swapped = this.pairSums(second, first);
    return { ...swapped, y1x2: swapped.x1y2, x1y2: swapped.y1x2 };
  }

  #section(name: SectionName): Sums {
    return this.tally.section(name) as Sums;
  }

  #estimate(figure: Figure, section: SectionName, index: number): Estimate {
    const sums = this.tally.section(section)?.ratioAt(index);
    if (!sums) return UNKNOWN;
    return isRate(figure) ? asRate(estimateRatio(sums)) : estimateRatio(sums);
  }

  #grouped(estimate: Estimate, columns: readonly number[]): GroupedEstimate {
    const sums = this.tally.section('countsByGroup');
    const width = countsStart(this.#section('faults').length);
    const groups = indexes((sums?.length ?? 0) / width);
    const [ys, xs] = columns.map((column) => groups.map((group) => Number(sums?.at(group * width + column))));
    return withGroups(estimate, ys, xs);
  }
}
