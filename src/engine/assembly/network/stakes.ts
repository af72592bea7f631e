// What a round's ending is worth to a seat. A network learns the outlook, stretched so that typical endings span the
// same range whatever the totals and the rules. Its unit is then about a point.
import { MAX_PLAYERS } from '../../constants';
import { sumOfLanes } from '../features';
import { Numbers } from '../memory';
import { addedPoints, chances, outlooks, WORTH_OF_A_POINT } from '../outlook';
import { pointsAdded, Round } from '../round';
import { players, winnerCollects } from '../rules';

const TYPICAL_HAND: f32 = 12;
const LARGE_HAND: f32 = 45;
/** From being caught with a large hand to catching all others with one. */
const SPAN: f32 = 2 * LARGE_HAND;
/** A rare ending can save a game that every typical one loses, and would swamp what the rest teach. */
const HIGHEST_VALUE: f32 = 120;
export const ENDINGS = 8;

/** By typical ending: how far its value is from the points at stake in it. */
export const endingBends = changetype<Numbers<f32>>(memory.data(4 * ENDINGS, 16));
/** By steps clockwise from the seat: the value of one more point for that player. */
export const pointValues = changetype<Numbers<f32>>(memory.data(4 * MAX_PLAYERS, 16));
/** The outlook that has the value 0, and what a unit adds to it. */
let middle: f32 = 0;
let unit: f32 = 0;

/** Points of margin in a unit. */
export function marginPerUnit(): f32 {
  const others = <f32>(players - 1);
  const othersHold = TYPICAL_HAND * (others - 1);
  if (winnerCollects) return (LARGE_HAND * others + (LARGE_HAND + othersHold) / others) / SPAN;
  return (SPAN - othersHold / others) / SPAN;
}

/** Sets the scale of values, for the functions below. */
export function weighStakes(round: Round, seat: i32): void {
  const hands = f32x4(4, 10, 20, LARGE_HAND);
  addTypicalPoints(seat, true);
  const out = outlooks<f32>(round, seat, false);
  addTypicalPoints(seat, false);
  const caught = outlooks<f32>(round, seat, false);
  endingBends.setVectorAt(0, out);
  endingBends.setVectorAt(4, caught);
  let lowest = endingBends[0];
  let highest = lowest;
  let sum: f32 = 0;
  for (let ending = 0; ending < ENDINGS; ending++) {
    const outlook = endingBends[ending];
    lowest = select(outlook, lowest, outlook < lowest);
    highest = select(outlook, highest, outlook > highest);
    sum += outlook;
  }
  middle = sum / <f32>ENDINGS;
  unit = max((highest - lowest) / SPAN, <f32>WORTH_OF_A_POINT / 2);
  const sizes = f32x4.add(f32x4.splat(10), f32x4.mul(hands, f32x4.splat(0.5)));
  endingBends.setVectorAt(0, f32x4.div(f32x4.sub(valuesOf(out), hands), sizes));
  endingBends.setVectorAt(4, f32x4.div(f32x4.add(valuesOf(caught), hands), sizes));
}

/** Writes `pointValues`. */
export function weighOpponents(round: Round, seat: i32): void {
  const typical = f32x4.splat(TYPICAL_HAND);
  let level = typical;
  for (let first = 0; first < players; first += 4) {
    const steps = i32x4.add(i32x4(0, 1, 2, 3), i32x4.splat(first));
    for (let other = 0; other < players; other++) {
      const isRaised = i32x4.eq(steps, i32x4.splat(stepsBetween(seat, other)));
      addedPoints[other] = f32x4.add(typical, v128.and(typical, isRaised));
    }
    addedPoints[seat] = typical;
    const values = valuesOf(outlooks<f32>(round, seat, false));
    if (first === 0) level = f32x4.splat(f32x4.extract_lane(values, 0));
    pointValues.setVectorAt(first, f32x4.div(f32x4.sub(values, level), typical));
  }
}

/** Clockwise. */
export function stepsBetween(seat: i32, other: i32): i32 {
  return other - seat + select(players, 0, other < seat);
}

/** Of a round that is over. */
export function valueAtEnd(round: Round, seat: i32): f32 {
  weighStakes(round, seat);
  for (let other = 0; other < players; other++) addedPoints[other] = f32x4.splat(<f32>pointsAdded(round, other));
  return f32x4.extract_lane(valuesOf(outlooks<f32>(round, seat, false)), 0);
}

function valuesOf(outlooks: v128): v128 {
  const values = f32x4.div(f32x4.sub(outlooks, f32x4.splat(middle)), f32x4.splat(unit));
  return f32x4.pmin(f32x4.pmax(values, f32x4.splat(-HIGHEST_VALUE)), f32x4.splat(HIGHEST_VALUE));
}

/** Makes `addedPoints` four typical endings, in which the seat goes out or is caught. */
function addTypicalPoints(seat: i32, goesOut: bool): void {
  const hands = f32x4(4, 10, 20, LARGE_HAND);
  const none = f32x4.splat(0);
  const others = f32x4.splat(<f32>(players - 1));
  // Which of the others goes out is not known, so they share alike what they add.
  const othersHold = f32x4.splat(TYPICAL_HAND * <f32>(players - 2));
  const ifCaught = f32x4.div(winnerCollects ? f32x4.add(hands, othersHold) : othersHold, others);
  const ifOut = winnerCollects ? none : hands;
  for (let other = 0; other < players; other++) addedPoints[other] = goesOut ? ifOut : ifCaught;
  if (winnerCollects) addedPoints[seat] = goesOut ? f32x4.mul(hands, others) : none;
  else addedPoints[seat] = goesOut ? none : hands;
}

/** The chance at the value 0, and what a unit adds to it. */
let middleChance: f32 = 0;
let unitChance: f32 = 0;

/** For `chanceOfValue`: fits a line through the typical endings, by least squares. */
export function fitChances(round: Round, seat: i32): void {
  weighStakes(round, seat);
  let sum = f32x4.splat(0);
  let products = sum;
  let squares = sum;
  for (let goesOut = 0; goesOut < 2; goesOut++) {
    addTypicalPoints(seat, goesOut === 1);
    const values = valuesOf(outlooks<f32>(round, seat, false));
    addTypicalPoints(seat, goesOut === 1);
    const chance = chances<f32>(round, seat, true);
    sum = f32x4.add(sum, chance);
    products = f32x4.add(products, f32x4.mul(values, chance));
    squares = f32x4.add(squares, f32x4.mul(values, values));
  }
  middleChance = f32x4.extract_lane(sumOfLanes(sum), 0) / <f32>ENDINGS;
  // The values' mean is 0.
  unitChance = f32x4.extract_lane(sumOfLanes(products), 0) / max<f32>(1, f32x4.extract_lane(sumOfLanes(squares), 0));
}

export function chanceOfValue(value: f32): f32 {
  return min<f32>(1, max<f32>(0, middleChance + unitChance * value));
}
