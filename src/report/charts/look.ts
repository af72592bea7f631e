// What all charts share: their sizes, their colours, and how text is fitted without a browser.

import { distinct, groupBy } from '../../support/lists.js';
import { printable } from '../../support/text.js';

/** With its padding it fits a phone of 360 pixels, so no text is scaled down. */
export const CHART_WIDTH = 332;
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
export const SHADES = {
  domain: [-1, -0.5, 0, 0.5, 1],
  range: ['#a82315', '#f2a594', GROUND, '#9cc7e6', '#0b5394'],
  interpolate: 'rgb',
};

const GRAPHEME = /\P{M}\p{M}*|\p{M}+/gsu;

/** The widths err wide, as the reader's font is unknown. */
function emsOf(character: string): number {
  if (/^[ .,:;'!|iljI]/.test(character)) return 0.32;
  if (/^[-ftr()/[\]]/.test(character)) return 0.42;
  if (/^[mwMW%@]/.test(character)) return 1;
  if (/^[A-Z#&+=<>−]/.test(character)) return 0.8;
  if (character.charCodeAt(0) < 0x250) return 0.62;
  return character.charCodeAt(0) < 0x2000 ? 0.75 : 1.2;
}

function characters(text: string): string[] {
  return printable(text).match(GRAPHEME) ?? [];
}

export function textWidth(text: string, fontSize: number): number {
  return fontSize * characters(text).reduce((ems, character) => ems + emsOf(character), 0);
}

/** How many of `parts`, from the start, fit in `ems`; at least one. */
function countFitting(parts: readonly string[], ems: number): number {
  let left = ems;
  const over = parts.findIndex((part) => {
    left -= emsOf(part);
    return left < 0;
  });
  return over < 0 ? parts.length : Math.max(over, 1);
}

/** Cuts from the middle, because labels of one family differ at their ends. */
function shorten(text: string, width: number, fontSize: number): string {
  if (textWidth(text, fontSize) <= width) return printable(text);
  const parts = characters(text);
  const half = (width / fontSize - emsOf('…')) / 2;
  const head = parts.slice(0, countFitting(parts, half));
  return `${head.join('')}…${parts.slice(-countFitting(parts.toReversed(), half)).join('')}`;
}

export function wrap(text: string, width: number, fontSize: number, maxLines: number): string[] {
  const lines: string[] = [];
  let rest = characters(text);
  while (lines.length < maxLines - 1) {
    const fitting = countFitting(rest, width / fontSize);
    if (fitting === rest.length) break;
    const after = (pattern: RegExp): number => rest.slice(0, fitting).findLastIndex((part) => pattern.test(part)) + 1;
    const end = [after(/ /), after(/[-,:/+_=]/)].find((at) => at > fitting / 2) ?? fitting;
    lines.push(rest.slice(0, end).join(''));
    rest = rest.slice(end);
  }
  return [...lines, shorten(rest.join(''), width, fontSize)];
}

/** Ever shorter ways to write labels that are alike. The last always tells them apart. */
const ABRIDGEMENTS: readonly ((labels: readonly string[]) => string[])[] = [
  ownParts,
  (labels) => ownParts(labels).map((text) => text.replace(/[\w-]+=/g, '')),
  (labels) => {
    const [head, tail] = [labels.map(characters), labels.map((label) => characters(label).reverse())].map(sharedStart);
    return labels.map(
      (label) =>
        `…${characters(label)
          .slice(head, -tail || undefined)
          .join('')}…`,
    );
  },
  (labels) => labels.map((label, index) => `${index + 1}. ${label}`),
];

/** Wraps each label. Where that cuts several to one text, what those share is cut in place of what differs. */
export function wrapApart(labels: readonly string[], width: number, fontSize: number, maxLines: number): string[][] {
  const fit = (text: string): string[] => wrap(text, width, fontSize, maxLines);
  const alike = [...groupBy(distinct(labels), (label) => fit(label).join('')).values()]
    .filter(({ length }) => length > 1)
    .flat();
  let fitted: string[][] = [];
  for (const abridge of ABRIDGEMENTS) {
    const texts = alike.length > 0 ? abridge(alike) : [];
    fitted = labels.map((label) => fit(texts[alike.indexOf(label)] ?? label));
    if (distinct(fitted.map((lines) => lines.join(''))).length === distinct(labels).length) break;
  }
  return fitted;
}

/** Without the name and the settings that all have. */
function ownParts(labels: readonly string[]): string[] {
  const split = labels.map((label) => label.split(/[:,]/));
  return split.map((parts) => `…${parts.filter((part) => !split.every((other) => other.includes(part))).join()}`);
}

/** How much of their shared start can go. A few characters stay, to show where a difference stands. */
function sharedStart(texts: readonly string[][]): number {
  const differsAt = texts[0].findIndex((part, index) => texts.some((text) => text[index] !== part));
  return Math.max(0, (differsAt < 0 ? texts[0].length : differsAt) - 3);
}
