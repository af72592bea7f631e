// The counts of a game, which statistics are made of. assembly/scoresheet.ts keeps them.

import { indexes } from '../support/lists.js';
import * as constants from './constants.js';
import * as module from './module.js';
import { Round } from './round.js';
import type { TableRules } from './rules.js';

const { SHEET_TOTALS, SHEET_SEATS, Count, MAX_PLAYERS, MAX_TRICKS, SEAT_COUNTS, SeatCount } = constants;
const { MAX_STRATEGIES, POSITION_COUNTS, STRATEGY_COUNTS, TABLE_COUNTS, WAITING_DEALS } = constants;
const { engine } = module;

/** The seats that share a game's win, and its loss. */
export type Ending = Readonly<Record<'winners' | 'losers', readonly number[]>>;

/** The seat's part of the win or the loss that `seats` share. */
export function shareAmong(seats: readonly number[], seat: number): number {
  return seats.includes(seat) ? 1 / seats.length : 0;
}

/** The same for a set with a bit for each seat. */
function shareOf(seats: number, seat: number): number {
  let count = 0;
  for (let left = seats; left > 0; left &= left - 1) count++;
  return (seats >> seat) & 1 ? 1 / count : 0;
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

  /** Adds so many games, from this one on, to the row of `dealCounts` at `row`. Takes and gives how many are present. */
  addToDeal(games: number, row: number, strategies: number, present: number): number {
    return engine.tallyGames(this.at << 2, games, row, strategies, present);
  }

  get ending(): Ending {
    const seatsIn = (set: number): number[] => indexes(MAX_PLAYERS).filter((seat) => (set >> seat) & 1);
    return { winners: seatsIn(this.count(Count.winners)), losers: seatsIn(this.count(Count.losers)) };
  }

  /** The seat's part of the game's one win. */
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
  const counts = engine.words.subarray(engine.roundLengths >> 2).subarray(0, MAX_TRICKS + 1);
  const lengths = Array.from(counts.subarray(0, counts.findLastIndex((rounds) => rounds > 0) + 1));
  counts.fill(0);
  return lengths;
}

/** Where assembly/tally.ts sums the games of a deal. A thread has one set, which this empties. */
export function dealCounts(table: TableRules, strategies: number) {
  if (strategies > MAX_STRATEGIES) throw new RangeError(`A match has at most ${MAX_STRATEGIES} strategies.`);
  Round.useRules(table);
  const { buffer } = engine.bytes;
  const width = TABLE_COUNTS + table.players * POSITION_COUNTS;
  return {
    /** A row for each waiting deal: the counts of the table, then those of each position. */
    rows: new Float64Array(buffer, engine.dealRows, WAITING_DEALS * width).fill(0),
    /** The rest are of the deal in hand. */
    byStrategy: new Float64Array(buffer, engine.strategyCounts, strategies * STRATEGY_COUNTS).fill(0),
    /** The strategies that have had a seat. */
    present: new Int32Array(buffer, engine.seatedStrategies, strategies),
    /** By strategy, then by opponent: the halves of meetings that it has ended ahead in. */
    halvesAhead: new Int32Array(buffer, engine.halvesAhead, strategies * strategies).fill(0),
  };
}
