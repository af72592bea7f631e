// Finds the worst decisions. The largest of many noisy costs is too large, so none is reported from the worlds that picked it.
import { groupBy } from '../../support/lists.js';
import type { CostedDecision, CostedGame } from './judge-job.js';
import type { Measured } from './measure-job.js';

/** So many suspects are kept for each decision that is to be listed. */
const SUSPECTS_EACH = 8;
const PICKING_WORLDS = 256;
const FINAL_WORLDS = 2048;

export interface Suspect {
  readonly game: CostedGame;
  readonly decision: CostedDecision;
}

export interface Mistake extends Suspect {
  readonly measured: Measured;
}

type Measure = (suspect: Suspect, worlds: number, purpose: string) => Promise<Measured>;

export class WorstDecisions {
  #suspects: Suspect[] = [];

  constructor(readonly count: number) {}

  /** Of equal costs, those considered first stay. */
  considerDeal(games: readonly CostedGame[]): void {
    const suspects = games.flatMap((game) => game.decisions.map((decision) => ({ game, decision })));
    // The games of a deal have the same cards, so a mistake is often made again from another seat.
    const alike = groupBy(
      suspects.filter(({ decision }) => decision.best !== decision.played),
      ({ decision: { round, trick, played, best } }) => [round, trick, played, best].join(),
    );
    const all = [...this.#suspects, ...[...alike.values()].map(([first]) => first)];
    this.#suspects = all.sort((a, b) => b.decision.cost - a.decision.cost).slice(0, this.count * SUSPECTS_EACH);
  }

  /** The worst first. */
  async confirm(measure: Measure): Promise<Mistake[]> {
    async function ranked(suspects: readonly Suspect[], worlds: number, purpose: string): Promise<Mistake[]> {
      const measuring = suspects.map(async (one) => ({ ...one, measured: await measure(one, worlds, purpose) }));
      return (await Promise.all(measuring)).sort((a, b) => b.measured.cost - a.measured.cost);
    }
    const picked = await ranked(this.#suspects, PICKING_WORLDS, 'picking');
    return ranked(picked.slice(0, this.count), FINAL_WORLDS, 'final');
  }
}
