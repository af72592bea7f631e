// A misspelt hook is no error to JavaScript: it is just never called.
import type { Strategy } from '../../player/strategy.js';
import { findName, nearestName } from '../../support/names.js';

/** The shorter names are too near to those of a plugin's own helpers for anything but a slip of case to count. */
const LONG_NAMES = ['onRoundEnd', 'onGameEnd', 'teardown'] as const;
const NAMES = [...LONG_NAMES, 'setup', 'memory', 'rate'] as const;

export interface MisspeltHook {
  readonly written: string;
  readonly meant: string;
}

/** The first function of the strategy, or of its class, whose name is nearly that of one which it lacks. */
export function misspeltHook(strategy: Strategy): MisspeltHook | undefined {
  const members = [strategy, Object.getPrototypeOf(strategy) ?? {}].flatMap((owner) =>
    Object.entries(Object.getOwnPropertyDescriptors(owner)),
  );
  for (const [written, { value }] of members) {
    const meant = findName(written, NAMES) ?? nearestName(written, LONG_NAMES);
    if (typeof value === 'function' && meant && !(meant in strategy)) return { written, meant };
  }
  return undefined;
}
