// Exact sums of whole numbers, so that the order of adding never shows in a result.

/**
 * Whole numbers in a form that survives JSON and stays short when most are 0. One past 2^53 is decimal text, and a
 * negative number stands for that many zeros.
 */
export type Packed = readonly (number | string)[];

/** What is summed over units for a ratio of totals y / x: the units, y, x, y², xy and x². */
export const RATIO_SUMS = 6;
/** What is summed for the covariance of two ratios: y₁y₂, y₁x₂, x₁y₂ and x₁x₂. */
export const PAIR_SUMS = 4;

const MAX_EXACT = Number.MAX_SAFE_INTEGER;

export interface RatioSums {
  readonly units: number;
  readonly y: bigint;
  readonly x: bigint;
  readonly yy: bigint;
  readonly xy: bigint;
  readonly xx: bigint;
}

export type PairSums = Readonly<Record<'y1y2' | 'y1x2' | 'x1y2' | 'x1x2', bigint>>;

/** Running sums of products of non-negative whole numbers: in doubles while those are exact, then in BigInt. */
export class Sums {
  private small: Float64Array;
  private readonly large = new Map<number, bigint>();

  constructor(length = 0) {
    this.small = new Float64Array(length);
  }

  get length(): number {
    return this.small.length;
  }

  /** Adds `a` × `b` to the sum at `index`. */
  add(index: number, a: number, b: number): void {
    const sum = this.small[index] + a * b;
    if (sum <= MAX_EXACT) this.small[index] = sum;
    else this.addLarge(index, BigInt(a) * BigInt(b));
  }

  addExact(index: number, value: bigint): void {
    if (value <= MAX_EXACT) this.add(index, Number(value), 1);
    else this.addLarge(index, value);
  }

  /** Adds one unit to the ratio at `index`, where these are all the sums of ratios. */
  addRatio(index: number, y: number, x: number): void {
    if (this.addedToRatio(index, 1, y, x, y * y, x * y, x * x)) return;
    const start = index * RATIO_SUMS;
    this.small[start]++;
    this.add(start + 1, y, 1);
    this.add(start + 2, x, 1);
    this.add(start + 3, y, y);
    this.add(start + 4, x, y);
    this.add(start + 5, x, x);
  }

  /** The same for many units, each a row of `width` values. It is much quicker than a call for each. */
  addRatios(index: number, rows: Float64Array, width: number, yColumn: number, xColumn: number): void {
    let [y, x, yy, xy, xx] = [0, 0, 0, 0, 0];
    for (let start = 0; start < rows.length; start += width) {
      const top = rows[start + yColumn];
      const bottom = rows[start + xColumn];
      y += top;
      x += bottom;
      yy += top * top;
      xy += bottom * top;
      xx += bottom * bottom;
    }
    if (this.addedToRatio(index, rows.length / width, y, x, yy, xy, xx)) return;
    for (let start = 0; start < rows.length; start += width) {
      this.addRatio(index, rows[start + yColumn], rows[start + xColumn]);
    }
  }

  /** Adds one unit to the pair at `index`, where these are all the sums of pairs. */
  addPair(index: number, y1: number, x1: number, y2: number, x2: number): void {
    const start = index * PAIR_SUMS;
    this.add(start, y1, y2);
    this.add(start + 1, y1, x2);
    this.add(start + 2, x1, y2);
    this.add(start + 3, x1, x2);
  }

  /** It grows to their length. */
  addPacked(packed: Packed): void {
    const length = unpackedLength(packed);
    if (length > this.length) {
      const shorter = this.small;
      this.small = new Float64Array(length);
      this.small.set(shorter);
    }
    let index = 0;
    for (const value of packed) {
      if (typeof value === 'string') this.addLarge(index++, BigInt(value));
      else if (value < 0) index -= value;
      else this.add(index++, value, 1);
    }
  }

  toPacked(): Packed {
    const { small, large } = this;
    const isZero = (index: number): boolean => small[index] === 0 && !(large.size > 0 && large.has(index));
    // Sized first: an array of a million that grows leaves twice as much garbage.
    let length = 0;
    for (let index = 0; index < small.length; index++)
      if (index === 0 || !isZero(index) || !isZero(index - 1)) length++;
    const packed = new Array<number | string>(length);
    for (let index = 0, place = 0; place < length; place++) {
      const start = index;
      while (index < small.length && isZero(index)) index++;
      if (index > start) packed[place] = index - start > 1 ? start - index : 0;
      else packed[place] = large.size > 0 && large.has(index) ? String(this.exactAt(index++)) : small[index++];
    }
    return packed;
  }

  clear(): void {
    this.small.fill(0);
    this.large.clear();
  }

  /** Rounded if it is past 2^53. */
  at(index: number): number {
    return this.large.size > 0 ? Number(this.exactAt(index)) : this.small[index];
  }

  ratioAt(index: number): RatioSums {
    const at = (offset: number): bigint => this.exactAt(index * RATIO_SUMS + offset);
    return { units: this.at(index * RATIO_SUMS), y: at(1), x: at(2), yy: at(3), xy: at(4), xx: at(5) };
  }

  pairAt(index: number): PairSums {
    const at = (offset: number): bigint => this.exactAt(index * PAIR_SUMS + offset);
    return { y1y2: at(0), y1x2: at(1), x1y2: at(2), x1x2: at(3) };
  }

  /** False, with nothing added, unless doubles stay exact. */
  private addedToRatio(
    index: number,
    units: number,
    y: number,
    x: number,
    yy: number,
    xy: number,
    xx: number,
  ): boolean {
    const { small } = this;
    const start = index * RATIO_SUMS;
    const ofY = small[start + 3] + yy;
    const ofBoth = small[start + 4] + xy;
    const ofX = small[start + 5] + xx;
    if (ofY + ofBoth + ofX > MAX_EXACT) return false;
    small[start] += units;
    small[start + 1] += y;
    small[start + 2] += x;
    small[start + 3] = ofY;
    small[start + 4] = ofBoth;
    small[start + 5] = ofX;
    return true;
  }

  exactAt(index: number): bigint {
    return BigInt(this.small[index]) + (this.large.get(index) ?? 0n);
  }

  private addLarge(index: number, added: bigint): void {
    this.large.set(index, this.exactAt(index) + added);
    this.small[index] = 0;
  }
}

export function unpackedLength(packed: Packed): number {
  let length = 0;
  for (const value of packed) length += typeof value === 'number' && value < 0 ? -value : 1;
  return length;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}
