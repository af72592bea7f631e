// Rounds that JavaScript plays a card at a time: worlds, and games that pause.

import { ASKED_SLOT, MAX_PLAYERS, NO_CARD, NO_SEAT, ROUND_SLOTS, SEAT_COUNTS, SHEET_SEATS, SUITS } from '../constants';
import { Card, CardSet, nthOf, sizeOf, withoutLowest } from './cards';
import { leaderOf, seedReshuffles, shuffle } from './game';
import { Numbers } from './memory';
import { play } from './play';
import { bestByPriorities } from './priorities';
import { Key, Stream } from './random';
import { copyRound, ROUND_BYTES, Round } from './round';
import { players } from './rules';
import { dealNextWorld, rewriteDeck } from './sampler';
import { Scoresheet } from './scoresheet';

const SLOTS = memory.data(ROUND_SLOTS * ROUND_BYTES, 64);

export function slotAt(slot: i32): Round {
  return changetype<Round>(SLOTS + slot * ROUND_BYTES);
}

/** Makes `world` the next of the series that was started for `round`. */
export function sample(world: Round, round: Round): void {
  copyRound(world, round);
  dealNextWorld(world);
  rewriteDeck(world, round);
}

/** Plays one card, and pauses at the next seat that holds a legal one. */
@unmanaged
class OneCard {
  card: Card;

  @inline
  choose(round: Round, seat: i32, best: i32, legal: CardSet, isLead: bool): Card {
    const card = this.card;
    this.card = NO_CARD;
    if (!card) {
      round.show(seat, best);
      round.offer(legal, isLead);
    }
    return card;
  }
}

/** Plays one card, and goes on until a seat has a choice that the priorities in ASKED_SLOT do not make for it. */
@unmanaged
class UpToChoice {
  seatsByPriorities: i32;

  @inline
  choose(round: Round, seat: i32, best: i32, legal: CardSet, isLead: bool): Card {
    const isOwn = !oneCard.card && ((this.seatsByPriorities >> seat) & 1 || !withoutLowest(legal));
    return isOwn ? bestByPriorities(legal, ASKED_SLOT) : oneCard.choose(round, seat, best, legal, isLead);
  }
}

@unmanaged
class FromStream extends Stream {
  @inline
  choose(_round: Round, _seat: i32, _best: i32, legal: CardSet, isLead: bool): Card {
    return nthOf(legal, this.below(sizeOf(legal)), isLead);
  }
}

const oneCard = changetype<OneCard>(memory.data(offsetof<OneCard>(), 4));
const upToChoice = changetype<UpToChoice>(memory.data(offsetof<UpToChoice>(), 4));
/** JavaScript lends its stream to this one. */
export const lentStream = changetype<FromStream>(memory.data(offsetof<FromStream>(), 16));
const key = changetype<Key>(memory.data(offsetof<Key>(), 16));

export function step(round: Round, card: Card): void {
  oneCard.card = card;
  inline.always(play(round, oneCard, true, true));
}

/** The card may be NO_CARD. `seatsByPriorities` has a bit for each such seat. */
export function stepToChoice(round: Round, card: Card, seatsByPriorities: i32): void {
  oneCard.card = card;
  upToChoice.seatsByPriorities = seatsByPriorities;
  inline.always(play(round, upToChoice, true, true));
}

export function playOut(round: Round): void {
  inline.always(play(round, lentStream, true, true));
}

/** For the next two. */
export function setCardsKey(a: u32, b: u32, c: u32, d: u32): void {
  key.set(a, b, c, d);
}

export function shuffleRound(round: Round, deal: f64): void {
  shuffle(round, key, <u64>deal);
}

/** In place of a shuffle, once the deck's cards, the ends of its hands and so many later stocks are written. */
export function layOutRound(
  round: Round,
  deal: f64,
  stockEnd: i32,
  playedEnd: i32,
  forgotten: i32,
  givenStocks: i32,
): void {
  round.deck.stockStart = round.deck.handEnds[players - 1];
  round.deck.stockEnd = <u8>stockEnd;
  round.deck.playedEnd = <u8>playedEnd;
  round.deck.forgotten = <u8>forgotten;
  round.deck.toldAt = u16.MAX_VALUE;
  round.prefixes.build(round.deck, 0);
  seedReshuffles(round, key, <u64>deal);
  round.givenStocks = <u16>givenStocks;
}

/** With NO_SEAT, the rules say who plays first. */
export function beginRound(round: Round, leader: i32): void {
  round.begin(leader === NO_SEAT ? leaderOf(round, round) : leader);
  step(round, NO_CARD);
}

/** Makes it known that `seat` holds none of `suits` and `ranks`, a bit for each. Call it for every seat, before the evidence is read. */
export function tellLacked(round: Round, seat: i32, suits: i32, ranks: i32): void {
  round.deck.toldAt = round.turnCount;
  round.deck.lacked[seat] = (suits << 16) | ranks;
  for (let suit = 0; suit < SUITS; suit++) {
    if ((suits >> suit) & 1) round.knowledge.suitPlaces[seat] &= ~((<u32>0xff) << (8 * suit));
  }
}

const finalSheet = changetype<Scoresheet>(memory.data(4 * (SHEET_SEATS + MAX_PLAYERS * SEAT_COUNTS), 16));
const finalStandings = changetype<Numbers<u16>>(memory.data(4, 2));

/** A sheet with the totals of a game that is over, and its winners and losers. */
export function sheetOfTotals(round: Round): Scoresheet {
  finalSheet.start(finalStandings);
  for (let seat = 0; seat < players; seat++) finalSheet.totals[seat] = round.totals[seat];
  finalSheet.endRound(0, 0, finalStandings);
  finalSheet.endGame(finalStandings);
  return finalSheet;
}
