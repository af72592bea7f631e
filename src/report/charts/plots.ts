// Plots of estimates along axes: rows of intervals, lines and bars.

import type { Bounds } from '../../stats/estimate.js';
import { distinct, groupBy, indexes } from '../../support/lists.js';
import { isRate } from '../../tally/figures.js';
import { type BoundedValue, Digits, isKnown } from '../digits.js';
import type { Chart } from '../document.js';
import {
  CHART_WIDTH,
  FONT_SIZE,
  GROUND,
  INK,
  LINE_HEIGHT,
  MUTED,
  NAMED_COLOURS,
  PLAIN,
  SMALL_FONT_SIZE,
  TABLE_SIZE_COLOURS,
  textWidth,
  wrapApart,
} from './look.js';

/** What is left beside the labels of a vertical axis. */
const PLOT_SIZE = { width: CHART_WIDTH - 54, height: 190 };
const PANEL_SIZE = { width: (PLOT_SIZE.width - 14) / 2, height: 130 };
const DASHED = { type: 'rule', color: MUTED, strokeDash: [4, 3] };
const SHAPES = ['circle', 'square', 'triangle-up', 'diamond', 'cross', 'triangle-down', 'triangle-right'];

export interface ValueAxis {
  /** A rate is shown times 100: as a percentage, or if it is a `change` in percentage points. */
  readonly figure: string;
  readonly kind?: 'level' | 'change';
  /** Where to draw a dashed line. */
  readonly reference?: number;
}

/** Says what the whiskers are, or that there are none. */
export function intervalNote(estimates: readonly BoundedValue[]): string {
  return estimates.some(({ low }) => low !== null) ? 'Whiskers are 95% intervals.' : 'There are no intervals.';
}

const quantity = (field: string) => ({ field, type: 'quantitative' });

function valueChannel({ figure, kind }: ValueAxis, scale: object = { zero: false, nice: false, padding: 8 }): object {
  const [factor, sign] = isRate(figure) ? [100, kind === 'change' ? '' : '%'] : [1, ''];
  const labelExpr = `format(datum.value * ${factor}, ',.6~r') + '${sign}'`;
  return { ...quantity('value'), scale, axis: { title: null, tickCount: 5, labelFlush: false, labelExpr } };
}

function referenceLayer({ reference }: ValueAxis): object {
  // Without this it is drawn once for each point.
  const transform = [{ aggregate: [{ op: 'count', as: 'points' }] }];
  return { transform, mark: DASHED, encoding: { y: { datum: reference, type: 'quantitative', axis: { grid: true } } } };
}

function countChannel(title: string): object {
  return {
    ...quantity('x'),
    scale: { zero: false, nice: false, padding: 14 },
    axis: { title, tickMinStep: 1, format: '~s' },
  };
}

export interface IntervalRow {
  readonly label: string;
  readonly estimate: BoundedValue;
}

/** A dot and a whisker per row. Each label has a line of its own, so a long one takes no width from the data. */
export function intervalChart(
  heading: Pick<Chart, 'file' | 'title' | 'subtitle'>,
  given: readonly IntervalRow[],
  axis: ValueAxis,
): Chart {
  const rows = given.filter(({ estimate }) => isKnown(estimate));
  const estimates = rows.map(({ estimate }) => estimate);
  const digits = new Digits(axis.figure, estimates, axis.kind);
  const texts = estimates.map(({ value }) => digits.value(value));
  const room = CHART_WIDTH - 24 - Math.max(0, ...texts.map((text) => textWidth(text, FONT_SIZE)));
  const labels = wrapApart(
    rows.map(({ label }) => label),
    room,
    FONT_SIZE,
    3,
  );
  const values = estimates.map((estimate, place) => ({ ...estimate, place, text: texts[place], label: labels[place] }));
  const step = 22 + LINE_HEIGHT * Math.max(1, ...values.map(({ label }) => label.length));
  const above = { type: 'text', baseline: 'top', dy: 4 - step / 2 };
  const yOffset = step / 2 - 11;
  const y = { field: 'place', type: 'ordinal', axis: null };
  const fill = { condition: { test: 'datum.low === null', value: 'white' }, value: INK };
  const layer = [
    // Bands tie each dot to the label above it, and not to the one below.
    { transform: [{ filter: 'datum.place % 2 === 0' }], mark: { type: 'rect', color: GROUND }, encoding: { y } },
    axis.reference !== undefined && {
      mark: { ...DASHED, yOffset: yOffset - 9, y2Offset: yOffset + 9 },
      encoding: { x: { datum: axis.reference, type: 'quantitative' }, y, y2: { field: 'place' } },
    },
    {
      mark: { type: 'rule', color: PLAIN, strokeWidth: 3, yOffset },
      encoding: { x: quantity('low'), x2: { field: 'high' }, y },
    },
    {
      mark: { type: 'point', size: 64, stroke: INK, strokeWidth: 1, opacity: 1, yOffset },
      encoding: { x: valueChannel(axis), y, fill },
    },
    { mark: { ...above, align: 'left', x: 5 }, encoding: { y, text: { field: 'label' } } },
    { mark: { ...above, align: 'right', x: CHART_WIDTH - 5, color: MUTED }, encoding: { y, text: { field: 'text' } } },
  ].filter(Boolean);
  const plot = { width: CHART_WIDTH, height: step * rows.length, data: { values }, layer };
  return { type: 'chart', ...heading, subtitle: `${heading.subtitle} ${intervalNote(estimates)}`.trim(), plot };
}

