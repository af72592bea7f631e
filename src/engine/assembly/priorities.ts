// Orders of the 52 cards, by which the engine plays a strategy that `bestBy` made.
import { CARD_LIMIT, FIRST_LANE_SLOT, MAX_STRATEGIES } from '../constants';
import { Card, CardSet, lowestOf, preferring } from './cards';
import { list, Numbers } from './memory';

/** Enough to number the cards in order of worth. */
const PRIORITY_BITS = 6;
const PRIORITIES = memory.data((FIRST_LANE_SLOT + MAX_STRATEGIES) * PRIORITY_BITS * 8, 8);

/** For each bit of a priority, the cards that have it set. The best of any cards is then found without a loop. */
function prioritiesOf(slot: i32): Numbers<CardSet> {
  return changetype<Numbers<CardSet>>(PRIORITIES + slot * PRIORITY_BITS * 8);
}

/** `list` has each card's priority. No two are the same. */
export function setPriorities(slot: i32): void {
  for (let bit = 0; bit < PRIORITY_BITS; bit++) {
    let cards: CardSet = 0;
    for (let first = 0; first < CARD_LIMIT; first += 16) {
      cards |= (<CardSet>i8x16.bitmask(i8x16.shl(list.vectorAt(first), 7 - bit))) << first;
    }
    prioritiesOf(slot)[bit] = cards;
  }
}

export function bestByPriorities(cards: CardSet, slot: i32): Card {
  const bits = prioritiesOf(slot);
  const highest = preferring(preferring(preferring(cards, bits[5]), bits[4]), bits[3]);
  return lowestOf(preferring(preferring(preferring(highest, bits[2]), bits[1]), bits[0]));
}
