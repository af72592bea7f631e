// Plays a batch of deals, and sums them up.

import type { LaneBlock } from '../engine/block.js';
import { cellName, EndlessGame } from '../engine/rules.js';
import { type Scoresheet, takeRoundLengths } from '../engine/scoresheet.js';
import { FaultError } from '../player/fault.js';
import type { Heartbeat } from '../player/heartbeat.js';
import { locatedFault } from '../plugins/locate.js';
import { allStrategies, labelsOf } from '../plugins/participants.js';
import { prepare } from '../plugins/prepare.js';
import { oneLine } from '../support/text.js';
import { RecordTallier } from '../tally/record-tally.js';
import { Tallier } from '../tally/tallier.js';
import { defineJob } from '../workers/job.js';
import { filterOutput, NO_OUTPUT } from '../workers/plugin-output.js';
import type { Batch, Match, Played } from './batch.js';
import { BatchLog } from './batch-log.js';
import type { GameRows } from './game-rows.js';
import { MatchTable } from './match-table.js';

interface OpenMatch {
  readonly key: string;
  readonly matchTable: MatchTable;
  readonly tallier: Tallier;
  readonly rows: GameRows | undefined;
}

/** Batches of one match come in a row, so only the last is kept. */
let open: OpenMatch | undefined;

export default defineJob<Batch, Played>(import.meta.url, async (batch, { heartbeat, retireWith }) => {
  const { match } = batch;
  const cell = match.logsCell ? `${oneLine(cellName(match))}, ` : '';
  // Every thread runs `setup`, so only the batch that just loads the strategies keeps what it prints.
  const log =
    match.pluginOutput === 'files'
      ? new BatchLog(heartbeat, allStrategies(match).length, cell, batch.deals === 0)
      : undefined;
  filterOutput(match.pluginOutput === 'off' ? NO_OUTPUT : log?.filter);
  const key = JSON.stringify(match);
  if (open?.key !== key) open = await openMatch(key, match, heartbeat);
  try {
    return { ...playDeals(batch, open), logs: log?.lines() ?? [] };
  } catch (error) {
    // As a result it comes in the order of the deals, and from other machines too.
    if (error instanceof EndlessGame) return { fault: { kind: 'endless', detail: error.message } };
    if (error instanceof FaultError) return retireWith({ fault: locatedFault(error) });
    throw error;
  }
});

async function openMatch(key: string, match: Match, heartbeat: Heartbeat): Promise<OpenMatch> {
  const strategies = allStrategies(match);
  const matchTable = new MatchTable(match, await prepare(strategies, heartbeat), heartbeat);
  const csv = match.gamesCsv ? await import('./game-rows.js') : undefined;
  return {
    key,
    matchTable,
    tallier: new Tallier(match, strategies.length),
    rows: csv && new csv.GameRows(match.variant, match.players, labelsOf(match)),
  };
}

function playDeals({ firstDeal, deals }: Batch, { matchTable, tallier, rows }: OpenMatch): Omit<Played, 'logs'> {
  const start = performance.now();
  const { table, seating } = matchTable;
  const { gamesPerDeal } = seating;
  const gameRows: string[] = [];
  table.faults.fill(0);
  table.takeTimings();
  takeRoundLengths();
  const records = new RecordTallier(table.recorders);
  const endGame = (firstDeal + deals) * gamesPerDeal;
  let game = firstDeal * gamesPerDeal;
  let deal = firstDeal;
  /** Counts the next games, which are of one deal. */
  const count = (sheetOf: (game: number) => Scoresheet, games: number): void => {
    tallier.addGames(sheetOf(game), games);
    for (let index = 0; rows && index < games; index++)
      gameRows.push(rows.format(game + index, deal, sheetOf(game + index)));
    game += games;
    if (game < (deal + 1) * gamesPerDeal) return;
    tallier.endDeal(deal++);
    records.endDeal();
  };
  // The referee plays the first games even where the lanes serve: it times the strategies, and finds their forms.
  let block: LaneBlock | undefined;
  for (let nextLook = game + gamesPerDeal; game < endGame && !block; ) {
    matchTable.play(game);
    count(() => table.game, 1);
    if (game < nextLook) continue;
    block = table.newBlock();
    nextLook += game - firstDeal * gamesPerDeal;
  }
  while (block && game < endGame) {
    const first = game;
    matchTable.playBlock(block, first, endGame);
    const end = first + block.size;
    const sheetOf = (number: number): Scoresheet => (block as LaneBlock).sheetOf(number - first);
    while (game < end) count(sheetOf, Math.min(end, (deal + 1) * gamesPerDeal) - game);
  }
  const { sections } = tallier.takeTally(table.faults, takeRoundLengths());
  return {
    tally: { deals, sections: { ...sections, ...records.sections() } },
    recordCalls: records.calls(),
    gameRows: gameRows.join(''),
    seconds: (performance.now() - start) / 1000,
    timings: table.takeTimings(),
  };
}
