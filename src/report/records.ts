// The strategies' own statistics, for people to read.
import type { RecordRow } from '../results/row-types.js';
import { groupBy } from '../support/lists.js';
import { type BoundedValue, boundedValueOf, Digits, RECORDED } from './digits.js';

export const RECORDS_TITLE = "The strategies' own statistics";

/** All that was recorded under one name, so that strategies which share it stand together. */
export interface Statistic {
  readonly name: string;
  readonly rows: readonly (RecordRow & { readonly estimate: BoundedValue })[];
  readonly digits: Digits;
}

export function statisticsOf(records: readonly RecordRow[]): Statistic[] {
  return [...groupBy(records, ({ name }) => name)].map(([name, own]) => {
    const rows = own.map((row) => ({ ...row, estimate: boundedValueOf(row, 'mean') }));
    const estimates = rows.map(({ estimate }) => estimate);
    return { name, rows, digits: new Digits(RECORDED, estimates) };
  });
}
