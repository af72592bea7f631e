// Rates cards with one hidden layer beside a linear term, or with a trained network.
import { CARDS_PER_DECK, FEATURE_COUNT, MAX_HIDDEN_UNITS, POLICY_SLOTS } from '../constants';
import { MAX_WEIGHTS } from '../network-shape';
import { Card, CardSet, listCards, sizeOf } from './cards';
import { CARD_FEATURES, describeCards, describeSituation, features, readSituation } from './features';
import { Numbers, partOf } from './memory';
import { pass } from './network/forward';
import { marginPerUnit } from './network/stakes';
import { Weights } from './network/weights';
import { Round } from './round';

/** A unit has a weight for each feature, then these two. */
const BIAS = FEATURE_COUNT;
const OUTPUT = FEATURE_COUNT + 1;
const UNIT_BYTES = 4 * (OUTPUT + 1);
const BLOCK_UNITS = 16;
const HEAD_BYTES = 64;

/** A number for each unit of a block, in four vectors. */
type Row = Numbers<v128>;
const ROW_BYTES = 4 * BLOCK_UNITS;

/** The linear term's weights, then the hidden units in blocks. */
@unmanaged
class Network extends Numbers<f32> {
  /** `input` is a feature, BIAS or OUTPUT. */
  row(block: i32, input: i32): Row {
    return partOf<Network, Row>(this, UNIT_BYTES * (1 + block * BLOCK_UNITS) + input * ROW_BYTES);
  }
}

/** A row for each block: each unit's bias, plus what the situation's features add. */
const SITUATION_SUMS = memory.data(4 * MAX_HIDDEN_UNITS, 16);
const cardSums = changetype<Row>(memory.data(ROW_BYTES, 16));
const rated = changetype<Numbers<u8>>(memory.data(CARDS_PER_DECK, 4));
/** After `bestCard`: by legal card. */
export const ratings = changetype<Numbers<f32>>(memory.data(4 * CARDS_PER_DECK, 16));

@unmanaged
export class Policy {
  blockCount: i32;
  isTrained: bool;

  /** If it is trained. */
  get weights(): Weights {
    return partOf<Policy, Weights>(this, HEAD_BYTES);
  }

  /** For leading, or for following. */
  network(follows: bool): Network {
    return partOf<Policy, Network>(this, HEAD_BYTES + i32(follows) * UNIT_BYTES * (1 + this.blockCount * BLOCK_UNITS));
  }

  /** Writes `ratings`, and gives the first card with the highest. */
  bestCard(round: Round, legal: CardSet): Card {
    if (this.isTrained) {
      pass.evaluate(round, this.weights);
      return pass.rateCards(round, this.weights, legal, ratings, marginPerUnit());
    }
    const network = this.network(round.lead !== 0);
    readSituation(round);
    if (this.blockCount > 0) describeSituation(round);
    for (let block = 0; block < this.blockCount; block++) {
      const sums = changetype<Row>(SITUATION_SUMS + block * ROW_BYTES);
      addFeatures(network, block, CARD_FEATURES, FEATURE_COUNT, 0, network.row(block, BIAS), sums);
    }
    const count = sizeOf(legal);
    listCards(rated, legal, 4);
    let chosen = 0;
    let highest = f32x4.splat(f32.NEGATIVE_INFINITY);
    for (let first = 0; first < count; first += 4) {
      describeCards(round, changetype<Numbers<u32>>(rated)[first >> 2]);
      ratings.setVectorAt(first, linearTerms(network));
      for (let lane = 0; this.blockCount > 0 && lane < min(4, count - first); lane++) {
        ratings[first + lane] = withHiddenUnits(ratings[first + lane], network, this.blockCount, lane);
      }
      const isCard = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count - first));
      const four = f32x4.pmax(highest, v128.bitselect(ratings.vectorAt(first), highest, isCard));
      const pairs = f32x4.pmax(four, f32x4.shuffle(four, four, 1, 0, 3, 2));
      const top = f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
      const newBest = i32x4.bitmask(v128.and(f32x4.eq(four, top), f32x4.gt(top, highest)));
      chosen = select(first + ctz(newBest), chosen, newBest !== 0);
      highest = top;
    }
    return rated[chosen];
  }
}

