// Plays one game of a match, and gives its record.
import { isDeepStrictEqual } from 'node:util';
import type { Fault, Position } from '../../player/fault.js';
import type { ReadyStrategy } from '../../player/strategy.js';
import { guarded } from '../../plugins/prepare.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Match } from '../../run/batch.js';
import { GameRows } from '../../run/game-rows.js';
import { MatchTable } from '../../run/match-table.js';
import { allStrategies, labelsOf } from '../../run/plan.js';
import { RepeatCheck } from '../../run/repeat-check.js';
import { defineJob } from '../../workers/job.js';
import { filterOutput, NO_OUTPUT } from '../../workers/plugin-output.js';
import { judgeGame } from '../judge/judge.js';
import { prepareWithJudge } from '../judge/prepare.js';
import type { Ending } from './account.js';
import { endingOf, type GameRecord } from './record.js';

export interface RecordRequest {
  readonly match: Match;
  readonly game: number;
  readonly judge?: StrategyRef;
  /** Where a strategy hung. The game is played in silence, and only up to there. */
  readonly stopAt?: Position;
}

export interface RecordedGame {
  /** Up to the fault, if there was one. */
  readonly record: GameRecord;
  readonly ending: Ending;
  readonly fault?: Fault;
  /** Its rows of games.csv. */
  readonly rows: string;
  /** By strategy: the faults that were played on from. */
  readonly playedOn: readonly number[];
  readonly unrepeatable: readonly number[];
}

export default defineJob<RecordRequest, RecordedGame>(import.meta.url, async (request, { heartbeat, retireWith }) => {
  const { match, game, stopAt } = request;
  if (stopAt) filterOutput(NO_OUTPUT);
  const { ready, judge } = await prepareWithJudge(match, request.judge, heartbeat);
  const matchTable = new MatchTable(match, stopAt ? ready.map((one) => stopping(one, stopAt)) : ready, heartbeat);
  const fault = matchTable.tryToPlay(game);
  const recorded = recordOf(request, matchTable, fault);
  if (fault || stopAt) return retireWith(recorded);
  const repeats =
    match.checkRepeats && !matchTable.table.hasHooks ? new RepeatCheck(matchTable, allStrategies(match)) : undefined;
  repeats?.keep(game);
  const unrepeatable = (await repeats?.playAgain()) ?? [];
  const { record } = recorded;
  const decisions = judge && judgeGame(judge, { ...match, game, rounds: record.rounds });
  const judged = request.judge && decisions && { judge: request.judge.label, decisions };
  return { ...recorded, record: { ...record, judged }, unrepeatable };
});

function recordOf({ match, game: number }: RecordRequest, matchTable: MatchTable, fault?: Fault): RecordedGame {
  const { variant, players } = match;
  const { game, faults } = matchTable.table;
  const { deal, lineup } = matchTable.seating;
  const labels = labelsOf(match);
  const strategies = Array.from(lineup, (index) => labels[index]);
  return {
    record: {
      variant,
      game: number,
      deal,
      strategies,
      totals: strategies.map((_, seat) => game.totalOf(seat)),
      rounds: game.records(),
    },
    ending: fault ? null : endingOf(game, players),
    fault,
    rows: fault ? '' : new GameRows(variant, players, labels).format(number, deal, game),
    playedOn: [...faults],
    unrepeatable: [],
  };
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
