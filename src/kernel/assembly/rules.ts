// A set of cards is 64 bits, with bit `card` for each. Second copies are a second set.
import { POWER, SUIT_POINTS } from './memory';

export const EACH_SUIT: u64 = ((<u64>0x10001) << 32) | 0x10001;
export const WHOLE_SUIT: u64 = 0x7ffc;

export let players = 0;
export let decks = 0;
export let maxDraws = 0;
export let rankAlwaysLegal = false;
export let winnerCollects = false;

/** By card: the cards that beat it when its suit is led. */
const HIGHER = memory.data(8 * 64, 8);
/** By suit mask: its ranks in ascending order, four bits each. */
const RANKS = memory.data(8 * 8192, 8);

/** To be called once POWER and SUIT_POINTS are written. */
export function setRules(playerCount: i32, deckCount: i32, drawLimit: i32, rankIsLegal: bool, collects: bool): void {
  players = playerCount;
  decks = deckCount;
  maxDraws = drawLimit;
  rankAlwaysLegal = rankIsLegal;
  winnerCollects = collects;
  for (let card = 0; card < 64; card++) {
    let higher: u64 = 0;
    for (let other = 0; other < 64; other++) if (powerOf(card, other) > powerOf(card, card)) higher |= bitOf(other);
    store<u64>(card << 3, higher, HIGHER);
  }
  for (let mask = 1; mask < 8192; mask++) {
    store<u64>(mask << 3, (load<u64>((mask & (mask - 1)) << 3, RANKS) << 4) | <u64>(ctz(mask) + 2), RANKS);
  }
}

export function bitOf(card: i32): u64 {
  return (<u64>1) << (<u64>card);
}

export function suitSetOf(card: i32): u64 {
  return WHOLE_SUIT << (<u64>(card & 48));
}

export function rankSetOf(card: i32): u64 {
  return EACH_SUIT << (<u64>(card & 15));
}

export function powerOf(lead: i32, card: i32): i32 {
  return load<u8>(((lead & 48) << 2) | card, POWER);
}

export function higherThan(card: i32): u64 {
  return load<u64>(card << 3, HIGHER);
}

export function pointsOf(cards: u64): i32 {
  return (
    <i32>load<u8>(<i32>(cards >> 2) & 0x1fff, SUIT_POINTS) +
    <i32>load<u8>(<i32>(cards >> 18) & 0x1fff, SUIT_POINTS) +
    <i32>load<u8>(<i32>(cards >> 34) & 0x1fff, SUIT_POINTS) +
    <i32>load<u8>(<i32>(cards >> 50), SUIT_POINTS)
  );
}

/** The set's card at `index`, in ascending order, without a branch. */
export function nthCard(cards: u64, index: i32): i32 {
  const lowSize = popcnt(<i32>cards);
  const inHigh = ~(index - lowSize) >> 31;
  const word = <i32>(cards >> <u64>(32 & inHigh));
  const indexInWord = index - (lowSize & inHigh);
  const firstSize = popcnt(word & 0xffff);
  const inSecond = ~(indexInWord - firstSize) >> 31;
  const mask = (word >> (16 & inSecond)) & 0x7ffc;
  return (32 & inHigh) | (16 & inSecond) | inline.always(nthRank(mask, indexInWord - (firstSize & inSecond)));
}

export function nthRank(mask: i32, index: i32): i32 {
  return <i32>(load<u64>(mask << 1, RANKS) >> <u64>(index << 2)) & 15;
}
