// A grid of shaded squares with labelled rows and columns: heat maps, and everyone against everyone.

import { indexes } from '../../support/lists.js';
import { CHART_WIDTH, INK, SHADES, SMALL_FONT_SIZE } from './look.js';
import { textWidth, wrap } from './text.js';

export interface Square {
  /** As in SHADES. */
  readonly shade: number;
  /** It is left out unless every square has room for its own. */
  readonly text: string;
  /** Shown in place of a text that is left out. */
  readonly sign?: string;
}

export interface GridRow {
  readonly label: string;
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
  const left = Math.min(roomFor(rows.map(({ label }) => label)) + 6, spare, LABEL_WIDTH.most);
  const side = Math.min(MAX_COLUMN_WIDTH, (CHART_WIDTH - left) / columns.length);
  const down = rows.map(({ label, squares }) =>
    wrap(label, squares.length > 0 ? left - 6 : CHART_WIDTH, SMALL_FONT_SIZE, 2),
  );
  // Numbers that would touch are thinned out; words are wrapped.
  const across = columns.map((label) => (/^\d+$/.test(label) ? [label] : wrap(label, side, SMALL_FONT_SIZE, 3)));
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
    data: { values: squares.map(({ text, sign = '', ...square }) => ({ ...square, text: hasTexts ? text : sign })) },
    width: side * columns.length,
    height: rows.length * (5 + LINE * linesOf(down)),
    encoding: {
      x: channel('column', columns.length, {
        title: wrap(title, side * columns.length + left / 2, SMALL_FONT_SIZE, 2),
        titleFontSize: SMALL_FONT_SIZE,
        orient: 'top',
        labelExpr: 'across[datum.value]',
        labelOverlap: columns.some((label) => /^\d+$/.test(label)) && 'greedy',
        labelSeparation: 2,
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
