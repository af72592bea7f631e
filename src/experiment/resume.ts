import type { Spec } from '../options/keys.js';
import { withoutCompilerOptions } from '../plugins/fingerprint.js';
import { reloadStrategies } from '../plugins/reload.js';
import type { StrategyRef } from '../plugins/strategy-ref.js';
import { type ReportInput, sharedModuleWarnings } from '../report/input.js';
import { isComplete } from '../results/results.js';
import { allStrategies, listedAs, type Plan, type PlayablePlan } from '../run/plan.js';
import { dealsFor } from '../run/seating.js';
import { readExecution, readGames, readMoveTimeout, readPluginOutput } from '../run/settings.js';
import type { Checkpoint } from '../store/checkpoint.js';
import { refuseForeign } from '../store/foreign-files.js';
import { SPOOL_FILE } from '../store/games-file.js';
import { resultNames } from '../store/result-files.js';
import type { RunFile } from '../store/run-file.js';
import { planOf, withStoredRun } from '../store/stored-run.js';
import { InputError } from '../support/errors.js';
import { shortPath } from '../support/paths.js';
import { unlessAborted } from '../support/stopping.js';
import { formatWhole } from '../support/text.js';
import { loadOptions } from '../workers/describe-job.js';
import { executeRun } from './execute.js';
import type { Listeners } from './listeners.js';

/** Goes on with a stored run. Of `changes`, only settings that leave the games played so far as they are count. */
export async function resumeRun(path: string, changes: Spec, listeners: Listeners): Promise<ReportInput> {
  const execution = readExecution(changes);
  return withStoredRun(path, async (folder, run, checkpoint) => {
    const games = readGames(changes) ?? run.games;
    const moveTimeout = readMoveTimeout(changes) ?? run.moveTimeout;
    const stored = { ...planOf(run), games, moveTimeout, pluginOutput: readPluginOutput(changes) ?? run.pluginOutput };
    checkGames(stored, checkpoint);
    const names = resultNames({ ...stored, report: stored.report && !execution.skipsReport });
    refuseForeign(folder, names, [...run.files, SPOOL_FILE]);
    const plan = await reloadUnchanged(stored, run, listeners);
    for (const warning of sharedModuleWarnings(plan)) listeners.onNotice?.(warning);
    if (isComplete(plan, checkpoint.tallies)) {
      const more = plan.command === 'duel' ? '' : ' To extend it, give a larger --games.';
      listeners.onNotice?.(`The run has no games left to play.${more}`);
    }
    // Those of format 1 may lack the compiler's options.
    const fingerprints = allStrategies(plan).map(({ fingerprint }) => fingerprint);
    const kept = allStrategies(stored).map((strategy, index) => ({ ...strategy, fingerprint: fingerprints[index] }));
    const earlier = { files: run.files, run: { plan: { ...stored, ...listedAs(stored, kept) }, checkpoint } };
    return executeRun(folder, plan, earlier, execution, listeners);
  });
}

function checkGames({ cells, games }: Plan, { tallies }: Checkpoint): void {
  for (const [index, { players }] of cells.entries()) {
    if (tallies[index].deals <= dealsFor(games, players)) continue;
    const played = formatWhole(tallies[index].deals * players);
    throw new InputError(`The run has played ${played} games already and cannot shrink. Give --games that or more.`);
  }
}

/** A stored plan with its strategies loaded again, and those of them that have changed since it was stored. */
export async function reloadPlan(
  stored: Plan,
  format: number,
  { onNotice, signal }: Listeners,
): Promise<{ plan: PlayablePlan; changed: StrategyRef[] }> {
  const before = allStrategies(stored);
  const now = await unlessAborted(reloadStrategies(before, loadOptions(stored.moveTimeout, onNotice)), signal);
  const changed = now.filter(
    ({ fingerprint }, index) =>
      before[index].fingerprint !== (format === 1 ? withoutCompilerOptions(fingerprint) : fingerprint),
  );
  return { plan: { ...stored, ...listedAs(stored, now) }, changed };
}

/** Throws if a strategy has changed, since its new games must not be mixed with the old. */
export async function reloadUnchanged(
  stored: Plan,
  { format, version }: Pick<RunFile, 'format' | 'version'>,
  listeners: Listeners,
): Promise<PlayablePlan> {
  const { plan, changed } = await reloadPlan(stored, format, listeners);
  if (changed.length === 0) return plan;
  const [{ label, source }] = changed;
  const fix = source.kind === 'built-in' ? `Use go-boom ${version}` : `Restore ${shortPath(source.path)} and its files`;
  throw new InputError(`The strategy ${label} has changed since the run began. ${fix}, or start a new run.`);
}
