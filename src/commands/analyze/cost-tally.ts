// Sums costs by deal, for each situation and in all.
import { costOfPlayed, type Decision, type GameRecord } from '../../player/game-record.js';
import { type Estimate, estimateRatio } from '../../stats/estimate.js';
import type { RatioSums } from '../../stats/sums.js';
import { sum } from '../../stats/sums.js';
import { SITUATIONS, situationsAt } from './situations.js';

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
  addDeal(decisions: readonly Decision[], count = decisions.length): void {
    if (count === 0) return;
    const cost = BigInt(decisions.reduce((sum, decision) => sum + Math.round(costOfPlayed(decision).cost * PARTS), 0));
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
    this.agreed += decisions.filter(({ judgement, played }) => judgement?.best === played).length;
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

  /** Their decisions are those of the strategy with this label. */
  addDeal(games: readonly GameRecord[], label: string): void {
    const decisions = games.flatMap((game) => game.decisions ?? []);
    const situations = decisions.map(({ known }) => situationsAt(known));
    this.games += games.length;
    this.byDecision.addDeal(decisions);
    this.byRound.addDeal(
      decisions,
      sum(games.map(({ strategies, rounds }) => rounds.length * strategies.filter((one) => one === label).length)),
    );
    for (const [index, mean] of this.bySituation.entries())
      mean.addDeal(decisions.filter((_, place) => situations[place].includes(index)));
  }
}
