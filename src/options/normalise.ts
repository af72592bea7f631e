// From keys and values as people write them to a Spec. What the values mean is checked by `readOptions`.

import { RULE_OPTIONS } from '../engine/rules.js';
import { findName, nameKey, nearestName } from '../support/names.js';
import { type Item, parseBoolean, type Setting } from '../support/notation.js';
import { quoted } from '../support/text.js';
import { hyphenated, type Option, type Spec, SpecError, type SpecPath } from './option.js';
import { OPTIONS } from './table.js';

/** Further names of keys. `report` is the opposite of `noReport`. */
export const KEY_ALIASES = {
  strategy: 'strategies',
  variant: 'variants',
  sweeps: 'sweep',
  report: 'noReport',
} as const;

type OptionKey = keyof typeof OPTIONS;
const KEY_NAMES = [...Object.keys(OPTIONS), ...Object.keys(KEY_ALIASES)];

type Scalar = string | number | bigint;
type Named = Scalar | Readonly<Record<string, string | Readonly<Record<string, Scalar | boolean>>>>;
type Inputs = { text: Scalar; list: Named | readonly Named[]; switch: boolean };

/** What an experiment file holds. Keys may also be spelt as a file may spell them, such as `games-csv`. */
export type ExperimentInput = { readonly [Key in OptionKey]?: Inputs[(typeof OPTIONS)[Key]['kind']] } & {
  readonly [spelling: string]: unknown;
};

/** The key that `spelling` stands for, if any. */
export function specKeyOf(spelling: string): OptionKey | undefined {
  const name = findName(spelling, KEY_NAMES);
  return KEY_ALIASES[name as keyof typeof KEY_ALIASES] ?? (name as OptionKey | undefined);
}

/** Takes an object with the keys of an experiment file, in any spelling that a file may use. */
export function normaliseSpec(given: unknown): Spec {
  if (!isMap(given)) {
    const example = '"strategies: [random, greedy-shed]"';
    throw new SpecError(`An experiment is keys with values, such as ${example}, but this is ${kindOf(given)}.`);
  }
  const spec = new Map<OptionKey, unknown>();
  for (const [spelling, value] of Object.entries(given)) {
    // Editors read it from a JSON file.
    if (spelling === '$schema') continue;
    const key = specKeyOf(spelling);
    if (!key) throw new SpecError(`Unknown key ${quoted(spelling)}. ${adviceFor(spelling)}`, spelling);
    if (spec.has(key)) throw new SpecError(`The key ${quoted(spelling)} is given twice. Keep one.`, spelling);
    spec.set(key, value === undefined || value === null ? undefined : readValue(value, OPTIONS[key], spelling));
  }
  return Object.fromEntries([...spec].filter(([, value]) => value !== undefined)) as Spec;
}

function adviceFor(spelling: string): string {
  const option = findName(spelling, Object.keys(RULE_OPTIONS));
  if (option) return `It is an option of a variant: write "variants: standard:${option}=VALUE".`;
  if (specKeyOf(spelling.split(':')[0])) return 'Put a space after the colon.';
  const nearest = nearestName(spelling, KEY_NAMES);
  return nearest
    ? `Did you mean "${hyphenated(nearest)}"?`
    : `The keys are: ${Object.keys(OPTIONS).map(hyphenated).join(', ')}.`;
}

function readValue(value: unknown, { kind, hasSettings }: Option, spelling: string): unknown {
  const readOne = (one: unknown, subject: string, ...path: SpecPath): Item =>
    hasSettings && isMap(one) ? readNamed(one, subject, path) : readScalar(one, subject, path);
  if (kind === 'text') return readOne(value, quoted(spelling), spelling);
  if (specKeyOf(spelling) === 'sweep') return readSweeps(value, spelling);
  if (kind === 'list') {
    const items: unknown[] = Array.isArray(value) ? [...value] : [value];
    return items.map((item, index) => readOne(item, `An item of ${quoted(spelling)}`, spelling, index));
  }
  const isOn = isScalar(value) ? parseBoolean(String(value)) : undefined;
  if (isOn !== undefined) return isOn !== (nameKey(spelling) === 'report');
  const found = isScalar(value) ? quoted(String(value)) : kindOf(value);
  throw new SpecError(`${quoted(spelling)} must be true or false, not ${found}.`, spelling);
}

/** Each is text as on the command line, or an option as a key with its values: `hand-size: [4, 7]`. */
function readSweeps(value: unknown, spelling: string): string[] {
  const texts: string[] = [];
  for (const [index, item] of [value].flat().entries()) {
    if (isMap(item)) {
      for (const [option, values] of Object.entries(item)) {
        const list = [values].flat().map((one) => readScalar(one ?? 'unset', quoted(option), [spelling, option]));
        texts.push(`${option}=${list.join(',')}`);
      }
      continue;
    }
    const text = readScalar(item ?? 'unset', `An item of ${quoted(spelling)}`, [spelling, index]);
    // YAML cuts [hand-size=4,7] in two.
    const goesOn = index > 0 && !/[=:]/.test(text) && !findName(text, Object.keys(RULE_OPTIONS));
    texts.push(goesOn ? `${texts.pop()},${text}` : text);
  }
  return texts;
}

/** Numbers and booleans become text, as on the command line. */
function readScalar(value: unknown, subject: string, path: SpecPath): string {
  if (isScalar(value)) return String(value);
  const fix = isMap(value) ? ' If it is text, put it in quotes.' : '';
  throw new SpecError(`${subject} must be one value, not ${kindOf(value)}.${fix}`, ...path);
}

/** To YAML, `monte-carlo: samples=4` is a key with a value. */
function readNamed(map: Record<string, unknown>, subject: string, path: SpecPath): Item {
  const [name, second] = Object.keys(map);
  if (name === undefined || second !== undefined) {
    const problem = `${subject} must be one name, with any settings indented under it. Start each item of a list with "- ".`;
    throw new SpecError(problem, ...path, second ?? '');
  }
  const value = map[name];
  if (value === undefined || value === null) return name;
  if (isScalar(value)) return `${name}:${value}`;
  if (!isMap(value)) {
    throw new SpecError(`The settings of ${quoted(name)} must be NAME: VALUE, not ${kindOf(value)}.`, ...path);
  }
  const settingOf = (key: string): Setting => [key, readScalar(value[key], quoted(key), [...path, name, key])];
  return { name, settings: Object.keys(value).map(settingOf) };
}

const typeOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);
const isMap = (value: unknown): value is Record<string, unknown> => typeOf(value) === 'Object';
const isScalar = (value: unknown): boolean => ['string', 'number', 'bigint', 'boolean'].includes(typeof value);

function kindOf(value: unknown): string {
  if (value === undefined || value === null) return 'nothing';
  if (isScalar(value)) return 'one value';
  return Array.isArray(value) ? 'a list' : isMap(value) ? 'keys with values' : `a value of type ${typeOf(value)}`;
}
