// The figures of the game itself, as reports show them.

import { distinct } from '../../support/lists.js';
import {
  type CellFigure,
  EDGE_COLUMN,
  FIGURES,
  isSummaryFigure,
  MAIN_FIGURES,
  MEASURED_FIGURES,
  type RankingColumn,
  scopeOf,
} from '../../tally/figures.js';
import type { ValueAxis } from '../charts/plots.js';
import { type BoundedValue, boundedValueOf, Digits, isKnown, transformed } from '../digits.js';
import type { CellRows } from './cells.js';

export interface Measure {
  readonly figure: CellFigure;
  readonly title: string;
  /** For a chart's file. */
  readonly name: string;
  /** What it is, where the title does not say. */
  readonly meaning: string;
  /** An edge, which is the first leader's rate less an even share, is a change from 0. */
  readonly axis: ValueAxis;
  of(cell: CellRows): BoundedValue;
  digits(estimates: readonly BoundedValue[]): Digits;
}

export function measureOf(figure: CellFigure): Measure {
  const { title, meaning = '', edge } = FIGURES[scopeOf(figure)][figure];
  const axis: ValueAxis = edge ? { figure, kind: 'change', reference: 0 } : { figure };
  return {
    ...{ figure, title, meaning, axis },
    name: figure.replaceAll('_', '-'),
    ...edge,
    of: ({ summary, seats, players }) =>
      isSummaryFigure(figure)
        ? boundedValueOf(summary, figure)
        : transformed(boundedValueOf(seats[0], figure), 1, -1 / players),
    digits: (estimates) => new Digits(figure, estimates, axis.kind),
  };
}

/** Those that the run has. The first of `main` is the one that orders the variants. */
export function measuresOf(cell: CellRows, rankBy?: RankingColumn | null): Record<'main' | 'more', Measure[]> {
  const chosen: CellFigure[] = rankBy ? [rankBy === EDGE_COLUMN ? 'win_rate' : rankBy] : [];
  const all = distinct([...chosen, ...MEASURED_FIGURES])
    .map(measureOf)
    .filter(({ of }) => isKnown(of(cell)));
  const count = all.filter(({ figure }) => [...chosen, ...MAIN_FIGURES].includes(figure)).length;
  return { main: all.slice(0, count), more: all.slice(count) };
}
