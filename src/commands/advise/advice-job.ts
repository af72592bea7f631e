import type { Layout } from '../../engine/game.js';
import type { WrittenPosition } from '../../engine/position.js';
import { gameAt } from '../../engine/position.js';
import { keysOf, Stream } from '../../engine/random.js';
import { judgeDecision } from '../../judge/judge.js';
import { inSeries } from '../../judge/measure.js';
import type { Judgement } from '../../player/game-record.js';
import { Seat } from '../../player/seat.js';
import { prepare } from '../../plugins/prepare.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import { sum } from '../../stats/sums.js';
import { defineJob } from '../../workers/job.js';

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
  const [judge] = await prepare([request.judge], heartbeat);
  const game = gameAt(position, layout);
  const cardsInPlay = sum(position.handSizes) + position.stockSize;
  const worlds = Math.min(MOST_WORLDS, CARD_BUDGET / (game.legalCount * cardsInPlay));
  const rng = new Stream().seed(keysOf(seed).strategies, 0);
  const seat = new Seat(judge, { game: 0, seat: 0, rules: game.table.rules, rng });
  return judgeDecision(seat, game, rng, inSeries(worlds), heartbeat);
});