export interface LinePoint extends BoundedValue {
  readonly x: number;
  /** An index into the keys, if there are any. */
  readonly series?: number;
}

/** Lines with their points and whiskers. Each of `keys` is told by its shape as well as by its colour. */
function lineLayers(x: object, axis: ValueAxis, keys: readonly string[], colours: object, size: number | object) {
  const labels = wrapApart(keys, CHART_WIDTH - 24, FONT_SIZE, 1).flat();
  const columns = Math.floor(CHART_WIDTH / (30 + Math.max(...labels.map((label) => textWidth(label, FONT_SIZE))))) || 1;
  const series = { field: 'series', type: 'nominal', legend: { labelExpr: 'keys[datum.value]', columns } };
  const domain = indexes(keys.length);
  const color = keys.length > 0 ? { ...series, scale: { ...colours, domain } } : { value: PLAIN };
  const shape = keys.length > 0 ? { shape: { ...series, scale: { range: SHAPES, domain } } } : {};
  const y = valueChannel(axis);
  const layer = [
    axis.reference !== undefined && referenceLayer(axis),
    { mark: { type: 'point', filled: true, opacity: 1, size }, encoding: { x, y, color, ...shape } },
    { mark: { type: 'line', strokeWidth: 1.5 }, encoding: { x, y, color } },
    { mark: { type: 'rule', strokeWidth: 1.2 }, encoding: { x, y: quantity('low'), y2: { field: 'high' }, color } },
  ].filter(Boolean);
  return { params: [{ name: 'keys', value: labels }], layer };
}

export function linePlot(
  points: readonly LinePoint[],
  xTitle: string,
  axis: ValueAxis,
  keys: readonly string[] = [],
): object {
  // A little apart, so that equal ones do not hide each other.
  const lines = groupBy(points, ({ series }) => series);
  const values = [...lines].flatMap(([series = 0, line]) =>
    line.map((point) => ({ ...point, x: point.x + 0.04 * series, size: line.length > 20 ? 8 : 40 })),
  );
  const size = { expr: 'datum.size' };
  return {
    ...PLOT_SIZE,
    data: { values },
    ...lineLayers(countChannel(xTitle), axis, keys, { range: NAMED_COLOURS }, size),
  };
}

/** Small line charts side by side on one scale, so that their slopes compare. `keys` are table sizes, and `x` orders the labels. */
export function panelsPlot(
  points: readonly (LinePoint & { panel: string; label: string })[],
  axis: ValueAxis,
  keys: readonly string[],
): object {
  const labels = { labelFontSize: SMALL_FONT_SIZE, labelLineHeight: 12, labelOverlap: 'greedy', labelSeparation: 2 };
  const labelExpr = "split(replace(datum.label, '-', '- '), ' ')";
  const x = {
    field: 'label',
    type: 'ordinal',
    sort: { field: 'x', op: 'min' },
    axis: { title: null, ...labels, labelExpr },
  };
  const { params, layer } = lineLayers(x, axis, keys, TABLE_SIZE_COLOURS, 30);
  const panels = distinct(points.map(({ panel }) => panel));
  return {
    params,
    data: { values: points },
    facet: { field: 'panel', sort: panels, header: { title: null, labelColor: INK, labelPadding: 4 } },
    columns: 2,
    spacing: 14,
    resolve: { scale: { x: 'independent' } },
    spec: { ...PANEL_SIZE, ...(panels.length === 1 && { width: PLOT_SIZE.width }), layer },
  };
}

/** Each value is a share of all. */
export function barPlot(values: readonly { x: number; value: number }[], xTitle: string): object {
  const width = (0.8 * PLOT_SIZE.width) / (values[values.length - 1].x - values[0].x + 2);
  const encoding = { x: countChannel(xTitle), y: valueChannel({ figure: 'share_rate' }, {}) };
  return { ...PLOT_SIZE, data: { values }, mark: { type: 'bar', color: PLAIN, width: Math.min(width, 26) }, encoding };
}

/** An interval as it narrows, along a logarithmic axis. What lies outside `range` is cut off. */
export function bandPlot(values: readonly LinePoint[], xTitle: string, axis: ValueAxis, range: Bounds): object {
  const x = {
    ...quantity('x'),
    scale: { type: 'log', nice: false },
    axis: { title: xTitle, labelExpr: "format(datum.value, '~s')" },
  };
  const band = { x, y: quantity('low'), y2: { field: 'high' } };
  const layer = [
    {
      mark: { type: 'line', color: INK, strokeWidth: 1.5, clip: true },
      encoding: { x, y: valueChannel(axis, { domain: range }) },
    },
    { mark: { type: 'area', color: PLAIN, opacity: 0.25, clip: true }, encoding: band },
    referenceLayer(axis),
    { data: { values: values.slice(-1) }, mark: { type: 'rule', color: INK, strokeWidth: 3 }, encoding: band },
  ];
  return { ...PLOT_SIZE, data: { values }, layer };
}
