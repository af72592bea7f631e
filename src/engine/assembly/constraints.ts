// What the seat to move does not know, as pieces to put into slots, one in each. The slots are the places of the
// other hands, then the stock. The pieces are the unseen cards, then each played card whose place is in doubt:
// whether it was an old card or a newly drawn one changes the odds on those that are left.
//
// The product of a solution's weights is in proportion to the number of shuffles that lead to it.
// Everything here comes from the log and the seat's own hand.

import { NO_CARD } from '../constants';
import { Card, Hand, listHand } from './cards';
import { placesOf } from './evidence';
import { copyBytes, Numbers, Objects } from './memory';
import { Round } from './round';
import { decks, players } from './rules';

// The full weight has all the bits of any piece, so it can serve as a mask.
const FULL_WEIGHT: u8 = 255;
const HALF_WEIGHT: u8 = 127;
/** Only reshuffles can bring more than the cards. A played card beyond these is taken to have left its oldest place. */
export const MAX_PIECES = 192;

/** A slot in a hand. */
@unmanaged
export class Slot {
  seat: u16;
  /** Which of the seat's places it is. */
  age: u16;
  /** That of its place. */
  position: u16;
}

/** The number of pieces, and of slots. */
export let pieceCount = 0;
/** Pieces below this are unseen cards. */
export let unseenCount = 0;
/** Slots below this are in hands. */
export let handSlots = 0;
/** False if every piece is as likely in one slot as in any other. */
export let isConstrained = false;
export let hasHalfWeights = false;
/** Whether no slot takes every unseen card. Swaps alone may then never get from one deal to another. */
export let isTight = false;

export const slots = changetype<Objects<Slot>>(memory.data(MAX_PIECES * <i32>offsetof<Slot>(), 4));
/** By slot: the end of its seat's slots, if the seat has a played piece; else 0. */
export const doubtEnds = changetype<Numbers<u8>>(memory.data(MAX_PIECES));
/** By seat: the end of its slots. */
export const handEnds = changetype<Numbers<u8>>(memory.data(16));
/** By piece: the set of its card if that is unseen, else none. */
export const unseenSets = changetype<Numbers<u64>>(memory.data(8 * MAX_PIECES, 8));
/** By piece. */
export const pieceCards = changetype<Numbers<u8>>(memory.data(MAX_PIECES + 8));
/** By played piece: a slot that it fits, and that leaves the unseen cards a solution. */
export const homeSlots = changetype<Numbers<u8>>(memory.data(MAX_PIECES));

const WEIGHTS = memory.data(MAX_PIECES * MAX_PIECES, 64);
const unseen = changetype<Hand>(memory.data(offsetof<Hand>(), 16));
let serial: u32 = 0;
let turnCount = 0;

/** By piece. 0 if the piece cannot be in the slot. */
export function weightsOf(slot: i32): Numbers<u8> {
  return changetype<Numbers<u8>>(WEIGHTS + slot * MAX_PIECES);
}

export function describes(round: Round): bool {
  return round.serial === serial && round.turnCount === turnCount;
}

export function describe(round: Round): void {
  if (describes(round)) return;
  serial = round.serial;
  turnCount = round.turnCount;
  round.knowledge.unseenBy(round.hands[round.turn], unseen);
  pieceCount = unseenCount = listHand(pieceCards, unseen);
  handSlots = 0;
  for (let seat = 0; seat < players; seat++) {
    if (seat !== round.turn) addSlots(round, seat);
    handEnds[seat] = <u8>handSlots;
  }
  for (let piece = 0; piece < pieceCount; piece++) unseenSets[piece] = u64(piece < unseenCount) << pieceCards[piece];
  isConstrained = pieceCount > unseenCount || round.reshuffles > 0;
  hasHalfWeights = false;
  isTight = players > 2 && handSlots === pieceCount;
  for (let slot = 0; slot < pieceCount; slot++) {
    if (slot > 0 && areAlike(round, slot - 1, slot)) copyBytes(weightsOf(slot), weightsOf(slot - 1), pieceCount);
    else if (slot < handSlots) weighForHand(round, slot);
    else
      for (let piece = 0; piece < pieceCount; piece++) weightsOf(slot)[piece] = piece < unseenCount ? FULL_WEIGHT : 0;
  }
}

function addSlots(round: Round, seat: i32): void {
  const places = placesOf(round, seat);
  const firstSlot = handSlots;
  const firstPiece = pieceCount;
  for (let age = 0; age < places.count; age++) {
    const place = places[age];
    if (place.emptiedBy !== NO_CARD) {
      // Places that were filled in one turn are alike, so it does not matter which of them a card left.
      if (places[place.firstSource].drawnIn === places[place.sourceEnd - 1].drawnIn) continue;
      if (pieceCount === MAX_PIECES) continue;
      pieceCards[pieceCount] = <u8>place.emptiedBy;
      homeSlots[pieceCount++] = <u8>handSlots;
    }
    slots[handSlots].seat = <u16>seat;
    slots[handSlots].age = <u16>age;
    slots[handSlots++].position = place.position;
  }
  for (let slot = firstSlot; slot < handSlots; slot++) doubtEnds[slot] = <u8>(pieceCount > firstPiece ? handSlots : 0);
}

function areAlike(round: Round, earlier: i32, later: i32): bool {
  if (later >= handSlots) return earlier >= handSlots;
  if (slots[earlier].seat !== slots[later].seat) return false;
  const places = placesOf(round, slots[later].seat);
  return places[slots[earlier].age].drawnIn === places[slots[later].age].drawnIn;
}

function weighForHand(round: Round, slot: i32): void {
  const weights = weightsOf(slot);
  const seat = slots[slot].seat;
  const age = <i32>slots[slot].age;
  const places = placesOf(round, seat);
  const ruledOut = places[age].ruledOut;
  if (ruledOut) isConstrained = true;
  if (!(ruledOut & unseen.cards)) isTight = false;
  for (let piece = 0; piece < unseenCount; piece++) weights[piece] = FULL_WEIGHT * u8(!(ruledOut & unseenSets[piece]));
  for (let piece = unseenCount; piece < pieceCount; piece++) {
    const home = slots[homeSlots[piece]];
    const place = places[home.age];
    weights[piece] = FULL_WEIGHT * u8(home.seat === seat && place.firstSource <= age && age < place.sourceEnd);
  }
  if (decks === 1) return;

  // A hand that held both copies of a card when it played one would be counted twice, once for each copy.
  for (let emptied = 0; emptied < places.count; emptied++) {
    const played = places[emptied].emptiedBy;
    if (played === NO_CARD || age >= places[emptied].sourceEnd) continue;
    for (let piece = 0; piece < pieceCount; piece++) {
      if (<Card>pieceCards[piece] !== played || !weights[piece]) continue;
      // Of two copies that one seat played, the later left the later place.
      if (piece >= unseenCount && <i32>slots[homeSlots[piece]].age <= emptied) continue;
      weights[piece] = HALF_WEIGHT;
      isConstrained = hasHalfWeights = true;
    }
  }
}
