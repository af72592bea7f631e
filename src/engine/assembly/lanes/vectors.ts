// Sums on eight lanes of 16 bits, each a set of ranks.
import { Numbers } from '../memory';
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

export function scatter(past: usize, offsets: Numbers<u16>, ranks: v128): void {
  v128.store16_lane(past + offsets[0], ranks, 0, HANDS);
  v128.store16_lane(past + offsets[1], ranks, 1, HANDS);
  v128.store16_lane(past + offsets[2], ranks, 2, HANDS);
  v128.store16_lane(past + offsets[3], ranks, 3, HANDS);
  v128.store16_lane(past + offsets[4], ranks, 4, HANDS);
  v128.store16_lane(past + offsets[5], ranks, 5, HANDS);
  v128.store16_lane(past + offsets[6], ranks, 6, HANDS);
  v128.store16_lane(past + offsets[7], ranks, 7, HANDS);
}
