// Mirrors the engine's Round.
import { bestCard } from './policy';
import { below } from './random';
import { bitOf, maxDraws, nthCard, nthRank, players, powerOf, rankAlwaysLegal, rankSetOf, suitSetOf } from './rules';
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
  const bindingRanks = rankAlwaysLegal ? 0 : 0x7ffc;
  let seat = rootSeat;
  let lead = rootLead ? rootLead : first;
  let best = rootBest;
  let waiting = rootWaiting;
  let top = 0;
  let card = first;
  while (inline.always(removeCard(seat, card))) {
    if (byPolicy) {
      if ((card ^ lead) >> 4 && bindingRanks) inline.always(noteVoid(seat, lead, 0));
      inline.always(notePlay(seat, card));
    }
    for (;;) {
      best = max(best, (powerOf(lead, card) << 8) | (waiting << 4) | seat);
      if (!--waiting) {
        seat = best & 15;
        best = 0;
        waiting = seats;
        lead = card = inline.always(choose(held(seat), byPolicy, seat, 0, best, waiting, top));
        break;
      }
      seat = (seat + 1) & ((seat + 1 - seats) >> 31);
      const hand = held(seat);
      const ledSuitHeld = <i32>(hand >> <u64>(lead & 48)) & bindingRanks;
      if (ledSuitHeld) {
        if (byPolicy) card = inline.always(choose(hand & suitSetOf(lead), true, seat, lead, best, waiting, top));
        else card = (lead & 48) | inline.always(nthRank(ledSuitHeld, inline.always(below(popcnt(ledSuitHeld)))));
        break;
      }
      const playable = suitSetOf(lead) | rankSetOf(lead);
      if (hand & playable) {
        card = inline.always(choose(hand & playable, byPolicy, seat, lead, best, waiting, top));
        break;
      }
      const drawnUpTo = inline.always(keepUnplayable(seat, playable, top));
      const matches = drawnUpTo < min(rootStockSize, top + maxDraws);
      card = select(<i32>load<u8>(drawnUpTo, STOCK), 0, matches);
      if (byPolicy) inline.always(noteVoid(seat, lead, drawnUpTo - top));
      if (byPolicy && matches) inline.always(noteSeen(card));
      top = drawnUpTo + i32(matches);
    }
  }
  return seat;
}

function choose(legal: u64, byPolicy: bool, seat: i32, lead: i32, best: i32, waiting: i32, top: i32): i32 {
  if (!byPolicy) return inline.always(nthCard(legal, inline.always(below(<i32>popcnt(legal)))));
  return legal & (legal - 1) ? bestCard(legal, seat, lead, best, waiting, rootStockSize - top) : <i32>ctz(legal);
}

/** Draws up to the first playable card or the limit, and returns where in the stock it stopped. */
function keepUnplayable(seat: i32, playable: u64, from: i32): i32 {
  const end = min(rootStockSize, from + maxDraws);
  let top = from;
  for (; top < end && !(bitOf(load<u8>(top, STOCK)) & playable); top++) {
    inline.always(addCard(HANDS + (seat << 4), load<u8>(top, STOCK)));
  }
  return top;
}

export function finishAtRandom(first: i32): i32 {
  return inline.always(finish(first, false));
}

export function finishByPolicy(first: i32): i32 {
  return inline.always(finish(first, true));
}
