// A document as text that fits the terminal.

import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { sum } from '../stats/sums.js';
import { indexes } from '../support/lists.js';
import { harmless } from '../support/text.js';
import {
  type Block,
  type Column,
  commandLine,
  type Document,
  type Part,
  partsIn,
  plainText,
  sentence,
  type TableBlock,
} from './document.js';

const USUAL_WIDTH = 80;
const LEAST_WIDTH = 30;
const GAP = 2;
/** Text is wrapped to no less than this share of the width. Beyond that, the table is split. */
const LEAST_TEXT_SHARE = 0.25;

interface TextColumn {
  /** The heading, then the cells. */
  readonly texts: readonly string[];
  readonly isText?: boolean;
}

export function documentText(document: Document, folder: string, report?: string): string {
  const { facts, finding, opensWithFinding, notes, seed } = document;
  const [first, ...others] = partsIn(document.sections);
  const closing = document.closing?.(folder);
  const lines = Object.entries({ Seed: seed, Files: folder, Report: report }).flatMap(([word, place]) =>
    place === undefined ? [] : `${word}:`.padEnd(9) + place,
  );
  // The facts stand in for the first section's title.
  const sections = [first?.type === 'section' ? first.body : first, others];
  return terminalText([
    opensWithFinding && sentence(finding),
    sentence(facts),
    sections,
    !opensWithFinding && sentence(finding),
    notes,
    commandLine(lines.join('\n')),
    closing ? closing.body : undefined,
  ]);
}

export function terminalText(block: Block): string {
  return `${harmless(partsIn(block).flatMap(paragraphsOf).join('\n\n'))}\n`;
}

function paragraphsOf(part: Part): string[] {
  if (part.type === 'chart') return [];
  if (part.type === 'table') return tablesOf(part);
  if ('body' in part) {
    const [first, ...rest] = partsIn(part.body).flatMap(paragraphsOf);
    const title = 'title' in part ? `${wrapped(plainText(part.title))}:\n` : '';
    return first === undefined ? [] : [title + first, ...rest];
  }
  const text = part.type === 'note' ? part.text : plainText(part.words);
  if (part.type === 'command') return [text];
  // A command at the end of a sentence stays on one line, to be pasted.
  const [start, ...command] = text.split(/(?<=: )(?=go-boom )/);
  return [wrapped(start) + (command.length > 0 ? `\n  ${command.join('')}` : '')];
}

function terminalWidth(): number {
  return Math.max(LEAST_WIDTH, Number(process.env.COLUMNS) || process.stdout.columns || USUAL_WIDTH);
}

function wrapped(text: string, width = terminalWidth()): string {
  return wrapAnsi(harmless(text), width, { hard: true });
}

/** Columns that do not fit go on in another table below, which starts with the keys again. */
function tablesOf({ keys: givenKeys, columns, needed }: TableBlock): string[] {
  const widestOf = ({ inTerminal }: Column): string => (typeof inTerminal === 'object' ? inTerminal.widest : '');
  const hasWidest = columns.some(widestOf);
  const textColumnsOf = (column: Column): TextColumn[] => {
    const { heading, cells, isText, intervals = [], inTerminal } = column;
    const texts = [heading, ...cells, ...(hasWidest ? [widestOf(column)] : [])].map(plainText);
    return [{ texts, isText }, ...(inTerminal === 'column' ? [{ texts: ['95% interval', ...intervals] }] : [])];
  };
  const keys = givenKeys.flatMap(textColumnsOf);
  const left = columns.flatMap(textColumnsOf);
  const tables: string[] = [];
  do tables.push(textTable([...keys, ...left.splice(0, fittingColumns(keys, left))]));
  while (left.length > columns.slice(needed).flatMap(textColumnsOf).length);
  const missing = left.map(({ texts: [heading] }) => heading.toLowerCase());
  const key = [
    hasWidest && "± is a column's widest 95% interval.",
    missing.length > 0 && `With no room here, left to the files: ${missing.join('; ')}.`,
  ].filter(Boolean);
  return key.length > 0 ? [...tables, wrapped(key.join(' '))] : tables;
}

/** How many of `others` fit beside the `keys`; at least one. */
function fittingColumns(keys: readonly TextColumn[], others: readonly TextColumn[]): number {
  const widths = widthsOf([...keys, ...others]);
  const fits = (index: number): boolean => spanOf(widths.slice(0, keys.length + index + 1)) <= terminalWidth();
  return Math.max(1, indexes(others.length).filter(fits).length);
}

const spanOf = (widths: readonly number[]): number => sum(widths) + GAP * widths.length;
const widthOf = (texts: readonly string[]): number => Math.max(1, ...texts.map((text) => stringWidth(harmless(text))));

/** Headings are wrapped first, then text, the widest first and only as far as need be. */
function widthsOf(columns: readonly TextColumn[]): number[] {
  const least = Math.ceil(terminalWidth() * LEAST_TEXT_SHARE);
  const widths = columns.map(({ texts }) => widthOf(texts));
  const ofHeadings = columns.map(({ texts: [heading, ...cells] }) =>
    Math.max(widthOf(cells), Math.min(least, widthOf(heading.split(' ')))),
  );
  const ofText = ofHeadings.map((width, index) => (columns[index].isText ? Math.min(width, least) : width));
  for (const floors of [ofHeadings, ofText]) {
    for (let excess = spanOf(widths) - terminalWidth(); excess > 0; excess--) {
      const slacks = widths.map((width, index) => width - floors[index]);
      const most = Math.max(...slacks);
      if (most > 0) widths[slacks.indexOf(most)]--;
    }
  }
  return widths;
}

/** Headings of unequal height stand on one line; cells hang from one. */
function textTable(columns: readonly TextColumn[]): string {
  const widths = widthsOf(columns);
  const rows = columns[0].texts.flatMap((_, row) => {
    const blocks = columns.map(({ texts }, index) => {
      const text = harmless(texts[row] ?? '').replaceAll('\n', ' ');
      return stringWidth(text) <= widths[index] ? [text] : wrapped(text, widths[index]).split('\n');
    });
    const height = Math.max(...blocks.map((block) => block.length));
    return indexes(height).map((line) => {
      const parts = blocks.map((block, index) => {
        const text = block[row === 0 ? line - height + block.length : line] ?? '';
        const room = ' '.repeat(Math.max(0, widths[index] - stringWidth(text)));
        return ' '.repeat(GAP) + (columns[index].isText ? text + room : room + text);
      });
      return parts.join('').trimEnd();
    });
  });
  // A table may have no headings.
  return rows.join('\n').replace(/^\n/, '');
}
