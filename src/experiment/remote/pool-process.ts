// The process in which a worker plays one run's batches, on threads as a local run would.
import { SIGNALS } from '../../plugins/at-exit.js';
import type { Batch } from '../batch.js';
import { ThreadExecutor } from '../executors.js';
import type { Answer } from './protocol.js';

export type PoolRequest = { id: number; batch: Batch };
export type PoolReply = { id: number; answer: Answer };

// The worker sends no more at once than it has threads.
const executor = new ThreadExecutor(Infinity);
const { signal } = new AbortController();

process.on('message', async ({ id, batch }: PoolRequest) => {
  const answer = await executor.play(batch, signal).then(
    (result) => ({ result }),
    (error) => ({ error: String(Object(error).message) }),
  );
  process.send?.({ id, answer } satisfies PoolReply);
});
// Not process.exit, which waits for a thread that is stuck in a system call.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
// Ctrl-C reaches this process too, and its death would pass for a crash.
for (const name of SIGNALS) process.on(name, () => {});
