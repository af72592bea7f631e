// What all charts share. Each colour means one thing throughout a report.

/** Narrow, so that the text is still legible when a phone scales the chart down. */
export const CHART_WIDTH = 396;
export const FONT_SIZE = 13;
/** The least that a phone leaves legible. */
export const SMALL_FONT_SIZE = 11;
export const LINE_HEIGHT = 16;

export const INK = '#1b1f24';
export const MUTED = '#565f6a';
export const GRID = '#e3e6ea';
export const GROUND = '#f1f3f5';
/** Of marks whose colour means nothing. */
export const PLAIN = '#6b7785';
/** Lines that have names and no order. They differ in shape too, for the colour-blind. */
export const NAMED_COLOURS = ['#009e73', '#8e44ad', '#e69f00', '#e377c2'];
/** From the smallest table of a run to the largest. */
export const TABLE_SIZE_COLOURS = { scheme: { name: 'yelloworangebrown', extent: [0.45, 1.1] } };
/** From -1, far behind, to 1: far ahead, or the most of a figure. */
export const SHADES = { domain: [-1, -0.5, 0, 0.5, 1], range: ['#a82315', '#f2a594', GROUND, '#9cc7e6', '#0b5394'] };
