// Who chooses the cards of the lanes' games: each seat by its own stream, or by its strategy's priorities.
import { ChosenBy, Count, FIRST_LANE_SLOT, MAX_STRATEGIES, SeatCount } from '../../constants';
import { indexIn, lowestOf, sizeOf, withoutLowest } from '../cards';
import { Numbers } from '../memory';
import { bestByPriorities } from '../priorities';
import { Stream } from '../random';
import { strategiesKey } from '../referee';
import { legalAgainst, players } from '../rules';
import { Scoresheet } from '../scoresheet';
import { CHAIRS_BYTES, Chair, chairOf, groupAt, HANDS, handAt, Lane, LaneSet, laneAt, Marks, Row } from './boards';
import { fairnessOf, fourFrom, nextA, nextB, nextC, nextD, productsOf, seedFour, seeds } from './streams';
import { ledCardOf } from './trick';
import { column, each, gather } from './vectors';

// By strategy.
const laneChoosers = changetype<Numbers<u8>>(memory.data(MAX_STRATEGIES));
/** Its turns with a choice, in this block. */
export const laneDecisions = changetype<Numbers<f64>>(memory.data(8 * MAX_STRATEGIES, 8));

@unmanaged
class Player {
  /** A mask. */
  hasPriorities: u16;
  prioritySlot: u16;
  choices: i32;
}

const STREAMS = memory.data(CHAIRS_BYTES, 64);
const PLAYERS = memory.data(CHAIRS_BYTES, 64);
const choosing = changetype<Marks>(memory.data(8, 8));
const withPriorities = changetype<Marks>(memory.data(8, 8));
let seatsPriorities = false;

function streamAt(chair: Chair): Stream {
  return changetype<Stream>(STREAMS + chair);
}

function playerAt(chair: Chair): Player {
  return changetype<Player>(PLAYERS + chair);
}

/** Says how one of a block's strategies chooses, from the first on. One that has priorities has them in its own slot. */
export function setLaneChooser(strategy: i32, chosenBy: ChosenBy): void {
  laneChoosers[strategy] = <u8>chosenBy;
  laneDecisions[strategy] = 0;
  seatsPriorities = chosenBy === ChosenBy.priorities || (strategy > 0 && seatsPriorities);
}

export function seatPlayers(board: i32, sheet: Scoresheet, deal: u64): void {
  for (let seat = 0; seat < players; seat++) {
    const chair = chairOf(board, seat);
    const strategy = sheet.ofSeat(seat)[SeatCount.strategy];
    const player = playerAt(chair);
    player.hasPriorities = -u16(laneChoosers[strategy] === ChosenBy.priorities);
    player.prioritySlot = <u16>(FIRST_LANE_SLOT + strategy);
    player.choices = 0;
  }
  for (let seat = 0; seat < players; seat += 4) {
    seedFour(strategiesKey, deal, i32x4.splat(sheet[Count.rotation]), fourFrom(seat));
    for (let index = 0; index < 4; index++) {
      const words = changetype<Numbers<u32>>(seeds).from(index);
      streamAt(chairOf(board, seat + index)).set(words[0], words[4], words[8], words[12]);
    }
  }
}

/** Once the board's game is over. */
export function countChoices(board: i32, sheet: Scoresheet): void {
  for (let seat = 0; seat < players; seat++) {
    const choices = playerAt(chairOf(board, seat)).choices;
    sheet.ofSeat(seat)[SeatCount.choices] = choices;
    laneDecisions[sheet.ofSeat(seat)[SeatCount.strategy]] += choices;
  }
}

@unmanaged
export class Choosers {
  offer(lane: i32, last: v128): v128 {
    choosing.setGroup(lane, i16x8.gt_s(last, each(0)));
    return last;
  }

  /** Each kind has a loop of its own, since a branch between them would mispredict. */
  choose(laneCount: i32, isLead: bool): void {
    withPriorities.clear();
    for (let lane = 0; seatsPriorities && lane < laneCount; lane += 8) {
      withPriorities.setGroup(lane, gather(PLAYERS - HANDS, groupAt(lane).along(Row.turn)));
    }
    for (let left = chooseInFours(choosing.lanes & ~withPriorities.lanes); left; left &= left - 1) {
      const lane = laneAt(<i32>ctz(left));
      const chair = <Chair>lane[Row.turn];
      playerAt(chair).choices++;
      lane[Row.pick] = <u16>streamAt(chair).below(<i32>lane[Row.pick] + 1);
    }
    for (let left = choosing.lanes & withPriorities.lanes; left; left &= left - 1) {
      const lane = laneAt(<i32>ctz(left));
      const chair = <Chair>lane[Row.turn];
      const legal = isLead ? handAt(chair).cards : legalAgainst(ledCardOf(lane), handAt(chair).cards);
      playerAt(chair).choices++;
      lane[Row.pick] = <u16>indexIn(legal, bestByPriorities(legal, playerAt(chair).prioritySlot));
    }
    choosing.clear();
  }
}

/** Picks by chance in four lanes at a time, and gives the lanes that are left. */
function chooseInFours(lanes: LaneSet): LaneSet {
  let left = lanes;
  for (let fours = sizeOf(lanes) >> 2; fours > 0; fours--) {
    const fromSecond = withoutLowest(left);
    const fromThird = withoutLowest(fromSecond);
    const fromFourth = withoutLowest(fromThird);
    const first = laneAt(lowestOf(left));
    const second = laneAt(lowestOf(fromSecond));
    const third = laneAt(lowestOf(fromThird));
    const fourth = laneAt(lowestOf(fromFourth));
    const firstState = stateIn(first);
    const secondState = stateIn(second);
    const thirdState = stateIn(third);
    const fourthState = stateIn(fourth);
    const a = column(0, firstState, secondState, thirdState, fourthState);
    const b = column(1, firstState, secondState, thirdState, fourthState);
    const c = column(2, firstState, secondState, thirdState, fourthState);
    const d = column(3, firstState, secondState, thirdState, fourthState);
    const lasts = i32x4(first[Row.pick], second[Row.pick], third[Row.pick], fourth[Row.pick]);
    const products = productsOf(b, i32x4.add(lasts, i32x4.splat(1)));
    if (!i32x4.all_true(fairnessOf(products))) break;
    const picks = i32x4.shr_u(products, 24);
    settle(first, i32x4.extract_lane(picks, 0), stateAfter(0, a, b, c, d));
    settle(second, i32x4.extract_lane(picks, 1), stateAfter(1, a, b, c, d));
    settle(third, i32x4.extract_lane(picks, 2), stateAfter(2, a, b, c, d));
    settle(fourth, i32x4.extract_lane(picks, 3), stateAfter(3, a, b, c, d));
    left = withoutLowest(fromFourth);
  }
  return left;
}

function stateIn(lane: Lane): v128 {
  return v128.load(lane[Row.turn], STREAMS);
}

function stateAfter(index: i32, a: v128, b: v128, c: v128, d: v128): v128 {
  return column(index, nextA(a, b, d), nextB(a, b, c), nextC(a, b, c), nextD(b, d));
}

function settle(lane: Lane, pick: i32, state: v128): void {
  const chair = lane[Row.turn];
  lane[Row.pick] = <u16>pick;
  v128.store(chair, state, STREAMS);
  playerAt(chair).choices++;
}
