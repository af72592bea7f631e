// From variants to rules, which are plain data: it asks their functions, and checks every answer.

import { inspect } from 'node:util';
import { followsOf, mostGained, strengthAgainst } from '../engine/card-rules.js';
import { type Card, DECK, formatCard } from '../engine/cards.js';
import { Following, MAX_TABLED_TOTALS, MAX_TARGET } from '../engine/constants.js';
import {
  type Follows,
  type ForLeads,
  type Overrides,
  RULE_OPTIONS,
  type Rules,
  STANDARD_RULES,
  withOption,
} from '../engine/rules.js';
import { InputError } from '../support/errors.js';
import { groupBy, indexes } from '../support/lists.js';
import { findName, nearestName } from '../support/names.js';
import type { Setting } from '../support/notation.js';
import { formatWhole, oneLine, quoted } from '../support/text.js';
import type { Params } from './strategy.js';
import type { VariantPart } from './variant.js';

/** Far above any game's, and far below what 32 bits hold. */
export const MAX_TOTAL = 100 * MAX_TARGET;
/** In a game of so many rounds, `total` is asked about every total that can follow from one up to this. */
export const MAX_FIRST_TOTAL = 1000;

const wholeNumber = (min: number, max: number) => ({
  wanted: `a whole number from ${min} to ${formatWhole(max)}`,
  fits: (value: unknown): boolean => Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
});

export const ANSWERS = {
  points: wholeNumber(1, 100),
  follows: {
    wanted: "'first', 'second', 'always', 'never'",
    fits: (value: unknown): boolean => typeof value === 'string' && typeof Following[value as Follows] === 'number',
  },
  strength: wholeNumber(0, 255),
  total: wholeNumber(0, MAX_TOTAL),
};
const MEMBERS = ['name', 'description', 'params', 'options', ...Object.keys(ANSWERS)];
const CARD_TEXTS = DECK.map(formatCard);

/** A part with the values of its parameters. */
export type SetPart = VariantPart & { readonly params: Params };
type Ask<Value> = (...given: number[]) => Value | undefined;

/** `settings` are options as a user writes them. They come last, and a later part comes after an earlier one. */
export function rulesOfParts(parts: readonly SetPart[], settings: readonly Setting[], players: number): Rules {
  for (const part of parts) checkMembers(part);
  const ofParts = parts.reduce((before, part) => withOptionsOf(part, before, players), STANDARD_RULES);
  const rules = settings.reduce((before, [name, value]) => withOption(before, name, value), ofParts);
  const ownerOf = (name: keyof Overrides): SetPart | undefined => parts.findLast(({ variant }) => variant[name]);
  const askerOf = <Value>(name: keyof Overrides): Ask<Value> | undefined => {
    const part = ownerOf(name);
    return part && asker(part, name, Object.freeze({ params: part.params, players, rules }));
  };

  const askPoints = askerOf<number>('points');
  const points = byCardText((card) => askPoints?.(card));
  const follows = byLeads(askerOf<Follows>('follows'), (card, lead) => followsOf(card, lead, rules));
  const strength = byLeads(askerOf<number>('strength'), (card, lead) => strengthAgainst(card, lead, rules));
  const ofCards = Object.entries({ points, follows, strength }).filter(([, table]) => Object.keys(table).length > 0);
  const overrides: Overrides = Object.fromEntries(ofCards);
  const askTotal = askerOf<number>('total');
  if (!askTotal) return ofCards.length > 0 ? { ...rules, overrides } : rules;
  const total = changedTotals(askTotal, { ...rules, overrides }, ownerOf('total') as SetPart);
  return { ...rules, overrides: { ...overrides, total } };
}

/** What a designer would not expect: a function that a later part's replaces, or that changes none of `played`. */
export function unusedFunctions(parts: readonly VariantPart[], played: readonly Rules[]): string[] {
  return (Object.keys(ANSWERS) as (keyof Overrides)[]).flatMap((name) =>
    parts
      .filter(({ variant }) => variant[name])
      .flatMap((part, index, owners) => {
        const subject = `${part.placeOf(name)}: ${name}`;
        if (index + 1 < owners.length)
          return `${subject} is not used, since that of ${owners[owners.length - 1].label} replaces it. For both, write one function.`;
        const isUsed = played.some(({ overrides }) => Object.keys(overrides?.[name] ?? {}).length > 0);
        return isUsed ? [] : `${subject} changes nothing. Cards, ranks and suits are numbers.`;
      }),
  );
}

function refuse(part: VariantPart, member: string, problem: string, cause?: unknown): never {
  throw new InputError(`${part.placeOf(member, cause)}: ${oneLine(problem)}`, { cause });
}

