// What JavaScript asks of a round. A function that lists something writes it to `list`, and gives its length.

import { NO_CARD } from '../constants';
import { Card, CardSet, Hand, listCards, setOf, sizeOf, WHOLE_SUIT } from './cards';
import { placesOf } from './evidence';
import { describeCards, describeSituation, readSituation } from './features';
import { list } from './memory';
import { pass } from './network/forward';
import { outlookOf, setAddedPoints } from './outlook';
import { Policy } from './policy';
import { pointsAdded, Round } from './round';
import { players, seatOfClaim } from './rules';

const unseen = changetype<Hand>(memory.data(offsetof<Hand>(), 16));

export function handOf(round: Round, seat: i32): Hand {
  return round.hands[seat];
}

/** The cards that the seat to move has not seen. */
export function unseenOf(round: Round): Hand {
  round.knowledge.unseenBy(round.hands[round.turn], unseen);
  return unseen;
}

/** The seat that takes the trick under way, if no higher card comes. */
export function winningSeatOf(round: Round): i32 {
  return seatOfClaim(round.best);
}

export function ranksIn(hand: Hand, suit: i32): i32 {
  return <i32>((hand.cards >> (16 * suit)) & WHOLE_SUIT);
}

export function copiesIn(hand: Hand, card: Card): i32 {
  return hand.count(setOf(card));
}

export function sizeOfHand(hand: Hand): i32 {
  return hand.size;
}

/** With the points that the hands now hold. */
export function outlookAtEnd(round: Round, seat: i32): f64 {
  for (let other = 0; other < players; other++) setAddedPoints(other, pointsAdded(round, other));
  return outlookOf(round, seat);
}

/** How many of the cards that `seat` holds could be one of `cards`. */
function placesFor(round: Round, seat: i32, cards: CardSet): i32 {
  const places = placesOf(round, seat);
  let count = 0;
  for (let age = 0; age < places.count; age++) {
    count += i32(places[age].emptiedBy === NO_CARD) & i32((cards & ~places[age].ruledOut) !== 0);
  }
  return count;
}

export function placesForSuit(round: Round, seat: i32, suit: i32): i32 {
  return placesFor(round, seat, WHOLE_SUIT << (16 * suit));
}

export function placesForCard(round: Round, seat: i32, card: Card): i32 {
  return placesFor(round, seat, setOf(card));
}

/** For one of the cards that `seat` holds, counted from the oldest. */
export function listRuledOut(round: Round, seat: i32, index: i32): i32 {
  const places = placesOf(round, seat);
  let age = -1;
  for (let held = 0; held <= index; ) held += i32(places[++age].emptiedBy === NO_CARD);
  listCards(list, places[age].ruledOut);
  return sizeOf(places[age].ruledOut);
}

/** Writes `ratings`. */
export function bestCard(round: Round, policy: Policy): Card {
  return policy.bestCard(round, round.legal);
}

/** Writes the first lane of `features`. */
export function writeFeatures(round: Round, card: Card): void {
  readSituation(round);
  describeSituation(round);
  describeCards(round, card);
}

/** What a trained policy makes of the position of the seat to move. */
export function positionValue(round: Round, policy: Policy): f32 {
  return pass.evaluate(round, policy.weights);
}
