import type { Heartbeat } from '../../player/heartbeat.js';
import type { ReadyStrategy } from '../../player/strategy.js';
import { prepare } from '../../plugins/prepare.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Match } from '../../run/batch.js';
import { allStrategies } from '../../run/plan.js';
import type { Judge } from './judge.js';

/** In a job: makes a match's strategies ready, and after them the judge, if there is one. Throws a FaultError. */
export async function prepareWithJudge(
  match: Match,
  judge: StrategyRef | undefined,
  heartbeat: Heartbeat,
): Promise<{ ready: ReadyStrategy[]; judge: Judge | undefined }> {
  const strategies = allStrategies(match);
  const index = strategies.length;
  const prepared = await prepare(judge ? [...strategies, judge] : strategies, heartbeat);
  return { ready: prepared.slice(0, index), judge: judge && { ...prepared[index], index, heartbeat } };
}
