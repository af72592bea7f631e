// Plots of estimates along axes: rows of intervals, lines and bars.
import type { Axis, Scale } from 'vega';
import type { BoundedValue } from '../digits.js';
import { GROUND, INK, MUTED, PLAIN } from './colours.js';
import {
  type Datum,
  FONT_SIZE,
  INNER_WIDTH,
  type Layer,
  type LegendEntry,
  LINE_HEIGHT,
  type Plot,
  textDatum,
} from './frame.js';
import { textWidth, wrap } from './text.js';

const DASHED = { stroke: MUTED, strokeDash: [4, 3] };
const SHAPES = ['circle', 'square', 'triangle-up', 'diamond', 'cross', 'triangle-down', 'triangle-right'];
const AXES_PADDING = { left: 46, right: 8, top: 8, bottom: 42 };
export const AXES_SIZE = {
  width: INNER_WIDTH - AXES_PADDING.left - AXES_PADDING.right,
  height: 190,
  padding: AXES_PADDING,
};

export interface ValueAxis {
  /** Whether the values are fractions, to be shown times 100, and the sign that then follows them. */
  readonly percent?: '%' | '';
  /** Where to draw a dashed line. */
  readonly reference?: number;
}

export function valueScale(name: 'x' | 'y', estimates: readonly BoundedValue[], { reference }: ValueAxis): Scale {
  const values = [...estimates.flatMap(({ value, low, high }) => [value, low, high]), reference];
  const known = values.filter((value) => typeof value === 'number');
  const [min, max] = [known.reduce((a, b) => Math.min(a, b)), known.reduce((a, b) => Math.max(a, b))];
  const room = (max - min) * 0.05 || Math.abs(max) * 0.1 || 0.01;
  const domain = [min >= 0 ? Math.max(0, min - room) : min - room, max + room];
  return { name, type: 'linear', domain, zero: false, range: name === 'x' ? 'width' : 'height' };
}

export function valueAxis(scale: 'x' | 'y', { percent }: ValueAxis): Axis {
  const factor = percent === undefined ? 1 : 100;
  const text = { signal: `format(datum.value * ${factor}, ',.6~r') + '${percent ?? ''}'` };
  const look = scale === 'x' ? { orient: 'bottom' as const } : { orient: 'left' as const, domain: false, ticks: false };
  return { scale, ...look, grid: scale === 'y', tickCount: 5, encode: { labels: { update: { text } } } };
}

/** A scale and an axis for whole numbers, with half a step of room at each end. */
function wholeAxis(values: readonly number[], title: string): { scale: Scale; axis: Axis } {
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const step = [1, 2, 5].find((size) => (max - min) / size < 14) ?? 10 * Math.ceil((max - min) / 100);
  const ticks = Array.from({ length: max - min + 1 }, (_, index) => min + index).filter((tick) => tick % step === 0);
  return {
    scale: { name: 'x', type: 'linear', domain: [min - 0.5, max + 0.5], zero: false, range: 'width' },
    axis: { scale: 'x', orient: 'bottom', title, values: ticks, format: 'd' },
  };
}

export interface IntervalRow {
  readonly label: string;
  readonly estimate: BoundedValue;
  /** The estimate in words, shown at the right. */
  readonly text: string;
}

/** A dot and a whisker per row. Each label has a line of its own, so a long one takes no width from the data. */
export function intervalPlot(rows: readonly IntervalRow[], axis: ValueAxis): Plot {
  const inset = 10;
  const width = INNER_WIDTH - 2 * inset;
  const [texts, bands, references, whiskers, dots]: Datum[][] = [[], [], [], [], []];
  let top = 0;
  for (const [index, { label, estimate, text }] of rows.entries()) {
    const lines = wrap(label, INNER_WIDTH - textWidth(text, FONT_SIZE) - 12, FONT_SIZE, 3);
    texts.push(textDatum(lines, -inset, top), textDatum([text], width + inset, top, { align: 'right', fill: MUTED }));
    const y = top + lines.length * LINE_HEIGHT + 7;
    const { value, low, high } = estimate;
    // Bands tie each dot to the label above it, and not to the one below.
    if (index % 2 === 0) bands.push({ x: -inset - 5, x2: width + inset + 5, y: top - 4, y2: y + 10, fill: GROUND });
    if (axis.reference !== undefined) references.push({ x: axis.reference, y: y - 9, y2: y + 9, ...DASHED });
    if (low !== null && high !== null) whiskers.push({ x: low, x2: high, y, stroke: PLAIN, strokeWidth: 3 });
    dots.push({ x: value, y, size: 64, fill: low === null ? 'white' : INK, stroke: INK });
    top = y + 14;
  }
  const estimates = rows.map((row) => row.estimate);
  return {
    width,
    height: top - 2,
    padding: { left: inset, right: inset, top: 2, bottom: 22 },
    scales: [valueScale('x', estimates, axis)],
    axes: [valueAxis('x', axis)],
    layers: [
      { type: 'rect', data: bands },
      { type: 'rule', data: references, scaled: { x: 'x' } },
      { type: 'rule', data: whiskers, scaled: { x: 'x', x2: 'x' } },
      { type: 'symbol', data: dots, scaled: { x: 'x' } },
      { type: 'text', data: texts },
    ],
  };
}

