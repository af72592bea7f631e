import { parseVariant } from '../../src/engine/variants.js';
import type { Match } from '../../src/experiment/batch.js';
import { resolveEntrants } from '../../src/plugins/resolve.js';

/** A match between built-ins, for tests that play without a run's folder. */
export async function matchOf(texts: string[], variant: string, players: number, more: Partial<Match> = {}) {
  const { entrants } = await resolveEntrants(texts, { directory: '.', timeoutSeconds: 5, notify() {} });
  const { label, rules } = parseVariant(variant);
  const match: Match = {
    variant: label,
    rules,
    players,
    metric: 'loss',
    seed: 'match',
    strategies: entrants,
    field: null,
    playOn: false,
    moveTimeout: 30,
    gamesCsv: false,
    ...more,
  };
  return match;
}
