// The strategies' own statistics, for people to read.

import type { RecordRow } from '../../results/tables.js';
import { distinct, groupBy } from '../../support/lists.js';
import { counted } from '../../support/text.js';
import { NAMED_COLOURS } from '../charts/look.js';
import { intervalChart, intervalNote, linePlot } from '../charts/plots.js';
import { boundedValueOf, figureColumn, RECORDED } from '../digits.js';
import {
  type Block,
  type Chart,
  columnsFor,
  folded,
  named,
  section,
  sentence,
  styled,
  table,
  tableKey,
  words,
} from '../document.js';

// These keep a terminal's output short, and a page's time and size bounded.
const MAX_FIRST_ROWS = 40;
const MAX_LISTED_ROWS = 5000;
const MAX_CHARTS = 12;
const MAX_CHARTS_IN_A_SWEEP = 3;
const MAX_CHART_ROWS = 24;
/** Groups further apart than this are labels more than a scale. */
const MAX_SPAN = 1000;

/** All that was recorded under one name, so that strategies which share it stand together. */
const statisticsOf = (records: readonly RecordRow[]): RecordRow[][] => [
  ...groupBy(records, ({ name }) => name).values(),
];

/** Each statistic gets a fair share of the rows. */
export function recordsSection(records: readonly RecordRow[]): Block {
  if (records.length === 0) return undefined;
  const statistics = statisticsOf(records).slice(0, MAX_FIRST_ROWS);
  const firstRows = (most: number): RecordRow[][] => statistics.map((rows) => rows.slice(0, most));
  let most = MAX_FIRST_ROWS;
  while (firstRows(most).flat().length > MAX_FIRST_ROWS) most--;
  const left = records.length - firstRows(most).flat().length;
  const key = words`The means of what was given to ${styled('code', 'context.record')}, with true as 1 and false as 0.${left > 0 && ` records.csv has ${counted(left, 'more row')}.`}`;
  return section("The strategies' own statistics", recordsTable(firstRows(most), records), tableKey(key));
}

/** Of one cell. `rowsInRun` counts those of all cells. */
export function recordDetails(
  records: readonly RecordRow[],
  { suffix, hasCharts }: { readonly suffix: string; readonly hasCharts: boolean },
  rowsInRun: number,
): Block {
  const statistics = statisticsOf(records);
  const drawn = hasCharts ? statistics.slice(0, suffix ? MAX_CHARTS_IN_A_SWEEP : MAX_CHARTS) : [];
  const isListed = records.length > 0 && rowsInRun > MAX_FIRST_ROWS && rowsInRun <= MAX_LISTED_ROWS;
  if (drawn.length === 0 && !isListed) return undefined;
  return section(
    'Their statistics in full',
    hasCharts && drawn.length < statistics.length && sentence(`The first ${drawn.length} statistics are drawn.`),
    drawn.map((rows, index) => recordChart(rows, `charts/records-${index + 1}${suffix}.svg`)),
    isListed && folded(`All ${counted(records.length, 'row')}`, recordsTable(statistics, records)),
  );
}

/** `statistics` are some of `all`. */
function recordsTable(statistics: readonly RecordRow[][], all: readonly RecordRow[]): Block {
  const rows = statistics.flat();
  const { text, counts } = columnsFor(rows);
  const varies = (key: 'variant' | 'players'): boolean => all.some((row) => row[key] !== all[0][key]);
  // Each has its own digits.
  const means = statistics.map((own) => figureColumn('Mean', own, 'mean', { figure: RECORDED, shown: 'column' }));
  return table(
    [
      text('Statistic', ({ name }) => named(name)),
      varies('variant') && text('Variant', ({ variant }) => named(variant)),
      varies('players') && counts('Players', ({ players }) => players),
      text('Strategy', ({ strategy }) => named(strategy)),
      rows.some(({ by }) => by !== null) && text('By', ({ by }) => named(String(by ?? ''))),
    ],
    [
      counts('Count', ({ count }) => count),
      {
        ...means[0],
        cells: means.flatMap(({ cells }) => cells),
        intervals: means.flatMap(({ intervals = [] }) => intervals),
      },
    ],
  );
}

/** Lines if the groups are numbers, and otherwise a row for each. */
function recordChart(rows: readonly RecordRow[], file: string): Chart {
  const strategies = distinct(rows.map(({ strategy }) => strategy));
  const isShared = strategies.length > 1;
  const [title, subtitle] = [rows[0].name, `The mean of what ${isShared ? 'each strategy' : strategies[0]} recorded.`];
  const numbers = rows.map(({ by }) => (typeof by === 'number' ? by : Number.NaN));
  const span = Math.max(...numbers) - Math.min(...numbers);
  if (span > 0 && span <= MAX_SPAN && strategies.length <= NAMED_COLOURS.length) {
    const points = rows.map((row) => ({
      ...boundedValueOf(row, 'mean'),
      x: Number(row.by),
      series: strategies.indexOf(row.strategy),
    }));
    const plot = linePlot(points, 'by', { figure: RECORDED }, isShared ? strategies : []);
    return { type: 'chart', file, title, subtitle: `${subtitle} ${intervalNote(points)}`, plot };
  }
  const labelled = rows.slice(0, MAX_CHART_ROWS).map((row) => ({
    label: row.by === null ? row.strategy : isShared ? `${row.strategy}: ${row.by}` : String(row.by),
    estimate: boundedValueOf(row, 'mean'),
  }));
  const cut = rows.length > MAX_CHART_ROWS ? ` The first ${MAX_CHART_ROWS} of ${rows.length} are drawn.` : '';
  return intervalChart({ file, title, subtitle: subtitle + cut }, labelled, { figure: RECORDED });
}
