// Plays one game of a match again, and puts a first cost on each decision of one strategy.
import type { Card } from '../../engine/cards.js';
import type { RoundRecord } from '../../engine/records.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Match } from '../../run/batch.js';
import { MatchTable } from '../../run/match-table.js';
import { indexes } from '../../support/lists.js';
import { defineJob } from '../../workers/job.js';
import type { Decision } from '../judge/decisions.js';
import { type Judge, judgedCards, worldsOf } from '../judge/judge.js';
import { playOutCards } from '../judge/measure.js';
import { prepareWithJudge } from '../judge/prepare.js';
import type { Ending } from '../replay/account.js';
import { endingOf } from '../replay/record.js';
import { situationsAt } from './situations.js';

/** So few that one cost is mostly noise. Sums of costs gain more from further games than from further worlds. */
const FIRST_WORLDS = 32;

export interface JudgeRequest {
  readonly match: Match;
  readonly judge: StrategyRef;
  /** Its index in the match. */
  readonly strategy: number;
  readonly game: number;
}

export interface CostedDecision extends Decision {
  readonly best: Card;
  readonly cost: number;
  /** Indexes into SITUATIONS. */
  readonly situations: readonly number[];
}

export interface CostedGame {
  readonly game: number;
  /** The strategy's index, by seat. */
  readonly lineup: readonly number[];
  readonly rounds: readonly RoundRecord[];
  readonly ending: NonNullable<Ending>;
  readonly decisions: readonly CostedDecision[];
  /** The strategy's, that were played on from. */
  readonly faults: number;
}

export default defineJob<JudgeRequest, CostedGame>(import.meta.url, async (request, { heartbeat }) => {
  const { match, strategy, game } = request;
  const { ready, judge } = await prepareWithJudge(match, request.judge, heartbeat);
  const matchTable = new MatchTable(match, ready, heartbeat);
  matchTable.play(game);
  const { table, seating } = matchTable;
  const lineup = [...seating.lineup];
  const rounds = table.game.records();
  const ending = endingOf(table.game, match.players);
  const seats = indexes(match.players).filter((seat) => lineup[seat] === strategy);
  const judged = { ...match, game, rounds, seats };
  const decisions = Array.from(judgedCards(judge as Judge, judged), ({ decision, view, best }) => {
    const situations = situationsAt(view);
    if (best === decision.played) return { ...decision, best, cost: 0, situations };
    const { margins } = playOutCards(view, [best, decision.played], worldsOf(judged, decision, 'first'), FIRST_WORLDS);
    return { ...decision, best, cost: margins[0] - margins[1], situations };
  });
  return { game, lineup, rounds, ending, decisions, faults: table.faults[strategy] };
});
