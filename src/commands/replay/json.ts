// A game's record as `--json` and `--decisions` print it.

import { formatCard } from '../../engine/cards.js';
import { marginOf, type Rules } from '../../engine/rules.js';
import { type Ending, shareAmong } from '../../engine/scoresheet.js';
import { eventJson } from '../../engine/view-json.js';
import { costOfPlayed, type Decision, type GameRecord } from '../../player/game-record.js';

export function recordLine(record: GameRecord, { boomBonus, overrides }: Rules): string {
  const { variant, game, deal, strategies, totals, rounds, judge, decisions, luck, warnings } = record;
  const written = rounds.map(({ leader, hands, stock, events, winner, points, totals }) => ({
    leader,
    hands: hands.map((hand) => hand.map(formatCard)),
    stock: stock.map(formatCard),
    events: events.map(eventJson),
    winner,
    points,
    // Where they cannot be added up from the points.
    totals: boomBonus > 0 || overrides?.total ? totals : undefined,
  }));
  const judged = decisions?.map((decision) => {
    const { round, trick, event, seat, played } = decision;
    return { round, trick, event, seat, card: formatCard(played), ...judgementJson(decision) };
  });
  return `${JSON.stringify({ variant, game, deal, strategies, totals, rounds: written, judge, decisions: judged, ...luck, warnings })}\n`;
}

/** Of a game that is over, whose decisions have their views. */
export function decisionLines(
  { variant, game, deal, strategies, totals, rounds, ending, decisions = [], warnings }: GameRecord,
  rules: Rules,
): string {
  const { winners, losers } = ending as Ending;
  const lines = decisions.map((decision) => {
    const { round, trick, seat, played, view } = decision;
    const { winner, points } = rounds[round];
    const before = { variant, players: strategies.length, game, deal, round, trick, seat, strategy: strategies[seat] };
    const after = {
      card: formatCard(played),
      roundWinner: winner,
      roundPoints: points,
      roundMargin: marginOf(points, seat, rules),
      finalTotals: totals,
      win: shareAmong(winners, seat),
      loss: shareAmong(losers, seat),
      ...judgementJson(decision),
      warnings,
    };
    // The view is most of the line, and is JSON already.
    return `${JSON.stringify(before).slice(0, -1)},"view":${view},${JSON.stringify(after).slice(1)}\n`;
  });
  return lines.join('');
}

function judgementJson(decision: Decision): object | undefined {
  if (!decision.judgement) return undefined;
  const { best, cards } = decision.judgement;
  const costs = cards.map(({ card, ...cost }) => ({ card: formatCard(card), ...cost }));
  const { cost, chanceCost } = costOfPlayed(decision);
  return { best: formatCard(best), cost, chanceCost, cards: costs };
}