/** Makes `sums` the row `start` plus the block's rows for these features, each times its feature in `lane`. */
function addFeatures(network: Network, block: i32, from: i32, to: i32, lane: i32, start: Row, sums: Row): void {
  let first = start[0];
  let second = start[1];
  let third = start[2];
  let fourth = start[3];
  for (let feature = from; feature < to; feature++) {
    const value = f32x4.splat(changetype<Numbers<f32>>(features)[4 * feature + lane]);
    const row = network.row(block, feature);
    first = f32x4.add(first, f32x4.mul(value, row[0]));
    second = f32x4.add(second, f32x4.mul(value, row[1]));
    third = f32x4.add(third, f32x4.mul(value, row[2]));
    fourth = f32x4.add(fourth, f32x4.mul(value, row[3]));
  }
  sums[0] = first;
  sums[1] = second;
  sums[2] = third;
  sums[3] = fourth;
}

/** Of the four described cards. It leaves out the situation's features, which add the same to every card. */
function linearTerms(network: Network): v128 {
  let terms = f32x4.splat(0);
  for (let feature = 0; feature < CARD_FEATURES; feature += 2) {
    const values = features.from(feature);
    const weights = changetype<usize>(network.from(feature));
    terms = f32x4.add(terms, f32x4.mul(values[0], v128.load32_splat(weights)));
    terms = f32x4.add(terms, f32x4.mul(values[1], v128.load32_splat(weights, 4)));
  }
  return terms;
}

function withHiddenUnits(linear: f32, network: Network, blockCount: i32, lane: i32): f32 {
  let sums = f32x4.splat(0);
  for (let block = 0; block < blockCount; block++) {
    addFeatures(network, block, 0, CARD_FEATURES, lane, changetype<Row>(SITUATION_SUMS + block * ROW_BYTES), cardSums);
    for (let part = 0; part < 4; part++) {
      sums = f32x4.add(sums, f32x4.mul(f32x4.pmax(cardSums[part], f32x4.splat(0)), network.row(block, OUTPUT)[part]));
    }
  }
  const pairs = f32x4.add(sums, f32x4.shuffle(sums, sums, 1, 0, 3, 2));
  return linear + f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 2);
}

const DEFINED_BYTES = HEAD_BYTES + 2 * UNIT_BYTES * (1 + MAX_HIDDEN_UNITS);
const POLICY_BYTES = HEAD_BYTES + 4 * MAX_WEIGHTS;
const POLICIES = memory.data(POLICY_SLOTS * POLICY_BYTES, 64);

export function policyAt(slot: i32): Policy {
  return changetype<Policy>(POLICIES + slot * POLICY_BYTES);
}

/** Gives the place for its weights. */
export function markTrained(policy: Policy): Weights {
  policy.isTrained = true;
  return policy.weights;
}

/** Makes every weight 0, and gives the policy's size in bytes. */
export function clearPolicy(policy: Policy, hiddenUnits: i32): usize {
  memory.fill(changetype<usize>(policy), 0, DEFINED_BYTES);
  policy.blockCount = (hiddenUnits + BLOCK_UNITS - 1) / BLOCK_UNITS;
  return changetype<usize>(policy.network(true).row(policy.blockCount, 0)) - changetype<usize>(policy);
}

/** Unit 0 is the linear term. `input` counts the features, and then the bias and the output. */
export function setWeight(policy: Policy, follows: bool, unit: i32, input: i32, weight: f32): void {
  const network = policy.network(follows);
  if (unit === 0) network[input] = weight;
  else changetype<Numbers<f32>>(network.row((unit - 1) / BLOCK_UNITS, input))[(unit - 1) % BLOCK_UNITS] = weight;
}
