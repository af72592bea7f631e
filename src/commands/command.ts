// What a command is. The build takes the default export of each `NAME/command.ts` here as the command NAME.

import type { Options, Spec, Values } from '../options/option.js';
import type { RedisAddress } from '../options/redis-address.js';
import { documentText } from '../report/terminal.js';
import type { Done } from '../store/task.js';
import { shellCommand } from '../support/shell.js';
import type { Session } from '../workers/session.js';

export const EXIT = { done: 0, other: 1, badInput: 2, fault: 3, interrupted: 130 } as const;

/** By what a user wants to do, in the order of `--help`. */
export const GROUPS = [
  'Compare strategies and rules',
  'Write and improve a strategy',
  'Play yourself',
  'Manage runs',
] as const;

export interface Invocation<Table extends Options = Options> {
  readonly operands: string[];
  readonly options: Values<Table>;
  /** The same as they were typed. */
  readonly spec: Spec;
  readonly session: Session;
  /** For what cannot wait for the end. It says whether anyone still reads. */
  print(text: string): Promise<boolean>;
}

/** A command's result. */
export interface Printed {
  /** What `--json` prints in place of the text. */
  readonly json?: unknown;
  /** Set if more than the flag decides. */
  readonly isJson?: boolean;
  text(): string;
  readonly status?: number;
  /** Told after it: a notice, or an error that then gives the status. */
  readonly afterwards?: string | Error;
}

export interface Command<Table extends Options = Options> {
  readonly group: (typeof GROUPS)[number];
  /** Up to 66 characters, so that `--help` fits 80 columns. */
  readonly summary: string;
  /** For the usage line, which also tells how many it takes: such as `A B`, `STRATEGY...` or `[STRATEGY...]`. */
  readonly operands: string;
  readonly options: Table;
  /** Each starts with `go-boom`. */
  readonly examples: readonly (readonly [command: string, purpose: string])[];
  run(invocation: Invocation<Table>): Promise<Printed | undefined>;
}

/** Returns its argument: it is only there so that `run` knows the types of the options. */
export function defineCommand<const Table extends Options>(command: Command<Table>): Command<Table> {
  return command;
}

/** It says how to go on with what was interrupted, and leaves out the notes that were told on the way. */
export function shownTask(
  { json, document, isPartial, out, home, report, failure }: Done<unknown>,
  session: Session,
  redis?: RedisAddress | null,
): Printed {
  const notes = document.notes.filter((note) => !session.told.has(note.text));
  const text = (): string => documentText({ ...document, notes }, out, report);
  if (!isPartial) return { json, text, afterwards: failure };
  const afterwards = `Interrupted. Go on with: ${shellCommand('resume', [home])}${redis ? ` ${redis.flag}` : ''}`;
  return { json, text, status: EXIT.interrupted, afterwards };
}
