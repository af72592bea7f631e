import { createRequire } from 'node:module';
import type { Estimate } from './estimate.js';

interface JStat {
  normal: { inv(p: number, mean: number, sd: number): number };
  studentt: { inv(p: number, degrees: number): number };
  ibeta(x: number, a: number, b: number): number;
}

// jstat has no types, and require() spares Node a scan of its source for exports.
const jStat: JStat = createRequire(import.meta.url)('jstat');

/** The chance of a false claim that intervals and verdicts allow. */
export const ALPHA = 0.05;
/** With fewer units than this, an estimate's own error is too uncertain to state. */
export const MIN_UNITS = 30;
/** jstat's t distribution goes wrong far above this, where it is the normal one anyway. */
const MAX_DEGREES = 1e6;

export type Bounds = readonly [low: number, high: number];

function hasError({ value, variance, units }: Estimate): boolean {
  return value !== null && variance > 0 && units >= MIN_UNITS;
}

/** Student's 95% interval; null with no variance or too few units. */
export function confidenceInterval(estimate: Estimate): Bounds | null {
  if (!hasError(estimate)) return null;
  const degrees = estimate.units - 1;
  const level = 1 - ALPHA / 2;
  const quantile = degrees > MAX_DEGREES ? jStat.normal.inv(level, 0, 1) : jStat.studentt.inv(level, degrees);
  const reach = quantile * Math.sqrt(estimate.variance);
  return [(estimate.value as number) - reach, (estimate.value as number) + reach];
}

/** Two-sided, against a true value of 0; null where the interval is. */
export function pValue(estimate: Estimate): number | null {
  if (!hasError(estimate)) return null;
  const degrees = Math.min(estimate.units - 1, MAX_DEGREES);
  const tSquared = (estimate.value as number) ** 2 / estimate.variance;
  // The tail itself, as an incomplete beta function: 1 - cdf would round every small p-value to 0.
  return Math.min(1, jStat.ibeta(degrees / (degrees + tSquared), degrees / 2, 0.5));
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
