// A stored run, for `resume` and `report`.

import { warning } from '../report/document.js';
import { runDocument } from '../report/run/document.js';
import { reportInputOf } from '../report/run/input.js';
import { isComplete } from '../results/results.js';
import { dealsFor } from '../run/seating.js';
import { readCheckpoint, readRun } from '../store/stored-run.js';
import type { TaskKind } from '../store/task.js';
import { InputError } from '../support/errors.js';
import { shellCommand } from '../support/shell.js';
import { formatWhole, quoted } from '../support/text.js';
import { executeRun } from './execute.js';
import { reloadUnchanged } from './reload.js';
import { RunState } from './run-state.js';

export default {
  refusals: { save: 'Only a tuning has a strategy to save.' },

  async resume(folder, options, session) {
    const run = readRun(folder.path);
    const checkpoint = readCheckpoint(folder.path, run.plan);
    const games = options.games ?? run.plan.games;
    for (const [index, { players }] of run.plan.cells.entries()) {
      const { deals } = checkpoint.tallies[index];
      if (deals <= dealsFor(games, players)) continue;
      throw new InputError(
        `The run has played ${formatWhole(deals * players)} games already and cannot shrink. Give --games that or more.`,
      );
    }
    const plan = { ...(await reloadUnchanged(run, options, session)), games };
    for (const caveat of plan.caveats ?? []) session.notify(warning(caveat).text);
    if (isComplete(plan, checkpoint.tallies)) {
      session.notify(
        `The run has no games left to play.${plan.command === 'duel' ? '' : ' To extend it, give a larger --games.'}`,
      );
    }
    return executeRun(new RunState(folder, plan, options, session, { checkpoint, plan: run.plan }));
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
