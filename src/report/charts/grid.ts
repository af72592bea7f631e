// A grid of shaded squares with labelled rows and columns: heat maps, and everyone against everyone.

import { groupBy, indexes } from '../../support/lists.js';
import { type BoundedValue, Digits } from '../digits.js';
import type { Chart } from '../document.js';
import { CHART_WIDTH, INK, SHADES, SMALL_FONT_SIZE, textWidth, wrap, wrapApart } from './look.js';
import type { ValueAxis } from './plots.js';

export interface Square {
  /** As in SHADES. */
  readonly shade: number;
  /** It is left out unless every square has room for its own. */
  readonly text: string;
}

export interface GridRow {
  readonly label: string;
  /** It goes before the label. */
  readonly number?: string;
  /** Undefined leaves a gap. A row without any is a heading. */
  readonly squares: readonly (Square | undefined)[];
}

const LINE = SMALL_FONT_SIZE + 3;
const MAX_COLUMN_WIDTH = 110;
const LABEL_WIDTH = { least: 96, most: 210 } as const;

const roomFor = (texts: readonly string[]): number =>
  texts.reduce((most, text) => Math.max(most, textWidth(text, SMALL_FONT_SIZE)), 0) + 2;

/** Whether so many columns have room for these texts, beside labels of the least width. */
export function hasRoomFor(columns: number, texts: readonly string[]): boolean {
  return columns * roomFor(texts) <= CHART_WIDTH - LABEL_WIDTH.least;
}

export function gridPlot(title: string, columns: readonly string[], rows: readonly GridRow[]): object {
  const squares = rows.flatMap(({ squares }, row) =>
    squares.flatMap((square, column) => (square ? { ...square, row, column } : [])),
  );
  const texts = squares.map(({ text }) => text);
  const hasTexts = hasRoomFor(columns.length, texts);
  const spare = hasTexts ? CHART_WIDTH - columns.length * roomFor(texts) : LABEL_WIDTH.least;
  const left = Math.min(roomFor(rows.map(({ label, number = '' }) => number + label)) + 8, spare, LABEL_WIDTH.most);
  const side = Math.min(MAX_COLUMN_WIDTH, (CHART_WIDTH - left) / columns.length);
  const names = rows.map(({ label }) => label);
  const indent = roomFor(rows.map(({ number = '' }) => number));
  const [narrow, wide] = [left - 6 - indent, CHART_WIDTH].map((width) => wrapApart(names, width, SMALL_FONT_SIZE, 2));
  const down = rows.map(({ squares, number = '' }, row) => {
    const [first, ...rest] = (squares.length > 0 ? narrow : wide)[row];
    return [number + first, ...rest];
  });
  // Numbers that would touch are thinned out; words are wrapped.
  const wrapped = wrapApart(columns, side, SMALL_FONT_SIZE, 3);
  const across = columns.map((label, column) => (/^\d+$/.test(label) ? [label] : wrapped[column]));
  const linesOf = (labels: string[][]): number => Math.max(...labels.map(({ length }) => length));
  const labels = {
    labelFontSize: SMALL_FONT_SIZE,
    labelLineHeight: LINE,
    labelColor: INK,
    domain: false,
    ticks: false,
  };
  const channel = (field: string, count: number, axis: object) => ({
    field,
    type: 'ordinal',
    scale: { domain: indexes(count), paddingInner: 0.04 },
    axis: { ...labels, ...axis },
  });
  const isDark = 'abs(datum.shade) > 0.72';
  return {
    params: Object.entries({ down, across }).map(([name, value]) => ({ name, value })),
    data: { values: squares.map((square) => (hasTexts ? square : { ...square, text: '' })) },
    width: side * columns.length,
    height: rows.length * (5 + LINE * linesOf(down)),
    encoding: {
      x: channel('column', columns.length, {
        title: wrap(title, side * columns.length + left / 2, SMALL_FONT_SIZE, 2),
        titleFontSize: SMALL_FONT_SIZE,
        orient: 'top',
        labelExpr: 'across[datum.value]',
        labelOverlap: columns.some((label) => /^\d+$/.test(label)) && 'greedy',
        labelSeparation: 4,
        labelPadding: 3 + LINE * (linesOf(across) - 1),
      }),
      y: channel('row', rows.length, {
        title: null,
        labelExpr: 'down[datum.value]',
        labelAlign: 'left',
        labelPadding: left,
        labelOffset: (-LINE * (linesOf(down) - 1)) / 2,
      }),
    },
    layer: [
      { mark: 'rect', encoding: { color: { field: 'shade', type: 'quantitative', scale: SHADES, legend: null } } },
      {
        mark: { type: 'text', fontSize: SMALL_FONT_SIZE },
        encoding: { text: { field: 'text' }, color: { condition: { test: isDark, value: 'white' }, value: INK } },
      },
    ],
  };
}

