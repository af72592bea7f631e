import { type Card, formatCard } from '../../engine/cards.js';
import type { ShownVerdict } from '../../table/data.js';
import { isCostlyCard } from './judge.js';
import type { CardCost } from './measure.js';

type Costed = Pick<CardCost, 'card' | 'cost' | 'costLow' | 'costHigh'>;

/** The page shows one decimal, and a game has thousands of these. */
const rounded = (points: number): number => Number(points.toFixed(1));

/** A judgement, as the table's page takes it. */
export function shownVerdict({ best, cards }: { best: Card; cards: readonly Costed[] }): ShownVerdict {
  const costs = cards.map(({ card, cost, costLow, costHigh }) => ({
    card: formatCard(card),
    cost: rounded(cost),
    low: rounded(costLow),
    high: rounded(costHigh),
    isMistake: isCostlyCard({ cost, costLow }),
  }));
  return { best: formatCard(best), costs };
}
