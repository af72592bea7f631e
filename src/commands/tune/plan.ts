import { parseStrategy } from '../../plugins/find.js';
import type { Cell, PlayablePlan } from '../../run/plan.js';
import { InputError } from '../../support/errors.js';
import { type Budget, planBudget } from './budget.js';
import { Candidates } from './candidates.js';
import { dimensionsOf } from './dimensions.js';

/** What the user typed, for the commands that a tuning prints and for resuming it. */
export interface TuningRequest {
  readonly strategyText: string;
  readonly fieldTexts: readonly string[];
  /** The parameters to fit; none means all. */
  readonly fit: readonly string[];
}

/** A tuning whose settings are valid and whose strategies load. */
export interface TuningPlan {
  /** Its one strategy has the starting values. */
  readonly run: PlayablePlan;
  readonly request: TuningRequest;
  readonly cell: Cell;
  readonly candidates: Candidates;
  readonly budget: Budget;
}

export function planTuning(run: PlayablePlan, request: TuningRequest): TuningPlan {
  if (run.command === 'compare') {
    throw new InputError('Tuning takes one variant and one number of players. Tune for each in turn.');
  }
  if (run.pluginOutput === 'files') {
    throw new InputError('Tuning writes no logs, since its games have no numbers. Use --plugin-output stderr or off.');
  }
  const [strategy, ...others] = run.strategies;
  if (others.length > 0) throw new InputError(`Tuning takes one strategy, not ${run.strategies.length}.`);
  const dimensions = dimensionsOf(strategy, request.fit);
  if (run.fields.length === 0) {
    throw new InputError('Tuning needs opponents. Name them with --field, such as --field greedy-shed.');
  }
  const [cell] = run.cells;
  const candidates = new Candidates(strategy, parseStrategy(request.strategyText, process.cwd()), dimensions);
  return { run, request, cell, candidates, budget: planBudget(run.games, cell.players, dimensions.length) };
}
