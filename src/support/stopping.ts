// Ending work and processes.

import { setMaxListeners } from 'node:events';
import { attempt } from './errors.js';

/** Those that ask a process to end. */
export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const tasks = new Set<() => void>();

function runTasks(): void {
  for (const task of tasks) task();
}

function onSignal(signal: NodeJS.Signals): void {
  // Another listener means that the program ends in its own way, which still fires `exit`.
  if (process.listenerCount(signal) > 1) return;
  runTasks();
  process.off(signal, onSignal);
  process.kill(process.pid, signal);
}

/** Runs `task` when the process ends, by a signal too. Returns the function that calls it off. */
export function atExit(task: () => void): () => void {
  if (!process.listeners('exit').includes(runTasks)) {
    process.on('exit', runTasks);
    // First in line, so that it still counts a listener that was added with `once`.
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  }
  tasks.add(task);
  return () => tasks.delete(task);
}

/** Gives up on work that cannot itself be stopped, by throwing the signal's reason. */
export async function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (!signal) return work;
  // Every running batch listens to one signal, which Node would take for a leak.
  setMaxListeners(0, signal);
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(signal.reason);
    if (signal.aborted) giveUp();
    signal.addEventListener('abort', giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}

/** Ends the processes that `leader` started, if it led a group and any is left. */
export function killProcessGroup(leader: number): void {
  attempt(() => process.kill(-leader, 'SIGKILL'));
}

export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
