// Which of a run's games are judged.

import { keysOf } from '../../engine/random.js';
import { seatsOf } from '../../run/batch.js';
import type { Cell, Plan } from '../../run/plan.js';
import { Seating } from '../../run/seating.js';
import { MIN_UNITS } from '../../stats/inference.js';
import { indexes } from '../../support/lists.js';

/** The run's first deals in which the strategy has a seat: enough for the games wanted, and for intervals. */
export function firstDeals(run: Plan, { players }: Cell, strategy: number, end: number, wanted: number): number[][] {
  const seating = new Seating(seatsOf({ ...run, players }), keysOf(run.seed).lineups);
  const hasSeat = (game: number): boolean => {
    seating.seat(game);
    return seating.lineup.includes(strategy);
  };
  const deals: number[][] = [];
  const leastDeals = Math.min(wanted, MIN_UNITS);
  for (let deal = 0, games = 0; games < wanted || deals.length < leastDeals; deal++) {
    const first = deal * seating.gamesPerDeal;
    if (first >= end) break;
    const seated = indexes(seating.gamesPerDeal)
      .map((index) => first + index)
      .filter(hasSeat);
    if (seated.length > 0) deals.push(seated);
    games += seated.length;
  }
  return deals;
}

/** Of deals of one size, `wanted` games, shared out evenly. Each deal goes on with the rotation after the last one's. */
export function thinned(deals: readonly (readonly number[])[], wanted: number): number[][] {
  const takenBefore = (deal: number): number => Math.floor((deal * wanted) / deals.length);
  return deals.map((games, deal) => {
    const start = takenBefore(deal) % games.length;
    const count = takenBefore(deal + 1) - takenBefore(deal);
    return games.filter((_, rotation) => (rotation - start + games.length) % games.length < count);
  });
}
