// Which of a comparison's variants is the shortest, the fairest and the richest in choices.

import jStat from 'jstat';
import { combined, type GroupedEstimate } from '../stats/groups.js';
import { ALPHA, isSignificant, MIN_UNITS, portable, pValue } from '../stats/inference.js';
import { sum } from '../stats/sums.js';
import { groupBy } from '../support/lists.js';
import type { CellFigure } from '../tally/figures.js';
import type { CellFigures } from './cell-figures.js';
import { comparable } from './effects.js';

/** `costs` are what a figure is multiplied by. The best variant is the one whose greatest product is least. */
const VIRTUES = {
  shortest: { figure: 'moves_per_game', costs: [1] },
  fairest: { figure: 'win_rate', costs: [1, -1] },
  richest: { figure: 'choice_rate', costs: [-1] },
} as const;
/** The chance of showing a gap that is as large as it measured, for which games are counted. */
const POWER = 0.8;

export type Virtue = keyof typeof VIRTUES;

export interface Standout {
  readonly virtue: Virtue;
  readonly figure: CellFigure;
  /** null: on average over all table sizes, among the variants that were played at each. An edge counts by its size. */
  readonly players: number | null;
  /** The one that measured best. */
  readonly variant: string;
  /** Of each variant, the best first. NaN if the run lacks the figure. */
  readonly values: readonly number[];
  /** How many others are not shown to be worse; null with too few deals for a test. */
  readonly rivals: number | null;
  /** If all are rivals, and they differ: the games for each cell that would show the widest gap. */
  readonly gamesToTell?: number;
}

/** By table size, and last over all of them. */
export function standoutsOf(cells: readonly CellFigures[]): Standout[] {
  const sizes = [...groupBy(cells, ({ cell }) => cell.players)].sort(([a], [b]) => a - b);
  const everywhere = [...groupBy(cells, ({ cell }) => cell.variant).values()].filter(
    (own) => own.length === sizes.length,
  );
  const contests = [
    ...sizes.map(([players, group]) => ({ players, entrants: group.map((figures) => [figures]) })),
    ...(sizes.length > 1 ? [{ players: null, entrants: everywhere }] : []),
  ].filter(({ entrants }) => entrants.length > 1);
  const virtues = Object.keys(VIRTUES) as Virtue[];
  const tests = virtues.length * sum(contests.map(({ entrants }) => entrants.length - 1));
  return contests.flatMap(({ players, entrants }) =>
    virtues.map((virtue) => ({ players, ...standoutAmong(entrants, virtue, tests) })),
  );
}

/** Each entrant is a variant, with its cells. */
function standoutAmong(entrants: readonly CellFigures[][], virtue: Virtue, tests: number): Omit<Standout, 'players'> {
  const { figure, costs } = VIRTUES[virtue];
  const signOf = ({ value }: GroupedEstimate): number => costs.find((cost) => cost * Number(value) >= 0) ?? costs[0];
  const meanOf = (own: readonly GroupedEstimate[]): GroupedEstimate =>
    own.length === 1 ? own[0] : combined(own.map((one) => [(costs[0] * signOf(one)) / own.length, one]));
  const ranked = entrants
    .map((own) => ({
      variant: own[0].cell.variant,
      estimate: meanOf(own.map((figures) => comparable(figures, figure))),
    }))
    .sort(({ estimate: a }, { estimate: b }) => signOf(a) * Number(a.value) - signOf(b) * Number(b.value));
  const [best, ...others] = ranked.map(({ estimate }) => estimate);
  const gapsTo = (other: GroupedEstimate): GroupedEstimate[] =>
    costs.map((cost) =>
      combined([
        [signOf(other), other],
        [-cost, best],
      ]),
    );
  // With Bonferroni's correction the truly best is among the rivals, whichever measured best (Gupta, 1965).
  const rivals = others.filter(
    (other) => !gapsTo(other).every((gap) => isSignificant((pValue(gap) ?? 1) * tests)),
  ).length;
  const isTested = best.units >= MIN_UNITS;

  // A gap's variance falls in proportion to the games.
  const reach = portable(jStat.normal.inv(1 - ALPHA / (2 * tests), 0, 1) + jStat.normal.inv(POWER, 0, 1));
  const growth = Math.max(
    ...gapsTo(others[others.length - 1]).map(
      ({ value, variance }) => (variance * reach * reach) / (Number(value) * Number(value)),
    ),
  );
  const games = Math.max(...entrants.flat().map(({ cell, tally }) => tally.deals * cell.players));
  const isOpen = isTested && rivals === others.length && Number.isFinite(growth);
  return {
    ...{ virtue, figure, variant: ranked[0].variant, rivals: isTested ? rivals : null },
    values: ranked.map(({ estimate }) => estimate.value ?? Number.NaN),
    gamesToTell: isOpen ? Number((games * Math.max(2, growth)).toPrecision(2)) : undefined,
  };
}
