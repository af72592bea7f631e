// A variant as a user writes it: `[LABEL=]NAME[+NAME...][:SETTING=VALUE,...]`, where a name may be a file's.

import { optionValue, RULE_OPTIONS, type Rules, STANDARD_RULES, withOption } from '../engine/rules.js';
import { InputError } from '../support/errors.js';
import { distinct } from '../support/lists.js';
import { findName, matchName } from '../support/names.js';
import { type Item, parseSettings, partsOf, type Setting, splitLabel, withSettings } from '../support/notation.js';
import { quoted } from '../support/text.js';
import { resolveParams } from './params.js';
import type { Params } from './strategy.js';
import { NAMED_VARIANTS, partOf, type Variant, type VariantPart } from './variant.js';
import { rulesOfParts } from './variant-rules.js';

export const VARIANT_NAMES = Object.keys(NAMED_VARIANTS);

export interface VariantText {
  readonly label?: string;
  readonly names: readonly string[];
  /** Of options and of parameters. */
  readonly settings: readonly Setting[];
}

export interface JoinedVariant {
  /** Names and settings take their usual spelling in both. The text is for a command. */
  readonly label: string;
  readonly text: string;
  /** Those of all its parts. */
  readonly params: Params;
  rulesAt(players: number): Rules;
}

/** A path that `isFile` may itself hold `+`, `=` and `:`. */
export function splitVariant(item: Item, isFile = (_name: string): boolean => false): VariantText {
  const { name: text, settings: more } = partsOf(item);
  const fileAt = (rest: string): string | undefined =>
    [...rest.matchAll(/[+:]|$/g)].map(({ index }) => rest.slice(0, index)).findLast((start) => isFile(start.trim()));
  let { label, rest } = fileAt(text) ? { label: undefined, rest: text } : splitLabel(text);
  const names: string[] = [];
  for (let end = '+'; end === '+'; ) {
    const name = fileAt(rest) ?? rest.split(/[+:]/)[0];
    names.push(name.trim());
    [end, rest] = [rest[name.length], rest.slice(name.length + 1)];
  }
  if (label && findName(label, Object.keys(RULE_OPTIONS)) && !findName(names[0], VARIANT_NAMES) && !isFile(names[0])) {
    throw new InputError(`${quoted(text)} names no variant. Options follow a name: standard:${text.trim()}`);
  }
  // PowerShell passes an unquoted comma on as a space.
  return { label, names, settings: parseSettings(rest.replace(/(=\w+) (?=[\w-]+=)/g, '$1,'), more) };
}

export function namedPart(text: string): VariantPart {
  const name = matchName(text, VARIANT_NAMES, 'variant');
  return partOf({ name, ...NAMED_VARIANTS[name] });
}

/** The usual name of an option, or of a parameter of one of the parts. */
export function settingName(text: string, parts: readonly VariantPart[]): string {
  const params = parts.flatMap(({ variant }) => Object.keys(variant.params ?? {}));
  return matchName(
    text,
    distinct([...Object.keys(RULE_OPTIONS), ...params]),
    params.length > 0 ? 'option or parameter' : 'option',
  );
}

/** The last of the parts that has this parameter. */
export function ownerOfParam(name: string, parts: readonly VariantPart[]): Variant | undefined {
  return parts.findLast(({ variant }) => Object.hasOwn(variant.params ?? {}, name))?.variant;
}

/** A setting's value in its usual spelling. Throws if the option or the parameter does not take it. */
export function settingValue(name: string, text: string, parts: readonly VariantPart[]): string {
  const owner = ownerOfParam(name, parts);
  return owner
    ? String(resolveParams(owner, { [name]: text })[name])
    : optionValue(withOption(STANDARD_RULES, name, text), name);
}

export function joinVariant(
  parts: readonly VariantPart[],
  { label, settings: given }: Omit<VariantText, 'names'>,
): JoinedVariant {
  const settings = given.map(([text, value]): Setting => {
    const name = settingName(text, parts);
    return [name, settingValue(name, value, parts)];
  });
  const set = parts.map((part) => {
    const own = settings.filter(([name]) => ownerOfParam(name, [part]));
    return { ...part, params: resolveParams(part.variant, Object.fromEntries(own)) };
  });
  const options = settings.filter(([name]) => Object.hasOwn(RULE_OPTIONS, name));
  const written = (key: 'label' | 'text'): string => withSettings(parts.map((part) => part[key]).join('+'), settings);
  return {
    label: label ?? written('label'),
    text: `${label === undefined ? '' : `${label}=`}${written('text')}`,
    params: Object.assign({}, ...set.map(({ params }) => params)),
    rulesAt: (players) => rulesOfParts(set, options, players),
  };
}

/** For a text that names no file. */
export function parseVariant(item: Item): JoinedVariant {
  const text = splitVariant(item);
  return joinVariant(text.names.map(namedPart), text);
}
