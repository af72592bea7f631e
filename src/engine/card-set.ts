// Sets of cards as bits. A suit's cards are a 16-bit mask with bit `rank` set for each.
// - A hand is four words, one for each suit: the mask in the low half, and second copies in the high half.
// - A set without copies is two words: `low` has clubs and diamonds, `high` hearts and spades, at bit `card & 31`.
import type { Card } from './cards.js';
import * as cards from './cards.js';

const { SUITS, cardOf, rankOf, suitOf } = cards;

export const WHOLE_SUIT = 0x7ffc;
/** Ranks start at 2, so a table by mask is indexed by `mask >> 2`. */
export const SUIT_MASKS = 1 << 13;

const SIZES = new Uint8Array(SUIT_MASKS);
/** For each mask, its ranks in ascending order, four bits each: eight in a word, the rest `SUIT_MASKS` words on. */
const RANKS = new Int32Array(SUIT_MASKS * 2);
for (let index = 1; index < SUIT_MASKS; index++) {
  const rest = index & (index - 1);
  SIZES[index] = SIZES[rest] + 1;
  RANKS[index] = (RANKS[rest] << 4) | (33 - Math.clz32(index ^ rest));
  RANKS[SUIT_MASKS + index] = (RANKS[SUIT_MASKS + rest] << 4) | (RANKS[rest] >>> 28);
}

export function sizeOfMask(mask: number): number {
  return SIZES[mask >> 2];
}

export const nthRank = (mask: number, index: number): number =>
  (RANKS[((index & 8) << 10) | (mask >> 2)] >> (index << 2)) & 15;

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
  return (32 & inHigh) | (16 & inSecond) | nthRank(mask, indexInWord - (firstSize & inSecond));
}

export function setHas(low: number, high: number, card: Card): boolean {
  const word = low ^ ((low ^ high) & -(card >> 5));
  return ((word >> card) & 1) === 1;
}

/** The lowest card of a set that is not empty. */
export function lowestCard(low: number, high: number): Card {
  const inHigh = -(Math.clz32(low) >> 5);
  const word = low | (high & inHigh);
  return (32 & inHigh) | (31 - Math.clz32(word & (0 - word)));
}

/** The `size` cards of a set, in ascending order. It is one loop, since the end of each loop mispredicts. */
export function listSet(low: number, high: number, size: number = sizeOfSet(low, high)): Card[] {
  const list: Card[] = new Array(size);
  let lowLeft = low;
  let highLeft = high;
  for (let index = 0; index < size; index++) {
    const inHigh = ~((0 - lowLeft) >> 31);
    const word = lowLeft | (highLeft & inHigh);
    list[index] = (32 & inHigh) | (31 - Math.clz32(word & (0 - word)));
    highLeft &= highLeft + inHigh;
    lowLeft &= lowLeft - 1;
  }
  return list;
}

export function addCard(hands: Int32Array, seat: number, card: Card): void {
  const at = (seat << 2) | suitOf(card);
  const bit = 1 << rankOf(card);
  const word = hands[at];
  hands[at] = word | bit | ((word & bit) << 16);
}

export function removeCard(hands: Int32Array, seat: number, card: Card): void {
  const at = (seat << 2) | suitOf(card);
  const bit = 1 << rankOf(card);
  const word = hands[at];
  const second = word & (bit << 16);
  hands[at] = word ^ second ^ bit ^ (second >> 16);
}

export function copiesIn(word: number, rank: number): number {
  return ((word >> rank) & 1) + ((word >> (16 + rank)) & 1);
}

/** Adds the cards of one word of a hand to a list, in ascending order, with copies. */
export function appendSuit(list: Card[], suit: number, word: number): void {
  for (let left = word & 0xffff; left !== 0; left &= left - 1) {
    const rank = 31 - Math.clz32(left & -left);
    list.push(cardOf(suit, rank));
    if (copiesIn(word, rank) === 2) list.push(cardOf(suit, rank));
  }
}

export function listHand(hands: Int32Array, seat: number): Card[] {
  const at = seat << 2;
  if ((hands[at] | hands[at | 1] | hands[at | 2] | hands[at | 3]) >> 16 === 0) {
    return listSet(hands[at] | (hands[at | 1] << 16), hands[at | 2] | (hands[at | 3] << 16));
  }
  const list: Card[] = [];
  for (let suit = 0; suit < SUITS; suit++) appendSuit(list, suit, hands[at | suit]);
  return list;
}
