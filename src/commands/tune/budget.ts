// Shares out the games of a tuning between the search, the play-off and the final comparison.

import type { EvolutionPlan } from '../../stats/evolution.js';
import { InputError } from '../../support/errors.js';
import { formatWhole } from '../../support/text.js';

/** Deals are for each candidate of the stage. */
export interface Budget extends EvolutionPlan {
  readonly generationDeals: number;
  readonly playOffDeals: number;
  readonly finalDeals: number;
  /** Of all stages: never more than was allowed. */
  readonly games: number;
}

const FINALISTS = 3;
const SEARCH_SHARE = 0.8;
const PLAY_OFF_SHARE = 0.06;
/** Enough for one generation of the largest size, and for an interval at the end. */
const MIN_DEALS = 500;
const MIN_GENERATION_DEALS = 8;
const MAX_GENERATIONS = 160;
const MIN_PAIRS = 6;
const MAX_PAIRS = 24;

export function planBudget(games: number, players: number, dimensions: number): Budget {
  const deals = Math.floor(games / players);
  if (deals < MIN_DEALS) {
    const least = formatWhole(MIN_DEALS * players);
    throw new InputError(`Tuning with ${players} players takes at least ${least} games. Raise --games.`);
  }
  const pairs = Math.min(MAX_PAIRS, Math.max(MIN_PAIRS, dimensions));
  const candidates = 2 * pairs + 1;
  const searchDeals = Math.floor((SEARCH_SHARE * deals) / candidates);
  const generationDeals = Math.max(MIN_GENERATION_DEALS, Math.ceil(searchDeals / MAX_GENERATIONS));
  const generations = Math.floor(searchDeals / generationDeals);
  const playOffDeals = Math.floor((PLAY_OFF_SHARE * deals) / FINALISTS);
  const spent = generations * generationDeals * candidates + playOffDeals * FINALISTS;
  const finalDeals = Math.floor((deals - spent) / 2);
  return { generations, pairs, generationDeals, playOffDeals, finalDeals, games: (spent + 2 * finalDeals) * players };
}
