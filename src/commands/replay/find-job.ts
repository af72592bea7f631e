// Looks for a game that a strategy lost, or won, by playing one after another.
import { Count } from '../../engine/constants.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Match } from '../../run/batch.js';
import { MatchTable } from '../../run/match-table.js';
import { defineJob } from '../../workers/job.js';
import { filterOutput, NO_OUTPUT } from '../../workers/plugin-output.js';
import { prepareWithJudge } from '../judge/prepare.js';
import type { Wanted } from './selection.js';

export interface FindRequest {
  readonly match: Match;
  /** It stays ready for the next job, and is not called. */
  readonly judge?: StrategyRef;
  readonly wanted: Wanted;
  readonly first: number;
  readonly last: number;
}

/** Gives the first such game, or `last + 1`. */
export default defineJob<FindRequest, { game: number }>(import.meta.url, async (request, { heartbeat }) => {
  const { match, judge, wanted, first, last } = request;
  const { ready } = await prepareWithJudge(match, judge, heartbeat);
  const matchTable = new MatchTable(match, ready, heartbeat);
  const { seating, table } = matchTable;
  const filter = filterOutput(NO_OUTPUT);
  try {
    for (let game = first; game <= last; game++) {
      seating.seat(game);
      if (!seating.lineup.includes(wanted.strategy)) continue;
      matchTable.play(game);
      const seats = table.game.count(Count[wanted.among]);
      if (seating.lineup.some((index, seat) => index === wanted.strategy && (seats >> seat) & 1)) return { game };
    }
    return { game: last + 1 };
  } finally {
    filterOutput(filter);
  }
});
