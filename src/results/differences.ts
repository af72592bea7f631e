import { estimateIndependentDifference } from '../stats/estimate.js';
import { type GroupedEstimate, pairedDifference } from '../stats/groups.js';
import { confidenceInterval, holm, pValue } from '../stats/inference.js';
import { asDifferenceOf } from '../stats/rare-rates.js';
import { indexes } from '../support/lists.js';
import { POSITION_FIGURES, STRATEGY_FIGURES, SUMMARY_FIGURES, scopeOf } from '../tally/figures.js';
import type { CellFigures } from './cell-figures.js';
import { cellColumns, intervalColumns } from './cell-rows.js';
import type { DifferenceRow } from './tables.js';

/** Each cell against the first one with as many players. Holm's correction spans all the rows. */
export function differenceRows(cells: readonly CellFigures[], labels: readonly string[]): DifferenceRow[] {
  const subjects = [
    ...[...SUMMARY_FIGURES, ...POSITION_FIGURES].map((figure) => ({ scope: scopeOf(figure), figure, index: 0 })),
    ...indexes(labels.length).flatMap((index) =>
      STRATEGY_FIGURES.map((figure) => ({ scope: 'strategy' as const, figure, index })),
    ),
  ];
  const estimatesOf = (figures: CellFigures): GroupedEstimate[] =>
    subjects.map(({ scope, figure, index }) => figures.grouped(scope, figure, index));
  const baselines = new Map<CellFigures, GroupedEstimate[]>();
  const rows = cells.flatMap((figures) => {
    const baseline = cells.find(({ cell }) => cell.players === figures.cell.players) as CellFigures;
    if (baseline === figures) return [];
    const bases = baselines.get(baseline) ?? estimatesOf(baseline);
    baselines.set(baseline, bases);
    return estimatesOf(figures).map((own, place) => {
      const [{ scope, figure, index }, base] = [subjects[place], bases[place]];
      // A run without groups of deals has nothing to pair by.
      const difference = own.groups > 0 ? pairedDifference(own, base) : estimateIndependentDifference(own, base);
      const estimate = asDifferenceOf(difference, own, base);
      return {
        ...cellColumns(figures),
        baseline: baseline.cell.variant,
        figure,
        strategy: scope === 'strategy' ? labels[index] : null,
        ...intervalColumns('difference', estimate.value, confidenceInterval(estimate)),
        p_value: pValue(estimate),
      };
    });
  });
  const pValues = holm(rows.map((row) => row.p_value));
  return rows.map((row, index) => ({ ...row, p_value: pValues[index] }));
}
