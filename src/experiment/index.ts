// The entry point `go-boom/experiment`.

import { type ExperimentInput, normaliseSpec } from '../options/normalise.js';
import type { Results } from '../results/row-types.js';
import type { RunOptions } from './listeners.js';
import { startRun } from './start.js';

export type { Results } from '../results/row-types.js';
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
