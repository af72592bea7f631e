// Calls into a strategy that turn whatever it does wrong into a fault.

import { describeIllegal } from '../engine/illegal.js';
import { FaultError, faultOfThrown, takeExitAttempt } from './fault.js';
import type { Heartbeat } from './heartbeat.js';

/** Makes the call that `heartbeat` shows. Throws a FaultError. */
export function callStrategy<Result>(heartbeat: Heartbeat, call: () => Result): Result {
  let error: FaultError | undefined;
  try {
    const result = call();
    error = takeExitAttempt();
    if (!error) return result;
  } catch (thrown) {
    error = faultOfThrown(thrown);
  }
  throw error.during(heartbeat.call());
}

/** The same for a hook, which must have finished when it returns. */
export function callHook(heartbeat: Heartbeat, call: () => unknown): void {
  callStrategy(heartbeat, () => {
    if (!dropPromise(call())) return;
    throw new FaultError({ kind: 'illegal', detail: 'a promise, but a game waits for none. Do not make it async' });
  });
}

/** The fault of a `choose` that returned this in place of a legal card. */
export function faultOfChoice(returned: unknown): FaultError {
  dropPromise(returned);
  return takeExitAttempt() ?? new FaultError({ kind: 'illegal', detail: describeIllegal(returned) });
}

/** Whether it is a promise. Left alone, its rejection would end the thread. */
function dropPromise(returned: unknown): boolean {
  if (returned instanceof Promise) returned.catch(() => {});
  return returned instanceof Promise;
}
