// Numbers at a precision that the intervals support.

import type { Interval } from '../results/tables.js';
import { formatWhole } from '../support/text.js';
import { FIGURES, type Figure, isRate } from '../tally/figures.js';
import { type Column, styled, type Words } from './document.js';

/** In place of a figure's name: a mean that a strategy recorded, which may be of any size. */
export const RECORDED = 'recorded';

export interface BoundedValue {
  readonly value: number;
  readonly low: number | null;
  readonly high: number | null;
}

/** NaN as the value stands for a figure that no game has given yet. */
export function boundedValueOf<Name extends string>(row: Interval<NoInfer<Name>>, name: Name): BoundedValue {
  const columns = row as Record<string, number | null>;
  return { value: columns[name] ?? Number.NaN, low: columns[`${name}_low`], high: columns[`${name}_high`] };
}

export function isKnown({ value }: BoundedValue): boolean {
  return !Number.isNaN(value);
}

/** `times` × `estimate` + `plus`. */
export function transformed({ value, low, high }: BoundedValue, times: 1 | -1, plus = 0): BoundedValue {
  const [from, to] = (times > 0 ? [low, high] : [high, low]).map((end) => (end === null ? null : times * end + plus));
  return { value: times * value + plus, low: from, high: to };
}

/** Writes a group of estimates of one figure with the same number of decimals. */
export class Digits {
  readonly #factor: number;
  readonly #unit: string;
  readonly #signed: boolean;
  readonly #decimals: number;

  /**
   * A `change` shows its sign, and for a rate is in percentage points, so it has no % sign. Where room is short,
   * give the `greatest` size to be written, which then gets three digits.
   */
  constructor(figure: string, estimates: readonly BoundedValue[], kind: 'level' | 'change' = 'level', greatest = 0) {
    this.#factor = isRate(figure) ? 100 : 1;
    this.#unit = isRate(figure) && kind === 'level' ? '%' : '';
    this.#signed = kind === 'change';
    const widths = estimates.flatMap(({ low, high }) => (low === null || high === null ? [] : [high - low]));
    const median = widths.sort((a, b) => a - b)[widths.length >> 1] ?? Number.POSITIVE_INFINITY;
    // A change whose interval excludes 0 must not be rounded to 0.
    const clear = estimates.filter(({ low, high }) => this.#signed && Number(low) * Number(high) > 0);
    const step = clear.reduce((least, { value }) => Math.min(least, Math.abs(value)), median / 4);
    const needed = Math.ceil(-Math.log10(step * this.#factor));
    const room = greatest > 0 ? Math.max(0, 2 - Math.floor(Math.log10(greatest * this.#factor))) : 4;
    const least = isRate(figure) ? 1 : figure === 'rating' ? 0 : (FIGURES.table[figure]?.decimals ?? 2);
    const decimals = Math.min(4, room, Math.max(least, needed));
    const largest = estimates.reduce((most, { value }) => Math.max(most, Math.abs(value)), 0);
    const forThreeDigits = figure === RECORDED && largest > 0 ? 2 - Math.floor(Math.log10(largest)) : 0;
    this.#decimals = Math.max(decimals, Math.min(12, forThreeDigits));
  }

  value(value: number): string {
    return Number.isNaN(value) ? '–' : this.#number(value) + this.#unit;
  }

  interval({ low, high }: BoundedValue): string {
    return low === null || high === null ? 'no interval' : `${this.#number(low)} to ${this.value(high)}`;
  }

  /** How far the widest of these intervals reaches from its value: `±0.4`. */
  widest(estimates: readonly BoundedValue[]): string {
    const reaches = estimates.flatMap(({ value, low, high }) =>
      low === null || high === null ? [] : [value - low, high - value],
    );
    const step = 10 ** -this.#decimals / this.#factor;
    return reaches.length > 0 ? `±${this.#number(Math.ceil(Math.max(...reaches) / step) * step).replace('+', '')}` : '';
  }

  /** For a sentence: `8.53 (95% interval 8.51 to 8.55)`, with `unit` after the first number. */
  phrase(estimate: BoundedValue, unit = ''): string {
    const interval = estimate.low === null ? '' : ` (95% interval ${this.interval(estimate)})`;
    return this.value(estimate.value) + unit + interval;
  }

  /** For a table whose rows are of different figures. */
  cell(estimate: BoundedValue): Words {
    return [this.value(estimate.value), styled('aside', this.interval(estimate))];
  }

  /** For a table. A terminal may show the intervals in a column of their own, or only the widest. */
  column(heading: Words, estimates: readonly BoundedValue[], shown?: 'column' | 'widest'): Column {
    return {
      heading,
      cells: estimates.map(({ value }) => this.value(value)),
      intervals: estimates.map((estimate) => this.interval(estimate)),
      inTerminal: shown === 'widest' ? { widest: this.widest(estimates) } : shown,
    };
  }

  #number(value: number): string {
    const [whole, fraction] = Math.abs(value * this.#factor)
      .toFixed(this.#decimals)
      .split('.');
    const isZero = Number(whole) === 0 && Number(fraction ?? 0) === 0;
    const sign = isZero ? '' : value < 0 ? '−' : this.#signed ? '+' : '';
    return `${sign}${formatWhole(Number(whole))}${fraction ? `.${fraction}` : ''}`;
  }
}

/** One estimate for a sentence. */
export function phrase(figure: Figure, estimate: BoundedValue, unit = ''): string {
  return new Digits(figure, [estimate]).phrase(estimate, unit);
}

/** A table's column of the figure that these rows have under `name`. */
export function figureColumn<Name extends string>(
  heading: Words,
  rows: readonly Interval<NoInfer<Name>>[],
  name: Name,
  { figure = name, kind, shown }: { figure?: string; kind?: 'level' | 'change'; shown?: 'column' } = {},
): Column {
  const estimates = rows.map((row) => boundedValueOf(row, name));
  return new Digits(figure, estimates, kind).column(heading, estimates, shown);
}

export function formatP(p: number | null): string {
  return p === null ? '–' : p < 0.001 ? '< 0.001' : p.toFixed(3);
}

/** A chance, or a change in one, in percentage points. */
export function inPercentagePoints({ value, low, high }: BoundedValue): BoundedValue {
  return { value: 100 * value, low: low === null ? null : 100 * low, high: high === null ? null : 100 * high };
}
