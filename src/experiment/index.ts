// The entry point `go-boom/experiment`.
import { type ExperimentInput, normaliseSpec } from '../options/normalise.js';
import type { Results } from '../results/tables.js';
import { type Listeners, withSession } from '../workers/session.js';
import { startRun } from './execute.js';

export type { Results } from '../results/tables.js';
export type { Progress } from '../workers/session.js';
export type { ExperimentInput };

interface RunOptions extends Listeners {
  /** Where plugins' relative paths start, and where ./strategies/ is. Default: the working directory. */
  readonly directory?: string;
}

/**
 * Takes what an experiment file holds, writes the run's folder, and gives what `--json` prints. It prints nothing.
 * It rejects with an error named `InputError` for bad input, and `StrategyError` for a strategy's fault in play.
 */
export function runExperiment(spec: ExperimentInput, options: RunOptions = {}): Promise<Results> {
  return withSession(options, async (session) => (await startRun(normaliseSpec(spec), session, options)).json);
}
