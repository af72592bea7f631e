// What a judge would play in a position, and what each other card costs.

import { formatCard } from '../../engine/cards.js';
import type { WrittenPosition } from '../../engine/position.js';
import type { Judgement } from '../../player/game-record.js';
import { boundedValueOf, Digits } from '../../report/digits.js';
import { type Block, columnsFor, sentence, table, tableKey } from '../../report/document.js';
import { intervalColumns } from '../../results/cell-rows.js';
import type { Interval } from '../../results/tables.js';
import { counted } from '../../support/text.js';

export interface Advice {
  readonly judge: string;
  readonly best: string;
  /** The judge's card first, then the others from the cheapest. */
  readonly cards: readonly (Interval<'cost'> & { readonly card: string; readonly round_win_rate: number })[];
}

export function adviceOf(judge: string, { best, cards }: Judgement): Advice {
  return {
    judge,
    best: formatCard(best),
    cards: cards
      .toSorted((a, b) => Number(b.card === best) - Number(a.card === best) || a.cost - b.cost)
      .map(({ card, cost, costLow, costHigh, roundWinRate }) => ({
        card: formatCard(card),
        ...intervalColumns('cost', cost, [costLow, costHigh]),
        round_win_rate: roundWinRate,
      })),
  };
}

export function adviceBlock(position: WrittenPosition, { judge, best, cards }: Advice): Block {
  const estimates = cards.map((card) => boundedValueOf(card, 'cost'));
  const costs = new Digits('margin_mean', estimates.slice(1)).column('Cost', estimates, 'column');
  const { text, numbers } = columnsFor(cards);
  const better = cards.filter((card) => Number(card.cost_high) < 0).map(({ card }) => card);
  return [
    sentence(situationOf(position)),
    sentence(cards.length === 1 ? `${best} is your only legal card.` : `${judge} plays ${best}.`),
    table(
      [text('Card', ({ card }) => card)],
      [
        { ...costs, intervals: costs.intervals?.with(0, '') },
        numbers('You go out first', (card) => `${(100 * card.round_win_rate).toFixed(0)}%`),
      ],
    ),
    cards.length > 1 &&
      tableKey([
        `A cost is the points that a card gives up against ${best} in this round, if all play on as card-counter does.`,
        better.length > 0 && ` By that measure ${better.join(', ')} did better than ${best}.`,
      ]),
  ];
}

/** What was made of the flags, so that a card left out of `--played` shows in the stock. */
function situationOf({ handSizes, stockSize, turnedUp, turns }: WrittenPosition): string {
  const plays = turns.map(({ seat, card }) => `seat ${seat} ${card ? `played ${formatCard(card)}` : 'passed'}`);
  const trick = [...(turnedUp ? [`${formatCard(turnedUp)} was turned up`] : []), ...plays].join(', ') || 'you lead';
  return `${handSizes.length} players, ${counted(stockSize, 'card')} in the stock; ${trick}.`;
}
