import * as exported from '../../strategies/lib/index.js';
import type { Strategy } from '../player/strategy.js';

export { championWeights } from '../../strategies/lib/evaluation.js';
export { cardCounterPolicy, championEvaluation } from '../../strategies/lib/index.js';

/** Each built-in, by the name under which `go-boom/strategies` exports it. */
export const BUILT_INS: ReadonlyMap<string, Strategy> = new Map(
  Object.entries(exported as Record<string, unknown>).filter(
    (entry): entry is [string, Strategy] => typeof (entry[1] as Partial<Strategy>).choose === 'function',
  ),
);
// Plugins import these very objects, and must not change how an opponent plays.
for (const strategy of BUILT_INS.values()) Object.freeze(strategy);

export const BUILT_IN_NAMES: readonly string[] = [...BUILT_INS.values()].map(({ name }) => name);

export function builtInNamed(name: string): { exportName: string; strategy: Strategy } {
  for (const [exportName, strategy] of BUILT_INS) if (strategy.name === name) return { exportName, strategy };
  throw new Error(`This version of go-boom has no built-in strategy "${name}".`);
}
