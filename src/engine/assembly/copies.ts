// With two decks a reshuffle may bring back one copy of a card while a hand holds the other. No place can then be
// denied the card, but the places that were filled from one stock must together have the very cards that it had.
// The sampler's swaps may break that at a price, which keeps every solution within their reach.

import { CARD_LIMIT, MAX_RESHUFFLES } from '../constants';
import { Card } from './cards';
import { handSlots, MAX_PIECES, pieceCards, pieceCount, slots, unseenCount } from './constraints';
import { placesOf } from './evidence';
import { Numbers } from './memory';
import { Stream } from './random';
import { Round } from './round';
import { players } from './rules';

/** About how many misplaced copies a solution has while it is being swapped. */
const SLACK = 2;

const SURPLUS_BYTES = (MAX_RESHUFFLES + 1) * CARD_LIMIT;
/** By stock, then by card: the copies that its slots have, less those that they should have. */
const surplus = changetype<Numbers<i8>>(memory.data(SURPLUS_BYTES, 16));
/** By slot: how many reshuffles came before its stock. */
const stocks = changetype<Numbers<u8>>(memory.data(MAX_PIECES));
/** The sum of the surpluses that are above 0. */
export let misplaced = 0;

/**
 * For a solution whose played pieces are in their home slots. It reads hidden cards, but only to count those of each
 * stock, which the seat could do too: they are what went into it, less what the seat drew or saw drawn.
 */
export function countCopies(round: Round, pieces: Numbers<u8>): void {
  memory.fill(changetype<usize>(surplus), 0, SURPLUS_BYTES);
  misplaced = 0;
  for (let seat = 0; seat < players; seat++) {
    const places = placesOf(round, seat);
    for (let age = 0; seat !== round.turn && age < places.count; age++) {
      const place = places[age];
      add(place.stock, changetype<Numbers<u8>>(round)[place.position], -1);
      if (place.emptiedBy) add(place.stock, place.emptiedBy, 1);
    }
  }
  for (let slot = 0; slot < pieceCount; slot++) {
    stocks[slot] = slot < handSlots ? <u8>placesOf(round, slots[slot].seat)[slots[slot].age].stock : round.reshuffles;
    if (slot >= handSlots) add(stocks[slot], round.stock.cards[round.stockTop + slot - handSlots], -1);
    if (<i32>pieces[slot] < unseenCount) add(stocks[slot], pieceCards[pieces[slot]], 1);
  }
}

/** Whether two slots may swap these cards, by the Metropolis rule. If so, the swap is counted. */
export function paysForSwap(slot: i32, other: i32, mine: Card, theirs: Card, stream: Stream): bool {
  if (stocks[slot] === stocks[other]) return true;
  const before = misplaced;
  exchange(stocks[slot], stocks[other], mine, theirs);
  let unpaid = misplaced - before;
  while (unpaid > 0 && stream.below(pieceCount) < SLACK) unpaid--;
  if (unpaid > 0) exchange(stocks[slot], stocks[other], theirs, mine);
  return unpaid <= 0;
}

function exchange(stock: i32, other: i32, given: Card, taken: Card): void {
  add(stock, given, -1);
  add(other, given, 1);
  add(other, taken, -1);
  add(stock, taken, 1);
}

function add(stock: i32, card: Card, copies: i32): void {
  const before = <i32>surplus[stock * CARD_LIMIT + card];
  surplus[stock * CARD_LIMIT + card] = <i8>(before + copies);
  misplaced += max(0, before + copies) - max(0, before);
}
