import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import pLimit from 'p-limit';
import type { RedisAddress } from '../../options/redis-address.js';
import { RunError } from '../../support/errors.js';
import { unlessAborted } from '../../support/stopping.js';
import { BUILD_VERSION } from '../build-version.js';
import { connect, reasonOf } from '../connection.js';
import { BEAT_MS, FAREWELL_MS } from '../protocol.js';
import { RUN_REGISTRY, WORKER_REGISTRY } from '../registry.js';
import { ServedRun, type WorkerSession } from './served-run.js';

export interface ServeOptions {
  readonly address: RedisAddress;
  readonly threads: number;
  readonly acceptsCode: boolean;
  readonly signal: AbortSignal;
  notify(message: string): void;
}

/** Plays runs' batches until the signal aborts. Once it has been ready, it outlasts any loss of Redis. */
export async function serve({ address, threads, acceptsCode, signal, notify }: ServeOptions): Promise<void> {
  const id = randomUUID();
  const presence = { name: `${hostname()}:${process.pid}`, version: BUILD_VERSION, threads, acceptsCode };
  const code = acceptsCode ? 'any code that a run sends' : `built-ins, and plugins below ${process.cwd()}`;
  // Looking for jobs writes keys, also in a queue that its run has removed. These runs may have such keys.
  const untidy = new Set<string>();
  let state = 'starting' as 'starting' | 'ready' | 'lost';
  const onBeat = (): void => {
    if (state === 'ready') return;
    state = 'ready';
    notify(`Worker ${presence.name} is ready at ${address.shown}. Threads: ${threads}. It runs ${code}.`);
  };
  while (!signal.aborted) {
    let redis: Redis | undefined;
    try {
      redis = await connect(address, signal);
      await keepBeating({ id, redis, presence, onThread: pLimit(threads), notify }, untidy, signal, onBeat);
    } catch (error) {
      if (signal.aborted) return;
      const problem = `Redis at ${address.shown} (${reasonOf(error, address)}).`;
      if (state === 'starting') throw redis ? new RunError(`Cannot use ${problem} Check the server.`) : error;
      if (state === 'ready') notify(`Lost ${problem} Trying again until it is back.`);
      state = 'lost';
    }
    await sleep(BEAT_MS);
  }
}

/** Joins runs as they come, and leaves them as they go. It rejects when `signal` aborts or Redis fails. */
async function keepBeating(
  session: WorkerSession,
  untidy: Set<string>,
  signal: AbortSignal,
  onBeat: () => void,
): Promise<never> {
  const { id, redis, presence } = session;
  const served = new Map<string, ServedRun>();
  const tidy = (run: string): Promise<unknown> => RUN_REGISTRY.removeIfGone(redis, run).then(() => untidy.delete(run));
  async function leave([run, servedRun]: [string, ServedRun]): Promise<void> {
    served.delete(run);
    untidy.add(run);
    await servedRun.leave();
    await tidy(run);
  }
  try {
    await unlessAborted(Promise.all([...untidy].map(tidy)), signal);
    for (;;) {
      const refusals = Object.fromEntries(
        [...served].flatMap(([run, { refusal }]) => (refusal ? [[run, refusal]] : [])),
      );
      const beat = Promise.all([RUN_REGISTRY.living(redis), WORKER_REGISTRY.put(redis, id, { ...presence, refusals })]);
      const [runs] = await unlessAborted(beat, signal);
      onBeat();
      for (const [run, { version, dismissed }] of runs) {
        if (dismissed.includes(id)) runs.delete(run);
        else if (!served.has(run)) served.set(run, new ServedRun(run, version, session));
      }
      void Promise.allSettled([...served].filter(([run]) => !runs.has(run)).map(leave));
      await sleep(BEAT_MS, undefined, { signal });
    }
  } finally {
    const left = Promise.allSettled([WORKER_REGISTRY.remove(redis, id), ...[...served].map(leave)]);
    await unlessAborted(left, AbortSignal.timeout(FAREWELL_MS)).catch(() => {});
    redis.disconnect();
  }
}
