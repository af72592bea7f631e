import { SHARE_UNITS } from '../../src/engine/constants.js';
import { parseVariant } from '../../src/engine/variants.js';
import { resolveStrategies } from '../../src/plugins/resolve.js';
import type { Match } from '../../src/pool/batch.js';
import { loadOptions } from '../../src/pool/describe-job.js';

/** A match between built-ins, for tests that play without a run's folder. */
export async function matchOf(texts: string[], variant: string, players: number, more: Partial<Match> = {}) {
  const strategies = await resolveStrategies(texts, loadOptions(5));
  const { label, rules } = parseVariant(variant);
  const match: Match = {
    variant: label,
    rules,
    players,
    metric: 'loss',
    seed: 'match',
    strategies,
    fields: [],
    playOn: false,
    checkRepeats: true,
    gamesCsv: false,
    dealGroups: 256,
    isPaired: false,
    pluginOutput: 'stderr',
    logsCell: false,
    ...more,
  };
  return match;
}

/** A made-up game of one round, for a Tallier. The lowest total wins. */
export function gameEndingIn(totals: number[]) {
  const seatsWith = (total) => totals.reduce((seats, own, seat) => seats | (+(own === total) << seat), 0);
  const [winners, losers] = [Math.min(...totals), Math.max(...totals)].map(seatsWith);
  const shareOf = (seats) => (seat) =>
    (((seats >> seat) & 1) * SHARE_UNITS) / totals.filter((_, other) => (seats >> other) & 1).length;
  const none = () => 0;
  return {
    ...{ rounds: 1, tricks: 1, plays: 1, draws: 0, passes: 0, stockOuts: 0, margin: 0, winners, losers },
    ...{ roundsWonBy: none, choicesOf: none, leaderOf: none, winnerOf: none, tricksOf: none, wasAheadAtHalfway: none },
    totalOf: (seat) => totals[seat],
    winShare: shareOf(winners),
    lossShare: shareOf(losers),
  };
}
