// What a strategy did wrong, as data. plugins/fault-text.ts has the words.
import type { Card } from '../engine/cards.js';
import { RunError } from '../support/errors.js';

/** The last is a fault of the rules, and nobody's. */
export const FAULT_KINDS = [
  'illegal',
  'threw',
  'exited',
  'timeout',
  'crash',
  'load',
  'limit',
  'ended',
  'endless',
] as const;
/** Which of a strategy's code ran. `background` is a promise or a timer that it left running. */
export const PHASES = [
  'background',
  'module',
  'setup',
  'memory',
  'choose',
  'onRoundEnd',
  'onGameEnd',
  'teardown',
] as const;
export type Phase = (typeof PHASES)[number];
export type Hook = 'onRoundEnd' | 'onGameEnd';

/** Where in a game a strategy was called. */
export interface Position {
  readonly game: number;
  readonly seat: number;
  readonly round: number;
  /** Both are empty outside `choose`. */
  readonly hand: readonly Card[];
  readonly legal: readonly Card[];
}

/** A call into a strategy. */
export interface Call {
  /** Its index among the strategies of the job. Missing while nobody knows whose code it was. */
  readonly strategy?: number;
  readonly phase?: Phase;
  readonly position?: Position;
}

export interface Fault extends Call {
  readonly kind: (typeof FAULT_KINDS)[number];
  /** By kind: what was returned, what was thrown, the exit code, the seconds allowed, how it ended, what is wrong. */
  readonly detail: string;
  /** The plugin's own `file:line`. */
  readonly location?: string;
}

/** Carries a fault up to whoever reports it. */
export class FaultError extends Error {
  constructor(
    readonly fault: Fault,
    /** The stack of the plugin's own error, from which its location is found. */
    readonly pluginStack?: string,
  ) {
    super(`${fault.kind}: ${fault.detail}`);
  }

  during(call: Call): FaultError {
    return new FaultError({ ...this.fault, ...call }, this.pluginStack);
  }
}

/** A file that is no strategy. */
export function loadError(location: string, detail: string): FaultError {
  return new FaultError({ kind: 'load', phase: 'module', location, detail });
}

/** Whether `--on-fault play-on` goes on after it. */
export function isPlayedOn({ kind }: Fault): boolean {
  return kind === 'illegal' || kind === 'threw';
}

/** Whether the strategy never got as far as a game. */
export function isLoadFault({ phase }: Fault): boolean {
  return phase === 'module' || phase === 'setup';
}

/** A call of `process.exit` is noted here as well as thrown, since the plugin may catch what is thrown. */
export const exits: { attempt: FaultError | undefined } = { attempt: undefined };

/** Makes `process.exit` throw on this thread. */
export function refuseExit(): void {
  process.exit = (code) => {
    exits.attempt = new FaultError({ kind: 'exited', detail: String(code ?? '') }, new Error().stack);
    throw exits.attempt;
  };
}

/** The attempt to exit that has not been reported yet, if there is one. */
export function takeExitAttempt(): FaultError | undefined {
  const { attempt } = exits;
  exits.attempt = undefined;
  return attempt;
}

/** The fault of a strategy that threw. A failure of ours that passed through its code is thrown on. */
export function faultOfThrown(thrown: unknown): FaultError {
  if (thrown instanceof RunError) throw thrown;
  // A program's comes ready made.
  if (thrown instanceof FaultError) return takeExitAttempt() ?? thrown;
  try {
    const stack = thrown instanceof Error ? String(thrown.stack) : undefined;
    return takeExitAttempt() ?? new FaultError({ kind: 'threw', detail: String(thrown) }, stack);
  } catch {
    return new FaultError({ kind: 'threw', detail: 'a value that cannot be printed' });
  }
}