/** A member that is misspelt would leave a rule out without a word. */
function checkMembers(part: VariantPart): void {
  for (const [key, value] of Object.entries(part.variant)) {
    const nearest = nearestName(key, MEMBERS);
    const isOption = findName(key, Object.keys(RULE_OPTIONS));
    const hint = isOption ? 'That is an option: put it under options.' : `It may have: ${MEMBERS.join(', ')}.`;
    const fix = nearest ? `Did you mean "${nearest}"?` : hint;
    if (!MEMBERS.includes(key)) refuse(part, key, `A variant has no ${quoted(key)}. ${fix}`);
    if (key in ANSWERS && value !== undefined && typeof value !== 'function')
      refuse(part, key, `${key} must be a function.`);
  }
}

const shown = (value: unknown): string => (value instanceof Promise ? 'a promise' : inspect(value, { depth: 0 }));

function withOptionsOf(part: SetPart, before: Rules, players: number): Rules {
  const { variant, params } = part;
  const subject = `options for ${players} players`;
  let options: unknown = variant.options ?? {};
  try {
    if (typeof variant.options === 'function') options = variant.options({ params, players });
  } catch (thrown) {
    refuse(part, 'options', `${subject} threw ${String(thrown)}`, thrown);
  }
  if (options?.constructor !== Object)
    refuse(part, 'options', `${subject} gave ${shown(options)}. Give an object, such as { handSize: 5 }.`);
  return Object.entries(options as object).reduce((rules, [name, value]) => {
    try {
      return value === undefined ? rules : withOption(rules, name, String(value ?? 'unset'));
    } catch (error) {
      return refuse(part, name, `In its ${subject}: ${(error as Error).message}`);
    }
  }, before);
}

function asker<Value>(part: SetPart, name: keyof Overrides, context: object): Ask<Value> {
  const { wanted, fits } = ANSWERS[name];
  return (...given) => {
    const call = (): string => `${name}(${given.map(name === 'total' ? String : formatCard).join(', ')})`;
    let value: unknown;
    try {
      value = Reflect.apply(part.variant[name] as () => unknown, part.variant, [...given, context]);
    } catch (thrown) {
      refuse(part, name, `${call()} threw ${String(thrown)}`, thrown);
    }
    if (value !== undefined && !fits(value))
      refuse(part, name, `${call()} gave ${shown(value)}. Give ${wanted} or undefined.`);
    return value as Value | undefined;
  };
}

function byCardText<Value>(valueFor: (card: Card, index: number) => Value | undefined): Record<string, Value> {
  const entries = DECK.map((card, index) => [CARD_TEXTS[index], valueFor(card, index)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The answers, or only those that change something: whichever is shorter, since they go with every game to a program. */
function byLeads<Value>(ask: Ask<Value> | undefined, usual: (card: Card, lead: Card) => Value): ForLeads<Value>[] {
  if (!ask) return [];
  const answers = DECK.map((lead) => DECK.map((card) => ask(card, lead)));
  const changes = answers.map((row, lead) =>
    row.map((value, card) => (value === usual(DECK[card], DECK[lead]) ? undefined : value)),
  );
  const [all, changed] = [answers, changes].map((rows) =>
    [...groupBy(indexes(DECK.length), (lead) => rows[lead].join()).values()]
      .map((leads) => ({
        leads: leads.map((lead) => CARD_TEXTS[lead]).join(' '),
        cards: byCardText((_, card) => rows[leads[0]][card]),
      }))
      .filter(({ cards }) => Object.keys(cards).length > 0),
  );
  return JSON.stringify(all).length < JSON.stringify(changed).length ? all : changed;
}

/** Asks about every total that a game can bring. */
function changedTotals(ask: Ask<number>, rules: Rules, part: VariantPart): Record<number, number> {
  const changed: Record<number, number> = {};
  const gain = mostGained(rules);
  let highest = rules.rounds === null ? rules.target - 1 : MAX_FIRST_TOTAL;
  // Only a bonus can change a total to 0.
  for (let round = 0, total = rules.boomBonus > 0 ? 0 : 1; round < (rules.rounds ?? 1); round++) {
    const last = highest + gain;
    if (last >= MAX_TABLED_TOTALS) {
      const limit = `total is asked about totals up to ${formatWhole(MAX_TABLED_TOTALS)}`;
      refuse(part, 'total', `${limit}, but ${rules.rounds} rounds could bring more. Play at most ${round}.`);
    }
    for (; total <= last; total++) {
      const value = ask(total) ?? total;
      if (value !== total) changed[total] = value;
      highest = Math.max(highest, value);
    }
  }
  if (rules.rounds !== null || highest >= rules.target) return changed;
  return refuse(
    part,
    'total',
    `A game cannot end: total never gives the target, ${formatWhole(rules.target)}, or more. Let it, or set rounds.`,
  );
}
