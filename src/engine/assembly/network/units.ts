// Layers of numbers, and their products with a matrix. Most of a layer is zeros, so only the rest is multiplied.
import { TRUNK_UNITS } from '../../network-shape';
import { Numbers, partOf } from '../memory';

const MOST_UNITS = TRUNK_UNITS;
const ACTIVE = 16;
const VALUES = ACTIVE + MOST_UNITS + 48;
const SLOPES = VALUES + 4 * MOST_UNITS;
export const UNITS_BYTES = SLOPES + 4 * MOST_UNITS;
/** Eight vectors of sums are what the registers hold. */
const BLOCK = 32;

/** By a set of four lanes: their numbers, a byte for each. */
const laneLists = changetype<Numbers<u32>>(memory.data(4 * 16, 4));
for (let lanes = 1; lanes < 16; lanes++) laneLists[lanes] = (laneLists[lanes & (lanes - 1)] << 8) | ctz(lanes);

export const zeros = changetype<Numbers<f32>>(memory.data(4 * MOST_UNITS, 16));

@unmanaged
export class Units {
  activeCount: i32;

  /** The units that are not 0. */
  get active(): Numbers<u8> {
    return partOf<Units, Numbers<u8>>(this, ACTIVE);
  }

  get values(): Numbers<f32> {
    return partOf<Units, Numbers<f32>>(this, VALUES);
  }

  /** In training: how the error changes with each value. */
  get slopes(): Numbers<f32> {
    return partOf<Units, Numbers<f32>>(this, SLOPES);
  }

  findActive(length: i32, dropsNegatives: bool): void {
    let count = 0;
    for (let first = 0; first < length; first += 4) {
      let values = this.values.vectorAt(first);
      if (dropsNegatives) {
        values = f32x4.pmax(values, f32x4.splat(0));
        this.values.setVectorAt(first, values);
      }
      const lanes = i32x4.bitmask(f32x4.ne(values, f32x4.splat(0)));
      store<u32>(changetype<usize>(this.active) + count, laneLists[lanes] + first * 0x01010101);
      count += popcnt(lanes);
    }
    this.activeCount = count;
  }
}

export function clear(numbers: Numbers<f32>, length: i32): void {
  for (let first = 0; first < length; first += 4) numbers.setVectorAt(first, f32x4.splat(0));
}

/** Adds to the slopes of the units that are above 0. */
export function addWhereActive(units: Units, slopes: Numbers<f32>, scale: f32, length: i32): void {
  for (let first = 0; first < length; first += 4) {
    const scales = v128.and(f32x4.splat(scale), f32x4.gt(units.values.vectorAt(first), f32x4.splat(0)));
    units.slopes.setVectorAt(first, multiplyAdd(units.slopes.vectorAt(first), scales, slopes.vectorAt(first)));
  }
}

/** `length` is a multiple of 16, here and in `dot`. */
export function addScaled(sums: Numbers<f32>, added: Numbers<f32>, scale: f32, length: i32): void {
  const scales = f32x4.splat(scale);
  for (let first = 0; first < length; first += 16) {
    const to = changetype<usize>(sums.from(first));
    const from = changetype<usize>(added.from(first));
    v128.store(to, multiplyAdd(v128.load(to, 0), scales, v128.load(from, 0)), 0);
    v128.store(to, multiplyAdd(v128.load(to, 16), scales, v128.load(from, 16)), 16);
    v128.store(to, multiplyAdd(v128.load(to, 32), scales, v128.load(from, 32)), 32);
    v128.store(to, multiplyAdd(v128.load(to, 48), scales, v128.load(from, 48)), 48);
  }
}

export function dot(left: Numbers<f32>, right: Numbers<f32>, length: i32): f32 {
  let sums = f32x4.splat(0);
  for (let first = 0; first < length; first += 16) {
    const a = changetype<usize>(left.from(first));
    const b = changetype<usize>(right.from(first));
    const low = multiplyAdd(f32x4.mul(v128.load(a, 0), v128.load(b, 0)), v128.load(a, 16), v128.load(b, 16));
    const high = multiplyAdd(f32x4.mul(v128.load(a, 32), v128.load(b, 32)), v128.load(a, 48), v128.load(b, 48));
    sums = f32x4.add(sums, f32x4.add(low, high));
  }
  return addLanes(sums);
}

/** `sums` = `start` + `inputs` times the matrix, which has a row for each input. */
export function multiply(
  inputs: Units,
  matrix: Numbers<f32>,
  columns: i32,
  start: Numbers<f32>,
  sums: Numbers<f32>,
): void {
  const count = inputs.activeCount;
  for (let first = 0; first < columns; first += BLOCK) {
    const from = changetype<Numbers<v128>>(start.from(first));
    let a = from[0];
    let b = from[1];
    let c = from[2];
    let d = from[3];
    let e = from[4];
    let f = from[5];
    let g = from[6];
    let h = from[7];
    const block = matrix.from(first);
    let row = changetype<usize>(zeros);
    let value = f32x4.splat(0);
    // The test parts each row's halves, or V8 would load all eight vectors first and run out of registers.
    for (let index = 0; ; index++) {
      e = multiplyAdd(e, value, v128.load(row, 64));
      f = multiplyAdd(f, value, v128.load(row, 80));
      g = multiplyAdd(g, value, v128.load(row, 96));
      h = multiplyAdd(h, value, v128.load(row, 112));
      if (index === count) break;
      const input = <i32>inputs.active[index];
      value = v128.load32_splat(changetype<usize>(inputs.values.from(input)));
      row = changetype<usize>(block.from(input * columns));
      a = multiplyAdd(a, value, v128.load(row, 0));
      b = multiplyAdd(b, value, v128.load(row, 16));
      c = multiplyAdd(c, value, v128.load(row, 32));
      d = multiplyAdd(d, value, v128.load(row, 48));
    }
    const to = changetype<Numbers<v128>>(sums.from(first));
    to[0] = a;
    to[1] = b;
    to[2] = c;
    to[3] = d;
    to[4] = e;
    to[5] = f;
    to[6] = g;
    to[7] = h;
  }
}

function multiplyAdd(sums: v128, a: v128, b: v128): v128 {
  return f32x4.add(sums, f32x4.mul(a, b));
}

function addLanes(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 1, 0, 3, 2));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 2);
}
