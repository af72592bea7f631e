import { groupBy } from '../../support/lists.js';
import { type BoundedValue, Digits } from '../digits.js';
import type { Chart } from '../document.js';
import { type GridRow, gridPlot, hasRoomFor, type Square } from './grid.js';
import type { ValueAxis } from './plots.js';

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
  { figure, kind }: ValueAxis,
  dimensions: readonly ChartDimension[],
  points: readonly Reading[],
): Chart {
  const estimates = points.map(({ estimate }) => estimate);
  const values = estimates.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const widths = estimates.map(({ low, high }) => Number(high) - Number(low)).sort((a, b) => a - b);
  const span = Math.max(most - least, LEAST_SPAN * widths[widths.length >> 1]) || 1;
  const digits = new Digits(figure, estimates, kind, Math.max(Math.abs(least), Math.abs(most)));
  const textOf = (value: number): string => digits.value(value).replace('%', '');
  const squareOf = ({ value }: BoundedValue): Square => ({
    shade: 0.5 + (value - (least + most) / 2) / span,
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
  const reach = digits.widest(estimates);
  const range = `Darker is more, from ${digits.value(least)} to ${digits.value(most)}${reach && `; 95% intervals reach ${reach}`}.`;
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
