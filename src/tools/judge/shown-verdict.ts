import { formatCard } from '../../engine/cards.js';
import type { ShownVerdict } from '../../report/table/data.js';
import { isCostly, type Judgement } from './judge.js';

/** The page shows one decimal, and a game has thousands of these. */
const rounded = (points: number): number => Number(points.toFixed(1));

/** A judgement, as the table's page takes it. */
export function shownVerdict({ best, cards }: Judgement): ShownVerdict {
  const costs = cards.map(({ card, cost, costLow, costHigh }) => ({
    card: formatCard(card),
    cost: rounded(cost),
    low: rounded(costLow),
    high: rounded(costHigh),
    isMistake: isCostly({ cards, played: card }),
  }));
  return { best: formatCard(best), costs };
}