export interface ChartDimension {
  readonly name: string;
  readonly isOption: boolean;
  readonly values: readonly string[];
}

export interface Reading {
  /** A value of each dimension. */
  readonly at: readonly string[];
  readonly estimate: BoundedValue;
}

/** The colours span at least this many intervals' widths, or noise would look like a pattern. */
const LEAST_SPAN = 3;

/** One figure over two or more dimensions: one across, and the others down. */
export function heatMap(
  heading: Pick<Chart, 'file' | 'title' | 'subtitle'>,
  { figure, kind, reference }: ValueAxis,
  dimensions: readonly ChartDimension[],
  points: readonly Reading[],
): Chart {
  const estimates = points.map(({ estimate }) => estimate);
  const values = estimates.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const widths = estimates.map(({ low, high }) => Number(high) - Number(low)).sort((a, b) => a - b);
  // A scale with a fair value is centred on that, so that what is fair has no colour.
  const reach = reference === undefined ? most - least : Math.max(most - reference, reference - least);
  const span = Math.max(reach, LEAST_SPAN * widths[widths.length >> 1]) || 1;
  const digits = new Digits(figure, estimates, kind, Math.max(Math.abs(least), Math.abs(most)));
  const textOf = (value: number): string => digits.value(value).replace('%', '');
  const squareOf = ({ value }: BoundedValue): Square => ({
    shade: reference === undefined ? 0.5 + (value - (least + most) / 2) / span : (value - reference) / span,
    text: textOf(value),
  });
  const across = acrossOf(dimensions, [least, most].map(textOf));
  const others = [...dimensions.keys()].filter((index) => index !== across);
  // Table sizes come last among the dimensions, but are best read as blocks.
  const block =
    others.length > 1 ? (others.find((index) => dimensions[index].name === 'players') ?? others[0]) : undefined;
  const down = others.filter((index) => index !== block);
  const order = block === undefined ? down : [block, ...down];
  const placeOf = ({ at }: Reading, index: number): number => dimensions[index].values.indexOf(at[index]);
  const sorted = points.toSorted((a, b) =>
    order.reduce((gap, index) => gap || placeOf(a, index) - placeOf(b, index), 0),
  );
  const lines = [...groupBy(sorted, (point) => order.map((index) => placeOf(point, index)).join()).values()];
  const rows = lines.flatMap((own, line): GridRow[] => {
    const squares = new Map(own.map(({ at, estimate }) => [at[across], squareOf(estimate)]));
    const [{ at }] = own;
    const row = {
      label: down.map((index) => at[index]).join(', '),
      squares: dimensions[across].values.map((value) => squares.get(value)),
    };
    const startsBlock = block !== undefined && at[block] !== lines[line - 1]?.[0].at[block];
    return startsBlock ? [{ label: `${valueName(dimensions[block], at[block])}:`, squares: [] }, row] : [row];
  });
  const widest = digits.widest(estimates);
  const key =
    reference === undefined ? 'Darker is more,' : `Blue is above ${digits.value(reference)} and red below it,`;
  const range = `${key} from ${digits.value(least)} to ${digits.value(most)}${widest && `; 95% intervals reach ${widest}`}.`;
  const axes = `Across: ${dimensions[across].name}. Down: ${down.map((index) => dimensions[index].name).join(', ')}.`;
  const plot = gridPlot(axes, dimensions[across].values, rows);
  return { type: 'chart', ...heading, subtitle: `${heading.subtitle} ${range}`.trim(), plot };
}

/** The dimension with the most values that leaves room for the numbers, or failing that the one with the fewest. */
function acrossOf(dimensions: readonly ChartDimension[], texts: readonly string[]): number {
  const sizeOf = (index: number): number => dimensions[index].values.length;
  // Labels are the user's, and may be of any length.
  const candidates = [...dimensions.keys()]
    .filter((index) => dimensions[index].isOption || dimensions[index].name === 'players')
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  return candidates.find((index) => hasRoomFor(sizeOf(index), texts)) ?? (candidates.at(-1) as number);
}

export function valueName({ name, isOption }: ChartDimension, value: string): string {
  return isOption ? `${name}=${value}` : name === 'players' ? `${value} players` : value;
}
