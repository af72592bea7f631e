import type { Card } from '../engine/cards.js';

/** Where a strategy was called. */
export interface Position {
  /** The strategy's index among the table's contestants. */
  readonly contestant: number;
  readonly game: number;
  readonly seat: number;
  readonly round: number;
  readonly phase: 'memory' | 'choose';
  /** Both are empty for `memory`, which is called before the deal. */
  readonly hand: readonly Card[];
  readonly legal: readonly Card[];
}

/** Plain data, since an error loses its fields on the way out of a worker. */
export interface Fault extends Position {
  /** Follows the strategy's name: "threw TypeError: ...", "returned undefined instead of a card". */
  readonly problem: string;
  readonly stack?: string;
}

export class StrategyFault extends Error {
  override name = 'StrategyFault';
  readonly details: Fault;

  constructor(details: Fault) {
    super(`The strategy in seat ${details.seat} of game ${details.game} ${details.problem}.`);
    this.details = details;
  }
}

/** A call of `process.exit` is noted here as well as thrown, since the plugin may catch what is thrown. */
export const exits: { attempt: Error | undefined } = { attempt: undefined };

/** Makes `process.exit` throw on this thread. Returns a function that undoes it. */
export function refuseExit(): () => void {
  const { exit } = process;
  process.exit = (code) => {
    exits.attempt = new Error(`called process.exit(${code ?? ''})`);
    throw exits.attempt;
  };
  return () => {
    process.exit = exit;
  };
}

/** The `problem` and `stack` for whatever a plugin threw. */
export function describeThrown(thrown: unknown): Pick<Fault, 'problem' | 'stack'> {
  try {
    return { problem: `threw ${String(thrown)}`, stack: thrown instanceof Error ? String(thrown.stack) : undefined };
  } catch {
    return { problem: 'threw a value that cannot be printed' };
  }
}
