// How a round is played. The referee, the worlds and the playouts differ only in who chooses the cards.
import { Action, NO_CARD } from '../constants';
import { Card, matchesOf, preferring, suitSetOf } from './cards';
import { Round } from './round';
import { claimsAgainst, maxDraws, nextSeat, playsDrawnCard, rankAlwaysLegal, seatOfClaim } from './rules';

/**
 * Plays on to the round's end. It is written into each caller, with the chooser's one method written into it:
 * `choose(round, seat, best, legal, isLead)` gives one of the legal cards, even if there is only one; or NO_CARD, which
 * leaves the round waiting at that turn. A chooser that needs `seat` and `best` in the round calls `round.show`.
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
      best = claimsAgainst(lead)[lead] | seat;
      seat = nextSeat(seat);
    }
    const playable = matchesOf(lead);
    const binding = suitSetOf(lead) & (u64(rankAlwaysLegal) - 1);
    const claims = claimsAgainst(lead);
    do {
      const hand = round.hands[seat];
      const matches = hand.cards & playable;
      let card: Card;
      if (matches) {
        card = chooser.choose(round, seat, best, preferring(matches, binding), false);
        if (!card) return;
        if (keepsLog) round.record(Action.follow, seat, card);
        hand.remove(card);
        if (!hand.cards) {
          round.end(seat);
          return;
        }
      } else {
        card = inline.always(draw(round, seat, keepsLog));
      }
      // Without its seat a claim is greater only if its card is, so of two identical cards the first stands.
      const claim = <i32>claims[card];
      best = select(claim | seat, best, claim > best);
      seat = nextSeat(seat);
    } while (seat !== round.opener);
    seat = seatOfClaim(best);
    lead = NO_CARD;
  }
}

/** The turn of a seat that holds no legal card. Gives the card that it draws and plays, or NO_CARD if it passes. */
function draw(round: Round, seat: i32, keepsLog: bool): Card {
  const deck = round.deck;
  const start = <i32>round.stockTop;
  const end = min(<i32>deck.stockEnd, start + maxDraws);
  const match = playsDrawnCard ? deck.findMatch(round.lead, start, end) : end;
  const passes = i32(match === end);
  const card = deck.cards[match] & (passes - 1);
  round.prefixes.give(round.hands[seat], start, match);
  round.stockTop = <u8>(match + 1 - passes);
  if (keepsLog) {
    round.record(Action.match + passes, seat, card).kept = <u8>(match - start);
    round.keptCards += match - start;
    round.passes += <u16>passes;
  }
  return card;
}
