import { SHARE_UNITS } from '../engine/constants.js';
import type { Cell } from '../run/plan.js';
import { type Estimate, estimatePairedDifference, estimateRatio, UNKNOWN } from '../stats/estimate.js';
import { type GroupedEstimate, withGroups } from '../stats/groups.js';
import { asDifferenceOf, asRate } from '../stats/rare-rates.js';
import type { PairSums, RatioSums, Sums } from '../stats/sums.js';
import { indexes } from '../support/lists.js';
import { FIGURES, figureOf, isRate, type Scope } from '../tally/figures.js';
import { groupSection, pairIndex, ratioSection, type TallyTotal } from '../tally/tally.js';

/**
 * Reads estimates out of one cell's tally, which must hold a deal or more. Strategies go by their index. A figure that
 * the tally lacks has no value.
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
    return Number(this.#section(ratioSection('table', 'rounds_per_game')).ratioAt(0).x);
  }

  /** `subject` is a position after the first leader, or a strategy. */
  estimate(scope: Scope, figure: string, subject = 0): Estimate {
    const sums = this.tally.sections.get(ratioSection(scope, figure))?.ratioAt(subject);
    if (!sums) return UNKNOWN;
    return isRate(figure) ? asRate(estimateRatio(sums)) : estimateRatio(sums);
  }

  /** The same for the table, the first leader or a strategy, to be set against other cells on the same deals. */
  grouped(scope: Scope, figure: string, strategy = 0): GroupedEstimate {
    const { of, per } = FIGURES[scope][figure];
    const width = scope === 'strategy' ? this.#section('faults').length : 1;
    const [ys, xs] = [groupSection(scope, of), groupSection(scope === 'position' ? 'table' : scope, per)].map(
      (name) => {
        const sums = this.tally.sections.get(name);
        return sums ? indexes(sums.length / width).map((group) => sums.at(group * width + strategy)) : [];
      },
    );
    return withGroups(this.estimate(scope, figure, strategy), ys, xs);
  }

  /** The figure that ranks the cell. It is kept, since every pair asks for it. */
  metric(strategy: number): Estimate {
    this.#metrics[strategy] ??= this.estimate('strategy', figureOf(this.cell.metric), strategy);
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
    return this.#section(ratioSection('strategy', figure)).ratioAt(strategy);
  }

  pairSums(first: number, second: number): PairSums {
    if (first < second) return this.#section('pairs').pairAt(pairIndex(first, second));
    const swapped = this.pairSums(second, first);
    return { ...swapped, y1x2: swapped.x1y2, x1y2: swapped.y1x2 };
  }

  #section(name: string): Sums {
    return this.tally.sections.get(name) as Sums;
  }
}
