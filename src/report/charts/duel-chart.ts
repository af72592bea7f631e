import type { CellRows } from '../cells.js';
import { FIGURE_TITLES } from '../digits.js';
import type { ReportInput } from '../input.js';
import { INK, PLAIN } from './colours.js';
import type { Chart } from './frame.js';
import { AXES_SIZE, referenceLayer, valueAxis, valueScale } from './plots.js';

/** The scale reaches this many of the last interval's widths beyond it and 0. The first intervals may run off it. */
const WIDTHS_SHOWN = 4;

/** A duel's interval at each of its looks, of which there must be two or more. */
export function duelChart({ figure, lowerIsBetter }: CellRows, { looks, strategies: [a, b] }: ReportInput): Chart {
  const [first, last] = [looks[0], looks[looks.length - 1]];
  const room = WIDTHS_SHOWN * (last.high - last.low);
  const clamped = (value: number): number =>
    Math.max(Math.min(last.low, 0) - room, Math.min(Math.max(last.high, 0) + room, value));
  const points = looks.map(({ games, value, low, high }) => ({
    games,
    value: clamped(value),
    low: clamped(low),
    high: clamped(high),
  }));
  const isCut = points.some(({ low, high }, index) => low !== looks[index].low || high !== looks[index].high);
  const axis = { percent: '', reference: 0 } as const;
  const scaled = { x: 'x', y: 'y', y2: 'y' };
  const powers = Array.from({ length: 11 }, (_, power) => 10 ** power);
  const steps = [[1], [1, 3], [1, 2, 5], [1, 1.5, 2, 3, 5, 7]].map((factors) =>
    powers
      .flatMap((power) => factors.map((factor) => factor * power))
      .filter((games) => games >= first.games && games <= last.games),
  );
  const ticks = steps.find(({ length }) => length >= 3) ?? [first.games, last.games];
  return {
    name: 'duel',
    title: `${FIGURE_TITLES[figure]}: ${a} minus ${b}`,
    subtitle: `In percentage points; ${lowerIsBetter ? 'below' : 'above'} 0 favours the first. The band is the 95% interval after so many games${isCut ? ', cut off where it is widest' : ''}.`,
    plot: {
      ...AXES_SIZE,
      scales: [
        { name: 'x', type: 'log', domain: [first.games, last.games], range: [0, AXES_SIZE.width - 12] },
        valueScale('y', points, axis),
      ],
      axes: [{ scale: 'x', orient: 'bottom', title: 'Games', values: ticks, format: '~s' }, valueAxis('y', axis)],
      layers: [
        {
          type: 'area',
          data: points.map(({ games, low, high }) => ({ x: games, y: low, y2: high, fill: PLAIN, fillOpacity: 0.25 })),
          scaled,
        },
        referenceLayer(axis, AXES_SIZE.width),
        {
          type: 'line',
          data: points.map(({ games, value }) => ({ x: games, y: value, stroke: INK, strokeWidth: 1.5 })),
          scaled,
        },
        { type: 'rule', data: [{ x: last.games, y: last.low, y2: last.high, stroke: INK, strokeWidth: 3 }], scaled },
      ],
    },
  };
}
