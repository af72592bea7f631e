// At each table size, the variants that are shortest, fairest and richest in choices.

import { combined, type GroupedEstimate } from '../stats/groups.js';
import { isSignificant, MIN_UNITS, pValue } from '../stats/inference.js';
import { sum } from '../stats/sums.js';
import { groupBy } from '../support/lists.js';
import type { CellFigure } from '../tally/figures.js';
import type { CellFigures } from './cell-figures.js';
import { comparable } from './effects.js';

/** `costs` are what a figure is multiplied by. The best variant is the one whose greatest product is least. */
const VIRTUES = {
  shortest: { figure: 'tricks_per_game', costs: [1] },
  fairest: { figure: 'win_rate', costs: [1, -1] },
  richest: { figure: 'choice_rate', costs: [-1] },
} as const;

export type Virtue = keyof typeof VIRTUES;

export interface Standout {
  readonly virtue: Virtue;
  readonly figure: CellFigure;
  readonly players: number;
  /** The one that measured best. */
  readonly variant: string;
  /** How many others are not shown to be worse; null with too few deals for a test. */
  readonly rivals: number | null;
}

export function standoutsOf(cells: readonly CellFigures[]): Standout[] {
  const sizes = [...groupBy(cells, ({ cell }) => cell.players)].filter(([, group]) => group.length > 1);
  const tests = Object.keys(VIRTUES).length * sum(sizes.map(([, group]) => group.length - 1));
  return sizes
    .sort(([a], [b]) => a - b)
    .flatMap(([players, group]) =>
      (Object.keys(VIRTUES) as Virtue[]).map((virtue) => {
        const { figure, costs } = VIRTUES[virtue];
        const estimates = group.map((figures) => comparable(figures, figure));
        const signOf = ({ value }: GroupedEstimate): number =>
          costs.find((cost) => cost * Number(value) >= 0) ?? costs[0];
        const measured = estimates.map((estimate) => signOf(estimate) * Number(estimate.value));
        const best = measured.indexOf(Math.min(...measured));
        // With Bonferroni's correction the truly best is among the rivals, whichever measured best (Gupta, 1965).
        const isWorse = (other: GroupedEstimate): boolean =>
          costs.every((cost) => {
            const gap = combined([
              [signOf(other), other],
              [-cost, estimates[best]],
            ]);
            return isSignificant((pValue(gap) ?? 1) * tests);
          });
        const rivals = estimates.filter((estimate, index) => index !== best && !isWorse(estimate)).length;
        const isTested = estimates[best].units >= MIN_UNITS;
        return { virtue, figure, players, variant: group[best].cell.variant, rivals: isTested ? rivals : null };
      }),
    );
}
