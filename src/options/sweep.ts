// `--sweep OPTION=VALUES`: from its text to the settings that it stands for.

import { RULE_OPTIONS } from '../engine/rules.js';
import type { VariantPart } from '../player/variant.js';
import { ownerOfParam, settingName, settingValue } from '../player/variant-text.js';
import { InputError } from '../support/errors.js';
import { distinct } from '../support/lists.js';
import { nameKey } from '../support/names.js';
import { type Setting, splitList, wholeRange } from '../support/notation.js';
import { quoted } from '../support/text.js';

export interface Sweep {
  /** Or a parameter of a variant. */
  readonly option: string;
  /** Each in its usual spelling. */
  readonly values: readonly string[];
}

/** Reads `hand-size=4-10`, `max-draws=0-2,unlimited` or `follow=all`. `parts` are those of all the run's variants. */
export function parseSweep(text: string, parts: readonly VariantPart[]): Sweep {
  const [, name, list] = /^([^=:]*)[=:](.*)$/s.exec(text) ?? [text, text, ''];
  const option = settingName(name.trim(), parts);
  const { all, example } = choicesOf(option, parts);
  const usual = (value: string): string => settingValue(option, value, parts);
  if (list.trim() === '')
    throw new InputError(`The sweep ${quoted(text)} has no values. Write, say, ${option}=${example}.`);
  const values = splitList(list).flatMap((part) => {
    if (/^0\d\d(?!\d)/.test(part)) {
      throw new InputError(`In the sweep ${quoted(text)} a comma parts two values. Write 1000 or 1k, not 1,000.`);
    }
    if (nameKey(part) !== 'all') return wholeRange(part, (end) => Number(usual(end)))?.map(String) ?? [usual(part)];
    if (all) return all.map(String);
    throw new InputError(`${option} takes numbers, so "all" is no list. Write, say, ${option}=${example}.`);
  });
  return { option, values: inOrder(values) };
}

function choicesOf(name: string, parts: readonly VariantPart[]): { all?: readonly unknown[]; example: string } {
  const spec = ownerOfParam(name, parts)?.params?.[name];
  if (spec)
    return { all: typeof spec.default === 'boolean' ? [false, true] : spec.choices, example: String(spec.default) };
  const { words, range } = RULE_OPTIONS[name];
  return range
    ? { example: `${range[0]}-${Math.min(range[0] + 3, range[1])}` }
    : { all: Object.keys(words), example: 'all' };
}

/** An option's values, each once. Words such as `unlimited` keep their order, after the numbers. */
export function inOrder(values: readonly string[]): string[] {
  const placeOf = (value: string): number => (/^-?\d/.test(value) ? Number(value) : Number.MAX_SAFE_INTEGER);
  return distinct(values).sort((a, b) => placeOf(a) - placeOf(b));
}

/** As `parseSweep` reads it. */
export function sweepText({ option, values }: Sweep): string {
  const isRange =
    values.length > 2 &&
    values.every((value, index) => /^\d+$/.test(value) && Number(value) === Number(values[0]) + index);
  return `${option}=${isRange ? `${values[0]}-${values.at(-1)}` : values.join(',')}`;
}

/** `settings` with each combination of the swept values in place of their own, the last sweep changing fastest. */
export function sweptSettings(settings: readonly Setting[], sweeps: readonly Sweep[]): Setting[][] {
  const kept = settings.filter(([name]) => !sweeps.some(({ option }) => nameKey(option) === nameKey(name)));
  return sweeps.reduce<Setting[][]>(
    (all, { option, values }) =>
      all.flatMap((before) => values.map((value): Setting[] => [...before, [option, value]])),
    [kept],
  );
}
