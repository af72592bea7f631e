// Sums costs by deal, for each situation and in all.
import { type Estimate, estimateRatio } from '../../stats/estimate.js';
import type { RatioSums } from '../../stats/sums.js';
import type { CostedDecision, CostedGame } from './judge-job.js';
import { SITUATIONS } from './situations.js';

/** Costs are summed as whole numbers of these parts of a point. */
const PARTS = 1_000_000;

/** A total cost over a count, with the deal as the unit. */
export class MeanCost {
  #sums: RatioSums = { units: 0, y: 0n, x: 0n, yy: 0n, xy: 0n, xx: 0n };
  /** The decisions in which the judge's card was played. */
  agreed = 0;

  get count(): number {
    return Number(this.#sums.x);
  }

  get total(): number {
    return Number(this.#sums.y) / PARTS;
  }

  get estimate(): Estimate {
    const { value, variance, units } = estimateRatio(this.#sums);
    return { value: value === null ? null : value / PARTS, variance: variance / PARTS / PARTS, units };
  }

  /** A deal with nothing to count is no unit, so that a rare situation gets no interval. */
  addDeal(decisions: readonly CostedDecision[], count = decisions.length): void {
    if (count === 0) return;
    const cost = BigInt(decisions.reduce((sum, { cost }) => sum + Math.round(cost * PARTS), 0));
    const size = BigInt(count);
    const { units, y, x, yy, xy, xx } = this.#sums;
    this.#sums = {
      units: units + 1,
      y: y + cost,
      x: x + size,
      yy: yy + cost * cost,
      xy: xy + cost * size,
      xx: xx + size * size,
    };
    this.agreed += decisions.filter(({ best, played }) => best === played).length;
  }
}

export class CostTally {
  games = 0;
  faults = 0;
  readonly byDecision = new MeanCost();
  /** A round counts once for each seat that the strategy held in it. */
  readonly byRound = new MeanCost();
  /** In the order of SITUATIONS. */
  readonly bySituation = SITUATIONS.map(() => new MeanCost());

  /** `strategy` is its index in the match. */
  addDeal(games: readonly CostedGame[], strategy: number): void {
    const decisions = games.flatMap((game) => game.decisions);
    let seatRounds = 0;
    for (const { lineup, rounds, faults } of games) {
      seatRounds += rounds.length * lineup.filter((index) => index === strategy).length;
      this.faults += faults;
    }
    this.games += games.length;
    this.byDecision.addDeal(decisions);
    this.byRound.addDeal(decisions, seatRounds);
    for (const [index, mean] of this.bySituation.entries()) {
      mean.addDeal(decisions.filter(({ situations }) => situations.includes(index)));
    }
  }
}
