import { setTimeout as sleep } from 'node:timers/promises';
import { type RedisAddress, RemoteError } from '../../options/redis-address.js';
import type { Batch, BatchResult, Executor } from '../../run/batch.js';
import type { PlayablePlan } from '../../run/plan.js';
import { unlessAborted } from '../../support/stopping.js';
import { connect, reasonOf } from '../connection.js';
import { BEAT_MS, JOBS_PER_THREAD, SILENCE_MS } from '../protocol.js';
import { KnownWorkers } from './known-workers.js';
import { Packer } from './packer.js';
import { RunSession, type UnansweredBatch } from './run-session.js';

const PATIENCE_SECONDS = 20;

/**
 * Has `go-boom worker` processes play the batches. It keeps each until it is answered, so Redis may lose all. One that
 * was aborted goes on until the executor is closed.
 */
export class RemoteExecutor implements Executor {
  readonly #unanswered = new Set<UnansweredBatch>();
  readonly #ending = new AbortController();
  readonly #packer: Packer;
  readonly #workers: KnownWorkers;
  #sessions: Promise<void> | undefined;
  #session: RunSession | undefined;

  constructor(
    readonly address: RedisAddress,
    plan: PlayablePlan,
    notify: (message: string) => void,
  ) {
    this.#packer = new Packer(plan);
    this.#workers = new KnownWorkers(address, notify);
  }

  /** Throws unless Redis can be used, since a server that is missing from the start is not worth waiting for. */
  async check(signal?: AbortSignal): Promise<this> {
    (await connect(this.address, signal)).disconnect();
    return this;
  }

  get capacity(): number {
    return JOBS_PER_THREAD * this.#workers.threads;
  }

  async play(batch: Batch, signal: AbortSignal): Promise<BatchResult> {
    signal.throwIfAborted();
    const answered = new Promise<BatchResult>((resolve) => {
      const unanswered = { batch, job: this.#packer.pack(batch), resolve };
      this.#unanswered.add(unanswered);
      this.#session?.send(unanswered);
    });
    this.#sessions ??= this.#keepSessions().catch((error) => this.#ending.abort(error));
    return unlessAborted(unlessAborted(answered, this.#ending.signal), signal);
  }

  async close(): Promise<void> {
    this.#ending.abort();
    await this.#sessions;
  }

  /** Begins a new session whenever one ends. It rejects once the executor is closed, or Redis has stayed away. */
  async #keepSessions(): Promise<void> {
    const { address } = this;
    const { signal } = this.#ending;
    let troubleSince: number | undefined;
    for (;;) {
      const start = performance.now();
      this.#session = undefined;
      try {
        this.#session = new RunSession(await connect(address, signal), this.#unanswered, this.#packer, this.#workers);
        await this.#session.work(signal);
        troubleSince = undefined;
      } catch (error) {
        signal.throwIfAborted();
        const now = performance.now();
        const session = this.#session;
        // A server that takes connections but refuses commands must not be tried for ever.
        if (session && (session.hadResult || now - start > 2 * SILENCE_MS)) troubleSince = undefined;
        const lost = `Lost Redis at ${address.shown} (${reasonOf(error, address)}).`;
        const problem = session ? lost : (error as Error).message;
        if (troubleSince === undefined) this.#workers.noteTrouble(`${problem} Trying again for ${PATIENCE_SECONDS} s.`);
        troubleSince ??= now;
        if (now - troubleSince > PATIENCE_SECONDS * 1000) throw new RemoteError(problem, address.flag);
        await sleep(BEAT_MS, undefined, { signal });
      }
    }
  }
}
