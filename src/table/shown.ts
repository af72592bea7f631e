// Rules and records, as the table's page takes them.

import { strengthOf } from '../engine/card-rules.js';
import { type Card, DECK, formatCard, suitOf } from '../engine/cards.js';
import { NO_SEAT } from '../engine/constants.js';
import type { RoundRecord } from '../engine/records.js';
import type { Rules } from '../engine/rules.js';
import { eventJson } from '../engine/view-json.js';
import { type GameRecord, isCostly, type Judgement, type Luck } from '../player/game-record.js';
import { withShortCards } from '../support/card-text.js';
import { groupBy } from '../support/lists.js';
import { counted } from '../support/text.js';
import type { ShownGame, ShownRound, ShownVerdict, TableSetting } from './data.js';
import { ruleParagraphs } from './rule-sheet.js';

export function settingOf({ variant, rules }: { variant: string; rules: Rules }, judge?: string): TableSetting {
  const suit = DECK.filter((card) => suitOf(card) === 0).sort((a, b) => strengthOf(a, rules) - strengthOf(b, rules));
  return {
    variant,
    rules: ruleParagraphs(rules).map(([heading, text]) => [heading, withShortCards(text)]),
    length: rules.rounds === null ? `to ${counted(rules.target, 'point')}` : counted(rules.rounds, 'round'),
    ranks: suit.map((card) => formatCard(card).slice(0, -1)),
    goal: rules.goal,
    judge,
  };
}

/** With nothing hidden. */
export function shownRound(round: RoundRecord, verdicts: ShownRound['verdicts'] = {}): ShownRound {
  const { leader, hands, stock, events, winner, points, totals, handsLeft } = round;
  return {
    leader,
    hands: hands.map((hand) => hand.map(formatCard)),
    stockSize: stock.length,
    events: events.map((event, index) =>
      event.type === 'reshuffle'
        ? { type: event.type, seat: event.seat, stockSize: event.stock?.length }
        : { ...eventJson(event), ...(round.tops[index] && { tops: true }) },
    ),
    verdicts,
    result:
      winner === NO_SEAT
        ? undefined
        : { winner, points, totals, handsLeft: handsLeft.map((hand) => hand.map(formatCard)) },
  };
}

export function shownGame(record: GameRecord, fault?: string): ShownGame {
  const { game, strategies, rounds, ending, warnings, decisions = [] } = record;
  const byRound = groupBy(decisions, ({ round }) => round);
  const verdictsIn = (round: number): ShownRound['verdicts'] =>
    Object.fromEntries(
      (byRound.get(round) ?? []).flatMap(({ event, judgement, known }) =>
        judgement ? [[event, shownVerdict(judgement, known.legal)]] : [],
      ),
    );
  return {
    number: game,
    labels: strategies,
    rounds: rounds.map((round, index) => shownRound(round, verdictsIn(index))),
    ending,
    luck: record.luck && shownLuck(record.luck),
    fault,
    warnings,
  };
}

/** The page shows one decimal of a percentage point, and a game has thousands of these. */
const rounded = (chance: number): number => Number((100 * chance).toFixed(1));

export function shownLuck({ seats, decidedBy }: Luck): ShownGame['luck'] {
  return {
    seats: seats.map(({ chanceCost, luck }) => ({ cost: rounded(chanceCost), luck: rounded(luck) })),
    decidedBy,
  };
}

export function shownVerdict({ best, cards }: Judgement, legal: readonly Card[]): ShownVerdict {
  const costs = cards.map((one) => ({
    card: formatCard(one.card),
    cost: rounded(one.chanceCost),
    low: rounded(one.chanceCostLow),
    high: rounded(one.chanceCostHigh),
    isMistake: isCostly(one),
  }));
  return { best: formatCard(best), costs, legal: cards.length < legal.length ? legal.map(formatCard) : undefined };
}
