import { Count, SEAT_COUNTS, SHEET_SEATS, SHEET_TOTALS } from '../../src/engine/constants.js';
import { engine } from '../../src/engine/module.js';
import { Scoresheet } from '../../src/engine/scoresheet.js';
import { localExecutor } from '../../src/experiment/executor.js';
import { parseVariant } from '../../src/player/variant-text.js';
import { resolveStrategies } from '../../src/plugins/resolve.js';
import type { Match } from '../../src/run/batch.js';
import { Session, withSession } from '../../src/workers/session.js';

const ONE_WORKER = { workers: 1, moveTimeout: 30 };

export function oneWorker() {
  const session = new Session();
  session.useWorkers(ONE_WORKER);
  return localExecutor(session);
}

/** A match between built-ins, for tests that play without a run's folder. */
export async function matchOf(texts: string[], variant: string, players: number, more: Partial<Match> = {}) {
  const strategies = await withSession({}, (session) => {
    session.useWorkers(ONE_WORKER);
    return resolveStrategies(texts, session.loading());
  });
  const { label, rulesAt } = parseVariant(variant);
  const match: Match = {
    variant: label,
    rules: rulesAt(players),
    players,
    metric: 'loss',
    seed: 'match',
    strategies,
    fields: [],
    playOn: false,
    gamesCsv: false,
    dealGroups: 256,
    isPaired: false,
    pluginOutput: 'stderr',
    logsCell: false,
    ...more,
  };
  return match;
}

const sheet = new Scoresheet();

/** A made-up game of one round, for a Tallier. The lowest total wins. Some tests make a million. */
export function gameEndingIn(totals: number[], lineup: ArrayLike<number>) {
  const seatsWith = (total) => totals.reduce((seats, own, seat) => seats | (+(own === total) << seat), 0);
  const { words } = engine;
  sheet.at = engine.blockSheets >> 2;
  words.fill(0, sheet.at, sheet.at + SHEET_SEATS + totals.length * SEAT_COUNTS);
  words[sheet.at + Count.rounds] = words[sheet.at + Count.tricks] = words[sheet.at + Count.plays] = 1;
  words[sheet.at + Count.winners] = seatsWith(Math.min(...totals));
  words[sheet.at + Count.losers] = seatsWith(Math.max(...totals));
  words.set(totals, sheet.at + SHEET_TOTALS);
  for (const seat of totals.keys()) sheet.setStrategy(seat, lineup[seat]);
  return sheet;
}
