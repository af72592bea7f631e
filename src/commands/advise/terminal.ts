import { formatCard } from '../../engine/cards.js';
import { boundedValueOf, Digits } from '../../report/digits.js';
import { textTable, wrapped } from '../../report/terminal/layout.js';
import { counted } from '../../support/text.js';
import type { Advice } from './advise.js';
import type { WrittenPosition } from './position.js';

export function formatAdvice(position: WrittenPosition, { judge, best, cards }: Advice): string {
  const costs = cards.map((card) => boundedValueOf(card, 'cost'));
  const digits = new Digits('margin_mean', costs.slice(1));
  const table = textTable(
    [{ heading: 'Card', cells: cards.map(({ card }) => card), isText: true }],
    [
      { heading: 'Cost', cells: costs.map(({ value }) => digits.value(value)) },
      { heading: '95% interval', cells: costs.map((cost, index) => (index > 0 ? digits.interval(cost) : '')) },
      { heading: 'You go out first', cells: cards.map((card) => `${(100 * card.round_win_rate).toFixed(0)}%`) },
    ],
  );
  const verdict = cards.length === 1 ? `${best} is your only legal card.` : `${judge} plays ${best}.`;
  const better = cards.filter((card) => card.cost_high < 0).map(({ card }) => card);
  const notes = [
    `A cost is the points that a card gives up against ${best} in this round, if all play on as card-counter does.`,
    ...(better.length > 0 ? [`By that measure ${better.join(', ')} did better than ${best}.`] : []),
  ];
  const parts = [wrapped(situationOf(position)), wrapped(verdict), table];
  return `${[...parts, ...(cards.length > 1 ? [wrapped(notes.join(' '))] : [])].join('\n\n')}\n`;
}

/** What was made of the flags, so that a card left out of `--played` shows in the stock. */
function situationOf({ handSizes, stockSize, turnedUp, turns }: WrittenPosition): string {
  const plays = turns.map(({ seat, card }) => `seat ${seat} ${card ? `played ${formatCard(card)}` : 'passed'}`);
  const trick = [...(turnedUp ? [`${formatCard(turnedUp)} was turned up`] : []), ...plays].join(', ') || 'you lead';
  return `${handSizes.length} players, ${counted(stockSize, 'card')} in the stock; ${trick}.`;
}
