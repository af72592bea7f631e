// The one job that plays a game of a run again, and studies its decisions.

import { isDeepStrictEqual } from 'node:util';
import type { Ending } from '../engine/scoresheet.js';
import type { Fault, Position } from '../player/fault.js';
import type { GameRecord } from '../player/game-record.js';
import type { ReadyStrategy } from '../player/strategy.js';
import { allStrategies, labelsOf } from '../plugins/participants.js';
import { guarded, prepare } from '../plugins/prepare.js';
import type { Match } from '../run/batch.js';
import { GameRows } from '../run/game-rows.js';
import { MatchTable } from '../run/match-table.js';
import { defineJob } from '../workers/job.js';
import { filterOutput, NO_OUTPUT } from '../workers/plugin-output.js';
import { type Study, studyDecisions } from './judge.js';
import { luckOf } from './luck.js';

export interface ReplayRequest {
  /** With its judge, if the study needs one. */
  readonly match: Match;
  /** Its number. A game whose record is at hand is only studied. */
  readonly game: number | GameRecord;
  /** Take the first game from that one to `last` in which a seat of this strategy is `among` those, alone or not. */
  readonly search?: { readonly strategy: number; readonly among: keyof Ending; readonly last: number };
  /** Where a strategy hung. The game is played in silence, and only up to there. */
  readonly stopAt?: Position;
  readonly study?: Study;
}

export interface Replayed {
  /** Up to the fault, if there was one. Missing if the search found no game. */
  readonly record?: GameRecord;
  readonly fault?: Fault;
  /** Its rows of games.csv. */
  readonly rows?: string;
  /** By strategy: the faults that were played on from. */
  readonly playedOn?: readonly number[];
}

export default defineJob<ReplayRequest, Replayed>(import.meta.url, async (request, { heartbeat, retireWith }) => {
  const { match, game, stopAt, study } = request;
  if (stopAt) filterOutput(NO_OUTPUT);
  const players = await prepare(allStrategies(match), heartbeat);
  const seated = stopAt ? players.map((player) => stopping(player, stopAt)) : players;
  const replayed =
    typeof game === 'number' ? play(request, game, new MatchTable(match, seated, heartbeat)) : { record: game };
  const { record, fault } = replayed;
  if (fault || stopAt) return retireWith(replayed);

  if (!record || !study) return replayed;
  const decisions = studyDecisions(record, match, study, match.judge && players.at(-1), heartbeat);
  const { ending, strategies } = record;
  const isWhole = study.costing && !study.label && !record.decisions;
  const luck = isWhole && ending ? luckOf(decisions, ending, strategies.length, match.rules) : undefined;
  return { ...replayed, record: { ...record, judge: match.judge?.label, decisions, luck } };
});

function play({ match, search }: ReplayRequest, first: number, matchTable: MatchTable): Replayed {
  const game = search ? findGame(matchTable, first, search) : first;
  if (game === undefined) return {};
  const { table, seating } = matchTable;
  table.faults.fill(0);
  const fault = matchTable.tryToPlay(game);
  const { variant, players } = match;
  const { deal, lineup } = seating;
  const labels = labelsOf(match);
  const strategies = Array.from(lineup, (index) => labels[index]);
  const record = { variant, game, deal, strategies, totals: table.game.totals, rounds: table.game.records() };
  const playedOn = [...table.faults];
  if (fault) return { record, fault, playedOn };
  const [ending, rows] = [table.game.ending, new GameRows(variant, players, labels).format(game, deal, table.game)];
  return { record: { ...record, ending }, rows, playedOn };
}

function findGame(
  matchTable: MatchTable,
  first: number,
  { strategy, among, last }: NonNullable<ReplayRequest['search']>,
): number | undefined {
  const { seating, table } = matchTable;
  const filter = filterOutput(NO_OUTPUT);
  try {
    for (let game = first; game <= last; game++) {
      seating.seat(game);
      if (!seating.lineup.includes(strategy)) continue;
      matchTable.play(game);
      if (table.game.ending[among].some((seat) => seating.lineup[seat] === strategy)) return game;
    }
    return undefined;
  } finally {
    filterOutput(filter);
  }
}

/** The strategy, but it ends the game in place of being called at `position`. */
function stopping(strategy: ReadyStrategy, { seat, round, hand, legal }: Position): ReadyStrategy {
  return guarded(strategy, (call, view) => {
    const isThere =
      view && isDeepStrictEqual([view.seat, view.round, view.hand, view.legal], [seat, round, hand, legal]);
    // An exit is the one fault that is never played on from.
    return isThere ? process.exit() : call();
  });
}
