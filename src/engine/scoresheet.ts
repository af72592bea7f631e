// The counts of a game, which statistics are made of. assembly/scoresheet.ts keeps them.
import * as constants from './constants.js';
import * as module from './module.js';

const { SHEET_TOTALS, SHEET_SEATS, Count, MAX_CARDS, SEAT_COUNTS, SeatCount, SHARE_UNITS } = constants;
const { engine } = module;

function shareOf(seats: number, seat: number): number {
  let count = 0;
  for (let left = seats; left > 0; left &= left - 1) count++;
  return (seats >> seat) & 1 ? SHARE_UNITS / count : 0;
}

export class Scoresheet {
  /** Where it lies among the engine's words. */
  at = 0;

  count(count: constants.Count): number {
    return engine.words[this.at + count];
  }

  ofSeat(seat: number, count: constants.SeatCount): number {
    return engine.words[this.at + SHEET_SEATS + seat * SEAT_COUNTS + count];
  }

  setStrategy(seat: number, strategy: number): void {
    engine.words[this.at + SHEET_SEATS + seat * SEAT_COUNTS + SeatCount.strategy] = strategy;
  }

  /** How many rounds are finished. */
  get rounds(): number {
    return this.count(Count.rounds);
  }

  totalOf(seat: number): number {
    return engine.words[this.at + SHEET_TOTALS + seat];
  }

  /** The seat's part of the game's one win, in SHARE_UNITS. */
  winShare(seat: number): number {
    return shareOf(this.count(Count.winners), seat);
  }

  lossShare(seat: number): number {
    return shareOf(this.count(Count.losers), seat);
  }
}

/** By their number of tricks, up to the longest: the rounds of this thread's games since the last call. */
export function takeRoundLengths(): number[] {
  if (!engine.words) return [];
  const counts = engine.words.subarray(engine.roundLengths >> 2).subarray(0, MAX_CARDS + 1);
  const lengths = Array.from(counts.subarray(0, counts.findLastIndex((rounds) => rounds > 0) + 1));
  counts.fill(0);
  return lengths;
}
