import { estimateIndependentDifference } from '../stats/estimate.js';
import { type GroupedEstimate, pairedDifference } from '../stats/groups.js';
import { confidenceInterval, holm, pValue } from '../stats/inference.js';
import { asDifferenceOf } from '../stats/rare-rates.js';
import { POSITION_FIGURES, STRATEGY_FIGURES, SUMMARY_FIGURES } from '../tally/figures.js';
import type { CellFigures } from './cell-figures.js';
import { cellColumns, intervalColumns } from './cell-rows.js';
import type { DifferenceRow } from './row-types.js';

/** Each cell against the first one with as many players. Holm's correction spans all the rows. */
export function differenceRows(cells: readonly CellFigures[], labels: readonly string[]): DifferenceRow[] {
  const subjects = [
    ...[...SUMMARY_FIGURES, ...POSITION_FIGURES].map((figure) => ({
      figure,
      strategy: null,
      of: (cell: CellFigures) => cell.groupedFigure(figure),
    })),
    ...labels.flatMap((strategy, index) =>
      STRATEGY_FIGURES.map((figure) => ({
        figure,
        strategy,
        of: (cell: CellFigures) => cell.groupedStrategy(index, figure),
      })),
    ),
  ];
  const baselines = new Map<CellFigures, GroupedEstimate[]>();
  const rows = cells.flatMap((figures) => {
    const baseline = cells.find(({ cell }) => cell.players === figures.cell.players) as CellFigures;
    if (baseline === figures) return [];
    const bases = baselines.get(baseline) ?? subjects.map(({ of }) => of(baseline));
    baselines.set(baseline, bases);
    return subjects.map(({ figure, strategy, of }, index) => {
      const [own, base] = [of(figures), bases[index]];
      // Format 1 has no groups to pair by.
      const difference = own.groups > 0 ? pairedDifference(own, base) : estimateIndependentDifference(own, base);
      const estimate = asDifferenceOf(difference, own, base);
      return {
        ...cellColumns(figures),
        baseline: baseline.cell.variant,
        figure,
        strategy,
        ...intervalColumns('difference', estimate.value, confidenceInterval(estimate)),
        p_value: pValue(estimate),
      };
    });
  });
  const pValues = holm(rows.map((row) => row.p_value));
  return rows.map((row, index) => ({ ...row, p_value: pValues[index] }));
}
