// What an option is. Help, parsing, experiment files, their schema, run.json and the command that repeats a run all
// follow from a table of these.

import { InputError } from '../support/errors.js';
import { matchName } from '../support/names.js';
import { type Item, parseNumber, parseWhole } from '../support/notation.js';
import type { FlagValue } from '../support/shell.js';
import { formatWhole, quoted } from '../support/text.js';

export interface Option<Value = unknown> {
  /** As a flag, a `list` may be repeated, and a `switch` takes no value. */
  readonly kind: 'text' | 'list' | 'switch';
  readonly description: string;
  /** As it would be typed. Without one, a text that is not given is null. */
  readonly default?: string;
  readonly choices?: readonly string[];
  /** If it is not the key with hyphens. */
  readonly flag?: string;
  /** In a file, a value may be a name with settings under it. */
  readonly hasSettings?: boolean;
  /** As a flag that comes last or before another, it has the empty text as its value. */
  readonly valueOptional?: boolean;
  /** As a flag, it takes all the words up to the next flag, so that a wildcard can follow it. */
  readonly takesSeveral?: boolean;
  /** It changes no result, so the command that repeats a run leaves it out. */
  readonly isIncidental?: boolean;
  /** Reads one value, or throws an InputError that calls it `flag`. */
  read(text: string, flag: string): Value;
}

export type Options = Readonly<Record<string, Option>>;

type ValueOf<One extends Option, Read = ReturnType<One['read']>> = One['kind'] extends 'list'
  ? readonly Read[]
  : One extends { default: string }
    ? Read
    : Read | null;

export type Values<Table extends Options> = { readonly [Key in keyof Table]: ValueOf<Table[Key]> };

/** Options by their keys, each as it was typed. Only those that were given. */
export type Spec = Readonly<Record<string, Item | readonly Item[] | boolean | undefined>>;

export function parsed<Value>(description: string, read: (text: string, flag: string) => Value) {
  return { kind: 'text', description, read } as const;
}

export function anyText(description: string) {
  return parsed(description, (text) => text);
}

export function anyPath(description: string) {
  return parsed(description, (text, flag) => {
    if (text.trim() === '') throw new InputError(`${flag} is empty. Give a path, or leave it out.`);
    return text;
  });
}

export function whole(description: string, min: number, max: number) {
  return parsed(description, (text, flag) => parseWhole(text, flag, min, max));
}

export function positive(description: string, max: number) {
  return parsed(description, (text, flag) => {
    const value = parseNumber(text);
    if (value !== undefined && value > 0 && value <= max) return value;
    throw new InputError(`${flag} must be a number above 0 and at most ${formatWhole(max)}, not ${quoted(text)}.`);
  });
}

export function oneOf<const Choice extends string>(description: string, choices: readonly Choice[]) {
  return { ...parsed(description, (text, flag) => matchName(text, choices, `${flag} value`)), choices };
}

export function toggle(description: string) {
  return { kind: 'switch', description, default: 'false', read: (text: string): boolean => text === 'true' } as const;
}

export function listOf<Value>(option: Option<Value>) {
  return { ...option, kind: 'list' } as const;
}

/** Strategies or variants. */
export function itemList(description: string) {
  return { ...listOf<Item>(anyText(description)), hasSettings: true };
}

export function picked<Table extends Options, Key extends keyof Table>(table: Table, ...keys: Key[]): Pick<Table, Key> {
  return Object.fromEntries(keys.map((key) => [key, table[key]])) as Pick<Table, Key>;
}

export const hyphenated = (key: string): string => key.replace(/[A-Z]/g, '-$&').toLowerCase();
export const flagOf = (key: string, { flag }: Option): string => flag ?? hyphenated(key);

export function helpOf({ description, kind, choices, default: usual }: Option): string {
  const values = choices ? ` One of: ${choices.join(', ')}.` : '';
  return `${description}${values}${usual && kind !== 'switch' ? ` Default: ${usual}.` : ''}`;
}

/** Every option's value: the one given, or else its default. Throws a SpecError. */
export function readOptions<Table extends Options>(table: Table, spec: Spec): Values<Table> {
  const values = Object.entries(table).map(([key, option]) => {
    const read = [spec[key] ?? option.default ?? []]
      .flat()
      .map((given, index) =>
        typeof given === 'object'
          ? given
          : blaming(key, () => option.read(String(given), `--${flagOf(key, option)}`), index),
      );
    return [key, option.kind === 'list' ? read : (read[0] ?? null)];
  });
  return Object.fromEntries(values);
}

/** For `shellCommand`: the options that bear on results, and are not at their defaults. */
export function repeatedFlags(table: Options, values: object): Record<string, FlagValue> {
  const flags = Object.entries(table).flatMap(([key, option]) => {
    const value = values[key as keyof object];
    return option.isIncidental || String(value) === option.default ? [] : [[flagOf(key, option), value]];
  });
  return Object.fromEntries(flags);
}

/** A key, then the items and names below it. */
export type SpecPath = (string | number)[];

/** Bad input that one setting is to blame for, so that an experiment file can point to its line. */
export class SpecError extends InputError {
  readonly path: SpecPath;

  constructor(message: string, ...path: SpecPath) {
    super(message);
    this.path = path;
  }
}

/** Calls `read`, and lays any bad input that it finds on the setting `key`. */
export function blaming<Value>(key: string, read: () => Value, index = 0): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new SpecError(error.message, key, index) : error;
  }
}
