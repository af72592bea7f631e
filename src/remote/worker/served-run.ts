import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, Worker } from 'bullmq';
import { type Redis, ReplyError } from 'ioredis';
import type { LimitFunction } from 'p-limit';
import { allStrategies, listedAs } from '../../plugins/participants.js';
import { playsOtherwise, withMoves } from '../../run/moves.js';
import tallyJob from '../../run/tally-job.js';
import { InputError } from '../../support/errors.js';
import { parseWith } from '../../support/schemas.js';
import { unlessAborted } from '../../support/stopping.js';
import { formatWhole, oneLine, quoted } from '../../support/text.js';
import { type Session, withSession } from '../../workers/session.js';
import { BUILD_VERSION, readBuildVersion } from '../build-version.js';
import { CodeStore } from '../code-store.js';
import {
  BEAT_MS,
  CHUNK_BYTES,
  JOBS_PER_THREAD,
  type Presence,
  QUEUE_PREFIX,
  type Reply,
  SentJobSchema,
  SILENCE_MS,
} from '../protocol.js';
import { StrategyResolver } from './strategy-resolver.js';

/** A run that was refused is tried again, since a missing file may have been copied here. */
const TRY_AGAIN_MS = 5_000;
const BACKLOG_POLL_MS = 10;
/** BullMQ hands a job to another worker about a second after its lock has run out. */
const LOCKS = { lockDuration: SILENCE_MS, lockRenewTime: 1_000, stalledInterval: 500 };

/** A worker on one connection. */
export interface WorkerSession {
  readonly id: string;
  readonly redis: Redis;
  readonly presence: Omit<Presence, 'refusals'>;
  /** Runs take turns at the worker's threads. */
  readonly onThread: LimitFunction;
  notify(message: string): void;
}

/** One run as a worker sees it. It has a pool of its own, so that nothing of its plugins outlasts it. */
export class ServedRun {
  /** Why this worker cannot play it, until it has played a batch. */
  refusal: string | undefined;
  readonly #leaving = new AbortController();
  readonly #code: CodeStore;
  readonly #resolver: StrategyResolver;
  readonly #served: Promise<void>;
  #batches = 0;

  constructor(
    readonly id: string,
    readonly version: string,
    readonly session: WorkerSession,
  ) {
    this.#code = new CodeStore(session.redis, id);
    const download = (name: string): Promise<Buffer> => this.#code.download(name, this.#leaving.signal);
    this.#resolver = new StrategyResolver(session.presence.acceptsCode ? download : undefined);
    this.#served = this.#keepJoining();
  }

  /** The jobs in hand fail, and so go to other workers at once. */
  async leave(): Promise<void> {
    this.#leaving.abort();
    await this.#served;
    this.#resolver.discard();
    this.#notify(`left. Batches played: ${formatWhole(this.#batches)}.`);
  }

  async #keepJoining(): Promise<void> {
    const { signal } = this.#leaving;
    while (!signal.aborted) {
      const { message } = await this.#join().catch((error: Error) => error);
      if (signal.aborted) return;
      // A lost connection is not the run's doing, and ends the session at its next beat.
      if (this.session.redis.status === 'ready' && message !== this.refusal) {
        this.refusal = message;
        this.#notify(`this worker refuses it. ${oneLine(message)}`);
      }
      await sleep(TRY_AGAIN_MS, undefined, { signal }).catch(() => {});
    }
  }

  async #join(): Promise<never> {
    if (this.version !== BUILD_VERSION) {
      throw new InputError(
        `It runs go-boom ${BUILD_VERSION}, but the run is from ${this.version}. Install the same on both.`,
      );
    }
    // The pool would load the files that are there now.
    if (readBuildVersion() !== BUILD_VERSION) {
      throw new InputError('Its go-boom has changed since it started. Restart it.');
    }
    const { code, moveTimeout, sampled, cell } = await this.#code.manifest(this.#leaving.signal);
    await this.#resolver.find(code);
    return withSession({ signal: this.#leaving.signal }, async (workers) => {
      workers.useWorkers({ workers: this.session.presence.threads, moveTimeout });
      await this.#resolver.describe(workers.loading().describe);
      const theirs = sampled.map((sent) => ({ ...this.#resolver.strategyOf(sent), moves: sent.moves }));
      const other = (await withMoves(theirs, cell, workers)).find((own, index) => playsOtherwise(theirs[index], own));
      if (other)
        throw new InputError(`There ${quoted(other.label)} plays other cards. Give it the same files to read.`);
      return this.#takeJobs(workers);
    });
  }

  /** Until the worker leaves the run, or fails at a job. */
  async #takeJobs(workers: Session): Promise<never> {
    const { redis, presence } = this.session;
    const failure = new AbortController();
    const signal = AbortSignal.any([this.#leaving.signal, failure.signal]);
    const play = ({ data }: Job): Promise<Reply> =>
      this.#play(data, workers, signal).catch((error) => {
        failure.abort(error);
        throw error;
      });
    const worker = new Worker(this.id, play, {
      connection: redis,
      prefix: QUEUE_PREFIX,
      concurrency: JOBS_PER_THREAD * presence.threads,
      skipVersionCheck: true,
      runRetryDelay: BEAT_MS,
      ...LOCKS,
    });
    // BullMQ's own errors are about a job that has gone to another worker, or with its run.
    worker.on('error', (error) => error instanceof ReplyError && failure.abort(error));
    // It never mends a connection that broke before it was ready.
    worker.waitUntilReady().catch((error) => failure.abort(error));
    this.#notify('joined.');
    return unlessAborted(new Promise<never>(() => {}), signal).finally(() =>
      Promise.all([worker.close(), workers.endWorkers()]),
    );
  }

  async #play(data: unknown, workers: Session, signal: AbortSignal): Promise<Reply> {
    const { id, redis, onThread } = this.session;
    const job = parseWith(SentJobSchema, data, (problem) => new InputError(`The job is not valid: ${problem}.`));
    const sent = allStrategies(job.match);
    const strategies = sent.map((strategy) => this.#resolver.strategyOf(strategy));
    const batch = { ...job, match: { ...job.match, ...listedAs(job.match, strategies) } };
    const result = await unlessAborted(
      onThread(() => unlessAborted(workers.attempt(tallyJob, batch), signal)),
      signal,
    );
    this.refusal = undefined;
    if ('fault' in result) return { worker: id, result: { fault: this.#resolver.withRunsPaths(result.fault, sent) } };
    if (job.deals > 0) this.#batches++;
    // Results that queued up on a slow link would hold back the beats, and the renewal of their own locks.
    while (redis.stream.writableLength > CHUNK_BYTES && !signal.aborted) await sleep(BACKLOG_POLL_MS);
    const recordCalls = result.recordCalls.map((call) => this.#resolver.withRunsPaths(call, sent));
    return { worker: id, result: { ...result, recordCalls } };
  }

  #notify(message: string): void {
    this.session.notify(`Run ${this.id.slice(0, 8)}: ${message}`);
  }
}
