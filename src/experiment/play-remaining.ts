// Plays a run from its checkpoint to its end, an interruption or a fault.

import { Duel } from '../results/duel.js';
import { isComplete } from '../results/results.js';
import { type Executor, type Match, seatsOf } from '../run/batch.js';
import { UnconfirmedFault } from '../run/blame.js';
import { playRanges } from '../run/scheduler.js';
import { dealsFor, gamesPerDeal } from '../run/seating.js';
import { excessWith } from '../tally/record-tally.js';
import type { Listeners } from './listeners.js';
import type { RunState } from './run-state.js';

const CHECKPOINT_MS = 4_000;

export async function playRemaining(
  state: RunState,
  matches: readonly Match[],
  executor: Executor,
  listeners: Listeners,
): Promise<void> {
  await state.saveCheckpoint();
  state.saveStatus('running');
  try {
    if (!isComplete(state.plan, state.tallies)) await play(state, matches, executor, listeners);
  } catch (error) {
    try {
      state.saveStatus(error instanceof UnconfirmedFault ? 'faulted' : 'interrupted');
      await state.saveCheckpoint();
    } catch {
      // The last checkpoint stands, and the first error is the one to tell.
    }
    throw error;
  }
  await state.saveCheckpoint();
}

async function play(
  state: RunState,
  matches: readonly Match[],
  executor: Executor,
  { onProgress, signal }: Listeners,
): Promise<void> {
  const { plan } = state;
  const duel = Duel.of(plan);
  const ranges = matches.map((match, cell) => ({
    match,
    firstDeal: state.tallies[cell].deals,
    endDeal: dealsFor(plan.games, match.players),
    nextBorder: duel && ((deals: number) => duel.nextLook(deals)),
  }));
  const totalGames = ranges.reduce((sum, { match, endDeal }) => sum + endDeal * gamesPerDeal(seatsOf(match)), 0);
  const showProgress = (): void => onProgress?.({ games: state.games, totalGames, seconds: state.seconds });

  const unsaved = new AbortController();
  let saving: Promise<void> | undefined;
  const timer = setInterval(() => {
    saving ??= state
      .saveCheckpoint()
      .catch((error) => unsaved.abort(error))
      .finally(() => (saving = undefined));
  }, CHECKPOINT_MS);
  try {
    showProgress();
    await playRanges(executor, ranges, {
      signal: signal ? AbortSignal.any([signal, unsaved.signal]) : unsaved.signal,
      onPlayed(cell, played) {
        const total = state.tallies[cell];
        const excess = excessWith(total, played);
        if (excess)
          throw new UnconfirmedFault(
            { match: matches[cell], firstDeal: total.deals, deals: played.tally.deals },
            excess,
          );
        state.record(cell, played);
        showProgress();
        return isComplete(plan, state.tallies) ? 'stop' : undefined;
      },
    });
  } finally {
    clearInterval(timer);
    await saving;
  }
  unsaved.signal.throwIfAborted();
}
