// A job is a function that runs strategies, and so runs on a worker thread under a watchdog.
// A pool's process imports this file, and would start more slowly if that brought in the strategies.
import { parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Fault } from '../player/fault.js';
import type { Heartbeat } from '../player/heartbeat.js';
import { RunError } from '../support/errors.js';
import { builtFile } from '../support/paths.js';

/** What a job is given beside its input. */
export interface JobThread<Output> {
  readonly heartbeat: Heartbeat;
  /** Answers at once, before any code that a plugin has left waiting can run, and has the thread replaced. */
  retireWith(outcome: Outcome<Output>): Outcome<Output>;
}

/** A strategy's fault is an outcome. A job rejects only when something of ours fails. */
export type Outcome<Output> = Output | { readonly fault: Fault };

export interface Job<Input, Output> {
  /** Of the compiled module whose default export this is. */
  readonly url: string;
  /** Both `input` and the outcome must survive `structuredClone`. It may throw a FaultError. */
  run(input: Input, thread: JobThread<Output>): Promise<Outcome<Output>>;
}

/** Write `export default defineJob(import.meta.url, run)` in a file `NAME-job.ts`, and pass that to `Session.run`. */
export function defineJob<Input, Output>(moduleUrl: string, run: Job<Input, Output>['run']): Job<Input, Output> {
  return { url: pathToFileURL(builtFile(`jobs/${parse(moduleUrl).name}.js`)).href, run };
}

/** The seconds that a strategy may take to load. A short limit on moves must not fail a plugin that reads weights. */
export function loadTimeout(moveTimeout: number): number {
  return Math.max(moveTimeout, 5);
}

/** Where what plugins print to standard output goes. */
export type PrintTarget = 'stderr' | 'stdout' | 'none';

export interface JobRequest {
  /** From 1. */
  readonly id: number;
  readonly url: string;
  readonly input: unknown;
  readonly threads: number;
  readonly output: PrintTarget;
}

export type JobReply = { readonly id: number } & (
  | { readonly outcome: unknown }
  | { readonly error: Pick<Error, 'name' | 'message' | 'stack'> }
);

/** An error in a form that keeps its name on the way to another thread or process. */
export function errorReply(id: number, error: unknown): JobReply {
  const { name = 'Error', message = String(error), stack } = Object(error) as Partial<Error>;
  return { id, error: { name, message, stack } };
}

export function cannotStart(id: number, reason: string): JobReply {
  return errorReply(id, new RunError(`Cannot start a worker: ${reason}`));
}
