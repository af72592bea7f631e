import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ConnectionOptions, type Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import * as v from 'valibot';
import type { Batch, BatchResult } from '../../run/batch.js';
import { resultSchema } from '../../run/schemas.js';
import { problemOf } from '../../support/schemas.js';
import { unlessAborted } from '../../support/stopping.js';
import { BUILD_VERSION } from '../build-version.js';
import { CodeStore } from '../code-store.js';
import { BEAT_MS, FAREWELL_MS, QUEUE_PREFIX, ReplySchema, type SentJob } from '../protocol.js';
import { queueOf, RUN_REGISTRY, WORKER_REGISTRY } from '../registry.js';
import type { KnownWorkers } from './known-workers.js';
import type { Packer } from './packer.js';

/** BullMQ logs up to this many steps of a job, its result among them. The log is cut to what may still be unread. */
const EVENTS_PER_JOB = 8;

export interface UnansweredBatch {
  readonly batch: Batch;
  readonly job: SentJob;
  resolve(result: BatchResult): void;
}

/** A run under one id, with one queue and one manifest. A batch has one job at a time, and only its reply counts. */
export class RunSession {
  hadResult = false;
  readonly #id = randomUUID();
  readonly #jobs = new Map<string, UnansweredBatch>();
  readonly #ending = new AbortController();
  readonly #queue: Queue;
  readonly #code: CodeStore;
  readonly #codeCount: number;
  #failure: unknown;
  #upload: Promise<void> | undefined;

  constructor(
    readonly redis: Redis,
    readonly unanswered: Set<UnansweredBatch>,
    readonly packer: Packer,
    readonly workers: KnownWorkers,
  ) {
    this.#queue = queueOf(redis, this.#id);
    this.#code = new CodeStore(redis, this.#id);
    this.#codeCount = packer.manifest.code.length;
  }

  /** Goes on until `stop` aborts, Redis fails or a batch needs new code. It then leaves nothing in Redis, if it can. */
  async work(stop: AbortSignal): Promise<void> {
    const events = this.#listen();
    this.#code.putManifest(this.packer.manifest).catch(this.#fail);
    this.#keepBeating().catch(this.#fail);
    for (const batch of this.unanswered) this.send(batch);
    await unlessAborted(once(this.#ending.signal, 'abort'), stop).catch(this.#fail);
    const tidied = Promise.all([events.close(), RUN_REGISTRY.remove(this.redis, this.#id)]);
    await unlessAborted(tidied, AbortSignal.timeout(FAREWELL_MS)).catch(() => {});
    this.redis.disconnect();
    if (this.#failure) throw this.#failure;
  }

  send(batch: UnansweredBatch, { lifo } = { lifo: false }): void {
    // Workers read the manifest only when they join.
    if (this.packer.manifest.code.length > this.#codeCount) this.#ending.abort();
    if (this.#ending.signal.aborted) return;
    const jobId = randomUUID();
    this.#jobs.set(jobId, batch);
    this.#queue.add('batch', batch.job, { jobId, lifo, removeOnFail: true }).catch(this.#fail);
  }

  readonly #fail = (error: unknown): void => {
    if (!this.#ending.signal.aborted) this.#failure = error;
    this.#ending.abort();
  };

  #listen(): QueueEvents {
    // With no time limit, since BullMQ would begin a long read again and again on a slow link.
    const connection = { ...this.redis.options, socketTimeout: undefined } as ConnectionOptions;
    const options = { connection, prefix: QUEUE_PREFIX, lastEventId: '0', blockingTimeout: 0, skipVersionCheck: true };
    return new QueueEvents(this.#id, options)
      .on('completed', ({ jobId, returnvalue }) => this.#settle(jobId, returnvalue))
      .on('failed', ({ jobId }) => this.#settle(jobId, undefined))
      .on('ioredis:close', () => this.#fail(new Error('Connection is closed')))
      .on('error', this.#fail);
  }

  async #keepBeating(): Promise<void> {
    const { redis, workers } = this;
    const { signal } = this.#ending;
    while (!signal.aborted) {
      const [living] = await Promise.all([
        WORKER_REGISTRY.living(redis),
        RUN_REGISTRY.put(redis, this.#id, { version: BUILD_VERSION, dismissed: [...workers.dismissed.keys()] }),
        this.#code.renew(),
        this.#queue.trimEvents(EVENTS_PER_JOB * (this.#jobs.size + 1)),
      ]);
      signal.throwIfAborted();
      workers.update(living, this.#id);
      if (workers.anyAcceptsCode) this.#upload ??= this.#code.upload(this.packer.contents, signal).catch(this.#fail);
      await sleep(BEAT_MS);
      await this.#checkOldestJob();
    }
  }

  /** Redis may evict a job, or the news that it has ended. Sooner or later such a job is the oldest. */
  async #checkOldestJob(): Promise<void> {
    const [id] = this.#jobs.keys();
    if (!id) return;
    const [state, exists] = await Promise.all([this.#queue.getJobState(id), this.redis.exists(this.#queue.toKey(id))]);
    const isUnderWay = exists && (state === 'waiting' || state === 'active');
    if (!isUnderWay && this.#jobs.has(id)) this.#settle(id, (await this.#queue.getJob(id))?.returnvalue);
  }

  #settle(id: string, reply: unknown): void {
    const batch = this.#jobs.get(id);
    if (!batch || this.#ending.signal.aborted) return;
    this.#jobs.delete(id);
    this.#queue.remove(id).catch(this.#fail);
    const result = this.#resultIn(reply, batch.batch);
    if (result) {
      this.hadResult = true;
      this.unanswered.delete(batch);
      batch.resolve(result);
    } else {
      // To the front, since later results wait for this one.
      this.send(batch, { lifo: true });
    }
  }

  #resultIn(reply: unknown, batch: Batch): BatchResult | undefined {
    if (!v.is(ReplySchema, reply)) return undefined;
    const { success, output, issues } = v.safeParse(resultSchema(batch), reply.result, { abortEarly: true });
    if (!success) this.workers.dismissed.set(reply.worker, `It sent a result that is not valid: ${problemOf(issues)}.`);
    else if ('fault' in output && output.fault.kind === 'crash') this.workers.noteCrash(reply.worker);
    return success ? output : undefined;
  }
}
