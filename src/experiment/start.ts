import { resolve } from 'node:path';
import { blaming, type Spec, SpecError } from '../options/keys.js';
import type { LoadOptions } from '../plugins/load.js';
import { planNotes, type ReportInput } from '../report/input.js';
import type { PlayablePlan } from '../run/plan.js';
import { planExperiment } from '../run/planning.js';
import { type Experiment, validateSpec } from '../run/settings.js';
import { refuseForeign } from '../store/foreign-files.js';
import { resultNames } from '../store/result-files.js';
import { CHECKPOINT_FILE, RUN_FILE } from '../store/run-file.js';
import { RunFolder } from '../store/run-folder.js';
import { InputError } from '../support/errors.js';
import { shellCommand } from '../support/shell.js';
import { unlessAborted } from '../support/stopping.js';
import { quoted } from '../support/text.js';
import { loadOptions } from '../workers/describe-job.js';
import { executeRun } from './execute.js';
import type { RunOptions } from './listeners.js';

export async function startRun(spec: Spec, options: RunOptions): Promise<ReportInput> {
  const { experiment, plan } = await planOfSpec(spec, options);
  const folder = experiment.out === null ? RunFolder.fresh(plan.command) : new RunFolder(experiment.out);
  try {
    const files = await filesToReplace(folder, plan, experiment.force);
    for (const note of planNotes(plan)) options.onNotice?.(note);
    return await executeRun(folder, plan, { files }, experiment.execution, options);
  } finally {
    folder.close();
  }
}

export async function planOfSpec(
  spec: Spec,
  options: RunOptions,
): Promise<{ experiment: Experiment; plan: PlayablePlan }> {
  const { directory = '.', fieldDirectory = directory, onNotice, signal } = options;
  const experiment = validateSpec(spec, directory);
  const from = (folder: string): LoadOptions => loadOptions(experiment.settings.moveTimeout, onNotice, resolve(folder));
  return {
    experiment,
    plan: await unlessAborted(planExperiment(experiment, from(directory), from(fieldDirectory)), signal),
  };
}

/** The files in the folder that a new run takes the place of. Throws unless there are none, or it may. */
async function filesToReplace(folder: RunFolder, plan: PlayablePlan, force: boolean): Promise<readonly string[]> {
  const clashes = [RUN_FILE, CHECKPOINT_FILE, ...resultNames(plan)].filter((name) => folder.has(name));
  if (clashes.length === 0) return [];
  const listed = await filesOfRunIn(folder);
  blaming('out', () => refuseForeign(folder, clashes, listed));
  if (force) return [...clashes, ...listed];
  const holds = folder.has(RUN_FILE) ? 'a run' : `a file named ${clashes[0]}`;
  const resume = folder.has(RUN_FILE) ? `, or go on with it: ${shellCommand('resume', [folder.path])}` : '.';
  const fix = `Use another --out, add --force to replace it${resume}`;
  throw new SpecError(`${quoted(folder.path)} already holds ${holds}. ${fix}`, 'out');
}

/** None if the folder holds no run that can be read. */
async function filesOfRunIn(folder: RunFolder): Promise<string[]> {
  // Most runs go to a new folder, and need not load the schemas.
  const { readRunFile } = await import('../store/stored-run.js');
  try {
    return [RUN_FILE, CHECKPOINT_FILE, ...readRunFile(folder.path).files];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
