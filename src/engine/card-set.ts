// Sets of cards as bits. A suit's cards are a 16-bit mask with bit `rank` set for each.
// - A hand is four words, one for each suit: the mask in the low half, and second copies in the high half.
// - A set without copies is two words: `low` has clubs and diamonds, `high` hearts and spades, at bit `card & 31`.
import { type Card, cardOf, rankOf, SUITS, suitOf } from './cards.js';

export const WHOLE_SUIT = 0x7ffc;
/** Ranks start at 2, so a table by mask is indexed by `mask >> 2`. */
export const SUIT_MASKS = 1 << 13;

const SIZES = new Uint8Array(SUIT_MASKS);
/** For each mask, a row of 16 with its ranks in ascending order. */
const RANK_ROWS = new Uint8Array(SUIT_MASKS * 16);
for (let index = 1; index < SUIT_MASKS; index++) {
  const highest = 31 - Math.clz32(index);
  const rest = index ^ (1 << highest);
  SIZES[index] = SIZES[rest] + 1;
  RANK_ROWS.copyWithin(index * 16, rest * 16, rest * 16 + SIZES[rest]);
  RANK_ROWS[index * 16 + SIZES[rest]] = highest + 2;
}

export function sizeOfMask(mask: number): number {
  return SIZES[mask >> 2];
}

export function nthRank(mask: number, index: number): number {
  return RANK_ROWS[(mask << 2) | index];
}

export function sizeOfSet(low: number, high: number): number {
  return SIZES[(low & 0xffff) >> 2] + SIZES[low >> 18] + SIZES[(high & 0xffff) >> 2] + SIZES[high >> 18];
}

/** The set's card at `index`, in ascending order. It has no branch, since a random index would mispredict each. */
export function nthCard(low: number, high: number, index: number): Card {
  const lowSize = SIZES[(low & 0xffff) >> 2] + SIZES[low >> 18];
  const inHigh = ~(index - lowSize) >> 31;
  const word = low ^ ((low ^ high) & inHigh);
  const indexInWord = index - (lowSize & inHigh);
  const firstSize = SIZES[(word & 0xffff) >> 2];
  const inSecond = ~(indexInWord - firstSize) >> 31;
  const mask = (word >> (16 & inSecond)) & 0xffff;
  return (32 & inHigh) | (16 & inSecond) | RANK_ROWS[(mask << 2) | (indexInWord - (firstSize & inSecond))];
}

export function setHas(low: number, high: number, card: Card): boolean {
  const word = low ^ ((low ^ high) & -(card >> 5));
  return ((word >> card) & 1) === 1;
}

export function listSet(low: number, high: number): Card[] {
  const cards: Card[] = new Array(sizeOfSet(low, high));
  for (let index = 0; index < cards.length; index++) cards[index] = nthCard(low, high, index);
  return cards;
}

export function addCard(hands: Int32Array, seat: number, card: Card): void {
  const at = seat * SUITS + suitOf(card);
  const bit = 1 << rankOf(card);
  const word = hands[at];
  hands[at] = word | bit | ((word & bit) << 16);
}

export function removeCard(hands: Int32Array, seat: number, card: Card): void {
  const at = seat * SUITS + suitOf(card);
  const bit = 1 << rankOf(card);
  const word = hands[at];
  const second = word & (bit << 16);
  hands[at] = word ^ second ^ bit ^ (second >> 16);
}

export function copiesIn(word: number, rank: number): number {
  return ((word >> rank) & 1) + ((word >> (16 + rank)) & 1);
}

/** Adds the cards of one word of a hand to a list, in ascending order, with copies. */
export function appendSuit(cards: Card[], suit: number, word: number): void {
  for (let left = word & 0xffff; left !== 0; left &= left - 1) {
    const rank = 31 - Math.clz32(left & -left);
    cards.push(cardOf(suit, rank));
    if (copiesIn(word, rank) === 2) cards.push(cardOf(suit, rank));
  }
}

export function listHand(hands: Int32Array, seat: number): Card[] {
  const cards: Card[] = [];
  for (let suit = 0; suit < SUITS; suit++) appendSuit(cards, suit, hands[seat * SUITS + suit]);
  return cards;
}
