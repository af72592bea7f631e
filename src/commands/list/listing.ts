// What `list` prints.

import { changedOptions, formatOption, RULE_OPTIONS, STANDARD_RULES } from '../../engine/rules.js';
import { NAMED_VARIANTS, parseVariant } from '../../engine/variants.js';
import { describeValues } from '../../player/params.js';
import { formatWhole } from '../../support/text.js';
import type { CatalogueEntry } from './catalogue.js';

type Row = readonly [term: string, text: string];

const MAX_ALIKE = 6;
const FOLD_WIDTH = 98;

export interface Listing {
  readonly strategies: readonly CatalogueEntry[];
  readonly variants: readonly { name: string; description: string; options: string[] }[];
  readonly options: readonly { name: string; description: string; default: string; values: string }[];
}

export function listingOf(strategies: readonly CatalogueEntry[]): Listing {
  const variants = Object.entries(NAMED_VARIANTS).map(([name, { description }]) => ({
    name,
    description,
    options: changedOptions(parseVariant(name).rules),
  }));
  const options = Object.entries(RULE_OPTIONS).map(([name, { description, words, range }]) => ({
    name,
    description,
    default: formatOption(STANDARD_RULES, name).slice(name.length + 1),
    values: [...Object.keys(words), ...(range ? [range.map(formatWhole).join(' to ')] : [])].join(', '),
  }));
  return { strategies, variants, options };
}

export function formatListing({ strategies, variants, options }: Listing): string {
  const own = strategies.filter(({ file }) => file !== null).flatMap(strategyRows);
  return [
    section(
      'Built-in strategies, as in monte-carlo:samples=200',
      strategies.filter(({ file }) => file === null).flatMap(strategyRows),
    ),
    section(
      'Your strategies, in ./strategies/',
      own.length > 0 ? own : [['None yet.', 'Start one with: go-boom new NAME']],
    ),
    section(
      'Variants, as in --variant double-deck+single-round',
      variants.map(({ name, description, options }) => [name, noted(description, options.join(','))]),
    ),
    section(
      'Options with their defaults, as in --variant standard:hand-size=5,ace=low',
      options.map((option) => [`${option.name}=${option.default}`, noted(option.description, option.values)]),
    ),
  ].join('\n');
}

function strategyRows({ name, description, params, problem }: CatalogueEntry): Row[] {
  const rows = Object.entries(params).map(
    ([key, spec]): Row => [`  ${key}=${spec.default}`, noted(spec.description ?? '', describeValues(spec))],
  );
  return [
    [name, problem === null ? (description ?? '') : `Does not load: ${problem}`],
    ...rows.flatMap((row) => folded(row, rows)),
  ];
}

/** Many parameters with one text, such as a model's weights, share it and fill their lines, in place of the first. */
function folded(row: Row, rows: readonly Row[]): Row[] {
  const alike = rows.filter(([, text]) => text === row[1]);
  if (alike.length <= MAX_ALIKE) return [row];
  if (row !== alike[0]) return [];
  const lines: string[] = [];
  for (const [term] of alike) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + term.length <= FOLD_WIDTH) lines[lines.length - 1] += term;
    else lines.push(`  ${term}`);
  }
  return [[`  ${alike.length} parameters, each`, row[1]], ...lines.map((line): Row => [line, ''])];
}

function noted(text: string, note: string): string {
  return note === '' ? text : `${text} (${note})`.trim();
}

function section(title: string, rows: readonly Row[]): string {
  const width = Math.min(Math.max(...rows.map(([term]) => term.length)), 28);
  const lines = rows.map(([term, text]) => `  ${term.padEnd(width)}  ${text}`.replace(/\p{Cc}+/gu, ' ').trimEnd());
  return `${[title, ...lines].join('\n')}\n`;
}
