// Sums for units of which two parts were measured apart, so that the products between the parts were never seen.
import { estimateRatio } from './estimate.js';
import type { PairSums, RatioSums } from './sums.js';

/**
 * A ratio to which both parts add in each unit. Its value is exact, and its variance the most that it can be: by
 * Cauchy and Schwarz, (a + b)² ≤ a² / w + b² / (1 − w), where w is the first part's share.
 */
export function pooledRatio(a: RatioSums, b: RatioSums): RatioSums {
  if (a.x === 0n || b.x === 0n) return a.units === 0 ? b : a;
  const x = a.x + b.x;
  const bound = (key: 'yy' | 'xy' | 'xx'): bigint => (a[key] * x) / a.x + (b[key] * x) / b.x;
  return { units: Math.max(a.units, b.units), y: a.y + b.y, x, yy: bound('yy'), xy: bound('xy'), xx: bound('xx') };
}

/** Sums under which the errors of two ratios have this correlation, or the nearest that they can. */
export function pairWithCorrelation(a: RatioSums, b: RatioSums, correlation: number): PairSums {
  if (a.x === 0n || b.x === 0n) return { y1y2: 0n, y1x2: 0n, x1y2: 0n, x1x2: 0n };
  const units = Math.max(a.units, b.units);
  const [y1x2, x1y2, x1x2] = [a.y * b.x, a.x * b.y, a.x * b.x].map((product) => product / BigInt(units));
  const spreadOf = (sums: RatioSums): number =>
    Number(sums.x) * Math.sqrt(estimateRatio(sums).variance * (1 - 1 / sums.units));
  const residuals = BigInt(Math.floor(correlation * spreadOf(a) * spreadOf(b)));
  const y1y2 = residuals + (y1x2 * a.x * b.y + x1y2 * a.y * b.x - x1x2 * a.y * b.y) / (a.x * b.x);
  return { y1y2: y1y2 > 0n ? y1y2 : 0n, y1x2, x1y2, x1x2 };
}
