import { keysOf, Stream } from '../../engine/random.js';
import { prepare } from '../../plugins/prepare.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import { sum } from '../../stats/sums.js';
import { defineJob } from '../../workers/job.js';
import { type Judgement, judgeDecision } from '../judge/judge.js';
import { type Layout, viewOf } from './layout.js';
import type { WrittenPosition } from './position.js';

export interface AdviceRequest {
  readonly judge: StrategyRef;
  readonly position: WrittenPosition;
  readonly layout: Layout;
  readonly seed: string;
}

const MOST_WORLDS = 4096;
/** About so many cards are played out in all, so that big hands get fewer worlds and take no longer. */
const CARD_BUDGET = 1_500_000;

export default defineJob<AdviceRequest, Judgement>(import.meta.url, async (request, { heartbeat }) => {
  const { position, layout, seed } = request;
  const [ready] = await prepare([request.judge], heartbeat);
  const view = viewOf(position, layout);
  const cardsInPlay = sum(position.handSizes) + position.stockSize;
  const worlds = Math.min(MOST_WORLDS, CARD_BUDGET / (view.legalCount * cardsInPlay));
  const rng = new Stream().seed(keysOf(seed).strategies, 0);
  return judgeDecision({ ...ready, index: 0, heartbeat }, view, rng, worlds);
});
