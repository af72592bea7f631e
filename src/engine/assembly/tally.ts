// Sums games within their deal. ../../tally/tallier.ts sums the deals. Doubles hold any deal's counts exactly.
import {
  Count,
  MAX_PLAYERS,
  MAX_STRATEGIES,
  POSITION_COUNTS,
  PositionCount,
  SeatCount,
  SHARE_UNITS,
  STRATEGY_COUNTS,
  StrategyCount,
  TABLE_COUNTS,
  TableCount,
  WAITING_DEALS,
} from '../constants';
import { Numbers } from './memory';
import { players, positionOf, winnerCollects } from './rules';
import { Scoresheet } from './scoresheet';

type Counts = Numbers<f64>;

/** A deal's row has the counts of the table, then those of each position. */
export const dealRows = changetype<Counts>(
  memory.data(8 * WAITING_DEALS * (TABLE_COUNTS + MAX_PLAYERS * POSITION_COUNTS), 64),
);
// The rest are of the deal in hand.
export const strategyCounts = changetype<Counts>(memory.data(8 * MAX_STRATEGIES * STRATEGY_COUNTS, 64));
/** The strategies that have had a seat. */
export const seatedStrategies = changetype<Numbers<i32>>(memory.data(4 * (MAX_STRATEGIES + 1), 4));
/** By strategy, then by opponent: the halves of meetings that it has ended ahead in. */
export const halvesAhead = changetype<Numbers<i32>>(memory.data(4 * MAX_STRATEGIES * MAX_STRATEGIES, 4));

/** Adds games whose sheets lie in a row to the deal whose row begins at `start`. Takes and gives how many are seated. */
export function tallyGames(first: Scoresheet, games: i32, start: i32, strategies: i32, seatedBefore: i32): i32 {
  const row = dealRows.from(start);
  let seated = seatedBefore;
  for (let left = games, sheet = first; left > 0; left--, sheet = sheet.next) {
    addCourse(row, sheet);
    seated = addSeats(row, sheet, seated);
    addShares(row, sheet, sheet[Count.winners], StrategyCount.wins, PositionCount.wins);
    addShares(row, sheet, sheet[Count.losers], StrategyCount.losses, PositionCount.losses);
    if (strategies > 1) addMeetings(sheet, strategies);
  }
  return seated;
}

function countsOf(sheet: Scoresheet, seat: i32): Counts {
  return strategyCounts.from(sheet.ofSeat(seat)[SeatCount.strategy] * STRATEGY_COUNTS);
}

function atPosition(row: Counts, position: i32): Counts {
  return row.from(TABLE_COUNTS + position * POSITION_COUNTS);
}

function shareOf(seats: i32): i32 {
  return SHARE_UNITS / popcnt(seats);
}

function addCourse(row: Counts, sheet: Scoresheet): void {
  const winners = sheet[Count.winners];
  row[TableCount.games] += 1;
  row[TableCount.gameUnits] += SHARE_UNITS;
  row[TableCount.turns] += sheet[Count.plays] + sheet[Count.passes];
  row[TableCount.moves] += sheet[Count.plays] + sheet[Count.draws] + sheet[Count.passes];
  row[TableCount.rounds] += sheet[Count.rounds];
  row[TableCount.tricks] += sheet[Count.tricks];
  row[TableCount.plays] += sheet[Count.plays];
  row[TableCount.draws] += sheet[Count.draws];
  row[TableCount.passes] += sheet[Count.passes];
  row[TableCount.stockOuts] += sheet[Count.stockOuts];
  row[TableCount.margins] += sheet[Count.margin];
  row[TableCount.comebacks] += shareOf(winners) * popcnt(winners & ~sheet[Count.aheadAtHalfway]);
}

function addSeats(row: Counts, sheet: Scoresheet, seatedBefore: i32): i32 {
  let seated = seatedBefore;
  let choices = 0;
  for (let seat = 0; seat < players; seat++) {
    const own = sheet.ofSeat(seat);
    const counts = countsOf(sheet, seat);
    seatedStrategies[seated] = own[SeatCount.strategy];
    seated += i32(counts[StrategyCount.seatUnits] < 1);
    counts[StrategyCount.roundsWon] += own[SeatCount.roundsWon];
    counts[StrategyCount.points] += sheet.totals[seat] - own[SeatCount.adjustment];
    counts[StrategyCount.seatUnits] += SHARE_UNITS;
    counts[StrategyCount.seatRounds] += sheet[Count.rounds];
    atPosition(row, seat)[PositionCount.roundsWon] += own[SeatCount.roundsWonFromPosition];
    choices += own[SeatCount.choices];
  }
  row[TableCount.choices] += choices;
  return seated;
}

/** Shares the game's one win, or its one loss, among `seats`. */
function addShares(
  row: Counts,
  sheet: Scoresheet,
  seats: i32,
  ofStrategy: StrategyCount,
  ofPosition: PositionCount,
): void {
  const share = shareOf(seats);
  for (let left = seats; left; left &= left - 1) {
    countsOf(sheet, ctz(left))[ofStrategy] += share;
    atPosition(row, positionOf(ctz(left), sheet[Count.firstLeader]))[ofPosition] += share;
  }
}

/** A strategy's meetings with itself are counted too, which is quicker than telling them apart, and never read. */
function addMeetings(sheet: Scoresheet, strategies: i32): void {
  const better = winnerCollects ? 1 : -1;
  for (let seat = 1; seat < players; seat++) {
    const own = sheet.ofSeat(seat)[SeatCount.strategy];
    const total = sheet.totals[seat];
    for (let other = 0; other < seat; other++) {
      const opponent = sheet.ofSeat(other)[SeatCount.strategy];
      const lead = better * (total - sheet.totals[other]);
      const sign = (lead >> 31) - (-lead >> 31);
      halvesAhead[own * strategies + opponent] += 1 + sign;
      halvesAhead[opponent * strategies + own] += 1 - sign;
    }
  }
}
