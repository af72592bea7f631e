import type { SpecKey } from '../options/keys.js';

/** Most flags are keys of an experiment, and the others are described alike. */
export type Flag = SpecKey;

/** What a command was given. Every value is text as typed. */
export interface Arguments {
  readonly operands: string[];
  /** By long name, and only those that were given. */
  readonly flags: Readonly<Record<string, string | string[] | boolean | undefined>>;
}

export interface Command {
  readonly name: string;
  /** For the usage line, such as `STRATEGY...`. */
  readonly operands: string;
  /** How many operands it takes. */
  readonly operandCount: readonly [min: number, max: number];
  /** Up to 66 characters, so that `--help` fits 80 columns. */
  readonly summary: string;
  readonly flags: Readonly<Record<string, Flag>>;
  /** Each starts with `go-boom`. */
  readonly examples: readonly (readonly [command: string, purpose: string])[];
  /** Gives the exit status. Every command's file loads for `--help`, so `run` imports anything heavy itself. */
  run(given: Arguments): Promise<number>;
}

/** By heading. */
export type CommandGroups = Readonly<Record<string, readonly Command[]>>;

export const EXIT = { done: 0, other: 1, badInput: 2, fault: 3, interrupted: 130 } as const;
