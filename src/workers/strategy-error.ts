import { cellName } from '../engine/rules.js';
import { type Fault, isLoadFault } from '../player/fault.js';
import { faultReport, unownedFaultText } from '../plugins/fault-text.js';
import { allStrategies, labelsOf, type Participants } from '../plugins/participants.js';
import { isPlugin, type StoredStrategy, type StrategySource } from '../plugins/strategy-ref.js';
import { InputError, RunError } from '../support/errors.js';
import { oneLine } from '../support/text.js';

/** Who played in a job, and at what table. */
export interface Cast extends Participants<Pick<StoredStrategy, 'label' | 'source'>> {
  readonly variant: string;
  readonly players: number;
}

/** A strategy's fault, explained. One that did not load counts as bad input. */
export class StrategyError extends Error {
  readonly strategy: number;
  readonly label: string;
  readonly source: StrategySource;

  constructor(
    readonly cast: Cast,
    readonly fault: Fault,
  ) {
    super();
    this.strategy = fault.strategy as number;
    this.label = labelsOf(cast)[this.strategy];
    this.source = allStrategies(cast)[this.strategy].source;
    this.name = isLoadFault(fault) ? 'InputError' : 'StrategyError';
    this.message = faultReport(fault, this.label, this.source, cellName(cast));
  }
}

export function pluginsOf(cast: Cast): number[] {
  return allStrategies(cast).flatMap((strategy, index) => (isPlugin(strategy) ? index : []));
}

/** The error for a fault, whether or not it is known whose it is. */
export function errorOfFault(cast: Cast, fault: Fault): Error {
  if (fault.kind === 'endless') return new InputError(`${cellName(cast)}: ${oneLine(fault.detail)}`);
  // No built-in leaves anything running, so a lone plugin owns what has no owner.
  const [plugin, second] = pluginsOf(cast);
  const strategy = fault.strategy ?? (second === undefined ? plugin : undefined);
  return strategy === undefined
    ? new RunError(unownedFaultText(fault))
    : new StrategyError(cast, { ...fault, strategy });
}
