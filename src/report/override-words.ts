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

/** The shortest is used. */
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
  const byLead = <Value>(
    groups: readonly ForLeads<Value>[],
    wordsOf: (cards: ForLeads<Value>['cards']) => string,
  ): string =>
    groups.map(({ leads, cards }) => `On a lead of ${cardsWords(leads.split(' '))}: ${wordsOf(cards)}.`).join(' ');
  const totals = Object.entries(total).map(([from, to]) => `${from} becomes ${to}`);
  const more = totals.length > MOST_TOTALS ? `; and ${counted(totals.length - MOST_TOTALS, 'other')} change too` : '';
  return {
    points: points ? `Points: ${byValue(points, String)}.` : '',
    follows: byLead(follows, (cards) => byValue(cards, (value) => FOLLOWS_WORDS[value])),
    strength: byLead(strength, (cards) => {
      const wordings = STRENGTH_WORDS.map((wordsOf) => byValue(cards, wordsOf));
      return wordings.sort((a, b) => a.length - b.length)[0];
    }),
    total:
      totals.length > 0
        ? `After a round that changes it, a total of ${totals.slice(0, MOST_TOTALS).join('; ')}${more}.`
        : '',
  };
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
