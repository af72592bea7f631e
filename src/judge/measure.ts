// What cards are worth against each other, from what the seat knows.

import type { Card } from '../engine/cards.js';
import type { Policy } from '../engine/policy.js';
import type { Rng } from '../engine/random.js';
import { marginOf } from '../engine/rules.js';
import type { View } from '../engine/view.js';
import type { CardCost } from '../player/game-record.js';
import type { Heartbeat } from '../player/heartbeat.js';
import { resolveParams } from '../player/params.js';
import { builtInNamed } from '../plugins/built-ins.js';
import { confidenceInterval, MIN_UNITS } from '../stats/inference.js';
import { mean } from '../stats/sums.js';

/** Worlds of one series are slightly alike, so the error is taken between series. */
const SERIES = 32;
const LONGEST_SERIES = 32;

/** So many series of so many worlds. */
export type Sampling = Readonly<Record<'series' | 'samples', number>>;

/** At least `worlds`, in enough series for an interval. */
export function inSeries(worlds: number): Sampling {
  const samples = Math.min(Math.ceil(worlds / SERIES), LONGEST_SERIES);
  return { samples, series: Math.max(MIN_UNITS, Math.ceil(worlds / samples)) };
}

/** Plays each of `cards` out in the same new worlds. `best` is among them. */
export function measureCards(
  view: View,
  cards: readonly Card[],
  best: Card,
  rng: Rng,
  { series: units, samples }: Sampling,
  heartbeat: Heartbeat,
): CardCost[] {
  const series = Array.from({ length: units }, () => {
    heartbeat.rest();
    return playOutCards(view, cards, rng, samples);
  });
  const bestAt = cards.indexOf(best);
  return cards.map((card, index) => {
    const costs = series.map(({ margins }) => margins[bestAt] - margins[index]);
    const cost = mean(costs);
    const isCertain = costs.every((one) => one === costs[0]);
    const variance = isCertain ? 0 : mean(costs.map((one) => (one - cost) * (one - cost))) / (units - 1);
    const [costLow, costHigh] = confidenceInterval({ value: cost, variance, units }) ?? [cost, cost];
    const roundWinRate = mean(series.map(({ wins }) => wins[index])) / samples;
    return { card, cost, error: Math.sqrt(variance), costLow, costHigh, roundWinRate };
  });
}

/** By card: its mean margin over `samples` worlds, at most a series of them, and in how many the seat went out. */
function playOutCards(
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

let policy: Policy | undefined;

/** How every seat finishes the round in the worlds that measure a card, whoever the judge is. */
function playoutPolicy(): Policy {
  const { strategy } = builtInNamed('card-counter');
  policy ??= strategy.setup?.(resolveParams(strategy)) as Policy;
  return policy;
}
