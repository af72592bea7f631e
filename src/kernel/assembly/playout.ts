// Mirrors the engine's Round.
import { bestCard } from './policy';
import { below } from './random';
import { bitOf, maxDraws, nthCard, players, powerOf, rankAlwaysLegal, rankSetOf, suitSetOf } from './rules';
import {
  addCard,
  HANDS,
  held,
  notePlay,
  noteSeen,
  noteVoid,
  removeCard,
  rootBest,
  rootLead,
  rootSeat,
  rootStockSize,
  rootWaiting,
  STOCK,
} from './table';

/** Plays `first`, finishes the round, and returns its winner. Inlined for each value of `byPolicy`. */
function finish(first: i32, byPolicy: bool): i32 {
  const seats = players;
  const rankBesideSuit = -(<u64>rankAlwaysLegal);
  let seat = rootSeat;
  let lead = rootLead ? rootLead : first;
  let best = rootBest;
  let waiting = rootWaiting;
  let top = 0;
  let card = first;
  while (inline.always(removeCard(seat, card))) {
    if (byPolicy) {
      if ((card ^ lead) >> 4 && !rankAlwaysLegal) inline.always(noteVoid(seat, lead, 0));
      inline.always(notePlay(seat, card));
    }
    const suit = suitSetOf(lead);
    const rank = rankSetOf(lead);
    let legal: u64 = 0;
    for (;;) {
      best = max(best, (powerOf(lead, card) << 8) | (waiting << 4) | seat);
      if (!--waiting) {
        seat = best & 15;
        best = lead = 0;
        waiting = seats;
        legal = held(seat);
        break;
      }
      seat = (seat + 1) & ((seat + 1 - seats) >> 31);
      const hand = held(seat);
      legal = (hand & suit) | (hand & rank & (rankBesideSuit | -(<u64>!(hand & suit))));
      if (legal) break;

      const firstDrawn = top;
      card = 0;
      for (const end = min(rootStockSize, top + maxDraws); top < end; top++) {
        const drawn = <i32>load<u8>(top, STOCK);
        if (bitOf(drawn) & (suit | rank)) {
          card = drawn;
          break;
        }
        inline.always(addCard(HANDS + (seat << 4), drawn));
      }
      if (byPolicy) inline.always(noteVoid(seat, lead, top - firstDrawn));
      if (byPolicy && card) inline.always(noteSeen(card));
      top += i32(card !== 0);
    }
    if (!byPolicy) card = inline.always(nthCard(legal, inline.always(below(<i32>popcnt(legal)))));
    else if (legal & (legal - 1)) card = bestCard(legal, seat, lead, best, waiting, rootStockSize - top);
    else card = <i32>ctz(legal);
    if (!lead) lead = card;
  }
  return seat;
}

export function finishAtRandom(first: i32): i32 {
  return inline.always(finish(first, false));
}

export function finishByPolicy(first: i32): i32 {
  return inline.always(finish(first, true));
}
