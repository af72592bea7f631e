// The entry point `go-boom/experiment`.
import type { Results } from '../output/results.js';
import { type ExperimentInput, normaliseSpec } from './file/normalise.js';
import type { RunOptions } from './listeners.js';
import { startRun } from './run/start.js';

export type { Results } from '../output/results.js';
export type { Progress } from './listeners.js';
export type { ExperimentInput };

/**
 * Takes what an experiment file holds, writes the run's folder, and gives what `--json` prints. It prints nothing.
 * It rejects with an error named `InputError` for bad input, and `StrategyError` for a strategy's fault in play.
 */
export async function runExperiment(
  spec: ExperimentInput,
  options: Omit<RunOptions, 'fieldDirectory'> = {},
): Promise<Results> {
  return (await startRun(normaliseSpec(spec), options)).results;
}
