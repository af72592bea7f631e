// What a result says, before it is laid out. terminal.ts and page.ts both render it, so the two cannot disagree.
import { formatWhole } from '../support/text.js';

/**
 * A part of a sentence or a table's cell. An `aside`, such as the interval under a figure, is left out where room is short.
 * Among `cards`, a page writes each as its table does, and a terminal as it is typed.
 */
export interface Span {
  readonly style: 'name' | 'code' | 'cards' | 'strong' | 'muted' | 'small' | 'aside' | 'link';
  readonly words: Words;
  /** Of a link. */
  readonly address?: string;
}

/** Always text, never markup. What is false or missing is left out. */
export type Words = string | number | false | null | undefined | Span | readonly Words[];

export function words(parts: TemplateStringsArray, ...values: Words[]): Words {
  return parts.flatMap((part, index) => [part, values[index]]);
}

export const styled = (style: Span['style'], words: Words): Span => ({ style, words });
/** A label that the user chose, set off from the words around it. */
export const named = (label: string): Span => styled('name', label);

/** `a`, `a and b`, `a, b and c`. */
export function listed(items: readonly Words[], last = 'and'): Words {
  return items.map((item, index) => [index > 0 && (index === items.length - 1 ? ` ${last} ` : ', '), item]);
}

/** Renders words, given how to render a text, and a span around its rendered words. */
export function rendered(
  given: Words,
  ofText: (text: string) => string,
  ofSpan: (span: Span, inner: string) => string,
): string {
  if (given === false || given === null || given === undefined) return '';
  if (typeof given !== 'object') return ofText(String(given));
  if ('style' in given) return ofSpan(given, rendered(given.words, ofText, ofSpan));
  return given.map((part) => rendered(part, ofText, ofSpan)).join('');
}

export function plainText(given: Words): string {
  return rendered(given, String, ({ style }, inner) =>
    style === 'aside' || style === 'link' ? '' : style === 'small' ? ` (${inner})` : inner,
  );
}

export interface Column {
  readonly heading: Words;
  readonly cells: readonly Words[];
  /** Text is set to the left, and may be wrapped. Numbers are set to the right. */
  readonly isText?: boolean;
  /** By row. A page sets each under its cell. */
  readonly intervals?: readonly string[];
  /** What a terminal shows of them: a column of its own, or a last row with this text. Default: nothing. */
  readonly inTerminal?: 'column' | { readonly widest: string };
}

export interface TableBlock {
  readonly type: 'table';
  /** Those that say what a row is about. */
  readonly keys: readonly Column[];
  readonly columns: readonly Column[];
  /** Of the columns after so many, those that do not fit a terminal are left out, and do not go on in a second table. */
  readonly needed: number;
  /** Set if each row is another figure. */
  readonly hasMixedRows?: boolean;
}

export interface Chart {
  readonly type: 'chart';
  /** Where it is also saved, below the folder of its page. */
  readonly file?: string;
  readonly title: string;
  readonly subtitle: string;
  /** For Vega-Lite. Users' text enters it as data only, never in an expression. */
  readonly plot: object;
}

export interface Note {
  readonly type: 'note';
  readonly kind: 'note' | 'warning' | 'exclusion';
  readonly text: string;
}

export interface Section {
  readonly type: 'section';
  readonly title: Words;
  readonly body: Block;
  /** Set if a page lets its reader open and close it. */
  readonly fold?: 'open' | 'closed';
}

export type Part =
  | { readonly type: 'sentence' | 'key' | 'command'; readonly words: Words }
  | { readonly type: 'side-by-side'; readonly body: Block }
  | TableBlock
  | Chart
  | Note
  | Section;

export type Block = Part | false | undefined | readonly Block[];

export function partsIn(block: Block): Part[] {
  return !block ? [] : 'type' in block ? [block] : block.flatMap(partsIn);
}

export const sentence = (words: Words): Block => Boolean(words) && { type: 'sentence', words };
/** How to read the table above it. */
export const tableKey = (words: Words): Block => ({ type: 'key', words });
/** To be pasted, so never broken. */
export const commandLine = (words: string): Block => ({ type: 'command', words });
export const sideBySide = (...body: Block[]): Block => ({ type: 'side-by-side', body });
export const note = (text: string, kind: Note['kind'] = 'note'): Note => ({ type: 'note', kind, text });
export const warning = (text: string): Note => note(`Warning: ${text}`, 'warning');
export const section = (title: Words, ...body: Block[]): Section => ({ type: 'section', title, body });

export function folded(title: Words, body: Block, isOpen = false): Section {
  return { ...section(title, body), fold: isOpen ? 'open' : 'closed' };
}

export function table(
  keys: readonly (Column | false)[],
  columns: readonly (Column | false)[],
  needed = columns.length,
): TableBlock {
  const given = (all: readonly (Column | false)[]): Column[] => all.filter((column) => column !== false);
  return { type: 'table', keys: given(keys), columns: given(columns), needed };
}

export function figuresTable(titles: Column, columns: readonly Column[]): TableBlock {
  return { ...table([titles], columns), hasMixedRows: true };
}

/** Makes the columns of a table of these rows. */
export function columnsFor<Row>(rows: readonly Row[]) {
  const numbers = (heading: Words, cellOf: (row: Row) => Words): Column => ({ heading, cells: rows.map(cellOf) });
  const text = (heading: Words, cellOf: (row: Row) => Words): Column => ({ ...numbers(heading, cellOf), isText: true });
  const counts = (heading: Words, countOf: (row: Row) => number): Column =>
    numbers(heading, (row) => formatWhole(countOf(row)));
  return { numbers, text, counts };
}

export interface Document {
  /** Such as `tournament`. */
  readonly kind: string;
  /** What was found, in a sentence or two. */
  readonly finding: Words;
  /** In a terminal, where it otherwise comes last. */
  readonly opensWithFinding?: boolean;
  readonly description?: string | null;
  /** What was played. */
  readonly facts: Words;
  readonly seed: string;
  /** What a reader must know beside the figures. */
  readonly notes: readonly Note[];
  /** The sections that a terminal shows too, but for their charts. */
  readonly sections: Block;
  /** Those that follow on the page. */
  details?(): Block;
  /** What to go on with, which a terminal shows last. A page may be moved, so there `folder` is only a word. */
  closing?(folder: string): Section | false;
}
