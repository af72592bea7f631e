// What `list` prints.

import { changedOptions, MIN_PLAYERS, optionValue, RULE_OPTIONS, STANDARD_RULES } from '../../engine/rules.js';
import { describeValues } from '../../player/params.js';
import { NAMED_VARIANTS } from '../../player/variant.js';
import { parseVariant } from '../../player/variant-text.js';
import { type Block, columnsFor, section, table } from '../../report/document.js';
import { shellCommand } from '../../support/shell.js';
import { formatWhole } from '../../support/text.js';
import type { CatalogueEntry } from './catalogue.js';

type Row = readonly [term: string, text: string];

/** With more, they are shown only for a strategy that is asked about. */
const MAX_PARAMETERS = 6;

export interface Listing {
  readonly strategies: readonly CatalogueEntry[];
  readonly variants: readonly (CatalogueEntry & { options: string[] })[];
  readonly options: readonly { name: string; description: string; default: string; values: string }[];
}

export function listingOf(strategies: readonly CatalogueEntry[], ownVariants: readonly CatalogueEntry[]): Listing {
  const named = Object.entries(NAMED_VARIANTS).map(([name, { description = null }]) => ({
    ...{ name, description, params: {}, file: null, problem: null },
    options: changedOptions(parseVariant(name).rulesAt(MIN_PLAYERS)),
  }));
  const variants = [...named, ...ownVariants.map((entry) => ({ ...entry, options: [] }))];
  const options = Object.entries(RULE_OPTIONS).map(([name, { description, words, range }]) => ({
    name,
    description,
    default: optionValue(STANDARD_RULES, name),
    values: [...Object.keys(words), ...(range ? [range.map(formatWhole).join(' to ')] : [])].join(', '),
  }));
  return { strategies, variants, options };
}

export function listingBlock({ strategies, variants, options }: Listing): Block {
  const rowsOf = (isBuiltIn: boolean): Row[] =>
    strategies.filter(({ file }) => (file === null) === isBuiltIn).flatMap((one) => entryRows(one, MAX_PARAMETERS));
  const own = rowsOf(false);
  const ownVariants = variants.flatMap((one) => (one.file === null ? [] : entryRows(one, Infinity)));
  return [
    termsSection('Built-in strategies, as in monte-carlo:samples=200', rowsOf(true)),
    termsSection(
      'Your strategies, in ./strategies/',
      own.length > 0 ? own : [['None yet.', 'Start one with: go-boom new NAME']],
    ),
    termsSection(
      'Variants, as in --variant double-deck+single-round',
      variants.flatMap(({ name, description, options, file }): Row[] =>
        file ? [] : [[name, noted(description ?? '', options.join(','))]],
      ),
    ),
    termsSection(
      'Your variants, in ./variants/',
      ownVariants.length > 0 ? ownVariants : [['None yet.', 'Start one with: go-boom new NAME --variant']],
    ),
    termsSection(
      'Options with their defaults, as in --variant standard:hand-size=5,ace=low',
      options.map((option) => [`${option.name}=${option.default}`, noted(option.description, option.values)]),
    ),
  ];
}

/** Each with all its parameters. */
export function strategiesBlock(strategies: readonly CatalogueEntry[]): Block {
  return termsTable(strategies.flatMap((one) => entryRows(one, Infinity)));
}

function entryRows({ name, description, params, problem }: CatalogueEntry, most: number): Row[] {
  const rows = Object.entries(params).map(
    ([key, spec]): Row => [`  ${key}=${spec.default}`, noted(spec.description ?? '', describeValues(spec))],
  );
  const shown: Row[] =
    rows.length > most ? [[`  ${rows.length} parameters`, `See: ${shellCommand('list', [name])}`]] : rows;
  return [[name, problem === null ? (description ?? '') : `Does not load: ${problem}`], ...shown];
}

function noted(text: string, note: string): string {
  return note === '' ? text : `${text} (${note})`.trim();
}

const termsSection = (title: string, rows: readonly Row[]): Block => section(title, termsTable(rows));

function termsTable(rows: readonly Row[]): Block {
  const { text } = columnsFor(rows);
  return table([text('', ([term]) => term)], [text('', ([, meaning]) => meaning)]);
}
