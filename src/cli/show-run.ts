// Runs an experiment for a user at a terminal.

import type { Training } from '../commands/train/training.js';
import type { Tuning } from '../commands/tune/tuning.js';
import type { Listeners, RunOptions } from '../experiment/listeners.js';
import { startRun } from '../experiment/start.js';
import type { Spec } from '../options/keys.js';
import { RedisAddress } from '../options/redis-address.js';
import type { ReportInput } from '../report/input.js';
import { shellCommand } from '../support/shell.js';
import { EXIT } from './command.js';
import { interruption } from './interrupt.js';
import { notify } from './notify.js';
import { ProgressDisplay } from './progress.js';

/** Gives the exit status. Bad input in one setting is thrown as a SpecError. */
export function playAndPrint(spec: Spec, directories: Omit<RunOptions, keyof Listeners> = {}): Promise<number> {
  return showRun((listeners) => startRun(spec, { ...directories, ...listeners }), spec);
}

export async function showRun(
  run: (listeners: Listeners) => Promise<ReportInput>,
  { json, redis }: Spec,
): Promise<number> {
  const input = await watched(run);
  if (input === undefined) return EXIT.interrupted;
  const { results } = input;
  const terminal = json ? undefined : await import('../report/terminal/results.js');
  process.stdout.write(terminal ? terminal.formatResults(input) : `${JSON.stringify(results)}\n`);
  return statusOf(results, redis);
}

export async function showTuning(
  run: (listeners: Listeners) => Promise<Tuning>,
  { json, redis }: Spec,
): Promise<number> {
  const tuning = await watched(run);
  if (tuning === undefined) return EXIT.interrupted;
  const terminal = json ? undefined : await import('../commands/tune/terminal.js');
  process.stdout.write(terminal ? terminal.formatTuning(tuning) : `${JSON.stringify(tuning)}\n`);
  if (tuning.faults > 0) notify(`Faults that were played on from: ${tuning.faults}.`);
  return statusOf(tuning, redis);
}

export async function showTraining(run: (listeners: Listeners) => Promise<Training>, { json }: Spec): Promise<number> {
  const training = await watched(run);
  if (training === undefined) return EXIT.interrupted;
  const { formatTraining } = await import('../commands/train/terminal.js');
  process.stdout.write(json ? `${JSON.stringify(training)}\n` : formatTraining(training));
  return statusOf(training, undefined);
}

/** Says how to go on with what was interrupted. */
function statusOf({ partial, out }: { partial: boolean; out: string }, redis: string | undefined): number {
  if (!partial) return EXIT.done;
  const flag = redis === undefined ? '' : ` ${new RedisAddress(redis).flag}`;
  notify(`Interrupted. Go on with: ${shellCommand('resume', [out])}${flag}`);
  return EXIT.interrupted;
}

/** Shows the progress of `run` and passes Ctrl-C on to it. If `run` then has no result, it says `lost`. */
export async function watched<Result>(
  run: (listeners: Listeners) => Promise<Result>,
  lost = 'Interrupted before play began.',
): Promise<Result | undefined> {
  const display = new ProgressDisplay();
  const signal = interruption();
  try {
    return await run({
      signal,
      onProgress: (progress) => display.update(progress),
      onNotice: (message) => display.notice(message),
    });
  } catch (error) {
    if (!signal.aborted || error !== signal.reason) throw error;
    display.notice(lost);
    return undefined;
  } finally {
    display.stop();
  }
}
