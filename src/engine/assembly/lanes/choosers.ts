// Who chooses the cards of the lanes' games: each seat by its own stream, or by its strategy's priorities.

import { ChosenBy, Count, FIRST_LANE_SLOT, LANES, MAX_STRATEGIES, SeatCount } from '../../constants';
import { indexIn, lowestOf, withoutLowest } from '../cards';
import { Numbers } from '../memory';
import { bestByPriorities } from '../priorities';
import { Stream } from '../random';
import { strategiesKey } from '../referee';
import { players, rulesOf } from '../rules';
import { Scoresheet } from '../scoresheet';
import { CHAIRS_BYTES, Chair, chairOf, groupAt, HANDS, handAt, laneAt, Marks, Row } from './boards';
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
const withPriorities = changetype<Marks>(memory.data(8, 8));
// Of the lanes that have a choice by chance in this turn, side by side: the chair, the last index, and the lane.
const chairs = changetype<Numbers<u16>>(memory.data(2 * LANES, 64));
const lasts = changetype<Numbers<u16>>(memory.data(2 * LANES, 64));
const lanes = changetype<Numbers<u16>>(memory.data(2 * LANES, 64));
let listed = 0;
/** By a set of eight lanes: the swizzle that moves them to the front. */
const packings = changetype<Numbers<v128>>(memory.data(16 * 256, 64));
for (let set = 0; set < 256; set++) {
  const packing = changetype<Numbers<u16>>(packings.from(set));
  for (let left = set, place = 0; left; left &= left - 1) packing[place++] = <u16>(0x0100 + 0x0202 * ctz(left));
}
let seatsPriorities = false;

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
      changetype<Stream>(STREAMS + chairOf(board, seat + index)).set(words[0], words[4], words[8], words[12]);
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

/** Each kind of seat has a loop of its own, since a branch between them would mispredict. */
@unmanaged
export class Choosers {
  offer(firstLane: i32, last: v128): v128 {
    const group = groupAt(firstLane);
    let choosing = i16x8.gt_s(last, each(0));
    if (seatsPriorities) {
      const hasPriorities = gather(PLAYERS - HANDS, group.along(Row.turn));
      withPriorities.setGroup(firstLane, v128.and(choosing, hasPriorities));
      choosing = v128.andnot(choosing, hasPriorities);
    }
    const set = i16x8.bitmask(choosing);
    const packing = packings[set];
    const end = listed;
    chairs.setVectorAt(end, i8x16.swizzle(group[Row.turn], packing));
    lasts.setVectorAt(end, i8x16.swizzle(last, packing));
    lanes.setVectorAt(end, i16x8.add(i16x8.shr_u(packing, 9), each(firstLane)));
    listed = end + popcnt(set);
    return last;
  }

  choose(isLead: bool): void {
    for (let index = chooseInFours(listed); index < listed; index++) {
      playerAt(chairs[index]).choices++;
      laneAt(lanes[index])[Row.pick] = <u16>changetype<Stream>(STREAMS + chairs[index]).below(<i32>lasts[index] + 1);
    }
    for (let left = withPriorities.lanes; left; left = withoutLowest(left)) {
      const lane = laneAt(lowestOf(left));
      const chair = <Chair>lane[Row.turn];
      const legal = isLead ? handAt(chair).cards : rulesOf(ledCardOf(lane)).legalAmong(handAt(chair).cards);
      playerAt(chair).choices++;
      lane[Row.pick] = <u16>indexIn(legal, bestByPriorities(legal, playerAt(chair).prioritySlot));
    }
    withPriorities.lanes = 0;
    listed = 0;
  }
}

/** Picks for four of the listed lanes at a time, and gives the first that is left. */
function chooseInFours(count: i32): i32 {
  let index = 0;
  for (; index + 4 <= count; index += 4) {
    const four = chairs.from(index);
    const first = v128.load(four[0], STREAMS);
    const second = v128.load(four[1], STREAMS);
    const third = v128.load(four[2], STREAMS);
    const fourth = v128.load(four[3], STREAMS);
    const a = column(0, first, second, third, fourth);
    const b = column(1, first, second, third, fourth);
    const c = column(2, first, second, third, fourth);
    const d = column(3, first, second, third, fourth);
    const products = productsOf(b, i32x4.add(i32x4.extend_low_i16x8_u(lasts.vectorAt(index)), i32x4.splat(1)));
    if (!i32x4.all_true(fairnessOf(products))) break;
    const picks = i32x4.shr_u(products, 24);
    const places = lanes.from(index);
    settle(four[0], places[0], i32x4.extract_lane(picks, 0), stateAfter(0, a, b, c, d));
    settle(four[1], places[1], i32x4.extract_lane(picks, 1), stateAfter(1, a, b, c, d));
    settle(four[2], places[2], i32x4.extract_lane(picks, 2), stateAfter(2, a, b, c, d));
    settle(four[3], places[3], i32x4.extract_lane(picks, 3), stateAfter(3, a, b, c, d));
  }
  return index;
}

function stateAfter(index: i32, a: v128, b: v128, c: v128, d: v128): v128 {
  return column(index, nextA(a, b, d), nextB(a, b, c), nextC(a, b, c), nextD(b, d));
}

function settle(chair: Chair, lane: i32, pick: i32, state: v128): void {
  laneAt(lane)[Row.pick] = <u16>pick;
  v128.store(chair, state, STREAMS);
  playerAt(chair).choices++;
}
