// The charts that span cells. Each shows every cell, and their number is bounded however many cells there are.

import type { Effect } from '../../results/effects.js';
import { distinct, groupBy } from '../../support/lists.js';
import { type Figure, isRate } from '../../tally/figures.js';
import { byTableSize, type CellRows, slugsOf, standingOf } from '../cells.js';
import { boundedValueOf, Digits, FIGURE_TITLES, isKnown, transformed } from '../digits.js';
import type { ReportInput } from '../input.js';
import type { Measure } from '../measures.js';
import { direction, intervalChart, intervalNote } from './cell-charts.js';
import { NAMED_COLOURS, tableSize } from './colours.js';
import type { Chart } from './frame.js';
import { type ChartDimension, heatMap, type Reading } from './heat-map.js';
import { panelsPlot } from './panels.js';
import { linePlot, seriesKey, type ValueAxis } from './plots.js';

export const MAX_STRATEGY_CHARTS = 12;

/** One figure at each combination of some dimensions, of which table sizes are the last. */
interface Spread {
  readonly name: string;
  readonly title: string;
  readonly note: string;
  readonly figure: Figure;
  readonly kind: 'level' | 'change';
  readonly reference?: number;
  readonly dimensions: readonly ChartDimension[];
  readonly points: readonly Reading[];
}

const PLAYERS = 'players';

function axisOf({ figure, kind, reference }: Pick<Spread, 'figure' | 'kind' | 'reference'>): ValueAxis {
  return { percent: isRate(figure) ? (kind === 'level' ? '%' : '') : undefined, reference };
}

/** Rows of intervals for one dimension, lines over table sizes for a few names, and otherwise a heat map. */
function spreadChart(spread: Spread): Chart {
  const { name, title, note, figure, kind, reference, dimensions } = spread;
  const points = spread.points.filter(({ estimate }) => isKnown(estimate));
  const [first, second] = dimensions;
  if (!second && first.name !== PLAYERS) {
    const rows = points.map(({ at: [value], estimate }) => ({
      label: first.isOption ? `${first.name}=${value}` : value,
      estimate,
    }));
    return intervalChart({ name: `variants-${name}`, title, note }, figure, rows, { kind, reference });
  }
  const isTrend =
    !second || (second.name === PLAYERS && !first.isOption && first.values.length <= NAMED_COLOURS.length);
  if (!isTrend) return heatMap({ name: `grid-${name}`, title, note }, figure, kind, dimensions, points);
  const series = [...groupBy(points, ({ at }) => (second ? first.values.indexOf(at[0]) : -1))].map(([place, own]) => ({
    key: second && seriesKey(first.values[place], place, NAMED_COLOURS[place]),
    points: own.map(({ at, estimate }) => ({ x: Number(at.at(-1)), ...estimate })),
  }));
  const subtitle = `${note} ${intervalNote(points.map(({ estimate }) => estimate))}`.trim();
  return { name: `trend-${name}`, title, subtitle, plot: linePlot(series, 'Players', axisOf(spread)) };
}

/** The dimensions of a run, a cell's place in them, and what a title must add because it is no dimension. */
function layoutOf(cells: readonly CellRows[], { factors }: ReportInput) {
  const sizes = byTableSize(cells).map(([players]) => String(players));
  const hasSizes = sizes.length > 1;
  return {
    dimensions: [...factors, ...(hasSizes ? [{ name: PLAYERS, isOption: false, values: sizes }] : [])],
    placeOf: ({ variant, players }: CellRows): string[] => [
      ...factors.map(({ byVariant }) => byVariant.get(variant) as string),
      ...(hasSizes ? [String(players)] : []),
    ],
    hasSizes,
    setting: hasSizes ? '' : `, ${sizes[0]} players`,
  };
}

export function measureChart(measure: Measure, cells: readonly CellRows[], input: ReportInput): Chart {
  const { name, title, meaning, figure, isEdge, of } = measure;
  const { dimensions, placeOf, setting } = layoutOf(cells, input);
  const points = cells.map((cell) => ({ at: placeOf(cell), estimate: of(cell) }));
  const scale = isEdge ? ({ kind: 'change', reference: 0 } as const) : ({ kind: 'level' } as const);
  return spreadChart({ name, title: title + setting, note: meaning, figure, ...scale, dimensions, points });
}

