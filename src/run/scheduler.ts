// Cuts ranges of deals into batches for an executor, and hands back their results in order.

import { sum } from '../stats/sums.js';
import { type Batch, type BatchResult, type Executor, type Match, type Played, seatsOf } from './batch.js';
import { UnconfirmedFault } from './blame.js';
import { gamesPerDeal } from './seating.js';

/** The deals of one match from `firstDeal` up to, but not including, `endDeal`. */
export interface DealRange {
  readonly match: Match;
  readonly firstDeal: number;
  readonly endDeal: number;
  /** The next count of deals, above the one given, at which a batch must end. */
  nextBorder?(deals: number): number;
}

export interface ScheduleOptions {
  /** Called in the order of the ranges, and of the deals in each. Returning `'stop'` ends the play. */
  onPlayed(range: number, played: Played): 'stop' | undefined;
  /** Ends the play at once, without an error. */
  readonly signal?: AbortSignal;
}

const BATCH_SECONDS = 0.2;
/** Below this, passing a batch to a worker is a noticeable part of its cost. */
const SHORTEST_BATCH_SECONDS = 0.005;
/** Bounds the bytes of games.csv in one batch. */
const MAX_BATCH_ROWS = 16_000;
/** The same for the characters that plugins print, roughly. */
const MAX_BATCH_LOG = 1_000_000;
/** Finished batches wait for a slow one before them, so this bounds memory. */
const WINDOW_PER_WORKER = 8;
const CAPACITY_POLL_MS = 250;

/** Sizes one range's batches by how long its deals have been taking. */
class BatchCutter {
  nextDeal: number;
  dealsPerSecond = 0;
  #deals = 0;
  #seconds = 0;

  constructor(readonly range: DealRange) {
    this.nextDeal = range.firstDeal;
  }

  /** Older batches count for less, since the first ones run before the code is compiled. */
  observe({ tally, seconds, logs }: Played): void {
    const cost = Math.max(seconds, (BATCH_SECONDS * sum(logs.map(({ length }) => length))) / MAX_BATCH_LOG);
    this.#deals = this.#deals * 0.75 + tally.deals;
    this.#seconds = this.#seconds * 0.75 + cost;
    this.dealsPerSecond = this.#deals / Math.max(this.#seconds, 1e-6);
  }

  /** `sharers` are the workers that must finish this range together. `lastPace` is in deals a second, of any range. */
  cut(sharers: number, lastPace: number): { firstDeal: number; deals: number } {
    const { match, endDeal, nextBorder } = this.range;
    const firstDeal = this.nextDeal;
    const left = endDeal - firstDeal;
    const shortest = (this.dealsPerSecond || lastPace) * SHORTEST_BATCH_SECONDS;
    const wanted = Math.min(
      // A range starts with what was a short batch in the one before, or a sweep would be all single deals.
      // Batches then grow by steps: a few quick deals prove little where some line-ups are far slower than others.
      this.#deals === 0 ? shortest : Math.min(this.dealsPerSecond * BATCH_SECONDS, this.#deals * 3),
      // Ever smaller toward the end, so that all workers finish together.
      Math.max(left / (2 * sharers), shortest),
      match.gamesCsv ? MAX_BATCH_ROWS / (gamesPerDeal(seatsOf(match)) * match.players) : Infinity,
    );
    this.nextDeal = Math.min(firstDeal + Math.max(1, Math.floor(wanted)), endDeal, nextBorder?.(firstDeal) ?? endDeal);
    return { firstDeal, deals: this.nextDeal - firstDeal };
  }
}

interface Pending {
  readonly range: number;
  readonly batch: Batch;
  outcome?: BatchResult | { error: unknown };
}

/** Plays the ranges. Throws an UnconfirmedFault for the first fault in deal order, whichever came in first. */
export async function playRanges(
  executor: Executor,
  ranges: readonly DealRange[],
  { onPlayed, signal }: ScheduleOptions,
): Promise<void> {
  const cutters = ranges.map((range) => new BatchCutter(range));
  const abandon = new AbortController();
  const window: Pending[] = [];
  let current = 0;
  let running = 0;
  let failed = false;
  let lastPace = 0;
  let wake = (): void => {};

  function startBatches(): void {
    const capacity = Math.max(1, executor.capacity);
    while (!failed && running < capacity && window.length < (capacity + 1) * WINDOW_PER_WORKER) {
      while (current < cutters.length && cutters[current].nextDeal >= ranges[current].endDeal) current++;
      if (current === cutters.length) return;
      void playBatch(current, capacity);
    }
  }

  async function playBatch(range: number, capacity: number): Promise<void> {
    const sharers = range === ranges.length - 1 ? capacity : 0;
    const batch = { match: ranges[range].match, ...cutters[range].cut(sharers, lastPace) };
    const pending: Pending = { range, batch };
    window.push(pending);
    running++;
    pending.outcome = await executor.play(batch, abandon.signal).catch((error) => ({ error }));
    running--;
    if ('tally' in pending.outcome) {
      cutters[range].observe(pending.outcome);
      lastPace = cutters[range].dealsPerSecond;
    } else failed = true;
    wake();
  }

  const onAbort = (): void => wake();
  const poll = setInterval(onAbort, CAPACITY_POLL_MS);
  signal?.addEventListener('abort', onAbort);
  try {
    while (!signal?.aborted) {
      // Before merging, so that no worker waits while results are written.
      startBatches();
      if (window.length === 0) return;
      const { range, batch, outcome } = window[0];
      if (outcome === undefined) {
        await new Promise<void>((resolve) => (wake = resolve));
        continue;
      }
      window.shift();
      if ('error' in outcome) throw outcome.error;
      if ('fault' in outcome) throw new UnconfirmedFault(batch, outcome.fault);
      if (onPlayed(range, outcome) === 'stop') return;
    }
  } finally {
    clearInterval(poll);
    signal?.removeEventListener('abort', onAbort);
    abandon.abort();
  }
}

/** Has up to `workers` workers load a match's strategies, and gives their logs. Throws an UnconfirmedFault. */
export async function loadStrategies(
  executor: Executor,
  match: Match,
  workers: number,
  signal: AbortSignal,
): Promise<readonly string[]> {
  const batch = { match, firstDeal: 0, deals: 0 };
  const results = await Promise.all(
    Array.from({ length: Math.max(1, Math.min(workers, executor.capacity)) }, () => executor.play(batch, signal)),
  );
  const logs = results.map((result) => {
    if ('fault' in result) throw new UnconfirmedFault(batch, result.fault);
    return result.logs;
  });
  // A worker that got two of the batches had nothing to load for the second.
  return logs.find((lines) => lines.some(Boolean)) ?? [];
}
