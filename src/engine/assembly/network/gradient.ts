// Goes back through a network, for training: how each weight should change to make its errors smaller.
import { CARDS_PER_DECK, SUITS } from '../../constants';
import { CARD_UNITS, MAX_WEIGHTS, Matrix, SUIT_UNITS, TRUNK_UNITS } from '../../network-shape';
import { CardSet, lowestOf, suitOf, withoutLowest } from '../cards';
import { Numbers } from '../memory';
import { Policy, ratings } from '../policy';
import { Round } from '../round';
import { PASS_BYTES, Pass, SUIT_SHARE } from './forward';
import { addScaled, addWhereActive, clear, dot, Units } from './units';
import { columnsOf, MATRICES, matrixStarts, Weights } from './weights';

/** By legal card, for `addGradient`: how the error changes with its unscaled rating. */
export const ratingSlopes = changetype<Numbers<f32>>(memory.data(4 * CARDS_PER_DECK, 16));
const gradient = changetype<Weights>(memory.data(4 * MAX_WEIGHTS, 64));
export const wholeGradient = changetype<Numbers<i32>>(memory.data(4 * MAX_WEIGHTS, 64));

const studied = changetype<Pass>(memory.data(PASS_BYTES, 64));
let legal: CardSet = 0;
// The slopes of the sums that several layers start from.
const sharedSlopes = changetype<Numbers<f32>>(memory.data(4 * TRUNK_UNITS, 16));
const slopesInSuit = changetype<Numbers<f32>>(memory.data(4 * CARD_UNITS, 16));

/** Writes `ratings`, and gives the position's value. The layers are kept for `addGradient`, whatever is asked between. */
export function study(round: Round, policy: Policy): f32 {
  const value = studied.evaluate(round, policy.weights);
  legal = round.legal;
  studied.rateCards(round, policy.weights, legal, ratings, 1);
  return value;
}

/** For the position that was last studied. `valueSlope` is how the error changes with its unscaled value. */
export function addGradient(policy: Policy, valueSlope: f32): void {
  const weights = policy.weights;
  backThroughOutput(weights, Matrix.value, studied.summary, valueSlope);
  clear(sharedSlopes, CARD_UNITS);
  for (let suit = 0, index = 0, left = legal; suit < SUITS; suit++) {
    let isTaught = false;
    clear(slopesInSuit, CARD_UNITS);
    for (; left && suitOf(lowestOf(left)) === suit; left = withoutLowest(left), index++) {
      if (ratingSlopes[index] === 0) continue;
      backThroughCard(weights, index);
      isTaught = true;
    }
    clear(studied.suit(suit).slopes, SUIT_UNITS);
    if (!isTaught) continue;
    backThrough(weights, Matrix.suitToCard, studied.suit(suit), slopesInSuit);
    addScaled(sharedSlopes, slopesInSuit, 1, CARD_UNITS);
  }
  backThrough(weights, Matrix.summaryToCard, studied.summary, sharedSlopes);
  clear(studied.trunk.slopes, TRUNK_UNITS);
  backThrough(weights, Matrix.trunkToSummary, studied.trunk, studied.summary.slopes);
  clear(studied.allSuits.slopes, SUIT_UNITS);
  backThrough(weights, Matrix.suitsToTrunk, studied.allSuits, studied.trunk.slopes);
  addProducts(Matrix.situationToTrunk, studied.situation, studied.trunk.slopes);
  clear(sharedSlopes, SUIT_UNITS);
  for (let suit = 0; suit < SUITS; suit++) {
    const units = studied.suit(suit);
    addWhereActive(units, studied.allSuits.slopes, SUIT_SHARE, SUIT_UNITS);
    addProducts(Matrix.inputsToSuit, studied.suitInputs(suit), units.slopes);
    addScaled(sharedSlopes, units.slopes, 1, SUIT_UNITS);
  }
  addProducts(Matrix.situationToSuit, studied.situation, sharedSlopes);
}

/** Moves the gradient into `wholeGradient`, in units of 1 / `scale`. Whole numbers add up alike in any order. */
export function roundGradient(scale: f32, limit: f32): void {
  for (let first = 0, end = matrixStarts[MATRICES]; first < end; first += 4) {
    const scaled = f32x4.mul(gradient.vectorAt(first), f32x4.splat(scale));
    const whole = i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.pmax(scaled, f32x4.splat(-limit)), f32x4.splat(limit)));
    wholeGradient.setVectorAt(first, i32x4.add(wholeGradient.vectorAt(first), whole));
    gradient.setVectorAt(first, f32x4.splat(0));
  }
}

function backThroughCard(weights: Weights, index: i32): void {
  const card = studied.card(index);
  backThroughOutput(weights, Matrix.rating, studied.rating(index), ratingSlopes[index]);
  clear(card.slopes, CARD_UNITS);
  backThrough(weights, Matrix.cardToRating, card, studied.rating(index).slopes);
  addProducts(Matrix.inputsToCard, studied.cardInputs(index), card.slopes);
  addScaled(slopesInSuit, card.slopes, 1, CARD_UNITS);
}

function backThroughOutput(weights: Weights, matrix: Matrix, units: Units, slope: f32): void {
  addScaled(gradient.of(matrix), units.values, slope, columnsOf(matrix));
  clear(units.slopes, columnsOf(matrix));
  addWhereActive(units, weights.of(matrix), slope, columnsOf(matrix));
}

/** Adds to the matrix's gradient, and to the slopes of its active inputs. `slopes` are those of its outputs. */
function backThrough(weights: Weights, matrix: Matrix, inputs: Units, slopes: Numbers<f32>): void {
  const columns = columnsOf(matrix);
  const rows = weights.of(matrix);
  for (let index = 0; index < inputs.activeCount; index++) {
    const input = <i32>inputs.active[index];
    inputs.slopes[input] += dot(rows.from(input * columns), slopes, columns);
  }
  addProducts(matrix, inputs, slopes);
}

function addProducts(matrix: Matrix, inputs: Units, slopes: Numbers<f32>): void {
  const columns = columnsOf(matrix);
  const rows = gradient.of(matrix);
  for (let index = 0; index < inputs.activeCount; index++) {
    const input = <i32>inputs.active[index];
    addScaled(rows.from(input * columns), slopes, inputs.values[input], columns);
  }
}
