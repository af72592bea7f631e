// Finds the worst decisions. The largest of many noisy costs is too large, so none is reported from the worlds that picked it.

import type { Costing } from '../../judge/judge.js';
import { inSeries } from '../../judge/measure.js';
import { costOfPlayed, type Decision, type GameRecord } from '../../player/game-record.js';
import { groupBy } from '../../support/lists.js';

/** So few worlds that one cost is mostly noise. Sums of costs gain more from further games than from further worlds. */
export const FIRST_COSTING: Costing = { purpose: 'first', series: 1, samples: 8, isOfPlayed: true };
const PICKING: Costing = { purpose: 'picking', series: 2, samples: 32, isOfPlayed: true };
const FINAL: Costing = { purpose: 'final', ...inSeries(512), isOfPlayed: true };
/** So many suspects are kept for each decision that is to be listed. */
const SUSPECTS_EACH = 8;

export interface Mistake {
  readonly game: GameRecord;
  readonly decision: Decision;
}

const dearestFirst = (a: Mistake, b: Mistake): number =>
  costOfPlayed(b.decision).chanceCost - costOfPlayed(a.decision).chanceCost;

export class WorstDecisions {
  #suspects: Mistake[] = [];

  constructor(readonly count: number) {}

  /** Of equal costs, those considered first stay. */
  considerDeal(games: readonly GameRecord[]): void {
    const suspects = games.flatMap((game) => (game.decisions ?? []).map((decision) => ({ game, decision })));
    // The games of a deal have the same cards, so a mistake is often made again from another seat.
    const alike = groupBy(
      suspects.filter(({ decision }) => decision.judgement?.best !== decision.played),
      ({ decision: { round, trick, played, judgement } }) => [round, trick, played, judgement?.best].join(),
    );
    const all = [...this.#suspects, ...[...alike.values()].map(([first]) => first)];
    this.#suspects = all.sort(dearestFirst).slice(0, this.count * SUSPECTS_EACH);
  }

  /** The worst first. `measure` gives the decision with new costs. */
  async confirm(measure: (suspect: Mistake, costing: Costing) => Promise<Decision>): Promise<Mistake[]> {
    async function ranked(suspects: readonly Mistake[], costing: Costing): Promise<Mistake[]> {
      const measuring = suspects.map(async (one) => ({ ...one, decision: await measure(one, costing) }));
      return (await Promise.all(measuring)).sort(dearestFirst);
    }
    return ranked((await ranked(this.#suspects, PICKING)).slice(0, this.count), FINAL);
  }
}
