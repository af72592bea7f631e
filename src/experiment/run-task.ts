// A stored run, for `resume` and `report`.

import type { Values } from '../options/option.js';
import type { RESUME_OPTIONS } from '../options/table.js';
import { warning } from '../report/document.js';
import { runDocument } from '../report/run/document.js';
import { reportInputOf } from '../report/run/input.js';
import { dealsFor } from '../run/seating.js';
import type { Folder } from '../store/folder.js';
import { readCheckpoint, readRun } from '../store/stored-run.js';
import type { TaskKind } from '../store/task.js';
import { InputError } from '../support/errors.js';
import { shellCommand } from '../support/shell.js';
import { formatWhole, quoted } from '../support/text.js';
import type { Session } from '../workers/session.js';
import { executeRun } from './execute.js';
import { finishJoin } from './join.js';
import { waitingLatecomers, withLatecomers } from './latecomers.js';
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
    if (options.add.length > 0 || waiting) return withLatecomers(state, options.add, waiting, reopen);
    const advice = state.plan.command === 'duel' ? '' : ' To extend it, give a larger --games.';
    if (state.isComplete) session.notify(`The run has no games left to play.${advice}`);
    return executeRun(state);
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
