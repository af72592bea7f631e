// How a round is played. The referee, the worlds and the playouts differ only in who chooses the cards.

import { Action, NO_CARD } from '../constants';
import { Card, CardSet, Hand } from './cards';
import { findKeptOut, indexStock, Round, stockAfter } from './round';
import { claimOf, decks, maxDraws, maxReshuffles, nextSeat, playsDrawnCard, rulesOf, seatOfClaim } from './rules';

/**
 * Plays on to the round's end. It is written into each caller, with the chooser's one method written into it:
 * `choose(round, seat, best, legal, isLead)` gives one of the legal cards, even if there is only one; or NO_CARD, which
 * leaves the round waiting at that turn. A chooser that needs `seat` and `best` in the round calls `round.show`.
 * A reshuffle needs the log.
 */
export function play<Chooser>(round: Round, chooser: Chooser, keepsLog: bool): void {
  let seat = <i32>round.turn;
  let best = <i32>round.best;
  let lead = <Card>round.lead;
  for (;;) {
    if (!lead) {
      round.lead = <u8>NO_CARD;
      round.opener = <u8>seat;
      const hand = round.hands[seat];
      lead = chooser.choose(round, seat, seat, hand.cards, true);
      if (!lead) return;
      round.lead = <u8>lead;
      if (keepsLog) round.record(Action.lead, seat, lead);
      hand.remove(lead);
      if (!hand.cards) {
        round.end(seat);
        return;
      }
      best = claimOf(lead, lead) | seat;
      seat = nextSeat(seat);
    }
    const rules = rulesOf(lead);
    const playable = rules.playable;
    do {
      const hand = round.hands[seat];
      let card: Card;
      if (hand.cards & playable) {
        card = chooser.choose(round, seat, best, rules.legalAmong(hand.cards), false);
        if (!card) return;
        if (keepsLog) round.record(Action.follow, seat, card);
        hand.remove(card);
        if (!hand.cards) {
          round.end(seat);
          return;
        }
      } else {
        card = inline.always(draw(round, seat, playable, keepsLog));
      }
      // Without its seat a claim is greater only if its card is, so of equal cards the first stands.
      const claim = claimOf(card, lead);
      best = select(claim | seat, best, claim > best);
      seat = nextSeat(seat);
    } while (seat !== round.opener);
    seat = seatOfClaim(best);
    lead = NO_CARD;
  }
}

/** The turn of a seat that holds no legal card. Gives the card that it draws and plays, or NO_CARD if it passes. */
function draw(round: Round, seat: i32, playable: CardSet, keepsLog: bool): Card {
  const limit = <i32>round.reshuffles < maxReshuffles ? reshuffleIfDue(round, seat, playable) : maxDraws;
  const stock = round.stock;
  const start = <i32>round.stockTop;
  const end = min(<i32>stock.stockEnd, start + limit);
  const match = playsDrawnCard ? stock.find(playable, start, end) : end;
  const passes = i32(match === end);
  const card = stock.cards[match] & (passes - 1);
  round.prefixes.give(round.hands[seat], start, match);
  round.stockTop = <u8>(match + 1 - passes);
  if (keepsLog) {
    round.record(Action.match + passes, seat, card).kept = <u8>(match - start);
    round.keptCards += match - start;
    round.passes += <u16>passes;
  }
  return card;
}

const keptOut = changetype<Hand>(memory.data(offsetof<Hand>(), 16));
const finished = changetype<Hand>(memory.data(offsetof<Hand>(), 16));

/** If the seat would draw the stock dry and want more: draws it, and makes a new one. Gives how many it may then draw. */
function reshuffleIfDue(round: Round, seat: i32, playable: CardSet): i32 {
  const start = <i32>round.stockTop;
  const end = <i32>round.stock.stockEnd;
  if (end - start >= maxDraws || round.stock.find(playable, start, end) < end) return maxDraws;
  const played = round.knowledge.played;
  findKeptOut(round, round.turnCount, keptOut);
  finished.set((played.cards & ~keptOut.cards) | (played.twins & ~keptOut.twins), played.twins & ~keptOut.cards);
  if (!finished.cards) return maxDraws;

  round.prefixes.give(round.hands[seat], start, end);
  round.record(Action.reshuffle, seat, NO_CARD).kept = <u8>(end - start);
  round.keptCards += end - start;
  const stock = stockAfter(round, ++round.reshuffles);
  if (<i32>round.reshuffles > <i32>round.givenStocks) stock.restock(finished, round.reshuffleKey, round.reshuffles);
  stock.stockEnd = <u8>finished.size;
  stock.unheld = decks === 1 ? finished.cards : finished.cards & played.twins;
  round.stockTop = 0;
  indexStock(round);
  return maxDraws - (end - start);
}
