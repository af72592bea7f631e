import jStat from 'jstat';
import type { Bounds, Estimate } from './estimate.js';

/** The chance of a false claim that intervals and verdicts allow. */
export const ALPHA = 0.05;
/** With fewer units than this, an estimate's own error is too uncertain to state. */
export const MIN_UNITS = 30;
/** jstat's t distribution goes wrong far above this, where it is the normal one anyway. */
const MAX_DEGREES = 1e6;

/** By degrees of freedom: the pairs of a large field ask for the same few again and again. */
const quantiles = new Map<number, number>();

function quantileFor({ units, degrees }: Estimate): number {
  const count = degrees ?? units - 1;
  const level = 1 - ALPHA / 2;
  if (count > MAX_DEGREES) return jStat.normal.inv(level, 0, 1);
  if (!quantiles.has(count)) quantiles.set(count, jStat.studentt.inv(level, count));
  const quantile = quantiles.get(count) as number;
  // The intervals that format 1 also has must keep their last digits.
  return degrees === undefined ? quantile : portable(quantile);
}

/** jstat's quantiles go through Math.pow, whose last digit differs between versions of Node. */
export function portable(quantile: number): number {
  return Number(quantile.toPrecision(10));
}

/** Student's 95% interval, unless the estimate has bounds of its own; null with no variance or too few units. */
export function confidenceInterval(estimate: Estimate): Bounds | null {
  const { value, variance, units, rareBounds } = estimate;
  if (rareBounds) return rareBounds;
  if (value === null || variance === 0 || units < MIN_UNITS) return null;
  const reach = quantileFor(estimate) * Math.sqrt(variance);
  return [value - reach, value + reach];
}

/** Two-sided, for a difference against a true value of 0. Null with too few units, or if no unit showed any. */
export function pValue(estimate: Estimate): number | null {
  const { value, variance, units, degrees = units - 1, rareBounds } = estimate;
  if (value === null || units < MIN_UNITS || (variance === 0 && value === 0)) return null;
  // Every unit showed the same difference. Between equals, each would as soon have shown its opposite.
  const signTest = variance === 0 ? 2 ** -degrees : 0;
  // The test must not find a difference that the interval does not.
  const reachToZero = rareBounds ? Math.abs(value - rareBounds[value > 0 ? 0 : 1]) : 0;
  const widest = Math.max(variance, reachToZero && (reachToZero / quantileFor(estimate)) ** 2);
  const capped = Math.min(degrees, MAX_DEGREES);
  // The tail itself, as an incomplete beta function: 1 - cdf would round every small p-value to 0.
  const tail = widest > 0 ? jStat.ibeta(capped / (capped + value ** 2 / widest), capped / 2, 0.5) : 0;
  return Math.min(1, Math.max(signTest, tail));
}

/** Holm's step-down adjustment (Scand. J. Statist. 6, 1979). A null is no test, and stays null. */
export function holm(pValues: readonly (number | null)[]): (number | null)[] {
  const tests = pValues.flatMap((p, index) => (p === null ? [] : [{ p, index }])).sort((a, b) => a.p - b.p);
  const adjusted = [...pValues];
  let floor = 0;
  tests.forEach(({ p, index }, rank) => {
    floor = Math.max(floor, Math.min(1, p * (tests.length - rank)));
    adjusted[index] = floor;
  });
  return adjusted;
}

/** Whether a test found a difference. */
export function isSignificant(p: number | null): boolean {
  return p !== null && p <= ALPHA;
}
