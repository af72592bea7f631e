// Plays a block of real games whose seats all play by chance or by priorities, with the very results of ../referee.ts.
// A lane goes from round to round, and then on to the block's next game.

import { BLOCK_GAMES, CARDS_PER_DECK, Count, LANES, MAX_PLAYERS, SEAT_COUNTS, SHEET_SEATS } from '../../constants';
import { highestOf, setOf } from '../cards';
import { isGameOver, leaderAfter } from '../game';
import { Objects } from '../memory';
import { adjustsTotals, decks, fitsLanes, handSize, players, positionOf, turnsUpLead, winnerCollects } from '../rules';
import { Scoresheet, standingsAt } from '../scoresheet';
import { boardOf, chairOf, dropLane, HANDS, handAt, laneAt, ownPileOf, piles, Row, SEAT_STEP, seatOf } from './boards';
import { Choosers, countChoices, seatPlayers } from './choosers';
import { Deal } from './deals';
import { playTrick } from './trick';
import { pointsOfFour } from './vectors';

/** How many tricks are played before JavaScript gets its turn, in which it shows the watchdog that all is well. */
const TRICKS_AT_A_TIME = 4096;

/** A scoresheet for each game, with as many seats as there are players. JavaScript writes in which game it is. */
export const blockSheets = changetype<Scoresheet>(
  memory.data(4 * BLOCK_GAMES * (SHEET_SEATS + MAX_PLAYERS * SEAT_COUNTS), 64),
);

@unmanaged
class Game {
  sheet: Scoresheet;
  deal: Deal;
  /** Of the round in play. */
  leader: i32;
  firstTrick: i32;
}

/** By board. */
const games = changetype<Objects<Game>>(memory.data(LANES * <i32>offsetof<Game>(), 64));

let firstDeal: u64 = 0;
/** Those that have not begun. */
let gamesLeft = 0;
let nextSheet = blockSheets;
let lastDeal: Deal | null = null;
let laneCount = 0;
/** How many tricks the lanes have played. */
let tricks = 0;

/** Whether the lanes can play games under the rules in force. They turn up no card, and only add to totals. */
export function lanesServeRules(): bool {
  return fitsLanes && !turnsUpLead && !adjustsTotals();
}

/** With the keys that the referee has. */
export function startBlock(deal: f64, count: i32): void {
  memory.fill(HANDS + players * SEAT_STEP, 0, (-players & 3) * SEAT_STEP);
  firstDeal = <u64>deal;
  gamesLeft = count;
  nextSheet = blockSheets;
  tricks = 0;
  lastDeal = null;
  laneCount = min(count, LANES);
  for (let lane = 0; lane < LANES; lane++) {
    laneAt(lane)[Row.turn] = <u16>chairOf(lane, 0);
    laneAt(lane)[Row.isPlaying] = 0;
    if (lane < laneCount) beginGame(lane, lane);
  }
}

/** Plays on for a while. True once every game is over. */
export function playBlock(): bool {
  for (let left = TRICKS_AT_A_TIME; left > 0 && laneCount > 0; left--) {
    let over = playTrick(changetype<Choosers>(0), laneCount, decks * CARDS_PER_DECK, players, true);
    tricks++;
    for (; over; over ^= setOf(highestOf(over))) moveOn(highestOf(over));
  }
  return laneCount === 0;
}

/** For a lane whose round is over. */
function moveOn(lane: i32): void {
  const board = boardOf(laneAt(lane)[Row.turn]);
  if (!endRound(lane, board)) {
    beginRound(lane, board);
    return;
  }
  countChoices(board, games[board].sheet);
  games[board].sheet.endGame(standingsAt(board));
  games[board].deal.addUsers(-1);
  if (gamesLeft > 0) beginGame(lane, board);
  else dropLane(lane, --laneCount);
}

function beginGame(lane: i32, board: i32): void {
  const sheet = nextSheet;
  nextSheet = sheet.next;
  gamesLeft--;
  const number = firstDeal + sheet[Count.deal];
  const last = lastDeal;
  const deal = last && last.number === number ? last : Deal.open(number);
  deal.addUsers(1);
  lastDeal = games[board].deal = deal;
  games[board].sheet = sheet;
  games[board].leader = 0;
  sheet.start(standingsAt(board));
  seatPlayers(board, sheet, number);
  beginRound(lane, board);
}

function beginRound(lane: i32, board: i32): void {
  const game = games[board];
  const pile = game.deal.pileOf(game.sheet[Count.rounds], ownPileOf(board));
  for (let seat = 0, start = 0; seat < players; seat++, start += handSize) {
    pile.prefixes.deal(handAt(chairOf(board, seat)), start, start + handSize);
  }
  game.firstTrick = tricks;
  piles[lane] = pile;
  laneAt(lane)[Row.turn] = <u16>chairOf(board, game.leader);
  laneAt(lane)[Row.stockTop] = <u16>(players * handSize);
  laneAt(lane)[Row.isPlaying] = u16.MAX_VALUE;
}

/** Scores the round, four seats at a time: those beyond the players hold nothing. True if the game is over. */
function endRound(lane: i32, board: i32): bool {
  const game = games[board];
  const sheet = game.sheet;
  let emptySeats = 0;
  let cardsLeft = 0;
  let collected = i32x4.splat(0);
  for (let seat = 0; seat < players; seat += 4) {
    const chair = chairOf(board, seat);
    const points = pointsOfFour(handAt(chair), SEAT_STEP);
    emptySeats |= i32x4.bitmask(i32x4.eq(points, i32x4.splat(0))) << seat;
    cardsLeft += handAt(chair).size + handAt(chair + SEAT_STEP).size;
    cardsLeft += handAt(chair + 2 * SEAT_STEP).size + handAt(chair + 3 * SEAT_STEP).size;
    if (winnerCollects) collected = i32x4.add(collected, points);
    else sheet.totals.setVectorAt(seat, i32x4.add(sheet.totals.vectorAt(seat), points));
  }
  const winner = ctz(emptySeats);
  if (winnerCollects) {
    const pairs = i32x4.add(collected, i32x4.shuffle(collected, collected, 1, 0, 3, 2));
    sheet.totals[winner] += i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 2);
  }

  // Nobody logs the turns, so they are worked out: each that played no card was a pass.
  const stockTop = <i32>laneAt(lane)[Row.stockTop];
  const plays = stockTop - cardsLeft;
  const length = tricks - game.firstTrick;
  const turns = (length - 1) * players + positionOf(winner, seatOf(laneAt(lane)[Row.turn])) + 1;
  sheet.addTurns(length, plays, stockTop - players * handSize, turns - plays, stockTop === decks * CARDS_PER_DECK);
  const highest = sheet.endRound(game.leader, winner, standingsAt(board));
  game.leader = leaderAfter(game.leader, winner);
  return isGameOver(sheet[Count.rounds], highest);
}
