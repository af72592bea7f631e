// `resume --add`: latecomers play as a run of their own, within the folder of the run that they then join.

import { labelsOf } from '../plugins/participants.js';
import { exclusionNote } from '../report/run/input.js';
import type { Results } from '../results/tables.js';
import { planWithMoves } from '../run/moves.js';
import type { Plan } from '../run/plan.js';
import { planLatecomers } from '../run/planning.js';
import { type Folder, kindsIn, withFolder } from '../store/folder.js';
import { readRun } from '../store/stored-run.js';
import type { Done } from '../store/task.js';
import { InputError } from '../support/errors.js';
import type { Item } from '../support/notation.js';
import { shellCommand } from '../support/shell.js';
import { quoted } from '../support/text.js';
import { AllExcluded, executeRun } from './execute.js';
import { dropLatecomers, exclusionsAfter, joinLatecomers, LATE_FOLDER } from './join.js';
import { RunState } from './run-state.js';

/** Those whose games were begun and are not yet part of the run. If one of them was at fault, they are given up. */
export function waitingLatecomers(folder: Folder): Plan | undefined {
  const path = folder.pathOf(LATE_FOLDER);
  const run = kindsIn(path).includes('run') ? readRun(path) : undefined;
  return run?.status === 'faulted' ? undefined : run?.plan;
}

/** Plays those of `items` that the run lacks, or else the `waiting`, and gives the run with them. */
export async function withLatecomers(
  state: RunState,
  items: readonly Item[],
  waiting: Plan | undefined,
  reopen: (folder: Folder) => Promise<RunState>,
): Promise<Done<Results>> {
  const { folder, plan, options, session, earlier } = state;
  const added = await planLatecomers(plan, items, session);
  for (const exclusion of added.excluded) session.notify(exclusionNote(exclusion).text);
  // The same command may be given again after a stop.
  const known = waiting && [...labelsOf(waiting), ...waiting.excluded.map(({ strategy }) => strategy)];
  if (known && added.strategies.some(({ label }) => !known.includes(label))) {
    throw new InputError(
      `Other latecomers have yet to finish. Delete ${quoted(folder.pathOf(LATE_FOLDER))} to give them up, or first go on with: ${shellCommand('resume', [folder.path])}`,
    );
  }
  async function play(late: Folder): Promise<Done<Results>> {
    if (waiting) return executeRun(await reopen(late));
    if (added.strategies.length === 0) throw new AllExcluded(added.excluded);
    return executeRun(new RunState(late, await planWithMoves(added, session), options, session));
  }
  try {
    const late = await withFolder(folder.pathOf(LATE_FOLDER), 'run', play, folder.path);
    if (late.isPartial) return late;
  } catch (error) {
    if (!(error instanceof AllExcluded)) throw error;
    dropLatecomers(folder);
    session.notify(`None is added${error.excluded.length > 0 ? '' : ': the run has them already'}.`);
    const excluded = exclusionsAfter(plan, { strategies: [], excluded: error.excluded });
    return executeRun(new RunState(folder, { ...plan, excluded }, options, session, earlier));
  }
  // The rows of games.csv are joined from the finished file, so this is needed even with no games left.
  const early = await executeRun(new RunState(folder, plan, { ...options, noReport: true }, session, earlier));
  if (early.isPartial) return early;
  await joinLatecomers(folder);
  return executeRun(await reopen(folder));
}
