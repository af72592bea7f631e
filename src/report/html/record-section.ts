import type { RecordRow } from '../../results/row-types.js';
import { counted, formatWhole } from '../../support/text.js';
import { recordChart } from '../charts/record-chart.js';
import { folded, gallery, html, named, type Section, table } from '../markup.js';
import { RECORDS_TITLE, statisticsOf } from '../records.js';

// These keep the report's time and size bounded.
const MAX_CHARTS = 12;
const MAX_CHARTS_IN_A_SWEEP = 3;
const MAX_LISTED_ROWS = 5000;
const MAX_ROWS_UNFOLDED = 12;

/** Of one cell. `rowsInRun` counts those of all cells. */
export function recordSection(
  records: readonly RecordRow[],
  { suffix, hasCharts }: { readonly suffix: string; readonly hasCharts: boolean },
  rowsInRun: number,
): Section {
  const statistics = statisticsOf(records);
  const drawn = hasCharts ? statistics.slice(0, suffix ? MAX_CHARTS_IN_A_SWEEP : MAX_CHARTS) : [];
  const charts = drawn.map((statistic, index) => recordChart(statistic, `records-${index + 1}${suffix}`));
  const cut = hasCharts && drawn.length < statistics.length && ` The first ${drawn.length} statistics are drawn.`;
  const listed = rowsInRun > MAX_LISTED_ROWS ? [] : statistics;
  const rows = listed.flatMap(({ name, rows, digits }) =>
    rows.map(({ strategy, by, count, estimate }) => [
      html`${named(name)}${by !== null && html` <small>by ${named(String(by))}</small>`}`,
      named(strategy),
      digits.cell(estimate),
      formatWhole(count),
    ]),
  );
  const list = rows.length > 0 && table(['Statistic', 'Strategy', 'Mean', 'Count'], rows);
  const body = html`<p>The means of what was given to <code>context.record</code>, with true as 1 and false as 0. All are in <code>records.csv</code>.${cut}</p>
${charts.length > 0 && gallery(charts)}${rows.length > MAX_ROWS_UNFOLDED ? folded(`All ${counted(rows.length, 'row')}`, list) : list}`;
  return { title: RECORDS_TITLE, body };
}
