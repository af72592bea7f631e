// What the log shows of each hidden card.
//
// Every card that enters a hand gets a place there, oldest first. A draw, a pass, a `second` card or a reshuffle rules
// cards out of all the places that the player then has, so an older place never allows more than a newer one.
// A played card is taken to leave the oldest place that allows it, which keeps every possible hand possible.

import { Action, MAX_PLAYERS, MAX_TRICKS, NO_CARD, SUITS } from '../constants';
import { Card, CardSet, setOf, suitSetOf } from './cards';
import { CARDS } from './deck';
import { isSecondChoice, Turn } from './knowledge';
import { Objects, partOf } from './memory';
import { DECK, Round, stockAfter } from './round';
import { players, rulesOf } from './rules';

@unmanaged
export class Place {
  ruledOut: CardSet;
  /** The entry of the log in which it was filled, from 1; 0 if it was dealt. */
  drawnIn: u16;
  /** Where among the round's bytes its card lay, and how many reshuffles came before that. */
  position: u16;
  stock: u16;
  /** The card that left it, or NO_CARD while it is held. */
  emptiedBy: u16;
  /** That card could have left any of the seat's places from this one... */
  firstSource: i32;
  /** ...up to, but not including, this one. */
  sourceEnd: i32;
}

/** The places that one seat has had, emptied ones included. */
@unmanaged
export class Places {
  count: i32;

  @operator('[]')
  get(age: i32): Place {
    return partOf<Places, Objects<Place>>(this, offsetof<Place>())[age];
  }

  add(count: i32, firstPosition: i32): void {
    for (let added = 0; added < count; added++) {
      const place = this[this.count++];
      place.ruledOut = 0;
      place.drawnIn = <u16>turnCount;
      place.position = <u16>(firstPosition + added);
      place.stock = <u16>reshuffles;
      place.emptiedBy = <u16>NO_CARD;
    }
  }

  ruleOut(cards: CardSet): void {
    for (let age = 0; age < this.count; age++) this[age].ruledOut |= cards;
  }

  empty(card: Card): void {
    let firstSource = 0;
    while (this[firstSource].ruledOut & setOf(card)) firstSource++;
    let age = firstSource;
    while (this[age].emptiedBy !== NO_CARD) age++;
    this[age].emptiedBy = <u16>card;
    this[age].firstSource = firstSource;
    this[age].sourceEnd = this.count;
  }
}

const PLACES_BYTES = (MAX_TRICKS + 1) * <i32>offsetof<Place>();
const ALL_PLACES = memory.data(MAX_PLAYERS * PLACES_BYTES, 16);

// The evidence is kept for the round that was last asked about.
let serial: u32 = 0;
let turnCount = 0;
let reshuffles = 0;
let stockTop = 0;
let lead: Card = NO_CARD;

/** Good until another round is asked about. */
export function placesOf(round: Round, seat: i32): Places {
  if (round.serial !== serial) restart(round);
  while (turnCount < <i32>round.turnCount) {
    note(round, round.log[turnCount++]);
    noteTold(round);
  }
  return placesAt(seat);
}

function placesAt(seat: i32): Places {
  return changetype<Places>(ALL_PLACES + seat * PLACES_BYTES);
}

function restart(round: Round): void {
  serial = round.serial;
  turnCount = reshuffles = 0;
  stockTop = DECK + CARDS + round.deck.stockStart;
  for (let seat = 0, start = 0; seat < players; start = round.deck.handEnds[seat++]) {
    placesAt(seat).count = 0;
    placesAt(seat).add(round.deck.handEnds[seat] - start, DECK + CARDS + start);
  }
  noteTold(round);
}

function noteTold(round: Round): void {
  if (turnCount !== round.deck.toldAt) return;
  for (let seat = 0; seat < players; seat++) {
    const lacked = <CardSet>round.deck.lacked[seat];
    for (let suit = 0; suit < SUITS; suit++) {
      placesAt(seat).ruleOut((lacked >> (16 + suit)) & 1 ? suitSetOf(suit << 4) : (lacked & 0xffff) << (16 * suit));
    }
  }
}

function note(round: Round, turn: Turn): void {
  const places = placesAt(turn.seat);
  if (turn.startsTrick) lead = turn.card;
  if (turn.isDraw) {
    places.add(turn.keptMisses, stockTop);
    places.ruleOut(rulesOf(lead).playable);
    places.add(turn.kept - turn.keptMisses, stockTop + turn.keptMisses);
    stockTop += turn.kept;
  } else if (isSecondChoice(turn, lead)) {
    places.ruleOut(rulesOf(lead).first);
  }
  if (turn.isFromHand) places.empty(turn.card);
  else if (turn.card) stockTop++;
  if (turn.action !== Action.reshuffle) return;
  const stock = stockAfter(round, ++reshuffles);
  stockTop = <i32>(changetype<usize>(stock.cards) - changetype<usize>(round));
  for (let seat = 0; seat < players; seat++) placesAt(seat).ruleOut(stock.unheld);
}
