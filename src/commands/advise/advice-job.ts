import type { Card } from '../../engine/cards.js';
import type { Layout } from '../../engine/game.js';
import type { WrittenPosition } from '../../engine/position.js';
import { gameAt } from '../../engine/position.js';
import { keysOf, Stream } from '../../engine/random.js';
import { View } from '../../engine/view.js';
import { measureAdvice } from '../../judge/measure.js';
import type { Judgement } from '../../player/game-record.js';
import { Seat } from '../../player/seat.js';
import { prepare } from '../../plugins/prepare.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import { defineJob } from '../../workers/job.js';

export interface AdviceRequest {
  readonly judge: StrategyRef;
  readonly position: WrittenPosition;
  readonly layout: Layout;
  readonly seed: string;
}

export interface Advised extends Judgement {
  readonly judgeCard: Card;
}

export default defineJob<AdviceRequest, Advised>(import.meta.url, async (request, { heartbeat }) => {
  const { position, layout, seed } = request;
  const [judge] = await prepare([request.judge], heartbeat);
  const game = gameAt(position, layout);
  const [judgeRng, rng] = [0, 1].map((use) => new Stream().seed(keysOf(seed).strategies, use));
  const seat = new Seat(judge, { game: 0, seat: 0, rules: game.table.rules, rng: judgeRng });
  const judgeCard = game.legalCount === 1 ? game.legalAt(0) : seat.choose(game);
  return { ...measureAdvice(new View(game), rng, heartbeat), judgeCard };
});
