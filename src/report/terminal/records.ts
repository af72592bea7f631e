import type { RecordRow } from '../../results/row-types.js';
import { distinct } from '../../support/lists.js';
import { counted, formatWhole } from '../../support/text.js';
import { RECORDS_TITLE, statisticsOf } from '../records.js';
import { type TextColumn, textTable, wrapped } from './layout.js';

const MAX_ROWS = 40;

/** Nothing if no strategy recorded anything. Each statistic gets a fair share of the rows. */
export function recordsTable(records: readonly RecordRow[]): string {
  if (records.length === 0) return '';
  const statistics = statisticsOf(records).slice(0, MAX_ROWS);
  const countAt = (most: number): number => statistics.reduce((sum, { rows }) => sum + Math.min(rows.length, most), 0);
  let most = MAX_ROWS;
  while (countAt(most) > MAX_ROWS) most--;
  const rows = statistics.flatMap(({ rows, digits }) => rows.slice(0, most).map((row) => ({ ...row, digits })));
  const column = (heading: string, cellOf: (row: (typeof rows)[number]) => string, isText = false): TextColumn => ({
    heading,
    cells: rows.map(cellOf),
    isText,
  });
  const varies = (key: 'variant' | 'players'): boolean => distinct(records.map((row) => row[key])).length > 1;
  const keys = [
    column('Statistic', ({ name }) => name, true),
    varies('variant') && column('Variant', ({ variant }) => variant, true),
    varies('players') && column('Players', ({ players }) => String(players)),
    column('Strategy', ({ strategy }) => strategy, true),
    rows.some(({ by }) => by !== null) && column('By', ({ by }) => String(by ?? ''), true),
  ].filter((key) => key !== false);
  const table = textTable(keys, [
    column('Count', ({ count }) => formatWhole(count)),
    column('Mean', ({ digits, estimate }) => digits.value(estimate.value)),
    column('95% interval', ({ digits, estimate }) => (estimate.low === null ? '–' : digits.interval(estimate))),
  ]);
  const left = records.length - rows.length;
  const rest = left > 0 ? [wrapped(`records.csv has ${counted(left, 'more row')}.`)] : [];
  return [`${RECORDS_TITLE}:`, table, ...rest].join('\n');
}
