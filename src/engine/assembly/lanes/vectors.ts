// Work on several hands at once. Unless it says otherwise, a vector has eight lanes of 16 bits, each a set of ranks.
import { Hand } from '../cards';
import { Numbers } from '../memory';
import { decks, nibblePoints } from '../rules';
import { Group, HANDS } from './boards';

export function each(value: i32): v128 {
  return i16x8.splat(<i16>value);
}

export function isZero(numbers: v128): v128 {
  return i16x8.eq(numbers, each(0));
}

export function sizesOf(ranks: v128): v128 {
  return i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(ranks));
}

/** The bit at `index`, from the lowest. Four are passed over at a time, so that the loop seldom repeats. */
export function nthOfEach(bits: v128, index: v128): v128 {
  let left = bits;
  let skip = index;
  do {
    left = withoutLowestWhere(left, i16x8.gt_s(skip, each(0)));
    left = withoutLowestWhere(left, i16x8.gt_s(skip, each(1)));
    left = withoutLowestWhere(left, i16x8.gt_s(skip, each(2)));
    left = withoutLowestWhere(left, i16x8.gt_s(skip, each(3)));
    skip = i16x8.sub_sat_u(skip, each(4));
  } while (v128.any_true(skip));
  return v128.and(left, i16x8.neg(left));
}

function withoutLowestWhere(bits: v128, mask: v128): v128 {
  return v128.and(bits, i16x8.add(bits, mask));
}

/** The 32 bits at `index` of each of four vectors. Calls for all four indexes share their first steps. */
export function column(index: i32, a: v128, b: v128, c: v128, d: v128): v128 {
  const early = index < 2 ? i32x4.shuffle(a, b, 0, 4, 1, 5) : i32x4.shuffle(a, b, 2, 6, 3, 7);
  const late = index < 2 ? i32x4.shuffle(c, d, 0, 4, 1, 5) : i32x4.shuffle(c, d, 2, 6, 3, 7);
  return index & 1 ? i64x2.shuffle(early, late, 1, 3) : i64x2.shuffle(early, late, 0, 2);
}

/** The clubs of the hands that two lanes are to play from, then their diamonds, hearts and spades. */
export function twoHands(group: Group, lane: i32): v128 {
  const chairs = changetype<Numbers<u16>>(group);
  const first = v128.load64_zero(chairs[lane], HANDS);
  return i16x8.shuffle(first, v128.load64_zero(chairs[lane + 1], HANDS), 0, 8, 1, 9, 2, 10, 3, 11);
}

/** The 16 bits at each of eight offsets among the hands, or so many bytes `past` them. Read from memory, offsets cost less than from a vector. */
export function gather(past: usize, offsets: Numbers<u16>): v128 {
  let ranks = v128.load16_splat(past + offsets[0], HANDS);
  ranks = v128.load16_lane(past + offsets[1], ranks, 1, HANDS);
  ranks = v128.load16_lane(past + offsets[2], ranks, 2, HANDS);
  ranks = v128.load16_lane(past + offsets[3], ranks, 3, HANDS);
  ranks = v128.load16_lane(past + offsets[4], ranks, 4, HANDS);
  ranks = v128.load16_lane(past + offsets[5], ranks, 5, HANDS);
  ranks = v128.load16_lane(past + offsets[6], ranks, 6, HANDS);
  return v128.load16_lane(past + offsets[7], ranks, 7, HANDS);
}

/** Flips `bits` there. A lane at a time takes fewer steps than a gather and a scatter. */
export function flip(past: usize, offsets: Numbers<u16>, bits: Numbers<u16>): void {
  flipOne(past + offsets[0], bits[0]);
  flipOne(past + offsets[1], bits[1]);
  flipOne(past + offsets[2], bits[2]);
  flipOne(past + offsets[3], bits[3]);
  flipOne(past + offsets[4], bits[4]);
  flipOne(past + offsets[5], bits[5]);
  flipOne(past + offsets[6], bits[6]);
  flipOne(past + offsets[7], bits[7]);
}

function flipOne(offset: usize, bits: u16): void {
  store<u16>(offset, load<u16>(offset, HANDS) ^ bits, HANDS);
}

/** What each of four hands counts, in lanes of 32 bits. They lie `step` bytes apart. */
export function pointsOfFour(first: Hand, step: usize): v128 {
  const a = v128.load(changetype<usize>(first));
  const b = v128.load(changetype<usize>(first) + step);
  const c = v128.load(changetype<usize>(first) + 2 * step);
  const d = v128.load(changetype<usize>(first) + 3 * step);
  const points = pointsOfSuits(column(0, a, b, c, d), column(1, a, b, c, d));
  return decks > 1 ? i32x4.add(points, pointsOfSuits(column(2, a, b, c, d), column(3, a, b, c, d))) : points;
}

/** Each lane of either vector has the ranks of two suits. */
function pointsOfSuits(minors: v128, majors: v128): v128 {
  const lowRanks = v128.or(v128.and(minors, each(0xff)), i16x8.shl(majors, 8));
  const highRanks = v128.or(i16x8.shr_u(minors, 8), v128.andnot(majors, each(0xff)));
  const bySuit = i8x16.add(pointsOfBytes(lowRanks, 0), pointsOfBytes(highRanks, 2));
  return i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_u(bySuit));
}

function pointsOfBytes(ranks: v128, firstNibble: i32): v128 {
  const low = i8x16.swizzle(nibblePoints[firstNibble], v128.and(ranks, i8x16.splat(15)));
  return i8x16.add(low, i8x16.swizzle(nibblePoints[firstNibble + 1], v128.and(i16x8.shr_u(ranks, 4), i8x16.splat(15))));
}
