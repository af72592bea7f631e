import { groupBy } from '../../support/lists.js';
import { RECORDED } from '../digits.js';
import type { Statistic } from '../records.js';
import { intervalChart, intervalNote } from './cell-charts.js';
import { NAMED_COLOURS } from './colours.js';
import type { Chart } from './frame.js';
import { linePlot, seriesKey } from './plots.js';

const MAX_ROWS = 24;
/** Groups further apart than this are labels more than a scale. */
const MAX_SPAN = 1000;

/** Lines if the groups are numbers, and otherwise a row for each. `file` is the chart's name. */
export function recordChart({ name, rows }: Statistic, file: string): Chart {
  const strategies = [...groupBy(rows, ({ strategy }) => strategy)];
  const whose = strategies.length === 1 ? strategies[0][0] : 'each strategy';
  const heading = { name: file, title: name, note: `The mean of what ${whose} recorded.` };
  const numbers = rows.map(({ by }) => (typeof by === 'number' ? by : Number.NaN));
  const span = Math.max(...numbers) - Math.min(...numbers);
  if (span > 0 && span <= MAX_SPAN && strategies.length <= NAMED_COLOURS.length) {
    const series = strategies.map(([strategy, own], place) => ({
      key: strategies.length > 1 ? seriesKey(strategy, place, NAMED_COLOURS[place]) : undefined,
      points: own.map(({ by, estimate }) => ({ x: by as number, ...estimate })),
    }));
    const subtitle = `${heading.note} ${intervalNote(rows.map(({ estimate }) => estimate))}`;
    return { name: file, title: name, subtitle, plot: linePlot(series, 'by', {}) };
  }
  const labelled = rows.slice(0, MAX_ROWS).map(({ strategy, by, estimate }) => ({
    label: by === null ? strategy : strategies.length > 1 ? `${strategy}: ${by}` : String(by),
    estimate,
  }));
  const cut = rows.length > MAX_ROWS ? ` The first ${MAX_ROWS} of ${rows.length} are drawn.` : '';
  return intervalChart({ ...heading, note: heading.note + cut }, RECORDED, labelled);
}
