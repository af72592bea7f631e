// Plays single games of a stored run again.

import { url as debuggerUrl } from 'node:inspector';
import { reloadPlan } from '../../experiment/resume.js';
import { isPlugin } from '../../plugins/strategy-ref.js';
import { matchOf } from '../../run/batch.js';
import { allStrategies, labelsOf } from '../../run/plan.js';
import type { RunFile } from '../../store/run-file.js';
import { StoredGames } from '../../store/stored-games.js';
import { planOf } from '../../store/stored-run.js';
import { formatWhole } from '../../support/text.js';
import { StrategyError } from '../../workers/strategy-error.js';
import { runUnsupervised } from '../../workers/unsupervised.js';
import { type PoolOptions, WorkerPool } from '../../workers/worker-pool.js';
import { errorOfJudgedMatch, loadJudge } from '../judge/load.js';
import type { Ending } from './account.js';
import decisionsJob from './decisions-job.js';
import findJob from './find-job.js';
import type { GameRecord } from './record.js';
import type { RecordedGame } from './record-job.js';
import recordJob from './record-job.js';
import type { Selection, Wanted } from './selection.js';

export interface Replayed extends Partial<Pick<RecordedGame, 'record' | 'ending'>> {
  /** A strategy's fault, which cut the record short. */
  readonly error?: Error;
  /** For a game that was played to its end: the lines of `--decisions`. Read them before asking for the next game. */
  readonly decisionLines?: AsyncIterable<string>;
}

export interface ReplayOptions {
  /** A strategy, as typed, that is to judge every decision. */
  readonly judge?: string;
  /** Where what plugins print goes. */
  readonly output: PoolOptions['output'];
  notify(message: string): void;
}

/** Gives the selected games, each played only once it is asked for. */
export async function* replayGames(
  selection: Selection,
  { judge: judgeText, output, notify }: ReplayOptions,
): AsyncGenerator<Replayed> {
  const { folder, run, cell, first, last, wanted } = selection;
  const { plan, changed } = await reloadForReplay(run, notify);
  const judge = judgeText === undefined ? undefined : await loadJudge(judgeText, plan.moveTimeout, notify);
  // A debugger steps through the main thread, and a pause at a breakpoint is no hang.
  const pool =
    debuggerUrl() === undefined ? new WorkerPool({ threads: 1, moveTimeout: plan.moveTimeout, output }) : undefined;
  const runJob: WorkerPool['run'] = (job, input) => (pool ? pool.run(job, input) : runUnsupervised(job, input));
  const hasPlugins = allStrategies(plan).some(isPlugin);
  const match = { ...matchOf(cell, plan), checkRepeats: hasPlugins && pool !== undefined };
  const stored = hasPlugins || changed.length > 0 ? new StoredGames(folder) : undefined;

  async function replay(game: number): Promise<Replayed> {
    const outcome = await runJob(recordJob, { match, game, judge });
    const { fault } = outcome;
    const error = fault && errorOfJudgedMatch(match, judge, fault);
    const stopAt = error instanceof StrategyError && fault?.phase === 'choose' ? fault.position : undefined;
    // A thread that had to be ended took the record with it.
    const recorded = 'record' in outcome || !stopAt ? outcome : await runJob(recordJob, { match, game, stopAt });
    if (!('record' in recorded)) return { error };
    for (const note of notesOn(recorded, labelsOf(match), stored)) notify(note);
    const { record, ending } = recorded;
    return { record, ending, error, decisionLines: ending && !error ? decisionLines(record, ending) : undefined };
  }

  async function* decisionLines(record: GameRecord, ending: NonNullable<Ending>): AsyncGenerator<string> {
    for (const round of record.rounds.keys()) {
      if (round !== (selection.round ?? round)) continue;
      const outcome = await runJob(decisionsJob, { record, ending, rules: cell.rules, round });
      if ('fault' in outcome) throw errorOfJudgedMatch(match, judge, outcome.fault);
      yield outcome.lines;
    }
  }

  try {
    let found = 0;
    for (let game = first; game <= last; game++) {
      if (wanted) {
        const next = await runJob(findJob, { match, judge, wanted, first: game, last });
        if ('fault' in next) throw errorOfJudgedMatch(match, judge, next.fault);
        game = next.game;
        if (game > last) break;
      }
      found++;
      yield await replay(game);
      if (wanted?.onlyFirst) break;
    }
    if (wanted && (found === 0 || wanted.onlyFirst)) notify(searchNote(selection, wanted, found));
  } finally {
    await pool?.close();
  }
}

/** A run's strategies, loaded again, with a warning for each that may now play other games. */
export async function reloadForReplay(run: RunFile, notify: ReplayOptions['notify']): ReturnType<typeof reloadPlan> {
  const reloaded = await reloadPlan(planOf(run), run.format, { onNotice: notify });
  for (const { label } of reloaded.changed) {
    notify(`Warning: ${label} has changed since the run (its code or its files), so its games may differ.`);
  }
  for (const label of run.unrepeatable) {
    notify(`Warning: ${label} did not repeat its games in the run, so these may differ from the ones played.`);
  }
  return reloaded;
}

function searchNote({ run, first, last }: Selection, { strategy, among }: Wanted, found: number): string {
  const result = `${labelsOf(run)[strategy]} ${among === 'losers' ? 'lost' : 'won'}`;
  return found === 0
    ? `${result} none of the games from ${formatWhole(first)} to ${formatWhole(last)}.`
    : `That is the first game that ${result}. For all of them, add --game ${first}-${last}.`;
}

function notesOn(
  { record, rows, playedOn, unrepeatable }: RecordedGame,
  labels: readonly string[],
  stored?: StoredGames,
): string[] {
  const { game } = record;
  return [
    ...playedOn.flatMap((count, index) =>
      count > 0
        ? `Game ${game}: a random card was played for ${labels[index]} after each of its faults (${count}).`
        : [],
    ),
    ...unrepeatable.map(
      (index) =>
        `Warning: ${labels[index]} plays game ${game} differently each time, so this may not be the game of the run.`,
    ),
    ...(rows && stored?.differ(rows)
      ? [`Warning: game ${game} differs from the one played, which games.csv holds.`]
      : []),
  ];
}
