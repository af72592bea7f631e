// The counts of a game, which statistics are made of. assembly/scoresheet.ts keeps them.
import * as constants from '../engine/constants.js';
import * as module from '../engine/module.js';

const { SHEET_TOTALS, SHEET_SEATS, Count, MAX_CARDS, MAX_PLAYERS, SEAT_COUNTS, SeatCount, SHARE_UNITS } = constants;
const { engine } = module;

/** By a set of seats: each one's part of what they share. */
const SHARES = new Int32Array(1 << MAX_PLAYERS).map((_, seats) => {
  let count = 0;
  for (let left = seats; left > 0; left &= left - 1) count++;
  return SHARE_UNITS / count;
});

const shareOf = (seats: number, seat: number): number => SHARES[seats] * ((seats >> seat) & 1);

export class Scoresheet {
  /** Where it lies among the engine's words. */
  at = 0;

  /** How many rounds are finished. The next five are sums over those. */
  get rounds(): number {
    return engine.words[this.at + Count.rounds];
  }

  get tricks(): number {
    return engine.words[this.at + Count.tricks];
  }

  get plays(): number {
    return engine.words[this.at + Count.plays];
  }

  get draws(): number {
    return engine.words[this.at + Count.draws];
  }

  get passes(): number {
    return engine.words[this.at + Count.passes];
  }

  get stockOuts(): number {
    return engine.words[this.at + Count.stockOuts];
  }

  get firstLeader(): number {
    return engine.words[this.at + Count.firstLeader];
  }

  /** From the best final total to the next; 0 if the win is shared. */
  get margin(): number {
    return engine.words[this.at + Count.margin];
  }

  /** The seats that share the win, a bit for each. */
  get winners(): number {
    return engine.words[this.at + Count.winners];
  }

  get losers(): number {
    return engine.words[this.at + Count.losers];
  }

  /** The index of the strategy that has the seat. */
  strategyOf(seat: number): number {
    return this.ofSeat(seat, SeatCount.strategy);
  }

  setStrategy(seat: number, strategy: number): void {
    engine.words[this.at + SHEET_SEATS + seat * SEAT_COUNTS + SeatCount.strategy] = strategy;
  }

  totalOf(seat: number): number {
    return engine.words[this.at + SHEET_TOTALS + seat];
  }

  roundsWonBy(seat: number): number {
    return this.ofSeat(seat, SeatCount.roundsWon);
  }

  /** By whoever sat so many places after the round's leader. */
  roundsWonFrom(position: number): number {
    return this.ofSeat(position, SeatCount.roundsWonFromPosition);
  }

  /** The seat's turns with two or more different legal cards. All turns together are `plays + passes`. */
  choicesOf(seat: number): number {
    return this.ofSeat(seat, SeatCount.choices);
  }

  /** The seat's part of the game's one win, in SHARE_UNITS. */
  winShare(seat: number): number {
    return shareOf(this.winners, seat);
  }

  lossShare(seat: number): number {
    return shareOf(this.losers, seat);
  }

  /** Whether the seat had the best total, alone or not, after half the game's rounds, rounded down. */
  wasAheadAtHalfway(seat: number): boolean {
    return ((engine.words[this.at + Count.aheadAtHalfway] >> seat) & 1) === 1;
  }

  private ofSeat(seat: number, count: constants.SeatCount): number {
    return engine.words[this.at + SHEET_SEATS + seat * SEAT_COUNTS + count];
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