/** By the first cell's metric: a chart for each strategy, or with one variant a chart of them all. */
export function strategyCharts(cells: readonly CellRows[], input: ReportInput): Chart[] {
  const [{ figure, players, standings, contenders, slug, variant }] = cells;
  const { dimensions, placeOf, hasSizes, setting } = layoutOf(cells, input);
  // Raw rates all fall as 1 / players, which would hide the gaps between strategies.
  const isEdge = hasSizes && isRate(figure);
  const pointsOf = (label: string): Reading[] =>
    cells.map((cell) => ({
      at: placeOf(cell),
      estimate: transformed(standingOf(cell, label, figure), 1, isEdge ? -1 / cell.players : 0),
    }));
  const even = isEdge
    ? 'Percentage points above an even share.'
    : isRate(figure) && `An even share is ${new Digits(figure, []).value(1 / players)}.`;
  const isAgreed = cells.every((cell) => cell.figure !== figure || cell.lowerIsBetter === cells[0].lowerIsBetter);
  const common = {
    note: [even, isAgreed && direction(cells[0])].filter(Boolean).join(' '),
    figure,
    kind: isEdge ? 'change' : 'level',
    reference: isEdge ? 0 : isRate(figure) ? 1 / players : undefined,
  } as const;
  if (input.factors.length === 0) {
    const values = standings.map(({ strategy }) => strategy);
    const points = values.flatMap((label) =>
      pointsOf(label).map(({ at, estimate }) => ({ at: [label, ...at], estimate })),
    );
    const heading = { name: `strategies-${slug}`, title: `${FIGURE_TITLES[figure]}: ${variant}` };
    return [
      spreadChart({
        ...heading,
        ...common,
        dimensions: [{ name: 'strategy', isOption: false, values }, ...dimensions],
        points,
      }),
    ];
  }
  const labels = contenders.map(({ strategy }) => strategy);
  const slugs = slugsOf(labels);
  return labels.slice(0, MAX_STRATEGY_CHARTS).map((label, index) => {
    const heading = { name: `strategy-${slugs[index]}`, title: `${FIGURE_TITLES[figure]}: ${label}${setting}` };
    return spreadChart({ ...heading, ...common, dimensions, points: pointsOf(label) });
  });
}

/** A panel for each option, with a line for each table size. */
export function effectChart(
  { name, title, meaning, figure, isEdge }: Measure,
  { effects, factors }: ReportInput,
): Chart {
  const sizes = distinct(effects.flatMap(({ players }) => players ?? [])).sort((a, b) => a - b);
  const legend = sizes.map((players, place) =>
    seriesKey(
      `${players}${place === sizes.length - 1 ? ' players' : ''}`,
      place,
      tableSize(place / Math.max(1, sizes.length - 1)),
    ),
  );
  const isDrawn = (effect: Effect): boolean =>
    effect.figure === figure && (effect.players !== null || sizes.length === 0);
  const panels = factors.flatMap(({ name: option, values }) => {
    const series = effects
      .filter((effect) => effect.option === option && isDrawn(effect))
      .map(({ players, levels }) => ({
        key: players === null ? undefined : legend[sizes.indexOf(players)],
        points: levels.map((level) => ({ x: values.indexOf(level.value), ...boundedValueOf(level, 'mean') })),
      }));
    return series.length > 0 ? { title: option, labels: values, series } : [];
  });
  const axis = axisOf({ figure, kind: isEdge ? 'change' : 'level', reference: isEdge ? 0 : undefined });
  const points = panels.flatMap(({ series }) => series.flatMap(({ points }) => points));
  return {
    name: `options-${name}`,
    title,
    subtitle: `${meaning} ${intervalNote(points)}`.trim(),
    plot: panelsPlot(panels, legend, axis),
  };
}
