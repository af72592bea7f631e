// What a variant's own functions gave, in words. They come from the tables, so they cannot differ from what is played.

import { type Card, DECK, formatCard, parseCard, rankOf, SUIT_NAMES, suitOf } from '../engine/cards.js';
import type { Follows, ForLeads, Overrides } from '../engine/rules.js';
import { changedOptions, type Rules } from '../engine/rules.js';
import { distinct, groupBy } from '../support/lists.js';
import { counted } from '../support/text.js';
import { listed, plainText, styled, type Words, words } from './document.js';

/** Beyond these, a list is cut short. */
const MOST_TOTALS = 8;
const FOLLOWS_WORDS: Readonly<Record<Follows, string>> = {
  first: 'first choice',
  second: 'second choice',
  always: 'always allowed',
  never: 'never allowed',
};

const STRENGTH_WORDS: readonly ((strength: number, card: Card) => string)[] = [
  (strength) => `strength ${strength}`,
  (strength, card) => `strength ${strength - rankOf(card)} plus its rank from 2 to 14`,
  (strength, card) => `strength ${strength + rankOf(card)} less its rank from 2 to 14`,
];

/** The options that differ from the standard ones, and then what the functions gave. */
export function rulesWords(rules: Rules): Words {
  const options = changedOptions(rules).map((option) => styled('code', option));
  const overrides = Object.values(overrideWords(rules.overrides)).filter(Boolean).join(' ');
  return words`the standard rules${options.length > 0 && words` with ${listed(options)}`}${overrides ? styled('cards', `, except for these. ${overrides}`) : '.'}`;
}

/** Sentences for each function; none for one that changed nothing. */
export function overrideWords({
  points,
  follows = [],
  strength = [],
  total = {},
}: Overrides = {}): Record<keyof Overrides, string> {
  const totals = Object.entries(total).map(([from, to]) => `${from} becomes ${to}`);
  const more = totals.length > MOST_TOTALS ? `; and ${counted(totals.length - MOST_TOTALS, 'other')} change too` : '';
  return {
    points: points ? `Points: ${byValue(points, String)}.` : '',
    follows: byLead(follows, [(value) => FOLLOWS_WORDS[value]]),
    strength: byLead(strength, STRENGTH_WORDS),
    total:
      totals.length > 0
        ? `After a round that changes it, a total of ${totals.slice(0, MOST_TOTALS).join('; ')}${more}.`
        : '',
  };
}

/** Cards that are known by how they stand to the lead. Lead by lead, a rule about those would take 52 sentences. */
const KIN: Readonly<Record<string, (card: Card, lead: Card) => boolean>> = {
  'the led rank': (card, lead) => rankOf(card) === rankOf(lead),
  'the led rank in another suit': (card, lead) => rankOf(card) === rankOf(lead) && card !== lead,
  'the led suit': (card, lead) => suitOf(card) === suitOf(lead),
};

/** Of the `wordings` for a value, the shortest is used. */
function byLead<Value>(
  groups: readonly ForLeads<Value>[],
  wordings: readonly ((value: Value, card: Card) => string)[],
): string {
  let entries = groups.flatMap(({ leads, cards }) =>
    leads.split(' ').flatMap((lead) => Object.entries(cards).map(([card, value]) => ({ lead, card, value }))),
  );
  const sentences = Object.entries(KIN).flatMap(([name, isKin]) => {
    const isOwn = ({ card, lead }: { card: string; lead: string }): boolean => isKin(parseCard(card), parseCard(lead));
    const own = entries.filter(isOwn);
    const isWhole = own.length === DECK.length * DECK.filter((card) => isKin(card, DECK[0])).length;
    const [words] = wordings
      .map((wordsOf) => distinct(own.map(({ value, card }) => wordsOf(value, parseCard(card)))))
      .filter(({ length }) => length === 1);
    if (!isWhole || !words) return [];
    entries = entries.filter((entry) => !isOwn(entry));
    return `For any card of ${name}, ${words}.`;
  });
  const tables = [...groupBy(entries, ({ lead }) => lead)].map(([lead, own]) => {
    const cards = Object.fromEntries(own.map(({ card, value }) => [card, value]));
    return { lead, words: wordings.map((wordsOf) => byValue(cards, wordsOf)).sort((a, b) => a.length - b.length)[0] };
  });
  const rest = [...groupBy(tables, ({ words }) => words)].map(
    ([words, own]) => `On a lead of ${cardsWords(own.map(({ lead }) => lead))}: ${words}.`,
  );
  return [...sentences, ...rest].join(' ');
}

/** Such as `for any 8, 50; for QS, 13`. */
function byValue<Value>(cards: Readonly<Record<string, Value>>, wordsOf: (value: Value, card: Card) => string): string {
  const groups = groupBy(Object.keys(cards), (text) => wordsOf(cards[text], parseCard(text)));
  return [...groups].map(([words, texts]) => `for ${cardsWords(texts)}, ${words}`).join('; ');
}

/** By whole suits and whole ranks, where it can. */
function cardsWords(texts: readonly string[]): string {
  if (texts.length === DECK.length) return 'any card';
  const cards = texts.map(parseCard);
  const isWhole = (kindOf: (card: Card) => number) => (card: Card) =>
    DECK.every((other) => kindOf(other) !== kindOf(card) || cards.includes(other));
  const nameOf = (card: Card): string => {
    if (isWhole(suitOf)(card)) return `any ${SUIT_NAMES[suitOf(card)].slice(0, -1)}`;
    return isWhole(rankOf)(card) ? `any ${formatCard(card).slice(0, -1)}` : formatCard(card);
  };
  return plainText(listed(distinct(cards.map(nameOf)), 'or'));
}
