// The counts of a real game, which statistics are made of. The referee and the lanes keep them alike.
import {
  Count,
  LANES,
  MAX_PLAYERS,
  MAX_ROUNDS,
  MAX_TRICKS,
  SEAT_COUNTS,
  SeatCount,
  SHEET_SEATS,
  SHEET_TOTALS,
} from '../constants';
import { Numbers, partOf } from './memory';
import { players, positionOf, winnerCollects } from './rules';

/** By their number of tricks: the rounds that were played since JavaScript last cleared it. */
export const roundLengths = changetype<Numbers<i32>>(memory.data(4 * (MAX_TRICKS + 1), 4));

const STANDINGS_BYTES = 2 * (MAX_ROUNDS + 1);
/** Memory that is never touched costs nothing. */
const STANDINGS = memory.data(LANES * STANDINGS_BYTES, 2);

/** For one of the games in play, by the number of rounds played: the seats that had the best total. */
export function standingsAt(index: i32): Numbers<u16> {
  return changetype<Numbers<u16>>(STANDINGS + index * STANDINGS_BYTES);
}

/** Indexed by `Count`. */
@unmanaged
export class Scoresheet extends Numbers<i32> {
  /** By seat. */
  get totals(): Numbers<i32> {
    return this.from(SHEET_TOTALS);
  }

  /** Indexed by `SeatCount`. */
  ofSeat(seat: i32): Numbers<i32> {
    return partOf<Scoresheet, Numbers<i32>>(this, 4 * (SHEET_SEATS + seat * SEAT_COUNTS));
  }

  /** The one that lies after it in a block. */
  get next(): Scoresheet {
    return changetype<Scoresheet>(this.ofSeat(players));
  }

  start(standings: Numbers<u16>): void {
    this.setVectorAt(Count.rounds, i32x4.splat(0));
    this.setVectorAt(Count.passes, i32x4.splat(0));
    for (let seat = 0; seat < MAX_PLAYERS; seat += 4) this.totals.setVectorAt(seat, i32x4.splat(0));
    for (let seat = 0; seat < players; seat++) {
      const own = this.ofSeat(seat);
      own[SeatCount.roundsWon] = own[SeatCount.choices] = own[SeatCount.roundsWonFromPosition] = 0;
      own[SeatCount.adjustment] = 0;
    }
    standings[0] = u16.MAX_VALUE;
  }

  addTurns(tricks: i32, plays: i32, draws: i32, passes: i32, isStockOut: bool): void {
    roundLengths[tricks] += 1;
    this[Count.tricks] += tricks;
    this[Count.plays] += plays;
    this[Count.draws] += draws;
    this[Count.passes] += passes;
    this[Count.stockOuts] += i32(isStockOut);
  }

  /** Once the totals have the round's points. Gives the highest. */
  endRound(leader: i32, winner: i32, standings: Numbers<u16>): i32 {
    const rounds = this[Count.rounds] + 1;
    this[Count.rounds] = rounds;
    this[Count.firstLeader] = select(leader, this[Count.firstLeader], rounds === 1);
    this.ofSeat(winner)[SeatCount.roundsWon] += 1;
    this.ofSeat(positionOf(winner, leader))[SeatCount.roundsWonFromPosition] += 1;
    let lows = i32x4.splat(-1);
    let highs = i32x4.splat(0);
    for (let seat = 0; seat < players; seat += 4) {
      const totals = this.totals.vectorAt(seat);
      lows = i32x4.min_u(lows, v128.or(totals, i32x4.ge_s(i32x4(0, 1, 2, 3), i32x4.splat(players - seat))));
      highs = i32x4.max_u(highs, totals);
    }
    const highest = highestIn(highs);
    const lowest = ~highestIn(v128.not(lows));
    standings[rounds] = <u16>this.seatsWith(winnerCollects ? highest : lowest);
    return highest;
  }

  endGame(standings: Numbers<u16>): void {
    const winners = <i32>standings[this[Count.rounds]];
    this[Count.winners] = winners;
    this[Count.aheadAtHalfway] = standings[this[Count.rounds] >> 1];
    const best = this.totals[ctz(winners)];
    let nearest = i32.MAX_VALUE;
    let furthest = 0;
    for (let seat = 0; seat < players; seat++) {
      const gap = abs(this.totals[seat] - best);
      nearest = min(nearest, select(nearest, gap, seat === ctz(winners)));
      furthest = max(furthest, gap);
    }
    this[Count.margin] = nearest;
    this[Count.losers] = this.seatsWith(winnerCollects ? best - furthest : best + furthest);
  }

  private seatsWith(total: i32): i32 {
    const wanted = i32x4.splat(total);
    let seats = 0;
    for (let seat = 0; seat < players; seat += 4)
      seats |= i32x4.bitmask(i32x4.eq(this.totals.vectorAt(seat), wanted)) << seat;
    return seats & ((1 << players) - 1);
  }
}

function highestIn(numbers: v128): i32 {
  const pairs = i32x4.max_u(numbers, i32x4.shuffle(numbers, numbers, 1, 0, 3, 2));
  return i32x4.extract_lane(i32x4.max_u(pairs, i32x4.shuffle(pairs, pairs, 2, 3, 0, 1)), 0);
}
