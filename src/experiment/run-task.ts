// A stored run, for `resume` and `report`.

import type { Values } from '../options/option.js';
import type { RESUME_OPTIONS } from '../options/table.js';
import { labelsOf } from '../plugins/participants.js';
import { warning } from '../report/document.js';
import { runDocument } from '../report/run/document.js';
import { exclusionNote, reportInputOf } from '../report/run/input.js';
import type { Results } from '../results/tables.js';
import { planWithMoves } from '../run/moves.js';
import type { Plan, PlayablePlan } from '../run/plan.js';
import { planLatecomers } from '../run/planning.js';
import { dealsFor } from '../run/seating.js';
import { type Folder, kindsIn, withFolder } from '../store/folder.js';
import { readCheckpoint, readRun } from '../store/stored-run.js';
import type { Done, TaskKind } from '../store/task.js';
import { InputError } from '../support/errors.js';
import type { Item } from '../support/notation.js';
import { shellCommand } from '../support/shell.js';
import { formatWhole, quoted } from '../support/text.js';
import type { Session } from '../workers/session.js';
import { executeRun } from './execute.js';
import { finishJoin, joinLatecomers, LATE_FOLDER } from './join.js';
import { reloadUnchanged } from './reload.js';
import { RunState } from './run-state.js';

export default {
  refusals: { save: 'Only a tuning has a strategy to save.' },

  async resume(folder, options, session) {
    finishJoin(folder);
    const waiting = waitingLatecomers(folder);
    const games = options.games ?? Math.max(readRun(folder.path).plan.games, waiting?.games ?? 0);
    const reopen = (one: Folder): Promise<RunState> => reopened(one, { ...options, games }, session);
    const state = await reopen(folder);
    const added = await newLatecomers(state, options.add, waiting);
    if (!added && !waiting) {
      const advice = state.plan.command === 'duel' ? '' : ' To extend it, give a larger --games.';
      if (state.isComplete) session.notify(`The run has no games left to play.${advice}`);
      return executeRun(state);
    }
    const playLate = async (late: Folder): Promise<Done<Results>> =>
      executeRun(added ? new RunState(late, added, options, session) : await reopen(late));
    const late = await withFolder(folder.pathOf(LATE_FOLDER), 'run', playLate, folder.path);
    if (late.isPartial) return late;
    // The rows of games.csv are joined from the finished file, so this is needed even with no games left.
    const early = await executeRun(
      new RunState(folder, state.plan, { ...options, noReport: true }, session, state.earlier),
    );
    if (early.isPartial) return early;
    await joinLatecomers(folder);
    return executeRun(await reopen(folder));
  },

  document({ path }) {
    const { plan } = readRun(path);
    const input = reportInputOf(plan, readCheckpoint(path, plan), path);
    if (input.results.summary.length > 0) return runDocument(input);
    throw new InputError(
      `The run in ${quoted(path)} has no finished game to report. Play some with: ${shellCommand('resume', [path])}`,
    );
  },
} satisfies TaskKind;

async function reopened(
  folder: Folder,
  options: Values<typeof RESUME_OPTIONS> & { games: number },
  session: Session,
): Promise<RunState> {
  const run = readRun(folder.path);
  const checkpoint = readCheckpoint(folder.path, run.plan);
  for (const [index, { players }] of run.plan.cells.entries()) {
    const { deals } = checkpoint.tallies[index];
    if (deals <= dealsFor(options.games, players)) continue;
    throw new InputError(
      `The run has played ${formatWhole(deals * players)} games already and cannot shrink. Give --games that or more.`,
    );
  }
  const plan = { ...(await reloadUnchanged(run, options, session)), games: options.games };
  for (const caveat of plan.caveats ?? []) session.notifyOnce(warning(caveat).text);
  return new RunState(folder, plan, options, session, { checkpoint, plan: run.plan });
}

/** Those whose games were begun and are not yet part of the run. If one of them was at fault, they are given up. */
function waitingLatecomers(folder: Folder): Plan | undefined {
  const path = folder.pathOf(LATE_FOLDER);
  const run = kindsIn(path).includes('run') ? readRun(path) : undefined;
  return run?.status === 'faulted' ? undefined : run?.plan;
}

/** Undefined if all of `items` are in the run or are waiting, so that the same command can be given again. */
async function newLatecomers(
  { plan: run, folder, session }: RunState,
  items: readonly Item[],
  waiting: Plan | undefined,
): Promise<PlayablePlan | undefined> {
  if (items.length === 0) return undefined;
  const plan = await planLatecomers(run, items, session);
  for (const exclusion of plan.excluded) session.notify(exclusionNote(exclusion).text);
  const known = waiting ? [...labelsOf(waiting), ...waiting.excluded.map(({ strategy }) => strategy)] : [];
  if (plan.strategies.length === 0) session.notify('None is added: the run has them already.');
  if (plan.strategies.every(({ label }) => known.includes(label))) return undefined;
  if (!waiting) return planWithMoves(plan, session);
  throw new InputError(
    `Other latecomers have yet to finish. Delete ${quoted(folder.pathOf(LATE_FOLDER))} to give them up, or first go on with: ${shellCommand('resume', [folder.path])}`,
  );
}
