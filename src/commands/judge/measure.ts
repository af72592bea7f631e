// What cards are worth against each other, from what the seat knows.
import type { Card } from '../../engine/cards.js';
import type { Rng } from '../../engine/random.js';
import type { Rules } from '../../engine/rules.js';
import type { View } from '../../engine/view.js';
import type { Heartbeat } from '../../player/heartbeat.js';
import { confidenceInterval, MIN_UNITS } from '../../stats/inference.js';
import { playoutPolicy } from './playout-policy.js';

export interface CardCost {
  readonly card: Card;
  /** The points of margin that it gives up against the judge's card. Below 0 if it did better than that. */
  readonly cost: number;
  /** The standard error of `cost`: 0 for the judge's card, and where every world gave the same. */
  readonly error: number;
  /** The 95% interval of `cost`. */
  readonly costLow: number;
  readonly costHigh: number;
  /** The share of worlds in which the seat goes out after it. */
  readonly roundWinRate: number;
}

/** Worlds of one series are slightly alike, so the error is taken between series. */
const SERIES = 32;
const LONGEST_SERIES = 32;

/** The others' mean points for a round minus the seat's own, turned round under `collect`. */
export function marginOf(points: readonly number[], seat: number, { scoring }: Rules): number {
  const others = points.reduce((sum, added) => sum + added, -points[seat]) / (points.length - 1);
  return scoring === 'collect' ? points[seat] - others : others - points[seat];
}

/** Plays each of `cards` out in the same new worlds, at least `worlds` and MIN_UNITS of them. `best` is among them. */
export function measureCards(
  view: View,
  cards: readonly Card[],
  best: Card,
  rng: Rng,
  worlds: number,
  heartbeat: Heartbeat,
): CardCost[] {
  const samples = Math.min(Math.ceil(worlds / SERIES), LONGEST_SERIES);
  const units = Math.max(MIN_UNITS, Math.ceil(worlds / samples));
  const series = Array.from({ length: units }, () => {
    heartbeat.rest();
    return playOutCards(view, cards, rng, samples);
  });
  const bestAt = cards.indexOf(best);
  return cards.map((card, index) => {
    const costs = series.map(({ margins }) => margins[bestAt] - margins[index]);
    const cost = meanOf(costs);
    const isCertain = costs.every((one) => one === costs[0]);
    const variance = isCertain ? 0 : meanOf(costs.map((one) => (one - cost) * (one - cost))) / (units - 1);
    const [costLow, costHigh] = confidenceInterval({ value: cost, variance, units }) ?? [cost, cost];
    const roundWinRate = meanOf(series.map(({ wins }) => wins[index])) / samples;
    return { card, cost, error: Math.sqrt(variance), costLow, costHigh, roundWinRate };
  });
}

/** By card: its mean margin over `samples` worlds, at most a series of them, and in how many the seat went out. */
export function playOutCards(
  view: View,
  cards: readonly Card[],
  rng: Rng,
  samples: number,
): { margins: number[]; wins: number[] } {
  const { seat, rules } = view;
  const wins = cards.map(() => 0);
  let endings = 0;
  // Within a series, scoreCards goes through all the endings of one card before the next.
  const value = (points: readonly number[], winner: number): number => {
    wins[Math.floor(endings++ / samples)] += Number(winner === seat);
    return marginOf(points, seat, rules);
  };
  return { margins: view.scoreCards(rng, { cards, samples, policy: playoutPolicy(), value }), wins };
}

const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
