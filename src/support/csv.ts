import { stringify } from 'csv-stringify/sync';
import { spreadsheetText } from './text.js';

/** One line for each row. Only text is kept from reading as a formula, so negative numbers stay numbers. */
export function csvLines(rows: unknown[][]): string {
  return stringify(rows, {
    // Line breaks of either kind must be quoted, though rows end in LF alone.
    quoted_match: /\r/,
    cast: { string: spreadsheetText },
  });
}

/** Part of a row. */
export function csvFields(...values: unknown[]): string {
  return csvLines([values]).slice(0, -1);
}

/** A header and a line for each row. Each text is escaped only once, since a table may have 400,000 rows of a few. */
export function csvTable(columns: readonly string[], rows: readonly object[]): string {
  const escaped = new Map<string, string>();
  const fieldOf = (value: unknown): unknown => {
    if (typeof value !== 'string') return value;
    if (!escaped.has(value)) escaped.set(value, csvFields(value));
    return escaped.get(value);
  };
  const lines = rows.map((row) => columns.map((column) => fieldOf(row[column as keyof object])).join());
  return [csvFields(...columns), ...lines, ''].join('\n');
}
