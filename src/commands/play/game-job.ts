// Plays one game in which a seat is the user's. It tells the command how the game stands, and waits for their cards.
import type { Card } from '../../engine/cards.js';
import { keysOf } from '../../engine/random.js';
import type { RoundRecord } from '../../engine/records.js';
import { FaultError } from '../../player/fault.js';
import type { Strategy } from '../../player/strategy.js';
import { Table } from '../../player/table.js';
import { guarded } from '../../plugins/prepare.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Match } from '../../run/batch.js';
import { RunError } from '../../support/errors.js';
import { defineJob } from '../../workers/job.js';
import { type Judge, type Judgement, judgeDecision, REVIEW_WORLDS } from '../judge/judge.js';
import { prepareWithJudge } from '../judge/prepare.js';
import type { Ending } from '../replay/account.js';
import { endingOf } from '../replay/record.js';

export interface GameRequest {
  readonly match: Match;
  readonly judge: StrategyRef;
  readonly deal: number;
  /** A strategy's index for each seat. The user's is the judge's, which comes after the others. */
  readonly lineup: readonly number[];
}

/** Sent before each decision. At one of the user's, a judgement follows, to which the answer is their card. */
export type GameNews =
  | { readonly rounds: RoundRecord[]; readonly choice?: { readonly legal: readonly Card[]; readonly isLead: boolean } }
  | { readonly judgement: Judgement };

export type GameAnswer = Card | 'go on' | 'stop';

/** null for a game that was stopped. */
export type FinishedGame = { readonly rounds: RoundRecord[]; readonly ending: NonNullable<Ending> } | null;

/** A Table lets a RunError through, where it would blame any other on the seat. */
class Stop extends RunError {}

export default defineJob<GameRequest, { finished: FinishedGame }>(import.meta.url, async (request, thread) => {
  const { match, deal, lineup } = request;
  const { heartbeat } = thread;
  const { ready, judge } = await prepareWithJudge(match, request.judge, heartbeat);

  function tell(news: GameNews): GameAnswer {
    const answer = thread.consult(news) as GameAnswer;
    if (answer === 'stop') throw new Stop();
    return answer;
  }

  const user: Strategy = {
    name: 'user',
    choose(view, { rng }) {
      tell({ rounds: table.game.records(), choice: { legal: view.legal, isLead: view.trick.length === 0 } });
      try {
        // While the user thinks, so that neither a hint nor the review is waited for.
        return tell({ judgement: judgeDecision(judge as Judge, view, rng, REVIEW_WORLDS) }) as Card;
      } catch (error) {
        throw error instanceof FaultError ? new Stop('', { cause: error }) : error;
      }
    },
  };
  const others = ready.map((one) =>
    guarded(one, (call, view) => {
      if (view) tell({ rounds: table.game.records() });
      return call();
    }),
  );
  const strategies = [...others, { strategy: user, params: {}, shared: undefined }];
  const table: Table = new Table({
    rules: match.rules,
    players: match.players,
    keys: keysOf(match.seed),
    strategies,
    heartbeat,
  });
  try {
    table.play(deal, deal, 0, lineup);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    if (error.cause) throw error.cause;
    return { finished: null };
  }
  return { finished: { rounds: table.game.records(), ending: endingOf(table.game, match.players) } };
});
