// What the seat to move knows, as bytes for a learner. Trained agents depend on the layout, which
// docs/reference/environment.md gives.
import { CARDS_PER_DECK, MAX_PLAYERS, NO_CARD, OBSERVATION_BYTES, SUITS } from '../constants';
import { CardSet, Hand, lowestOf, setOf, withoutLowest } from './cards';
import { Numbers } from './memory';
import { unseenOf } from './queries';
import { Round, seatsAfter, stockSizeOf, wouldTop } from './round';
import { fixedRounds, nextSeat, players, seatOfClaim, target } from './rules';

const RANKS = CARDS_PER_DECK / SUITS;
const LEGAL = 0;
const HAND = LEGAL + CARDS_PER_DECK;
const UNSEEN = HAND + CARDS_PER_DECK;
const LED = UNSEEN + CARDS_PER_DECK;
const TOPS = LED + CARDS_PER_DECK;
const HAND_SIZES = TOPS + CARDS_PER_DECK;
const TOTALS = HAND_SIZES + MAX_PLAYERS;
const WINNING = TOTALS + MAX_PLAYERS;
const SUIT_PLACES = WINNING + MAX_PLAYERS;
const STOCK_SIZE = SUIT_PLACES + SUITS * MAX_PLAYERS;
const SEATS_AFTER = STOCK_SIZE + 1;
const PLAYERS = SEATS_AFTER + 1;
const ROUNDS_LEFT = PLAYERS + 1;

export const observation = changetype<Numbers<u8>>(memory.data(OBSERVATION_BYTES, 16));

/** A byte for each rank from the two up, and three more: 1 if `cards` has it in `suit`. */
function ranksOf(cards: CardSet, suit: i32): v128 {
  const ranks = i16x8.splat(<i16>(((cards >> (16 * suit)) & 0xffff) >> 2));
  const spread = i8x16.swizzle(ranks, i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1));
  const bits = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  return i8x16.min_u(v128.and(spread, bits), i8x16.splat(1));
}

/** It also clears the three bytes that follow, so sections are written in order. */
function writeCards(bytes: Numbers<u8>, start: i32, cards: CardSet, twins: CardSet = 0): void {
  for (let suit = 0; suit < SUITS; suit++) {
    bytes.setVectorAt(start + RANKS * suit, i8x16.add(ranksOf(cards, suit), ranksOf(twins, suit)));
  }
}

function writeHand(bytes: Numbers<u8>, start: i32, hand: Hand): void {
  writeCards(bytes, start, hand.cards, hand.twins);
}

function toppingCards(round: Round): CardSet {
  if (round.lead === NO_CARD) return round.legal;
  let cards: CardSet = 0;
  for (let left = round.legal; left; left = withoutLowest(left)) {
    cards |= setOf(lowestOf(left)) * u64(wouldTop(round, lowestOf(left)));
  }
  return cards;
}

/** Seats are counted from the one to move. A game of so many rounds has no target, so there only the gaps count. */
function writeSeats(bytes: Numbers<u8>, round: Round): void {
  const knowledge = round.knowledge;
  let lowest = fixedRounds ? i32.MAX_VALUE : 0;
  for (let seat = 0; seat < players; seat++) lowest = min(lowest, round.totals[seat]);
  for (let start = HAND_SIZES; start < OBSERVATION_BYTES; start += 8) store<u64>(changetype<usize>(bytes) + start, 0);
  for (let place = 0, seat = <i32>round.turn; place < players; place++, seat = nextSeat(seat)) {
    bytes[HAND_SIZES + place] = knowledge.handSizes[seat];
    const total = round.totals[seat];
    bytes[TOTALS + place] = <u8>min(255, fixedRounds ? total - lowest : (100 * total) / target);
    bytes[WINNING + place] = u8(round.lead !== NO_CARD && seatOfClaim(round.best) === seat);
    store<u32>(changetype<usize>(bytes) + SUIT_PLACES + SUITS * place, knowledge.suitPlaces[seat]);
  }
}

export function writeObservation(round: Round, bytes: Numbers<u8>): void {
  writeCards(bytes, LEGAL, round.legal);
  writeHand(bytes, HAND, round.hands[round.turn]);
  writeHand(bytes, UNSEEN, unseenOf(round));
  writeCards(bytes, LED, round.lead === NO_CARD ? 0 : setOf(round.lead));
  writeCards(bytes, TOPS, toppingCards(round));
  writeSeats(bytes, round);
  bytes[STOCK_SIZE] = <u8>stockSizeOf(round);
  bytes[SEATS_AFTER] = <u8>seatsAfter(round);
  bytes[PLAYERS] = <u8>players;
  bytes[ROUNDS_LEFT] = <u8>min(255, fixedRounds ? fixedRounds - round.index : 0);
}
