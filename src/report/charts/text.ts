// Fits text to a width without a browser. The widths err wide, as the reader's font is unknown.
import { printable } from '../../support/text.js';

const GRAPHEME = /\P{M}\p{M}*|\p{M}+/gsu;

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
export function shorten(text: string, width: number, fontSize: number): string {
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
    const end = [after(/ /), after(/[-,:/+_]/)].find((at) => at > fitting / 2) ?? fitting;
    lines.push(rest.slice(0, end).join(''));
    rest = rest.slice(end);
  }
  return [...lines, shorten(rest.join(''), width, fontSize)];
}
