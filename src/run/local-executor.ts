import { unlessAborted } from '../support/stopping.js';
import { WorkerPool } from '../workers/worker-pool.js';
import type { Executor } from './batch.js';
import tallyJob from './tally-job.js';

/** Plays batches on this machine. One that was aborted goes on until the executor is closed. */
export function localExecutor(threads: number, moveTimeout: number): Executor {
  return executorOn(new WorkerPool({ threads, moveTimeout }));
}

/** For a pool that also runs other jobs. Closing the executor closes it. */
export function executorOn(pool: WorkerPool): Executor {
  return {
    capacity: pool.options.threads,
    play: (batch, signal) => unlessAborted(pool.run(tallyJob, batch), signal),
    close: () => pool.close(),
  };
}
