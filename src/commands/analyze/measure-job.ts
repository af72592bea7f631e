// Measures one decision again, in new worlds.

import type { ViewJson } from '../../engine/view-json.js';
import { defineJob } from '../../workers/job.js';
import { decisionsOf } from '../judge/decisions.js';
import { type GameToJudge, worldsOf } from '../judge/judge.js';
import { type CardCost, measureCards } from '../judge/measure.js';
import type { CostedDecision } from './judge-job.js';

export interface MeasureRequest extends GameToJudge {
  readonly decision: CostedDecision;
  readonly worlds: number;
  /** Each gets other worlds. */
  readonly purpose: string;
}

export interface Measured extends CardCost {
  readonly view: ViewJson;
}

export default defineJob<MeasureRequest, Measured>(import.meta.url, async (request, { heartbeat }) => {
  const { rounds, rules, decision, worlds, purpose } = request;
  const { best, played } = decision;
  for (const [{ round, event }, view] of decisionsOf(rounds, rules)) {
    if (round !== decision.round || event !== decision.event) continue;
    const [, cost] = measureCards(view, [best, played], best, worldsOf(request, decision, purpose), worlds, heartbeat);
    return { ...cost, view: view.toJSON() };
  }
  throw new Error('The record of the game lacks the decision.');
});
