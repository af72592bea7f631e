// Gives the lines of `replay --decisions`. It takes a round at a time, since each line holds all the rounds before it.
import { formatCard } from '../../engine/cards.js';
import type { Rules } from '../../engine/rules.js';
import { defineJob } from '../../workers/job.js';
import { decisionsOf } from '../judge/decisions.js';
import { marginOf } from '../judge/measure.js';
import type { Ending } from './account.js';
import { type GameRecord, judgementJson } from './record.js';

export interface DecisionsRequest {
  readonly record: GameRecord;
  readonly ending: NonNullable<Ending>;
  readonly rules: Rules;
  readonly round: number;
}

export default defineJob<DecisionsRequest, { lines: string }>(import.meta.url, async (request) => {
  const { record, ending, rules, round } = request;
  const { variant, game, deal, strategies, totals, rounds, judged } = record;
  const { winner, points } = rounds[round];
  const shareOf = (seats: readonly number[], seat: number): number => (seats.includes(seat) ? 1 / seats.length : 0);
  let lines = '';
  let count = 0;
  for (const [decision, view] of decisionsOf(rounds.slice(0, round + 1), rules)) {
    const judgement = judged?.decisions[count++];
    if (decision.round !== round) continue;
    const { trick, seat, played } = decision;
    const line = {
      ...{ variant, players: strategies.length, game, deal, round, trick, seat },
      strategy: strategies[seat],
      view,
      card: formatCard(played),
      roundWinner: winner,
      roundPoints: points,
      roundMargin: marginOf(points, seat, rules),
      finalTotals: totals,
      win: shareOf(ending.winners, seat),
      loss: shareOf(ending.losers, seat),
      ...(judgement && judgementJson(judgement)),
    };
    lines += `${JSON.stringify(line)}\n`;
  }
  return { lines };
});
