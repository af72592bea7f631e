// One cell's rows of records.csv.

import { estimateRatio } from '../stats/estimate.js';
import { confidenceInterval } from '../stats/inference.js';
import { asRate } from '../stats/rare-rates.js';
import { recordKeyOf, recordSumsOf } from '../tally/record-tally.js';
import type { CellFigures } from './cell-figures.js';
import { cellColumns, intervalColumns, levelColumns } from './cell-rows.js';
import type { RecordRow } from './row-types.js';

type Group = RecordRow['by'];

/** By strategy as listed, then by name, then by group. */
export function recordRows(figures: CellFigures, labels: readonly string[]): RecordRow[] {
  return [...figures.tally.sections]
    .flatMap(([section, sums]) => {
      const key = recordKeyOf(section);
      return key ? { ...key, by: groupOf(key.by), ...recordSumsOf(sums) } : [];
    })
    .sort((a, b) => a.strategy - b.strategy || ascending(a.name, b.name) || compareGroups(a.by, b.by))
    .map(({ strategy, name, by, count, isRate, ratio }) => {
      const estimate = { ...estimateRatio(ratio), degrees: ratio.units - 1 };
      const mean = isRate
        ? levelColumns('mean', 'recorded_rate', asRate(estimate))
        : intervalColumns('mean', estimate.value, confidenceInterval(estimate));
      return { ...cellColumns(figures), strategy: labels[strategy], name, by, count, ...mean };
    });
}

function groupOf(by: string): Group {
  if (by === '') return null;
  return Number.isSafeInteger(Number(by)) && String(Number(by)) === by ? Number(by) : by;
}

/** Not by locale, which differs between machines. */
const ascending = <Value>(a: Value, b: Value): number => +(a > b) - +(a < b);

/** No group, then numbers, then texts. */
function compareGroups(a: Group, b: Group): number {
  const kindOf = (by: Group): number => (by === null ? 0 : typeof by === 'number' ? 1 : 2);
  return kindOf(a) - kindOf(b) || ascending(a, b);
}
