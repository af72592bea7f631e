import { estimateIndependentDifference } from '../stats/estimate.js';
import { type GroupedEstimate, pairedDifference } from '../stats/groups.js';
import { confidenceInterval, holm, pValue } from '../stats/inference.js';
import { asDifferenceOf } from '../stats/rare-rates.js';
import { indexes } from '../support/lists.js';
import {
  type CellFigure,
  type Figure,
  POSITION_FIGURES,
  type Scope,
  STRATEGY_FIGURES,
  SUMMARY_FIGURES,
  scopeOf,
} from '../tally/figures.js';
import type { CellFigures } from './cell-figures.js';
import { cellColumns, intervalColumns } from './cell-rows.js';
import type { DifferenceRow } from './tables.js';

interface Subject {
  readonly scope: Scope;
  readonly figure: Figure;
  readonly index: number;
}

/** A row for one of these would change every p-value in differences.csv, and a seed's files keep their values. */
const LATER_FIGURES = SUMMARY_FIGURES.slice(SUMMARY_FIGURES.indexOf('moves_per_game'));

const ofGame = (figure: CellFigure): Subject => ({ scope: scopeOf(figure), figure, index: 0 });

/** Those of differences.csv. */
export function differenceRows(cells: readonly CellFigures[], labels: readonly string[]): DifferenceRow[] {
  const subjects = [
    ...[...SUMMARY_FIGURES.slice(0, -LATER_FIGURES.length), ...POSITION_FIGURES].map(ofGame),
    ...indexes(labels.length).flatMap((index) =>
      STRATEGY_FIGURES.map((figure) => ({ scope: 'strategy' as const, figure, index })),
    ),
  ];
  return rowsOf(cells, subjects, labels, 0);
}

/** Those that only a report shows. Their correction counts the file's rows too. */
export function laterDifferences(cells: readonly CellFigures[], inFile: readonly DifferenceRow[]): DifferenceRow[] {
  return rowsOf(cells, LATER_FIGURES.map(ofGame), [], inFile.length);
}

/** Each cell against the first one with as many players. Holm's correction spans all the rows, and so many other tests. */
function rowsOf(
  cells: readonly CellFigures[],
  subjects: readonly Subject[],
  labels: readonly string[],
  others: number,
): DifferenceRow[] {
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
  const pValues = holm([...rows.map((row) => row.p_value), ...new Array(others).fill(1)]);
  return rows.map((row, index) => ({ ...row, p_value: pValues[index] }));
}
