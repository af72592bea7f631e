import { InputError } from '../support/errors.js';
import { findName, matchName } from '../support/names.js';
import { type Item, parseSettings, partsOf, splitLabel } from '../support/notation.js';
import { quoted } from '../support/text.js';
import { formatOption, RULE_OPTIONS, type Rules, STANDARD_RULES, withOption } from './rules.js';

export const NAMED_VARIANTS: Readonly<Record<string, { options: Partial<Rules>; description: string }>> = {
  standard: { options: {}, description: 'The first to reach 100 loses.' },
  'double-deck': { options: { decks: 2 }, description: 'Two decks, for up to 12 players.' },
  'reverse-scoring': { options: { goal: 'win' }, description: 'The same points, but the lowest total wins.' },
  'single-round': { options: { rounds: 1, goal: 'win' }, description: 'One deal, to study play without the score.' },
  'suit-or-rank': { options: { follow: 'suit-or-rank' }, description: 'Any card of the led suit or rank is legal.' },
  'winner-collects': {
    options: { scoring: 'collect', goal: 'win' },
    description: "A round's winner scores all other hands; the highest total wins.",
  },
  'turned-up': {
    options: { follow: 'suit-or-rank', firstLead: 'stock', leader: 'card' },
    description: 'A turned-up card is the first lead, and says who plays first.',
  },
};

export interface Variant {
  readonly label: string;
  readonly rules: Rules;
}

/** Reads `[LABEL=]NAME[+NAME...][:OPTION=VALUE,...]`. Names in the label take their usual spelling. */
export function parseVariant(item: Item): Variant {
  const { name: text, settings: more } = partsOf(item);
  const { label, rest } = splitLabel(text);
  const [, namesText, settingsText = ''] = /^([^:]*)(?::(.*))?$/s.exec(rest) as RegExpExecArray;
  const variantNames = Object.keys(NAMED_VARIANTS);
  if (
    label !== undefined &&
    findName(label, Object.keys(RULE_OPTIONS)) &&
    !findName(namesText.split('+')[0], variantNames)
  ) {
    throw new InputError(`${quoted(text)} names no variant. Options follow a name: standard:${text.trim()}`);
  }
  const names = namesText.split('+').map((name) => matchName(name.trim(), variantNames, 'variant'));
  let rules: Rules = Object.freeze(
    Object.assign({}, STANDARD_RULES, ...names.map((name) => NAMED_VARIANTS[name].options)),
  );
  // PowerShell passes an unquoted comma on as a space.
  const settings = parseSettings(settingsText.replace(/(=\w+) (?=[\w-]+=)/g, '$1,'), more).map(([name, value]) => {
    rules = withOption(rules, name, value);
    return formatOption(rules, name);
  });
  return { label: label ?? names.join('+') + (settings.length > 0 ? `:${settings.join(',')}` : ''), rules };
}

export function cellName({ variant, players }: { variant: string; players: number }): string {
  return `${variant}, ${players} players`;
}
