// Ratios of totals, with errors across independent units (Cochran, Sampling Techniques, 3rd ed., ch. 6).
import { type PairSums, type RatioSums, sum } from './sums.js';

export type Bounds = readonly [low: number, high: number];

export interface Estimate {
  /** null: there was nothing to measure. */
  readonly value: number | null;
  /** Of `value`. */
  readonly variance: number;
  /** The independent units that it rests on. */
  readonly units: number;
  /** Of freedom, if the variance rests on fewer than the units. */
  readonly degrees?: number;
  /** Its 95% interval, where the variance would give a wrong one. See rare-rates.ts. */
  readonly rareBounds?: Bounds;
}

export const UNKNOWN: Estimate = { value: null, variance: 0, units: 0 };

/** Σy / Σx by the delta method. */
export function estimateRatio(sums: RatioSums): Estimate {
  const { units, y, x } = sums;
  if (x === 0n) return UNKNOWN;
  return { value: Number(y) / Number(x), variance: unbiased(ownResiduals(sums), x ** 4n, units), units };
}

/** The first ratio minus the second, both measured on the same units. One that is absent from a unit adds 0. */
export function estimatePairedDifference(first: RatioSums, second: RatioSums, pair: PairSums): Estimate {
  if (first.x === 0n || second.x === 0n) return UNKNOWN;
  const [square1, square2] = [first.x ** 2n, second.x ** 2n];
  // In BigInt, so that two copies of one strategy have a variance of exactly 0 and not a rounding error.
  const residuals =
    ownResiduals(first) * square2 ** 2n -
    2n * residualProducts(first, second, pair) * square1 * square2 +
    ownResiduals(second) * square1 ** 2n;
  const units = Math.min(first.units, second.units);
  return {
    value: Number(first.y) / Number(first.x) - Number(second.y) / Number(second.x),
    variance: unbiased(residuals, (square1 * square2) ** 2n, units),
    units,
  };
}

export function estimateIndependentDifference(first: Estimate, second: Estimate): Estimate {
  if (first.value === null || second.value === null) return UNKNOWN;
  return {
    value: first.value - second.value,
    variance: first.variance + second.variance,
    units: Math.min(first.units, second.units),
  };
}

/** Σ (y₁ − R₁x₁)(y₂ − R₂x₂), times both totals of x to keep it whole. */
function residualProducts(first: RatioSums, second: RatioSums, { y1y2, y1x2, x1y2, x1x2 }: PairSums): bigint {
  return y1y2 * first.x * second.x - y1x2 * first.x * second.y - x1y2 * first.y * second.x + x1x2 * first.y * second.y;
}

function ownResiduals(sums: RatioSums): bigint {
  return residualProducts(sums, sums, { y1y2: sums.yy, y1x2: sums.xy, x1y2: sums.xy, x1x2: sums.xx });
}

function unbiased(residuals: bigint, scale: bigint, units: number): number {
  return units > 1 && residuals > 0n ? ((Number(residuals) / Number(scale)) * units) / (units - 1) : 0;
}

/** The smallest value that at least `percent` of the observations do not exceed. */
export function percentile(counts: readonly number[], percent: number): number {
  const total = sum(counts);
  let seen = 0;
  return counts.findIndex((count) => {
    seen += count;
    return seen * 100 >= total * percent;
  });
}

/** The sample standard deviation; null for a single observation. */
export function standardDeviation(counts: readonly number[]): number | null {
  const total = sum(counts);
  if (total < 2) return null;
  const mean = counts.reduce((sum, count, value) => sum + count * value, 0) / total;
  return Math.sqrt(counts.reduce((sum, count, value) => sum + count * (value - mean) ** 2, 0) / (total - 1));
}
