// The one place that decides where games are played.

import { URL_VARIABLE } from '../options/redis-address.js';
import type { Executor, Match } from '../run/batch.js';
import { confirmBlame, UnconfirmedFault } from '../run/blame.js';
import { localExecutor } from '../run/local-executor.js';
import type { Execution } from '../run/settings.js';
import type { Listeners } from './listeners.js';

/**
 * Opens an executor for as long as `use` takes, and turns a fault in its batches into the error to report.
 * `dealsBefore` gives the deals that its workers played ahead of a match.
 */
export async function withExecutor<Result>(
  execution: Execution,
  moveTimeout: number,
  listeners: Listeners,
  dealsBefore: (match: Match) => number,
  use: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  const open = (): Promise<Executor> => openExecutor(execution, moveTimeout, listeners);
  const executor = await open();
  try {
    return await use(executor).finally(() => executor.close());
  } catch (error) {
    if (!(error instanceof UnconfirmedFault)) throw error;
    throw await confirmBlame(
      error,
      dealsBefore(error.batch.match),
      open,
      listeners.signal ?? new AbortController().signal,
    );
  }
}

async function openExecutor(
  { workers, redis }: Execution,
  moveTimeout: number,
  { onNotice, signal }: Listeners,
): Promise<Executor> {
  if (!redis) return localExecutor(workers, moveTimeout);
  const { RemoteExecutor } = await import('../remote/coordinator/executor.js');
  return new RemoteExecutor(redis, moveTimeout, (message) => onNotice?.(message)).check(signal);
}

export function noteUnusedRedis({ redis }: Execution, { onNotice }: Listeners): void {
  if (!redis && process.env[URL_VARIABLE]) onNotice?.(`Playing on this machine. To use ${URL_VARIABLE}, add --redis.`);
}
