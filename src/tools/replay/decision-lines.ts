// A game's decisions, as `replay --decisions` prints them.
import { formatCard } from '../../engine/cards.js';
import { decisionsOf } from '../judge/decisions.js';
import { marginOf } from '../judge/measure.js';
import type { Ending } from './account.js';
import { type GameRecord, judgementJson } from './record.js';
import type { Selection } from './selection.js';

/** A line of JSON at a time, since each holds all the rounds before it. */
export function* decisionLines(
  record: GameRecord,
  ending: NonNullable<Ending>,
  { cell: { rules }, round: onlyRound }: Selection,
): Generator<string> {
  const { variant, game, deal, strategies, totals, rounds, judged } = record;
  const shareOf = (seats: readonly number[], seat: number): number => (seats.includes(seat) ? 1 / seats.length : 0);
  let count = 0;
  for (const [{ round, trick, seat, played }, view] of decisionsOf(rounds, rules)) {
    const judgement = judged?.decisions[count++];
    if (round !== (onlyRound ?? round)) continue;
    const { winner, points } = rounds[round];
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
    yield `${JSON.stringify(line)}\n`;
  }
}
