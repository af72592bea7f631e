// Takes a tuning from its settings to its files.

import { noteUnusedRedis } from '../../experiment/executor.js';
import type { Listeners } from '../../experiment/listeners.js';
import { reloadUnchanged } from '../../experiment/resume.js';
import { planOfSpec } from '../../experiment/start.js';
import type { Spec } from '../../options/keys.js';
import { NewStrategyFile } from '../../plugins/new-file.js';
import { type PlayablePlan, RUN_FORMAT } from '../../run/plan.js';
import { type Execution, readExecution, readMoveTimeout, readPluginOutput } from '../../run/settings.js';
import { isForeign } from '../../store/foreign-files.js';
import { RunFolder } from '../../store/run-folder.js';
import { InputError, RunError, systemReason } from '../../support/errors.js';
import { itemText } from '../../support/notation.js';
import { shortPath } from '../../support/paths.js';
import { quoted } from '../../support/text.js';
import { readTuningCheckpoint, saveTuningCheckpoint } from './checkpoint.js';
import { withEvaluator } from './evaluator.js';
import { planTuning } from './plan.js';
import { checkSavable, saveStrategy } from './save.js';
import { Search } from './search.js';
import { tuningProgress } from './terminal.js';
import { checkTuningFolder, keepsStart, saveTuning, type Tuning, tuningReportName } from './tuning.js';
import { writeTuningReport } from './write-report.js';

/** How often the files are brought up to date, in case the process is killed. */
const SAVE_MS = 2_000;
/** How many times in a search the user is told how it stands. */
const NOTICES = 8;

const DEFAULT_GAMES = '1M';

export interface TuneOptions {
  /** The parameters to fit; none means all. */
  readonly fit: readonly string[];
  /** The name under which to write the result as a strategy. */
  readonly save?: string;
}

/** When aborted after a generation or more, it gives its best so far. */
export async function tune(spec: Spec, { fit, save }: TuneOptions, listeners: Listeners): Promise<Tuning> {
  const file = save === undefined ? undefined : new NewStrategyFile(save, process.cwd());
  const { experiment, plan: run } = await planOfSpec({ games: DEFAULT_GAMES, ...spec }, listeners);
  const [strategyText, ...fieldTexts] = [experiment.strategies[0], ...experiment.fields].map(itemText);
  const plan = planTuning(run, { strategyText, fieldTexts, fit });
  if (file) checkSavable(run.strategies[0]);
  const folder = experiment.out === null ? RunFolder.fresh('tune') : new RunFolder(experiment.out);
  try {
    checkTuningFolder(folder, experiment.force, run.report);
    if (spec.seed === undefined) listeners.onNotice?.(`Seed: ${run.seed}`);
    const tuning = await runAndSave(new Search(plan), folder, experiment.execution, listeners);
    return await conclude(tuning, run, folder, file, listeners);
  } finally {
    folder.close();
  }
}

/** Goes on to the result that an unbroken tuning has. */
export async function resumeTuning(
  path: string,
  changes: Spec,
  save: string | undefined,
  listeners: Listeners,
): Promise<Tuning> {
  if (changes.games !== undefined) {
    throw new InputError('A tuning shares out its games at the start, so it cannot be extended. Leave out --games.');
  }
  const file = save === undefined ? undefined : new NewStrategyFile(save, process.cwd());
  const execution = readExecution(changes);
  const folder = new RunFolder(path);
  try {
    const { version, run: stored, request, measurements, standing } = readTuningCheckpoint(path);
    const moveTimeout = readMoveTimeout(changes) ?? stored.moveTimeout;
    const pluginOutput = readPluginOutput(changes) ?? stored.pluginOutput;
    const run = await reloadUnchanged(
      { ...stored, moveTimeout, pluginOutput },
      { format: RUN_FORMAT, version },
      listeners,
    );
    if (file) checkSavable(run.strategies[0]);
    const tuning = standing.partial
      ? await runAndSave(new Search(planTuning(run, request), measurements), folder, execution, listeners)
      : { ...standing, out: path };
    // The process may have been killed between the checkpoint and these files.
    if (!standing.partial) saveTuning(folder, tuning);
    return await conclude(tuning, { ...run, report: run.report && !execution.skipsReport }, folder, file, listeners);
  } finally {
    folder.close();
  }
}

/** Writes the report, and the strategy if one is wanted. */
async function conclude(
  tuning: Tuning,
  { report, strategies: [strategy] }: PlayablePlan,
  folder: RunFolder,
  file: NewStrategyFile | undefined,
  { onNotice }: Listeners,
): Promise<Tuning> {
  if (report) onNotice?.(`Report: ${await writeTuningReport(folder, tuning)}`);
  if (file && tuning.partial) onNotice?.(`${file.name} is not saved yet. Give --save again when you resume.`);
  else if (file) {
    saveStrategy(file, strategy, tuning);
    onNotice?.(
      `Saved the ${keepsStart(tuning) ? 'starting' : 'tuned'} values as ${file.name}, in ${shortPath(file.path)}.`,
    );
  }
  return tuning;
}

async function runAndSave(
  search: Search,
  folder: RunFolder,
  execution: Execution,
  listeners: Listeners,
): Promise<Tuning> {
  const { onNotice, signal } = listeners;
  const { plan } = search;
  const standing = (): Tuning => ({ ...search.standing(), out: folder.path });
  const stride = Math.ceil(plan.budget.generations / NOTICES);
  let savedAt = -Infinity;
  const save = (): void => {
    try {
      // One from before would show other values.
      if (!isForeign(folder, tuningReportName(folder), [])) folder.removeResults([tuningReportName(folder)]);
      saveTuningCheckpoint(folder, plan, search.measurements, search.standing());
      saveTuning(folder, standing());
      savedAt = performance.now();
    } catch (error) {
      const problem = `Cannot write to ${quoted(folder.path)}: ${systemReason(error)}.`;
      throw new RunError(`${problem} The best so far: ${standing().strategy}`, { cause: error });
    }
  };
  const onGeneration = (): void => {
    if (performance.now() - savedAt > SAVE_MS) save();
    if (search.history.length % stride === 0) onNotice?.(tuningProgress(standing(), stride));
  };
  noteUnusedRedis(execution, listeners);
  try {
    await withEvaluator(plan, execution, listeners, (evaluator) => search.run(evaluator, onGeneration));
  } catch (error) {
    // With nothing to keep, the folder stays as it was: a setup that fails must not cost the tuning that is there.
    if (search.history.length === 0) throw error;
    if (error !== signal?.reason) {
      save();
      onNotice?.(`The best values so far are kept in ${quoted(folder.path)}.`);
      throw error;
    }
  }
  save();
  return standing();
}
