import * as vega from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';
import { escapeMarkup } from '../../support/text.js';
import type { Chart } from '../document.js';
import { CHART_WIDTH, FONT_SIZE, GRID, INK, LINE_HEIGHT, MUTED, textWidth, wrap } from './look.js';

const TITLE_SIZE = 15;
const CONFIG = {
  aria: false,
  font: "Helvetica, Arial, 'Liberation Sans', sans-serif",
  padding: 4,
  view: { stroke: null },
  title: { anchor: 'start', fontSize: TITLE_SIZE, lineHeight: 19, color: INK, offset: 10 },
  style: {
    'group-subtitle': { fontSize: FONT_SIZE, lineHeight: LINE_HEIGHT, fill: MUTED },
    'guide-label': { fontSize: FONT_SIZE, fill: MUTED },
    'guide-title': { fontSize: FONT_SIZE, fontWeight: 'normal', fill: MUTED },
  },
  text: { fontSize: FONT_SIZE, lineHeight: LINE_HEIGHT, color: INK },
  axis: { gridColor: GRID, domainColor: MUTED, tickColor: MUTED, labelPadding: 4, labelLimit: 0, titlePadding: 8 },
  axisX: { grid: false, labelAngle: 0, labelSeparation: 6 },
  axisY: { domain: false, ticks: false },

  legend: { orient: 'top', title: null, labelLimit: 0, labelColor: INK, offset: 8 },
};

// Vega has no browser here to measure text with, and its own guess takes no account of the letters. Its types lack this.
const { textMetrics } = vega as unknown as {
  textMetrics: { width(item: { fontSize: number }, text: unknown): number };
};
textMetrics.width = ({ fontSize }, text) => textWidth(String(text ?? ''), fontSize);

/** Draws the charts of one page, each as an SVG document that can also stand alone. */
export async function toSvgs(charts: readonly Chart[]): Promise<Map<Chart, string>> {
  // Vega counts its ids up, which must differ within a page and not depend on earlier ones.
  vega.resetSVGDefIds();
  const drawings = new Map<Chart, string>();
  for (const chart of charts) drawings.set(chart, await toSvg(chart));
  return drawings;
}

async function toSvg({ title, subtitle, plot }: Chart): Promise<string> {
  // Bold type is about a tenth wider.
  const heading = {
    text: wrap(title, CHART_WIDTH, TITLE_SIZE * 1.1, 5),
    subtitle: wrap(subtitle, CHART_WIDTH, FONT_SIZE, 10),
  };
  const { spec } = compile({ ...plot, title: heading, config: CONFIG } as unknown as TopLevelSpec);
  const view = new vega.View(vega.parse(spec), { renderer: 'none' });
  const svg = await view.toSVG();
  view.finalize();
  const name = `<title>${escapeMarkup(title)}</title><desc>${escapeMarkup(subtitle)}</desc>`;
  return svg
    .replace(/(?<=\s(?:transform|d|x2|y2)=")[^"<>]*(?="[^<>]*>)/g, (numbers) =>
      numbers.replace(/(\.\d\d)\d+(?![\de])/g, '$1'),
    )
    .replace('>', () => ` role="img">${name}`);
}
