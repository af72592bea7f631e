// The one place that decides where games are played.

import type { RedisAddress } from '../options/redis-address.js';
import { CellFigures } from '../results/cell-figures.js';
import { type Executor, type Match, seatsOf } from '../run/batch.js';
import { confirmBlame, UnconfirmedFault } from '../run/blame.js';
import type { PlayablePlan } from '../run/plan.js';
import { playRanges } from '../run/scheduler.js';
import { gamesPerDeal } from '../run/seating.js';
import tallyJob from '../run/tally-job.js';
import { URL_VARIABLE } from '../support/machine.js';
import { unlessAborted } from '../support/stopping.js';
import { TallyTotal } from '../tally/tally.js';
import type { Session } from '../workers/session.js';

/** Plays batches on the session's workers. One that was aborted goes on until the executor is closed. */
export function localExecutor(session: Session): Executor {
  return {
    capacity: session.threads,
    play: (batch, signal) => unlessAborted(session.attempt(tallyJob, batch), signal),
    close: () => session.endWorkers(),
  };
}

export interface Execution {
  /** If set, workers on other machines play. */
  readonly redis: RedisAddress | null;
  readonly plan: PlayablePlan;
}

/**
 * Opens an executor for as long as `use` takes, and turns a fault in its batches into the error to report.
 * `dealsBefore` gives the deals that its workers played ahead of a match.
 */
export async function withExecutor(
  session: Session,
  { redis, plan }: Execution,
  use: (executor: Executor) => Promise<void>,
  dealsBefore: (match: Match) => number = () => 0,
): Promise<void> {
  async function open(): Promise<Executor> {
    if (!redis) return localExecutor(session);
    const { RemoteExecutor } = await import('../remote/coordinator/executor.js');
    return new RemoteExecutor(redis, plan, session.notify).check(session.signal);
  }
  const executor = await open();
  try {
    await use(executor).finally(() => executor.close());
  } catch (error) {
    if (!(error instanceof UnconfirmedFault)) throw error;
    throw await confirmBlame(error, dealsBefore(error.batch.match), open, session.signal);
  }
}

export function noteUnusedRedis({ redis }: Pick<Execution, 'redis'>, session: Session): void {
  if (!redis && process.env[URL_VARIABLE])
    session.notifyOnce(`Playing on this machine. To use ${URL_VARIABLE}, add --redis.`);
}

/** Plays a match's first deals, of which nothing is stored. It throws when aborted, or an UnconfirmedFault. */
export async function measureMatch(
  executor: Executor,
  match: Match,
  endDeal: number,
  signal: AbortSignal,
  onGames?: (games: number) => void,
): Promise<CellFigures> {
  const tally = new TallyTotal();
  await playRanges(executor, [{ match: { ...match, isPaired: false }, firstDeal: 0, endDeal }], {
    signal,
    onPlayed(_, played) {
      tally.add(played.tally);
      onGames?.(tally.deals * gamesPerDeal(seatsOf(match)));
      return undefined;
    },
  });
  signal.throwIfAborted();
  return new CellFigures(match, tally);
}
