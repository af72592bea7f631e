// What the rules say of a card. The engine's tables are made by asking these.

import { type Card, DECK, parseCard, rankOf, suitOf } from './cards.js';
import * as constants from './constants.js';
import type { Follows, ForLeads, Rules } from './rules.js';

const { ACE } = constants;

/** By rank. Strategies ask for each card that they weigh, and a branch on the rank would mispredict. */
const STANDARD_POINTS = Uint8Array.of(0, 0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 1);
const FIVE_TEN_POINTS = Uint8Array.of(0, 0, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10, 5);
const FACE_POINTS = Uint8Array.of(0, 0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 1);

/** Its rank, but 1 for a low ace. */
export function strengthOf(card: Card, rules: Rules): number {
  const rank = rankOf(card);
  return rules.ace === 'low' && rank === ACE ? 1 : rank;
}

/** What the card costs when it is left in a hand. */
export function pointsOf(card: Card, { cardPoints, acePoints, overrides }: Rules): number {
  const own = overrides?.points && indexed(overrides.points, byCard)[card];
  if (own) return own;
  const rank = rankOf(card);
  if (acePoints && rank === ACE) return acePoints;
  return (cardPoints === 'five-ten' ? FIVE_TEN_POINTS : cardPoints === 'face' ? FACE_POINTS : STANDARD_POINTS)[rank];
}

/** A seat may play its `first` cards or, holding none, its `second` ones; and its `always` cards beside either. */
export function followsOf(card: Card, lead: Card, { follow, overrides }: Rules): Follows {
  const own = overrides?.follows && indexed(overrides.follows, byLead)[lead]?.[card];
  if (own) return own;
  if (suitOf(card) === suitOf(lead)) return 'first';
  return rankOf(card) !== rankOf(lead) ? 'never' : follow === 'suit-first' ? 'second' : 'first';
}

/** The highest takes the trick, and 0 never does. */
export function strengthAgainst(card: Card, lead: Card, rules: Rules): number {
  const own = rules.overrides?.strength && indexed(rules.overrides.strength, byLead)[lead]?.[card];
  return own ?? (suitOf(card) === suitOf(lead) ? strengthOf(card, rules) : 0);
}

/** No round adds more to a total, before a variant's `total`. */
export function mostGained(rules: Rules): number {
  return rules.boomBonus + rules.decks * DECK.reduce((all, card) => all + pointsOf(card, rules), 0);
}

const indexes = new WeakMap<object, unknown>();

function indexed<Table extends object, Index>(table: Table, indexOf: (table: Table) => Index): Index {
  if (!indexes.has(table)) indexes.set(table, indexOf(table));
  return indexes.get(table) as Index;
}

function byCard<Value>(values: Readonly<Record<string, Value>>): (Value | undefined)[] {
  const row: Value[] = new Array(constants.CARD_LIMIT).fill(undefined);
  for (const [text, value] of Object.entries(values)) row[parseCard(text)] = value;
  return row;
}

function byLead<Value>(groups: readonly ForLeads<Value>[]): ((Value | undefined)[] | undefined)[] {
  const rows = groups.flatMap(({ leads, cards }) => {
    const row = byCard(cards);
    return leads.split(' ').map((lead) => [lead, row] as const);
  });
  return byCard(Object.fromEntries(rows));
}
