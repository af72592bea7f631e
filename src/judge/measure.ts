// What cards are worth against each other, from what the seat knows.

import type { Card } from '../engine/cards.js';
import type { Rng } from '../engine/random.js';
import type { CardOutcome } from '../engine/score-cards.js';
import type { View } from '../engine/view.js';
import type { Judgement } from '../player/game-record.js';
import type { Heartbeat } from '../player/heartbeat.js';
import { championEvaluation } from '../plugins/built-ins.js';
import { confidenceInterval, MIN_UNITS } from '../stats/inference.js';
import { mean, sum } from '../stats/sums.js';
import { indexes } from '../support/lists.js';

/** Worlds of one series are slightly alike, so the error is taken between series. */
const SERIES = 32;
const LONGEST_SERIES = 32;
const MOST_WORLDS = 8192;
/** Advice plays out about so many cards in all, so that big hands get fewer worlds and take no longer. */
const CARD_BUDGET = 2_000_000;
/** What one rare world may change a cost by: the game, or a large hand. */
const RARE_SWINGS = { chance: 1, margin: 50 };

/** So many series of so many worlds. */
export type Sampling = Readonly<Record<'series' | 'samples', number>>;

/** At least `worlds`, in enough series for an interval. */
export function inSeries(worlds: number): Sampling {
  const samples = Math.min(Math.ceil(worlds / SERIES), LONGEST_SERIES);
  return { samples, series: Math.max(MIN_UNITS, Math.ceil(worlds / samples)) };
}

/** Each legal card against the one that measures best, in about half a second. */
export function measureAdvice(view: View, rng: Rng, heartbeat: Heartbeat): Judgement {
  const worlds = Math.min(MOST_WORLDS, CARD_BUDGET / (view.legalCount * (sum(view.handSizes) + view.stockSize)));
  return measureCards(view, view.legal, undefined, rng, inSeries(worlds), heartbeat);
}

/** Solves the position, or tries each of `cards` in the same new worlds. `picked` is among them; without it, the best is. */
export function measureCards(
  view: View,
  cards: readonly Card[],
  picked: Card | undefined,
  rng: Rng,
  sampling: Sampling,
  heartbeat: Heartbeat,
): Judgement {
  const solved = view.solve();
  const series: CardOutcome[][] = solved
    ? [cards.map((card) => solved[view.legal.indexOf(card)])]
    : Array.from({ length: sampling.series }, () => {
        heartbeat.rest();
        return championEvaluation(view, rng, cards, sampling.samples);
      });
  const meanOf = (key: keyof CardOutcome, index: number): number => rounded(mean(series.map((all) => all[index][key])));
  const bestFirst = (a: number, b: number): number =>
    meanOf('chance', b) - meanOf('chance', a) || meanOf('margin', b) - meanOf('margin', a);
  const bestAt = picked === undefined ? indexes(cards.length).sort(bestFirst)[0] : cards.indexOf(picked);
  // With no card hidden all worlds are one, and its one line of play is worth no more than a few.
  const isOpen = view.players === 2 && view.unseen.length === view.handSizeOf(1 - view.seat) && !view.rules.reshuffles;
  const worlds = isOpen ? MIN_UNITS : sampling.series * sampling.samples;

  function costOf(key: keyof typeof RARE_SWINGS, index: number): [cost: number, low: number, high: number] {
    const value = rounded(meanOf(key, bestAt) - meanOf(key, index));
    if (solved || index === bestAt) return [value, value, value];
    const units = series.length;
    const variance = mean(series.map((all) => (all[bestAt][key] - all[index][key] - value) ** 2)) / (units - 1);
    const [, high = value] = confidenceInterval({ value, variance, units }) ?? [];
    // The rule of three: what no world showed may still happen in so many.
    const reach = Math.max(high - value, (3 * RARE_SWINGS[key]) / worlds);
    return [value, rounded(value - reach), rounded(value + reach)];
  }
  return {
    best: cards[bestAt],
    isSolved: solved !== undefined,
    cards: cards.map((card, index) => {
      const [cost, costLow, costHigh] = costOf('margin', index);
      const [chanceCost, chanceCostLow, chanceCostHigh] = costOf('chance', index);
      const roundWinRate = meanOf('goesOut', index);
      return { card, cost, costLow, costHigh, roundWinRate, chanceCost, chanceCostLow, chanceCostHigh };
    }),
  };
}

/** The chance in a game that is over is 0 or 1 only to nine places. */
const rounded = (value: number): number => Math.round(value * 1e7) / 1e7 + 0;