export interface Series {
  /** A lone series may have none, and is then plain. */
  readonly key?: LegendEntry;
  readonly points: readonly (BoundedValue & { readonly x: number })[];
}

/** The key of the series at `place`, which is told by its shape as well as by its colour. */
export function seriesKey(label: string, place: number, colour: string): LegendEntry {
  return { label, shape: SHAPES[place % SHAPES.length], colour };
}

/** Lines with their points and whiskers. Series stand `apart` along x, so that equal ones do not hide each other. */
export function seriesLayers(series: readonly Series[], apart: number, scales: { x?: string; y: string }): Layer[] {
  const [lines, whiskers, dots]: [Layer[], Datum[], Datum[]] = [[], [], []];
  for (const [index, { key, points }] of series.entries()) {
    const { colour: stroke = PLAIN, shape = SHAPES[0] } = key ?? {};
    const shift = (index - (series.length - 1) / 2) * apart;
    const size = points.length > 20 ? 8 : 40;
    const data = points.map(({ x, value }) => ({ x: x + shift, y: value, stroke, strokeWidth: 1.5 }));
    lines.push({ type: 'line', data, scaled: scales });
    for (const { x, value, low, high } of points) {
      if (low !== null && high !== null) whiskers.push({ x: x + shift, y: low, y2: high, stroke, strokeWidth: 1.2 });
      dots.push({ x: x + shift, y: value, shape, size, fill: stroke });
    }
  }
  return [
    ...lines,
    { type: 'rule', data: whiskers, scaled: { ...scales, y2: scales.y } },
    { type: 'symbol', data: dots, scaled: scales },
  ];
}

/** A dashed line across `width`, if the axis has a reference. */
export function referenceLayer({ reference }: ValueAxis, width: number, scale = 'y'): Layer {
  const data = reference === undefined ? [] : [{ x: 0, x2: width, y: reference, ...DASHED }];
  return { type: 'rule', data, scaled: { y: scale } };
}

export function linePlot(series: readonly Series[], xTitle: string, axis: ValueAxis): Plot {
  const all = series.flatMap(({ points }) => points);
  const whole = wholeAxis(
    all.map((point) => point.x),
    xTitle,
  );
  return {
    ...AXES_SIZE,
    scales: [whole.scale, valueScale('y', all, axis)],
    axes: [whole.axis, valueAxis('y', axis)],
    legend: series.flatMap(({ key }) => key ?? []),
    layers: [referenceLayer(axis, AXES_SIZE.width), ...seriesLayers(series, 0.04, { x: 'x', y: 'y' })],
  };
}

/** One line along an axis that starts at 0, for counts too large to mark one by one. */
export function curvePlot(points: Series['points'], xTitle: string, axis: ValueAxis): Plot {
  const end = Math.max(...points.map(({ x }) => x));
  return {
    ...AXES_SIZE,
    scales: [{ name: 'x', type: 'linear', domain: [0, end * 1.04], range: 'width' }, valueScale('y', points, axis)],
    axes: [
      { scale: 'x', orient: 'bottom', title: xTitle, tickCount: 5, tickMinStep: 1, format: '~s' },
      valueAxis('y', axis),
    ],
    layers: [referenceLayer(axis, AXES_SIZE.width), ...seriesLayers([{ points }], 0, { x: 'x', y: 'y' })],
  };
}

export function sharePlot(bars: readonly { x: number; share: number }[], xTitle: string): Plot {
  const whole = wholeAxis(
    bars.map((bar) => bar.x),
    xTitle,
  );
  const estimates = bars.map(({ share }) => ({ value: share, low: 0, high: null }));
  const data = bars.map(({ x, share }) => ({ x: x - 0.42, x2: x + 0.42, y: share, y2: 0, fill: PLAIN }));
  return {
    ...AXES_SIZE,
    scales: [whole.scale, valueScale('y', estimates, {})],
    axes: [whole.axis, valueAxis('y', { percent: '%' })],
    layers: [{ type: 'rect', data, scaled: { x: 'x', x2: 'x', y: 'y', y2: 'y' } }],
  };
}
