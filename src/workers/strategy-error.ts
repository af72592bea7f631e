import { type Fault, isLoadFault } from '../player/fault.js';
import { faultReport, unownedFaultText } from '../plugins/fault-text.js';
import { isPlugin, type StrategySource } from '../plugins/strategy-ref.js';
import type { Match } from '../run/batch.js';
import { allStrategies, cellName, labelsOf } from '../run/plan.js';
import { RunError } from '../support/errors.js';

/** A strategy's fault in a match, explained. One that did not load counts as bad input. */
export class StrategyError extends Error {
  readonly strategy: number;
  readonly label: string;
  readonly source: StrategySource;

  constructor(
    readonly match: Match,
    readonly fault: Fault,
  ) {
    super();
    this.strategy = fault.strategy as number;
    this.label = labelsOf(match)[this.strategy];
    this.source = allStrategies(match)[this.strategy].source;
    this.name = isLoadFault(fault) ? 'InputError' : 'StrategyError';
    this.message = faultReport(fault, this.label, this.source, cellName(match));
  }
}

/** The error for a fault, whether or not it is known whose it is. */
export function errorOfFault(match: Match, fault: Fault): Error {
  const strategies = allStrategies(match);
  // No built-in leaves anything running, so a lone plugin owns what has no owner.
  const plugins = [...strategies.keys()].filter((index) => isPlugin(strategies[index]));
  const strategy = fault.strategy ?? (plugins.length === 1 ? plugins[0] : undefined);
  return strategy === undefined
    ? new RunError(unownedFaultText(fault))
    : new StrategyError(match, { ...fault, strategy });
}
