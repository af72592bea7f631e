// Costs summed by deal.

import { costOfPlayed, type Decision } from '../../player/game-record.js';
import { intervalColumns } from '../../results/cell-rows.js';
import type { Interval } from '../../results/tables.js';
import { type Estimate, estimateRatio } from '../../stats/estimate.js';
import { confidenceInterval } from '../../stats/inference.js';
import { type RatioSums, sum } from '../../stats/sums.js';

/** Costs are summed as whole numbers of these parts. */
const PARTS = 1_000_000;
const UNITS = ['cost', 'chanceCost'] as const;
const NO_SUMS: RatioSums = { units: 0, y: 0n, x: 0n, yy: 0n, xy: 0n, xx: 0n };

type Unit = (typeof UNITS)[number];

/** A total cost over a count, with the deal as the unit. */
export class MeanCost {
  readonly #sums: Record<Unit, RatioSums> = { cost: NO_SUMS, chanceCost: NO_SUMS };
  decisions = 0;
  /** Those in which the judge's card was played. */
  agreed = 0;

  /** Of the chance. */
  get total(): number {
    return Number(this.#sums.chanceCost.y) / PARTS;
  }

  estimate(unit: Unit): Estimate {
    const { value, variance, units } = estimateRatio(this.#sums[unit]);
    return { value: value === null ? null : value / PARTS, variance: variance / PARTS / PARTS, units };
  }

  columns<Name extends string>(name: Name, unit: Unit): Interval<Name> {
    const estimate = this.estimate(unit);
    return intervalColumns(name, estimate.value, confidenceInterval(estimate));
  }

  /** A deal with nothing to count is no unit, so that a rare situation gets no interval. */
  addDeal(decisions: readonly Decision[], count = decisions.length): void {
    if (count === 0) return;
    const size = BigInt(count);
    for (const unit of UNITS) {
      const cost = BigInt(sum(decisions.map((decision) => Math.round(costOfPlayed(decision)[unit] * PARTS))));
      const { units, y, x, yy, xy, xx } = this.#sums[unit];
      this.#sums[unit] = {
        units: units + 1,
        y: y + cost,
        x: x + size,
        yy: yy + cost * cost,
        xy: xy + cost * size,
        xx: xx + size * size,
      };
    }
    this.decisions += decisions.length;
    this.agreed += decisions.filter(({ judgement, played }) => judgement?.best === played).length;
  }
}
