import { solve } from 'yalps';
import { indexes } from '../support/lists.js';
import type { PairResult } from './bradley-terry.js';

/** The solver's rounding must not show as a share. */
const DECIMALS = 9;

/**
 * By player: its weight in a mixture that no player is ahead of in more than half their meetings. This is the usual
 * linear program for a game of constant sum (Dantzig, 1951). Undefined if some pair never met.
 */
export function equilibriumOf(players: number, pairs: readonly PairResult[]): number[] | undefined {
  if (pairs.length < (players * (players - 1)) / 2) return undefined;
  /** By player, then by opponent: how often the opponent is ahead. */
  const behindRates = indexes(players).map(() => new Array<number>(players).fill(0.5));
  for (const { first, second, ahead, behind } of pairs) {
    behindRates[first][second] = behind / (ahead + behind);
    behindRates[second][first] = ahead / (ahead + behind);
  }
  const { result, variables } = solve(
    {
      direction: 'maximize',
      objective: 'weight',
      constraints: indexes(players).map((opponent) => [`${opponent}`, { max: 1 }] as const),
      variables: behindRates.map(
        (rates, player) => [player, { ...Object.fromEntries(rates.entries()), weight: 1 }] as const,
      ),
    },
    { includeZeroVariables: true, precision: 1e-12, maxPivots: 100_000 },
  );
  return Number.isFinite(result)
    ? variables.map(([, weight]) => Number((weight / result).toFixed(DECIMALS)))
    : undefined;
}
