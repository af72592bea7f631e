import { indexes } from '../support/lists.js';

/** The fewest and the most columns for which there is a `stackingRule`. */
export const STACKING_COLUMNS = { least: 3, most: 16 } as const;
/** The width in rem that a table's first column needs, and each other one by what it holds. */
const COLUMN_WIDTHS = { first: 7, numbers: 5.5, words: 9 } as const;

/** Below the width that its columns need, a table's rows become cards in which each cell has its heading. */
function stackingRule(kind: 'numbers' | 'words', columns: number): string {
  const table = `.${kind}-${columns}`;
  const least = kind === 'numbers' ? 6.25 : 14;
  return `@container (width < ${COLUMN_WIDTHS.first + (columns - 1) * COLUMN_WIDTHS[kind]}rem) { ${table} {
  & thead:not(:has(button)) { display: none; }
  & thead tr { display: flex; flex-wrap: wrap; gap: 0 0.5rem; font-size: 0.75rem; }
  & thead tr::before { content: 'Sort by'; align-self: center; color: var(--muted); }
  & thead th { min-width: 0; }
  & button { min-height: 2rem; padding-right: 0.5rem; }
  & tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(${least}rem, 1fr)); align-items: end; gap: 0.3rem 0.5rem; padding: 0.5rem 0; border-bottom: 1px solid var(--rule); }
  & th { grid-column: 1 / -1; font-weight: 700; }
  & th, & td { padding: 0; border: 0; text-align: left; }
  & [data-heading]::before { content: attr(data-heading); display: block; color: var(--muted); font-size: 0.75rem; font-weight: 400; }
} }`;
}

const STACKING_RULES = indexes(STACKING_COLUMNS.most + 1)
  .slice(STACKING_COLUMNS.least)
  .flatMap((columns) => [stackingRule('numbers', columns), stackingRule('words', columns)]);

export const STYLE = `
:root { color-scheme: light; --muted: #565f6a; --rule: #d9dde2; }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 76rem; padding: 2.5rem clamp(0.5rem, 5vw - 0.65rem, 2rem) 4rem; background: #fff; color: #1b1f24;
  font: 1rem/1.5 system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 1rem; max-width: 54rem; font: 400 clamp(1.3rem, 1rem + 1.6vw, 2rem)/1.3 Charter, Georgia, 'Liberation Serif', serif; }
h1 bdi { font-weight: 700; }
h1 b { font-weight: inherit; }
h2 { margin: 2rem 0 0.5rem; padding-top: 1rem; border-top: 1px solid var(--rule); font-size: 1.25rem; }
h3 { margin: 1.5rem 0 0.25rem; font-size: 1rem; }
p, ul { margin: 0.5rem 0 1rem; max-width: 46rem; }
ul { padding-left: 1.25rem; }
p bdi, li bdi, summary bdi { font-weight: 600; }
a { color: #00629b; }
nav { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem; font-size: 0.9rem; }
.description { white-space: pre-line; }
.facts { color: var(--muted); }
.notice { padding: 0.6rem 0.9rem; border-left: 4px solid #b34f00; background: #fdf3e7; }
.notes { margin: 1rem 0; padding: 0 0.9rem; border: 0; border-left: 4px solid #b34f00; background: #fdf3e7; }
.notes ul { margin-bottom: 0; max-width: none; }
.side-by-side { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1rem 2rem; margin: 1rem 0; }
.side-by-side > * { flex: 1 1 30rem; min-width: 0; }
.side-by-side > figure { flex: 1 1 21.5rem; max-width: 26rem; margin: 0; }
.gallery { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 21.5rem), 1fr)); gap: 1rem 0; }
.gallery figure { max-width: 26rem; margin: 0.25rem 0; }
section > figure, details > figure { max-width: 28rem; margin: 1rem 0; }
.key { max-width: none; font-size: 0.875rem; }
figure svg { display: block; width: 100%; height: auto; }
.table { container-type: inline-size; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.875rem; line-height: 1.3; font-variant-numeric: tabular-nums; }
th, td { padding: 0.4rem 0.45rem; border-bottom: 1px solid var(--rule); text-align: right; vertical-align: top; }
td, thead th { overflow-wrap: normal; }
td bdi, thead bdi { overflow-wrap: anywhere; }
thead th { border-bottom: 2px solid #1b1f24; font-weight: 600; vertical-align: bottom; }
th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: inherit; cursor: pointer; }
th button::after { content: '\\a0↕\\fe0e'; color: var(--muted); }
[aria-sort='ascending'] button::after { content: '\\a0↑'; }
[aria-sort='descending'] button::after { content: '\\a0↓'; }
tr > :first-child { min-width: 6.5rem; padding-left: 0; text-align: left; }
.words th, .words td { text-align: left; }
table .long { font-size: 0.8rem; }
.muted, .key { color: var(--muted); }
h1:has(.long) { font-size: clamp(1.1rem, 0.9rem + 1vw, 1.6rem); }
tbody th { font-weight: 400; }
small { display: block; color: var(--muted); font-size: 0.75rem; font-weight: 400; }
details { border-bottom: 1px solid var(--rule); }
details[open] { padding-bottom: 1rem; border-bottom: 0; }
details details > summary { margin-left: 0.75rem; }
summary { padding: 0.6rem 0; cursor: pointer; }
code, pre { font: 0.875rem/1.5 ui-monospace, Menlo, Consolas, 'Liberation Mono', monospace; }
pre { padding: 0.9rem; border-radius: 4px; background: #f1f3f5; white-space: pre-wrap; user-select: all; }
@media print {
  nav { display: none; }
  figure, tr { break-inside: avoid; }
  h2, h3 { break-after: avoid; }
  .table { overflow: visible; }
}
${STACKING_RULES.join('\n')}
`;
