// What a round's ending is worth to a seat. A network learns the outlook, stretched so that typical endings span the
// same range whatever the totals and the rules. Its unit is then about a point.
import { MAX_PLAYERS } from '../../constants';
import { Numbers } from '../memory';
import { addedPoints, outlooks, WORTH_OF_A_POINT } from '../outlook';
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
  const none = f32x4.splat(0);
  const others = f32x4.splat(<f32>(players - 1));
  // Which of the others goes out is not known, so they share alike what they add.
  const othersHold = f32x4.splat(TYPICAL_HAND * <f32>(players - 2));
  const out = winnerCollects
    ? outlooksAfter(round, seat, f32x4.mul(hands, others), none)
    : outlooksAfter(round, seat, none, hands);
  const caught = winnerCollects
    ? outlooksAfter(round, seat, none, f32x4.div(f32x4.add(hands, othersHold), others))
    : outlooksAfter(round, seat, hands, f32x4.div(othersHold, others));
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
    const values = valuesOf(outlooks<f32>(round, seat));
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
  return f32x4.extract_lane(valuesOf(outlooks<f32>(round, seat)), 0);
}

function valuesOf(outlooks: v128): v128 {
  const values = f32x4.div(f32x4.sub(outlooks, f32x4.splat(middle)), f32x4.splat(unit));
  return f32x4.pmin(f32x4.pmax(values, f32x4.splat(-HIGHEST_VALUE)), f32x4.splat(HIGHEST_VALUE));
}

function outlooksAfter(round: Round, seat: i32, own: v128, others: v128): v128 {
  for (let other = 0; other < players; other++) addedPoints[other] = others;
  addedPoints[seat] = own;
  return outlooks<f32>(round, seat);
}
