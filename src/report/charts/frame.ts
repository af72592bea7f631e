// What all charts share: size, type, colours, and the heading and legend that let a saved file stand alone.
import { type Axis, type Mark, parse, type Scale, View } from 'vega';
import { printable } from '../../support/text.js';
import { escapeMarkup } from '../markup.js';
import { GRID, INK, MUTED } from './colours.js';
import { textWidth, wrap } from './text.js';

/** Narrow, so that the text is still legible when a phone scales the chart down. */
const WIDTH = 420;
const MARGIN = 12;
export const INNER_WIDTH = WIDTH - 2 * MARGIN;
export const FONT_SIZE = 13;
/** The least that a phone leaves legible. */
export const SMALL_FONT_SIZE = 11;
export const LINE_HEIGHT = 16;
const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const LEGEND_INDENT = 16;
const TITLE_SIZE = 15;

export type Datum = Record<string, string | number | boolean | readonly string[] | readonly number[]>;

/** Marks of one kind. Each key of a datum is a channel of Vega's; `scaled` names those that go through a scale. */
export interface Layer {
  readonly type: 'rect' | 'rule' | 'symbol' | 'text' | 'line' | 'area';
  readonly data: readonly Datum[];
  readonly scaled?: Readonly<Record<string, string>>;
}

export interface LegendEntry {
  readonly label: string;
  readonly shape: string;
  readonly colour: string;
}

export interface Plot {
  readonly width: number;
  readonly height: number;
  /** The room that axes and labels need around the plot. */
  readonly padding: Readonly<Record<'left' | 'right' | 'top' | 'bottom', number>>;
  readonly layers: readonly Layer[];
  readonly scales?: Scale[];
  readonly axes?: Axis[];
  readonly legend?: readonly LegendEntry[];
}

export interface Chart {
  /** The file's name, without folder or extension. */
  readonly name: string;
  readonly title: string;
  readonly subtitle: string;
  readonly plot: Plot;
}

export function textDatum(lines: readonly string[], x: number, y: number, style: Datum = {}): Datum {
  const defaults = { fontSize: FONT_SIZE, fontWeight: 'normal', fill: INK, align: 'left', lineHeight: LINE_HEIGHT };
  return { ...defaults, text: lines.map(printable), x, y, baseline: 'top', ...style };
}

/** Draws `chart` as an SVG document, which can also stand inside HTML. */
export async function toSvg(chart: Chart): Promise<string> {
  const { width, height, padding, layers, scales, axes } = chart.plot;
  const heading = headingOf(chart, width + padding.left + padding.right);
  const top = heading.height + padding.top;
  const all = [...layers, ...heading.layers];
  const marks = all.map(markOf);
  const view = new View(
    parse({
      width,
      height,
      autosize: 'none',
      background: 'white',
      padding: {
        left: padding.left + MARGIN,
        right: padding.right + MARGIN,
        top: top + MARGIN,
        bottom: padding.bottom + MARGIN,
      },
      config: CONFIG,
      // Users' text enters as data only, never in one of Vega's expressions.
      data: all.map(({ data }, index) => ({ name: `layer${index}`, values: data })),
      scales,
      axes,
      marks: [
        ...marks.slice(0, layers.length),
        {
          type: 'group',
          encode: { enter: { x: { value: -padding.left }, y: { value: -top } } },
          marks: marks.slice(layers.length),
        },
      ],
    }),
    { renderer: 'none' },
  );
  const svg = await view.toSVG();
  view.finalize();
  const name = `<title>${escapeMarkup(chart.title)}</title><desc>${escapeMarkup(chart.subtitle)}</desc>`;
  return svg
    .replace(/(?<=\s(?:transform|d|x2|y2)=")[^"<>]*(?="[^<>]*>)/g, roundCoordinates)
    .replace('>', () => ` role="img">${name}`);
}

function roundCoordinates(attribute: string): string {
  return attribute.replace(/(\.\d\d)\d+(?![\de])/g, '$1');
}

const CONFIG = {
  aria: false,
  text: { font: FONT },
  axis: {
    labelFont: FONT,
    labelFontSize: FONT_SIZE,
    labelColor: MUTED,
    labelPadding: 4,
    titleFont: FONT,
    titleFontSize: FONT_SIZE,
    titleFontWeight: 'normal',
    titleColor: MUTED,
    titlePadding: 8,
    gridColor: GRID,
    domainColor: MUTED,
    tickColor: MUTED,
  },
} as const;

function markOf({ type, data, scaled = {} }: Layer, index: number): Mark {
  const channels = Object.keys(data[0] ?? {}).map((field) => [field, { field, scale: scaled[field] }]);
  return { type, from: { data: `layer${index}` }, encode: { enter: Object.fromEntries(channels) } };
}

function headingOf({ title, subtitle, plot }: Chart, width: number): { layers: Layer[]; height: number } {
  const texts: Datum[] = [];
  const symbols: Datum[] = [];
  let y = 0;
  const write = (lines: string[], x: number, gap: number, style: Datum = {}): void => {
    texts.push(textDatum(lines, x, y, style));
    y += lines.length * Number(style.lineHeight ?? LINE_HEIGHT) + gap;
  };
  // Bold type is about a tenth wider.
  write(wrap(title, width, TITLE_SIZE * 1.1, 4), 0, 3, { fontSize: TITLE_SIZE, fontWeight: 'bold', lineHeight: 19 });
  write(wrap(subtitle, width, FONT_SIZE, 8), 0, 8, { fill: MUTED });
  let x = 0;
  let lineCount = 0;
  for (const { label, shape, colour } of plot.legend ?? []) {
    const lines = wrap(label, width - LEGEND_INDENT, FONT_SIZE, 2);
    const span = LEGEND_INDENT + textWidth(label, FONT_SIZE);
    if (x > 0 && x + span > width) [x, y] = [0, y + lineCount * LINE_HEIGHT + 2];
    symbols.push({ x: x + 7, y: y + 6, shape, fill: colour, size: 90 });
    texts.push(textDatum(lines, x + LEGEND_INDENT, y));
    [x, lineCount] = [x + span + 8, lines.length];
  }
  y += lineCount * LINE_HEIGHT;
  return {
    layers: [
      { type: 'text', data: texts },
      { type: 'symbol', data: symbols },
    ],
    height: y + 6,
  };
}
