// Errors of figures that rest on the same units but were summed apart. Each keeps its sums for the same groups of units,
// and the groups then stand in for the units (Wolter, Introduction to Variance Estimation, 2nd ed., ch. 2).
import { type Estimate, UNKNOWN } from './estimate.js';
import { sum } from './sums.js';

export interface GroupedEstimate extends Estimate {
  /** By group: its part of the error, to first order. */
  readonly errors: Float64Array;
  /** How many groups hold a unit. */
  readonly groups: number;
}

export type Term = readonly [weight: number, estimate: GroupedEstimate];

/** What is left when errors cancel, as a share of their squares, is rounding if it is below this. */
const ROUNDING = 1e-20;

/** `ratio` is the estimate of Σy / Σx over all the groups. */
export function withGroups(ratio: Estimate, ys: readonly number[], xs: readonly number[]): GroupedEstimate {
  const [y, x] = [sum(ys), sum(xs)];
  const errors = Float64Array.from(ys, (_, group) => (x > 0 ? (ys[group] * x - y * xs[group]) / (x * x) : 0));
  return { ...ratio, errors, groups: xs.filter((size) => size > 0).length };
}

/** A weighted sum of estimates, such as a difference or a mean. */
export function combined(terms: readonly Term[]): GroupedEstimate {
  const errors = new Float64Array(terms[0][1].errors.length);
  const groups = Math.min(...terms.map(([, estimate]) => estimate.groups));
  if (terms.some(([, { value }]) => value === null)) return { ...UNKNOWN, errors, groups };
  for (const [weight, estimate] of terms) {
    for (let group = 0; group < errors.length; group++) errors[group] += weight * estimate.errors[group];
  }
  const squares = errors.reduce((total, error) => total + error * error, 0);
  const uncancelled = sum(terms.map(([weight, { variance }]) => weight * weight * variance));
  const hasVaried = groups > 1 && uncancelled > 0 && squares > ROUNDING * uncancelled;
  return {
    value: sum(terms.map(([weight, { value }]) => weight * Number(value))),
    variance: hasVaried ? (squares * groups) / (groups - 1) : 0,
    units: Math.min(...terms.map(([, { units }]) => units)),
    degrees: hasVaried ? degreesOf(errors, squares, groups) : groups - 1,
    errors,
    groups,
  };
}

export function pairedDifference(first: GroupedEstimate, second: GroupedEstimate): GroupedEstimate {
  return combined([
    [1, first],
    [-1, second],
  ]);
}

/** The correlation of two estimates' errors, less twice its own standard error. 0 if the groups cannot tell. */
export function cautiousCorrelation({ errors: a, groups }: GroupedEstimate, { errors: b }: GroupedEstimate): number {
  const dot = (one: Float64Array, other: Float64Array): number => sum([...one].map((error, at) => error * other[at]));
  const correlation = dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  if (groups <= 3 || !Number.isFinite(correlation)) return 0;
  // Fisher's z, in the form that needs no tanh, whose last digit differs between machines.
  const margin = Math.min(0.99, 2 / Math.sqrt(groups - 3));
  return (correlation - margin) / (1 - correlation * margin);
}

/**
 * Satterthwaite's degrees of freedom, from how much the squared errors vary. Two variants may differ in a handful of
 * deals only, and the variance then rests on that handful, however many groups there are.
 */
function degreesOf(errors: Float64Array, squares: number, groups: number): number {
  const spread = errors.reduce((total, error) => total + ((error * error) / squares) ** 2, 0) - 1 / groups;
  return spread > 0 ? Math.min(groups - 1, Math.round(2 / spread)) : groups - 1;
}
