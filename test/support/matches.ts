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

const none = () => 0;

/** A made-up game of one round, for a Tallier. The lowest total wins. Some tests make a million. */
export function gameEndingIn(totals: number[]) {
  const seatsWith = (total) => totals.reduce((seats, own, seat) => seats | (+(own === total) << seat), 0);
  const shareOf = (total) => (seat) =>
    totals[seat] === total ? SHARE_UNITS / totals.reduce((count, own) => count + +(own === total), 0) : 0;
  const [least, most] = [Math.min(...totals), Math.max(...totals)];
  return {
    rounds: 1,
    tricks: 1,
    plays: 1,
    draws: 0,
    passes: 0,
    stockOuts: 0,
    margin: 0,
    winners: seatsWith(least),
    losers: seatsWith(most),
    roundsWonBy: none,
    choicesOf: none,
    leaderOf: none,
    winnerOf: none,
    tricksOf: none,
    wasAheadAtHalfway: none,
    totalOf: (seat) => totals[seat],
    winShare: shareOf(least),
    lossShare: shareOf(most),
  };
}
