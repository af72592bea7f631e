import { CARD_LIMIT } from '../constants';
import { Numbers } from './memory';

/** `16 * suit + rank`. */
export type Card = i32;
/** Bit `card` for each card. */
export type CardSet = u64;

export const WHOLE_SUIT: CardSet = 0x7ffc;
/** Times the cards of one suit: the same ranks in every suit. */
export const EACH_SUIT: CardSet = ((<u64>0x10001) << 32) | 0x10001;
export const ALL_CARDS: CardSet = WHOLE_SUIT * EACH_SUIT;

export function suitOf(card: Card): i32 {
  return card >> 4;
}

export function rankOf(card: Card): i32 {
  return card & 15;
}

export function setOf(card: Card): CardSet {
  return (<CardSet>1) << (<u32>card);
}

/** By card: its set, and none for NO_CARD. In a hot loop, looking it up takes half the instructions of a shift. */
export const cardSets = changetype<Numbers<CardSet>>(memory.data(8 * CARD_LIMIT, 64));
for (let card = 0; card < CARD_LIMIT; card++) cardSets[card] = setOf(card) & ALL_CARDS;

export function suitSetOf(card: Card): CardSet {
  return WHOLE_SUIT << (<u32>(card & 48));
}

export function rankSetOf(card: Card): CardSet {
  return EACH_SUIT << (<u32>rankOf(card));
}

export function sizeOf(cards: CardSet): i32 {
  return <i32>popcnt(cards);
}

export function lowestOf(cards: CardSet): Card {
  return <Card>ctz(cards);
}

export function highestOf(cards: CardSet): Card {
  return 63 - <Card>clz(cards);
}

/** Where `card` stands among the cards, in ascending order. */
export function indexIn(cards: CardSet, card: Card): i32 {
  return sizeOf(cards & (setOf(card) - 1));
}

export function withoutLowest(cards: CardSet): CardSet {
  return cards & (cards - 1);
}

/** Those of the cards that are among `preferred`; all of them if none is. */
export function preferring(cards: CardSet, preferred: CardSet): CardSet {
  return select(cards & preferred, cards, (cards & preferred) !== 0);
}

/** Cards that may come twice. */
@unmanaged
export class Hand {
  cards: CardSet;
  /** Those of which it has both copies. */
  twins: CardSet;

  get size(): i32 {
    return sizeOf(this.cards) + sizeOf(this.twins);
  }

  count(among: CardSet): i32 {
    return sizeOf(this.cards & among) + sizeOf(this.twins & among);
  }

  set(cards: CardSet, twins: CardSet): void {
    this.cards = cards;
    this.twins = twins;
  }

  remove(card: Card): void {
    if (this.twins & setOf(card)) this.twins ^= setOf(card);
    else this.cards ^= setOf(card);
  }

  add(cards: CardSet): void {
    this.set(this.cards | cards, this.twins | (this.cards & cards));
  }
}

/** The card at `index`, in ascending order. A branch would mispredict, so it takes none up to 3; if `mayBeMany`, 7. */
export function nthOf(cards: CardSet, index: i32, mayBeMany: bool): Card {
  let left = cards;
  let skip = index;
  if (skip > (mayBeMany ? 7 : 3)) {
    do left = withoutLowest(left);
    while (--skip > 3);
  }
  if (mayBeMany) {
    left = select(withoutLowest(withoutLowest(withoutLowest(withoutLowest(left)))), left, skip > 3);
    skip &= 3;
  }
  const second = withoutLowest(left);
  const third = withoutLowest(second);
  return lowestOf(select(select(withoutLowest(third), third, skip > 2), select(second, left, skip > 0), skip > 1));
}

/** Writes the cards in ascending order, and junk beyond: 4 or 8 at a time, since the end of a loop mispredicts. */
export function listCards(list: Numbers<u8>, cards: CardSet, stride: i32 = 8): void {
  let left = cards;
  let index = 0;
  do {
    left = listFour(list, index, left);
    if (stride > 4) left = listFour(list, index + 4, left);
    index += stride;
  } while (left);
}

function listFour(list: Numbers<u8>, index: i32, first: CardSet): CardSet {
  const second = withoutLowest(first);
  const third = withoutLowest(second);
  const fourth = withoutLowest(third);
  list[index] = <u8>lowestOf(first);
  list[index + 1] = <u8>lowestOf(second);
  list[index + 2] = <u8>lowestOf(third);
  list[index + 3] = <u8>lowestOf(fourth);
  return withoutLowest(fourth);
}

/** Writes the cards in ascending order, with copies, and gives their number. */
export function listHand(list: Numbers<u8>, hand: Hand): i32 {
  listCards(list, hand.cards);
  for (let left = hand.twins ? hand.cards : 0, index = 0; left; left = withoutLowest(left)) {
    list[index] = list[index + 1] = <u8>lowestOf(left);
    index += hand.count(left & -left);
  }
  return hand.size;
}

/** V8 builds a constant vector in three steps, but loads one in one. */
const CONSTANTS = changetype<Numbers<v128>>(memory.data(3 * 16, 16));
CONSTANTS[0] = i8x16.splat(15);
CONSTANTS[1] = i64x2.splat(0x8040201008040201);
CONSTANTS[2] = i8x16.splat(7);

/** A mask of the 16 `numbers` whose bit is not set in `row`. */
export function misfits(row: v128, numbers: v128): v128 {
  const bytes = i8x16.swizzle(row, v128.and(i16x8.shr_u(numbers, 3), CONSTANTS[0]));
  const bits = i8x16.swizzle(CONSTANTS[1], v128.and(numbers, CONSTANTS[2]));
  return i8x16.eq(v128.and(bytes, bits), i8x16.splat(0));
}
