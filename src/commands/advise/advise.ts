// What a judge would play in a position, and what each other card costs.
import { formatCard } from '../../engine/cards.js';
import { withPool } from '../../workers/worker-pool.js';
import { errorOfJudge, loadJudge } from '../judge/load.js';
import adviceJob from './advice-job.js';
import { findLayout } from './layout.js';
import type { WrittenPosition } from './position.js';

export interface Advice {
  readonly judge: string;
  readonly best: string;
  /** The judge's card first, then the others from the cheapest. */
  readonly cards: readonly AdvisedCard[];
}

export interface AdvisedCard {
  readonly card: string;
  readonly cost: number;
  readonly cost_low: number;
  readonly cost_high: number;
  readonly round_win_rate: number;
}

export interface AdviseOptions {
  readonly judge: string;
  readonly seed: string;
  readonly moveTimeout: number;
  notify(message: string): void;
}

export async function advise(position: WrittenPosition, options: AdviseOptions): Promise<Advice> {
  const { seed, moveTimeout, notify } = options;
  const layout = findLayout(position);
  const judge = await loadJudge(options.judge, moveTimeout, notify);
  const outcome = await withPool({ threads: 1, moveTimeout }, (pool) =>
    pool.run(adviceJob, { judge, position, layout, seed }),
  );
  // The position is the user's own, and belongs to no game.
  if ('fault' in outcome) throw errorOfJudge(judge, { ...outcome.fault, position: undefined }, '');
  const { best, cards } = outcome;
  return {
    judge: judge.label,
    best: formatCard(best),
    cards: cards
      .toSorted((a, b) => Number(b.card === best) - Number(a.card === best) || a.cost - b.cost)
      .map(({ card, cost, costLow, costHigh, roundWinRate }) => ({
        card: formatCard(card),
        cost,
        cost_low: costLow,
        cost_high: costHigh,
        round_win_rate: roundWinRate,
      })),
  };
}
