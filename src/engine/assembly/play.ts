// How a round is played. The referee, the worlds and the playouts differ only in who chooses the cards.

import { Action, NO_CARD } from '../constants';
import { Card, CardSet } from './cards';
import { Deck } from './deck';
import { reshuffle } from './reshuffle';
import { Round } from './round';
import { claimOf, maxDraws, nextSeat, playsDrawnCard, rulesOf, seatOfClaim } from './rules';

/**
 * Plays on to the round's end. It is written into each caller, with the chooser's one method written into it:
 * `choose(round, seat, best, legal, isLead)` gives one of the legal cards, even if there is only one; or NO_CARD, which
 * leaves the round waiting at that turn. A chooser that needs `seat` and `best` in the round calls `round.show`.
 * `mayReshuffle` needs the log, and suits any rules. Without it the loop makes no call, and is a tenth quicker.
 */
export function play<Chooser>(round: Round, chooser: Chooser, keepsLog: bool, mayReshuffle: bool): void {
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
        card = inline.always(draw(round, seat, playable, keepsLog, mayReshuffle));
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
function draw(round: Round, seat: i32, playable: CardSet, keepsLog: bool, mayReshuffle: bool): Card {
  const stock = mayReshuffle ? round.stock : round.deck;
  const start = <i32>round.stockTop;
  const end = min(<i32>stock.stockEnd, start + maxDraws);
  const match = playsDrawnCard ? stock.find(playable, start, end) : end;
  round.prefixes.give(round.hands[seat], start, match);
  if (mayReshuffle && match === end && end - start < maxDraws) return drawFromNewStock(round, seat, end - start);
  return endDraw(round, seat, stock, match, i32(match === end), keepsLog);
}

/** For a seat that has taken the stock's cards up to the place `match`. */
function endDraw(round: Round, seat: i32, stock: Deck, match: i32, passes: i32, keepsLog: bool): Card {
  const kept = match - round.stockTop;
  const card = stock.cards[match] & (passes - 1);
  round.stockTop = <u8>(match + 1 - passes);
  if (keepsLog) {
    round.record(Action.match + passes, seat, card).kept = <u8>kept;
    round.keptCards += kept;
    round.passes += <u16>passes;
  }
  return card;
}

/** The rest of the turn of a seat that has drawn the stock's last `drawn` cards, and would draw more. */
function drawFromNewStock(round: Round, seat: i32, drawn: i32): Card {
  if (!reshuffle(round, seat, drawn)) return endDraw(round, seat, round.stock, round.stock.stockEnd, 1, true);
  const stock = round.stock;
  const end = min(<i32>stock.stockEnd, maxDraws - drawn);
  const match = playsDrawnCard ? stock.find(rulesOf(round.lead).playable, 0, end) : end;
  round.prefixes.give(round.hands[seat], 0, match);
  return endDraw(round, seat, stock, match, i32(match === end), true);
}
