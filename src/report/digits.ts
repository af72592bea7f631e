// The figures of a run in words, and their numbers at a precision that the intervals support.

import type { Interval } from '../results/row-types.js';
import { formatWhole } from '../support/text.js';
import { type Figure, isRate } from '../tally/figures.js';
import { type Html, html } from './markup.js';

export const FIGURE_TITLES: Readonly<Record<Figure, string>> = {
  win_rate: 'Games won',
  loss_rate: 'Games lost',
  round_win_rate: 'Rounds won',
  points_per_round: 'Points per round',
  tricks_mean: 'Tricks per round',
  rounds_per_game: 'Rounds per game',
  draws_mean: 'Draws per round',
  stock_out_rate: 'Rounds that empty the stock',
  passes_mean: 'Passes per round',
  plays_mean: 'Cards played per round',
  tricks_per_game: 'Tricks per game',
  choice_rate: 'Turns with a choice',
  comeback_rate: 'Comeback wins',
  margin_mean: 'Winning margin',
};

/** In place of a figure's name: a mean that a strategy recorded, which may be of any size. */
export const RECORDED = 'recorded';

const LEAST_DECIMALS: Readonly<Record<string, number>> = { rating: 0, tricks_per_game: 1, margin_mean: 1 };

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
    const decimals = Math.min(4, room, Math.max(isRate(figure) ? 1 : (LEAST_DECIMALS[figure] ?? 2), needed));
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

  /** For a table: the value above its interval. */
  cell(estimate: BoundedValue): Html {
    return html`${this.value(estimate.value)} <small>${this.interval(estimate)}</small>`;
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

/** A table's column of one figure, by row. */
export function column<Name extends string>(rows: readonly Interval<NoInfer<Name>>[], figure: Name): Html[] {
  const estimates = rows.map((row) => boundedValueOf(row, figure));
  const digits = new Digits(figure, estimates);
  return estimates.map((estimate) => digits.cell(estimate));
}

export function formatP(p: number | null): string {
  return p === null ? '–' : p < 0.001 ? '< 0.001' : p.toFixed(3);
}
