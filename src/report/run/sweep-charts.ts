// The charts that span cells. Each shows every cell, and their number is bounded however many cells there are.

import { distinct } from '../../support/lists.js';
import { isRate, titleOf } from '../../tally/figures.js';
import { type ChartDimension, heatMap, type Reading, valueName } from '../charts/grid.js';
import { NAMED_COLOURS } from '../charts/look.js';
import { intervalChart, intervalNote, linePlot, panelsPlot, type ValueAxis } from '../charts/plots.js';
import { boundedValueOf, Digits, isKnown, transformed } from '../digits.js';
import type { Chart } from '../document.js';
import { direction } from './cell-charts.js';
import { byTableSize, type CellRows, type ReportInput, slugsOf, standingOf } from './cells.js';
import type { Measure } from './measures.js';

export const MAX_STRATEGY_CHARTS = 12;

/** One figure at each combination of some dimensions, of which table sizes are the last. */
interface Spread extends ValueAxis, Pick<Chart, 'title' | 'subtitle'> {
  readonly name: string;
  readonly dimensions: readonly ChartDimension[];
  readonly points: readonly Reading[];
}

const PLAYERS = 'players';

/** Rows of intervals for one dimension, lines over table sizes for a few names, and otherwise a heat map. */
function spreadChart({ name, title, subtitle, dimensions, points: all, ...axis }: Spread): Chart {
  const points = all.filter(({ estimate }) => isKnown(estimate));
  const [first, second] = dimensions;
  const headingAs = (kind: string) => ({ file: `charts/${kind}-${name}.svg`, title, subtitle });
  if (!second && first.name !== PLAYERS) {
    const rows = points.map(({ at: [value], estimate }) => ({ label: valueName(first, value), estimate }));
    return intervalChart(headingAs('variants'), rows, axis);
  }
  const isTrend =
    !second || (second.name === PLAYERS && !first.isOption && first.values.length <= NAMED_COLOURS.length);
  if (!isTrend) return heatMap(headingAs('grid'), axis, dimensions, points);
  const keys = second ? first.values : [];
  const line = points.map(({ at, estimate }) => ({
    ...estimate,
    x: Number(at.at(-1)),
    series: Math.max(0, keys.indexOf(at[0])),
  }));
  const plot = linePlot(line, 'Players', axis, keys);
  return { type: 'chart', ...headingAs('trend'), subtitle: `${subtitle} ${intervalNote(line)}`.trim(), plot };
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
  const { name, title, meaning, axis, of } = measure;
  const { dimensions, placeOf, setting } = layoutOf(cells, input);
  const points = cells.map((cell) => ({ at: placeOf(cell), estimate: of(cell) }));
  return spreadChart({ name, title: title + setting, subtitle: meaning, ...axis, dimensions, points });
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
    subtitle: [even, isAgreed && direction(cells[0])].filter(Boolean).join(' '),
    figure,
    kind: isEdge ? 'change' : 'level',
    reference: isEdge ? 0 : isRate(figure) ? 1 / players : undefined,
  } as const;
  if (input.factors.length === 0) {
    const values = standings.map(({ strategy }) => strategy);
    const points = values.flatMap((label) =>
      pointsOf(label).map(({ at, estimate }) => ({ at: [label, ...at], estimate })),
    );
    const heading = { name: `strategies-${slug}`, title: `${titleOf(figure)}: ${variant}` };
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
    const heading = { name: `strategy-${slugs[index]}`, title: `${titleOf(figure)}: ${label}${setting}` };
    return spreadChart({ ...heading, ...common, dimensions, points: pointsOf(label) });
  });
}

/** A panel for each option, with a line for each table size. */
export function effectChart({ name, title, meaning, figure, axis }: Measure, { effects, factors }: ReportInput): Chart {
  const sizes = distinct(effects.flatMap(({ players }) => players ?? [])).sort((a, b) => a - b);
  const points = factors.flatMap(({ name: panel, values }) =>
    effects
      .filter(
        (effect) =>
          effect.option === panel && effect.figure === figure && (effect.players !== null || sizes.length === 0),
      )
      .flatMap(({ players, levels }) =>
        levels.map((level) => ({
          ...boundedValueOf(level, 'mean'),
          ...{ panel, label: level.value, x: values.indexOf(level.value), series: sizes.indexOf(players ?? 0) },
        })),
      ),
  );
  const subtitle = `${meaning} ${intervalNote(points)}`.trim();
  const plot = panelsPlot(
    points,
    axis,
    sizes.map((players) => `${players} players`),
  );
  return { type: 'chart', file: `charts/options-${name}.svg`, title, subtitle, plot };
}
