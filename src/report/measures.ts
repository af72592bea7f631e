// The figures of the game itself, as reports show them.

import { distinct } from '../support/lists.js';
import { type CellFigure, isSummaryFigure } from '../tally/figures.js';
import { byTableSize, type CellRows } from './cells.js';
import { type BoundedValue, boundedValueOf, Digits, FIGURE_TITLES, isKnown, transformed } from './digits.js';
import type { ReportInput } from './input.js';

export interface Measure {
  readonly figure: CellFigure;
  readonly title: string;
  /** For a chart's file. */
  readonly name: string;
  /** What it is, where the title does not say. */
  readonly meaning: string;
  /** Whether it is the first leader's rate less an even share. */
  readonly isEdge: boolean;
  of(cell: CellRows): BoundedValue;
  digits(estimates: readonly BoundedValue[]): Digits;
}

const EDGES: Partial<Record<CellFigure, { title: string; name: string }>> = {
  win_rate: { title: 'First-lead edge, games', name: 'first-leader-game-edge' },
  round_win_rate: { title: 'First-lead edge, rounds', name: 'first-leader-edge' },
};

const MEANINGS: Partial<Record<CellFigure, string>> = {
  choice_rate: 'Turns with two or more different legal cards.',
  comeback_rate: 'Games won by a seat that was behind at halfway.',
  margin_mean: 'Points from the best final total to the next.',
  win_rate: 'Games won by the seat that starts, in percentage points above an even share.',
  round_win_rate: 'Rounds won by their first leader, in percentage points above an even share.',
};

/** In the order that a reader wants them. */
const ORDER: readonly CellFigure[] = [
  ...(['tricks_per_game', 'rounds_per_game', 'choice_rate', 'comeback_rate', 'margin_mean', 'win_rate'] as const),
  ...(['tricks_mean', 'draws_mean', 'stock_out_rate', 'round_win_rate', 'passes_mean', 'plays_mean'] as const),
];
const MAIN_MEASURES = 6;

export function measureOf(figure: CellFigure): Measure {
  const isEdge = !isSummaryFigure(figure);
  return {
    figure,
    title: FIGURE_TITLES[figure],
    name: figure.replaceAll('_', '-'),
    ...EDGES[figure],
    meaning: MEANINGS[figure] ?? '',
    isEdge,
    of: ({ summary, seats, players }) =>
      isSummaryFigure(figure)
        ? boundedValueOf(summary, figure)
        : transformed(boundedValueOf(seats[0], figure), 1, -1 / players),
    digits: (estimates) => new Digits(figure, estimates, isEdge ? 'change' : 'level'),
  };
}

/** Those that the run has. The first of `main` is the one that orders the variants. */
export function measuresOf(
  cell: CellRows,
  { rankBy }: Pick<ReportInput, 'rankBy'>,
): Record<'main' | 'more', Measure[]> {
  const all = distinct([...(rankBy ? [rankBy] : []), ...ORDER])
    .map(measureOf)
    .filter(({ of }) => isKnown(of(cell)));
  const count = MAIN_MEASURES + Number(rankBy !== undefined && ORDER.indexOf(rankBy) >= MAIN_MEASURES);
  return { main: all.slice(0, count), more: all.slice(count) };
}

/** The cells of each table size, or with one variant all the cells, in the order of a measure. */
export function settingGroups(
  cells: readonly CellRows[],
  { factors }: ReportInput,
  { of, title }: Measure,
): { title: string; players?: number; rows: CellRows[] }[] {
  const groups = factors.length > 0 ? byTableSize(cells) : [[undefined, cells] as const];
  return groups.map(([players, group]) => ({
    title: `${players === undefined ? cells[0].variant : `${players} players`}, by ${title.toLowerCase()}, lowest first`,
    players,
    rows: group.toSorted((a, b) => of(a).value - of(b).value),
  }));
}
