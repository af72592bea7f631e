// `--sweep OPTION=VALUES`: from its text to the variants that it stands for.
import { RULE_OPTIONS, type Rules, STANDARD_RULES, withOption } from '../engine/rules.js';
import { parseVariant } from '../engine/variants.js';
import { InputError } from '../support/errors.js';
import { distinct } from '../support/lists.js';
import { matchName, nameKey } from '../support/names.js';
import {
  type Item,
  parseSettings,
  partsOf,
  type Setting,
  splitLabel,
  splitList,
  wholeRange,
} from '../support/notation.js';
import { quoted } from '../support/text.js';

export interface StoredVariant {
  readonly label: string;
  /** As the user wrote it. */
  readonly text: string;
  readonly rules: Rules;
  /** In a sweep: the variant that was listed, to which the swept values were added. */
  readonly base?: { readonly label: string; readonly text: string };
}

export interface Sweep {
  readonly option: string;
  /** Each in its usual spelling. */
  readonly values: readonly string[];
}

/** Reads `hand-size=4-10`, `max-draws=0-2,unlimited` or `follow=all`. */
export function parseSweep(text: string): Sweep {
  const [, name, list] = /^([^=:]*)[=:](.*)$/s.exec(text) ?? [text, text, ''];
  const option = matchName(name.trim(), Object.keys(RULE_OPTIONS), 'option');
  const { words, range } = RULE_OPTIONS[option];
  const example = `${option}=${range ? `${range[0]}-${Math.min(range[0] + 3, range[1])}` : 'all'}`;
  const usual = (value: string): string => optionValue(withOption(STANDARD_RULES, option, value), option);
  if (list.trim() === '') throw new InputError(`The sweep ${quoted(text)} has no values. Write, say, ${example}.`);
  const values = splitList(list).flatMap((part) => {
    if (/^0\d\d(?!\d)/.test(part)) {
      throw new InputError(`In the sweep ${quoted(text)} a comma parts two values. Write 1000 or 1k, not 1,000.`);
    }
    if (nameKey(part) !== 'all') return wholeRange(part, (end) => Number(usual(end)))?.map(String) ?? [usual(part)];
    if (range) throw new InputError(`The option ${option} takes numbers, so "all" is no list. Write, say, ${example}.`);
    return Object.keys(words);
  });
  return { option, values: inOrder(values) };
}

export function optionValue(rules: Rules, option: string): string {
  return String(rules[RULE_OPTIONS[option].key] ?? 'unset');
}

/** An option's values, each once. Words such as `unlimited` keep their order, after the numbers. */
export function inOrder(values: readonly string[]): string[] {
  const placeOf = (value: string): number => (/^\d/.test(value) ? Number(value) : Number.MAX_SAFE_INTEGER);
  return distinct(values).sort((a, b) => placeOf(a) - placeOf(b));
}

/** As `parseSweep` reads it. */
export function sweepText({ option, values }: Sweep): string {
  const isRange = values.length > 2 && values.every((value, index) => Number(value) === Number(values[0]) + index);
  return `${option}=${isRange ? `${values[0]}-${values.at(-1)}` : values.join(',')}`;
}

/** The variant with each combination of the swept values, the last sweep changing fastest. */
export function sweptVariants(item: Item, base: StoredVariant, sweeps: readonly Sweep[]): StoredVariant[] {
  if (sweeps.length === 0) return [base];
  const { name: written, settings: more } = partsOf(item);
  const { label } = parseVariant({ name: splitLabel(written).rest, settings: more });
  const [name, settings = ''] = label.split(':');
  const kept = parseSettings(settings).filter(([option]) => !sweeps.some((sweep) => sweep.option === option));
  const combinations = sweeps.reduce<Setting[][]>(
    (all, { option, values }) =>
      all.flatMap((before) => values.map((value): Setting[] => [...before, [option, value]])),
    [kept],
  );
  return combinations.map((settings) => {
    const variant = parseVariant({ name, settings });
    return { ...variant, text: variant.label, base: { label: base.label, text: base.text } };
  });
}
