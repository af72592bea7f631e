// Rules and records, as the table's page takes them.

import { type Card, DECK, formatCard, parseCard, pointsOf, strengthOf, suitOf } from '../engine/cards.js';
import { NO_SEAT } from '../engine/constants.js';
import type { RoundRecord } from '../engine/records.js';
import type { Rules } from '../engine/rules.js';
import { eventJson } from '../engine/view-json.js';
import { type GameRecord, isCostly, type Judgement } from '../player/game-record.js';
import { groupBy } from '../support/lists.js';
import { counted, formatWhole } from '../support/text.js';
import type { ShownGame, ShownRound, ShownVerdict, TableSetting } from './data.js';

export function settingOf({ variant, rules }: { variant: string; rules: Rules }, judge?: string): TableSetting {
  const suit = DECK.filter((card) => suitOf(card) === 0).sort((a, b) => strengthOf(a, rules) - strengthOf(b, rules));
  return {
    variant,
    rules: ruleParagraphs(rules),
    length: rules.rounds === null ? `to ${formatWhole(rules.target)}` : counted(rules.rounds, 'round'),
    ranks: suit.map((card) => formatCard(card).slice(0, -1)),
    judge,
  };
}

/** With nothing hidden. */
export function shownRound(round: RoundRecord, verdicts: ShownRound['verdicts'] = {}): ShownRound {
  const { leader, hands, stock, events, winner, points, handsLeft } = round;
  return {
    leader,
    hands: hands.map((hand) => hand.map(formatCard)),
    stockSize: stock.length,
    events: events.map((event, index) => ({ ...eventJson(event), ...(round.tops[index] && { tops: true }) })),
    verdicts,
    result:
      winner === NO_SEAT ? undefined : { winner, points, handsLeft: handsLeft.map((hand) => hand.map(formatCard)) },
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
    fault,
    warnings,
  };
}

export function shownVerdict({ best, cards }: Judgement, legal: readonly Card[]): ShownVerdict {
  // The page shows one decimal, and a game has thousands of these.
  const rounded = (points: number): number => Number(points.toFixed(1));
  const costs = cards.map((one) => ({
    card: formatCard(one.card),
    cost: rounded(one.cost),
    low: rounded(one.costLow),
    high: rounded(one.costHigh),
    isMistake: isCostly(one),
  }));
  return { best: formatCard(best), costs, legal: cards.length < legal.length ? legal.map(formatCard) : undefined };
}

export function ruleParagraphs(rules: Rules): TableSetting['rules'] {
  return [
    ['The deal', dealText(rules)],
    ['Your turn', followText(rules)],
    ['With no card to play', drawText(rules)],
    ['The trick', trickText(rules)],
    ['Boom!', scoreText(rules)],
    ['The end', endText(rules)],
  ];
}

function dealText({ decks, handSize, firstLead, leader }: Rules): string {
  const first = {
    rotate: 'Seat 0 plays first, and with each round the start passes clockwise.',
    winner: "Seat 0 plays first, and from then on the last round's winner.",
    card: 'Its rank says who plays first: seat 0 for an ace, seat 1 for a two, and so on round the table.',
  };
  const turnUp = "The stock's top card is turned up as the first lead, and belongs to nobody. ";
  const deal = `Each player gets ${counted(handSize, 'card')} from ${decks === 1 ? 'one deck' : 'two decks'}.`;
  return `${deal} The rest are the stock. ${firstLead === 'stock' ? turnUp : ''}${first[leader]}`;
}

function followText({ follow }: Rules): string {
  const duty =
    follow === 'suit-first'
      ? 'must play a card of the led suit or, holding none, one of the led rank'
      : 'must play a card of the led suit or the led rank';
  return `The leader plays any card. Each other player, clockwise, ${duty}.`;
}

function drawText({ draw, maxDraws }: Rules): string {
  if (maxDraws === 0) return 'You pass. Nobody draws.';
  if (draw === 'one') return 'You draw one card, if the stock has one, keep it even if it could be played, and pass.';
  const limit = maxDraws === 'unlimited' ? '' : `, or after ${counted(maxDraws, 'card')} that cannot be played`;
  return `You draw until a card of the led suit or rank comes, play that, and keep the others. You pass if the stock runs out${limit}.`;
}

function trickText({ ace, decks, firstLead }: Rules): string {
  const twins = ' Of two identical cards, the first played wins.';
  const turnUp = ' A turned-up card takes no trick: if nobody plays its suit, the first player leads.';
  return `The highest card of the led suit takes it, and its player leads the next. Aces are ${ace}.${decks === 2 ? twins : ''}${firstLead === 'stock' ? turnUp : ''}`;
}

function scoreText(rules: Rules): string {
  const adds =
    rules.scoring === 'penalty'
      ? 'Everyone else adds the cards left in their hand to their total'
      : 'They add the cards left in all other hands to their own total';
  const values = {
    standard: 'two to ten their number; jack, queen and king 10',
    'five-ten': 'two to nine 5; ten to king 10',
    face: 'two to ten their number; jack 11, queen 12, king 13',
  };
  return `Whoever plays their last card wins the round at once. ${adds}: ace ${pointsOf(parseCard('AS'), rules)}; ${values[rules.cardPoints]}.`;
}

function endText({ rounds, target, scoring, goal }: Rules): string {
  const when = rounds === null ? `a round in which a total reaches ${formatWhole(target)}` : counted(rounds, 'round');
  const [best, worst] = scoring === 'penalty' ? ['lowest', 'highest'] : ['highest', 'lowest'];
  return `The game ends after ${when}. The ${best} total wins and the ${worst} loses. The aim is ${goal === 'win' ? 'to win' : 'not to lose'}.`;
}
