// A stored plan with its strategies loaded again.

import type { Values } from '../options/option.js';
import type { RESUME_OPTIONS } from '../options/table.js';
import { withAnyCompilerOptions } from '../plugins/fingerprint.js';
import { allStrategies, listedAs } from '../plugins/participants.js';
import { reloadStrategies } from '../plugins/reload.js';
import { type Match, matchOf } from '../run/batch.js';
import type { Cell, Plan, PlayablePlan } from '../run/plan.js';
import type { StoredRun } from '../store/stored-run.js';
import { InputError } from '../support/errors.js';
import { shortPath } from '../support/paths.js';
import type { PrintTarget } from '../workers/job.js';
import type { Session } from '../workers/session.js';

/** What may differ from the time before. */
type Changes = Partial<Pick<Values<typeof RESUME_OPTIONS>, 'workers' | 'moveTimeout' | 'pluginOutput'>>;

/** It tells the session how its workers are to run. `changed` are the strategies whose code or files have. */
async function reloadPlan(stored: Plan, changes: Changes, session: Session, output?: PrintTarget) {
  const moveTimeout = changes.moveTimeout ?? stored.moveTimeout;
  const pluginOutput = changes.pluginOutput ?? stored.pluginOutput;
  session.useWorkers({ workers: changes.workers, moveTimeout, output });
  const before = allStrategies(stored);
  const now = await reloadStrategies(before, session.loading());
  const changed = now.filter(
    ({ fingerprint }, index) => ![fingerprint, withAnyCompilerOptions(fingerprint)].includes(before[index].fingerprint),
  );
  return { plan: { ...stored, ...listedAs(stored, now), moveTimeout, pluginOutput }, changed };
}

/** Throws if a strategy has changed, since its new games must not be mixed with the old. */
export async function reloadUnchanged(
  { plan: stored, version }: { plan: Plan; version: string },
  changes: Changes,
  session: Session,
): Promise<PlayablePlan> {
  const { plan, changed } = await reloadPlan(stored, changes, session);
  if (changed.length === 0) return plan;
  const [{ label, source }] = changed;
  const fix = source.kind === 'built-in' ? `Use go-boom ${version}` : `Restore ${shortPath(source.path)} and its files`;
  throw new InputError(`The strategy ${label} has changed since the run began. ${fix}, or start a new run.`);
}

/** One cell of a run, to be played again, with a warning for each strategy that may now play other games. */
export async function reloadMatch(
  run: StoredRun,
  cell: Cell,
  changes: Changes,
  session: Session,
  output: PrintTarget,
): Promise<{ match: Match; hasChanged: boolean }> {
  const { plan, changed } = await reloadPlan(run.plan, changes, session, output);
  for (const { label } of changed) {
    session.notify(`Warning: ${label} has changed since the run (its code or its files), so its games may differ.`);
  }
  for (const label of run.unrepeatable) {
    session.notify(`Warning: ${label} did not repeat its games in the run, so these may differ from the ones played.`);
  }
  return { match: matchOf(cell, plan), hasChanged: changed.length > 0 };
}
