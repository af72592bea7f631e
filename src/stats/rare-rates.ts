// Intervals for rates at or near 0 and 1, where the few events leave the variance too uncertain for Student's.
import jStat from 'jstat';
import type { Estimate } from './estimate.js';
import { ALPHA, confidenceInterval, MIN_UNITS, portable } from './inference.js';

/** A rate this near to 0 or 1 needs this many events for Student's interval to cover; any rate needs the fewest. */
const NEAR_EDGE = 0.05;
const ENOUGH_EVENTS = 40;
const FEWEST_EVENTS = 5;

/**
 * The estimate of a rate, with wider bounds if it rests on few events. They are quantiles of beta distributions, the
 * far one as if one more unit had been nothing but events: events may come a whole unit at a time, though none has yet.
 * Where each unit is one trial, these are Clopper and Pearson's bounds.
 */
export function asRate(estimate: Estimate): Estimate {
  const { value, variance, units } = estimate;
  if (value === null || units < MIN_UNITS) return estimate;
  const edge = Math.min(value, 1 - value);
  // The independent events that would give this variance.
  const events = edge === 0 ? 0 : (edge * edge * (1 - edge)) / variance;
  if (events >= (edge < NEAR_EDGE ? ENOUGH_EVENTS : FEWEST_EVENTS)) return estimate;
  const quantile = (level: number, added: 0 | 1): number => {
    const mean = (units * edge + added) / (units + 1);
    const squares = units * (units - 1) * variance + ((edge - added) ** 2 * units) / (units + 1);
    const size = (mean * (1 - mean) * (units + 1) * (units + 2)) / squares - 1;
    return mean === 0 ? 0 : portable(jStat.ibetainv(level, mean * size, (1 - mean) * size));
  };
  const [low, high] = [quantile(ALPHA / 2, 0), quantile(1 - ALPHA / 2, 1)];
  return { ...estimate, rareBounds: value === edge ? [low, high] : [1 - high, 1 - low] };
}

/** The estimate of `first` minus `second`, with bounds made of theirs if either is rare (Newcombe's method). */
export function asDifferenceOf(difference: Estimate, first: Estimate, second: Estimate): Estimate {
  const { value, variance, units } = difference;
  if (value === null || units < MIN_UNITS || !(first.rareBounds || second.rareBounds)) return difference;
  const spread = Math.sqrt(first.variance * second.variance);
  // Where it cannot be measured, the correlation is taken to be the worst.
  const measured = spread > 0 ? (first.variance + second.variance - variance) / (2 * spread) : -1;
  const correlation = Math.max(-1, Math.min(1, measured));
  const [[firstDown, firstUp], [secondDown, secondUp]] = [first, second].map(reachesOf);
  const combined = (a: number, b: number): number => Math.sqrt((a - b) ** 2 + 2 * (1 - correlation) * a * b);
  const low = Math.max(-1, value - combined(firstDown, secondUp));
  return { ...difference, rareBounds: [low, Math.min(1, value + combined(firstUp, secondDown))] };
}

function reachesOf(estimate: Estimate): number[] {
  return confidenceInterval(estimate)?.map((bound) => Math.abs(bound - Number(estimate.value))) ?? [0, 0];
}
