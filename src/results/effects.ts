// What a comparison shows over all its cells: what each option does.

import { combined, type GroupedEstimate, pairedDifference } from '../stats/groups.js';
import { confidenceInterval, holm, pValue } from '../stats/inference.js';
import { distinct, groupBy } from '../support/lists.js';
import { type CellFigure, isSummaryFigure, MEASURED_FIGURES, scopeOf } from '../tally/figures.js';
import type { CellFigures } from './cell-figures.js';
import { intervalColumns } from './cell-rows.js';
import type { Factor } from './factors.js';
import type { Interval } from './tables.js';

export interface Level extends Interval<'mean'> {
  /** Of the option. */
  readonly value: string;
}

export interface Effect {
  readonly option: string;
  readonly figure: CellFigure;
  /** null: over all table sizes. */
  readonly players: number | null;
  readonly levels: readonly Level[];
  /** Whether cells were left out, because some of the option's values were not played with their other rules. */
  readonly isNarrowed: boolean;
  /** The levels with the least and the greatest mean, in the option's order, and the second less the first. */
  readonly extremes: readonly [from: Level, to: Level];
  readonly difference: number;
  /** Of that difference, allowing for its having been picked and for all the other effects. */
  readonly p_value: number | null;
}

/** A figure of the first leader counts from an even share, so that table sizes can be set side by side. */
export function comparable(figures: CellFigures, figure: CellFigure): GroupedEstimate {
  const estimate = figures.grouped(scopeOf(figure), figure);
  if (isSummaryFigure(figure) || estimate.value === null) return estimate;
  return { ...estimate, value: estimate.value - 1 / figures.cell.players, rareBounds: undefined };
}

export function effectsOf(cells: readonly CellFigures[], factors: readonly Factor[]): Effect[] {
  const sizes = distinct(cells.map(({ cell }) => cell.players)).sort((a, b) => a - b);
  const effects = MEASURED_FIGURES.flatMap((figure) => {
    const estimates = new Map(cells.map((figures) => [figures, comparable(figures, figure)]));
    return factors
      .filter(({ isOption }) => isOption)
      .flatMap((factor) =>
        [null, ...(sizes.length > 1 ? sizes : [])].flatMap((players) => {
          const among = cells.filter(({ cell }) => cell.players === (players ?? cell.players));
          const byValue = balanced(among, factor, factors);
          if (byValue.size < 2) return [];
          const means = [...byValue.values()].map((group) =>
            combined(group.map((figures) => [1 / group.length, estimates.get(figures) as GroupedEstimate])),
          );
          const isNarrowed = [...byValue.values()].flat().length < among.length;
          return { option: factor.name, figure, players, isNarrowed, ...contrastOf([...byValue.keys()], means) };
        }),
      );
  });
  const pValues = holm(effects.map((effect) => effect.p_value));
  return effects.map((effect, index) => ({ ...effect, p_value: pValues[index] }));
}

/**
 * Cells by the factor's value, each value with the same other rules and table sizes. Otherwise a value that only
 * small tables can seat would take the credit for what small tables do.
 */
function balanced(cells: readonly CellFigures[], factor: Factor, all: readonly Factor[]): Map<string, CellFigures[]> {
  const others = all.filter((other) => other !== factor);
  const valueIn = ({ cell }: CellFigures): string => factor.byVariant.get(cell.variant) as string;
  const keyOf = ({ cell }: CellFigures): string =>
    JSON.stringify([cell.players, ...others.map(({ byVariant }) => byVariant.get(cell.variant))]);
  const blocks = [...groupBy(cells, keyOf).values()].map((block) => groupBy(block, valueIn));
  const widest = blocks.reduce((most, block) => (block.size > most.size ? block : most));
  const values = factor.values.filter((value) => widest.has(value));
  const complete = blocks.filter((block) => values.every((value) => block.has(value)));
  return new Map(values.map((value) => [value, complete.flatMap((block) => block.get(value) ?? [])]));
}

function contrastOf(
  values: readonly string[],
  means: readonly GroupedEstimate[],
): Pick<Effect, 'levels' | 'extremes' | 'difference' | 'p_value'> {
  const levels = means.map((mean, index) => ({
    value: values[index],
    ...intervalColumns('mean', mean.value, confidenceInterval(mean)),
  }));
  const numbers = means.map(({ value }) => Number(value));
  const ends = [numbers.indexOf(Math.min(...numbers)), numbers.lastIndexOf(Math.max(...numbers))];
  const [from, to] = ends.sort((a, b) => a - b);
  const difference = pairedDifference(means[to], means[from]);
  const p = pValue(difference);
  const pairs = (means.length * (means.length - 1)) / 2;
  return {
    levels,
    extremes: [levels[from], levels[to]],
    difference: Number(difference.value),
    p_value: p === null ? null : Math.min(1, p * pairs),
  };
}
