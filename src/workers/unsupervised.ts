import { FaultError } from '../player/fault.js';
import { Heartbeat } from '../player/heartbeat.js';
import { locatedFault } from '../plugins/locate.js';
import { tearDownAll } from '../plugins/prepare.js';
import type { Job, Outcome } from './job.js';

/** Runs a job on this thread, with no watchdog, where a debugger can step through it. */
export async function runUnsupervised<Input, Output>(job: Job<Input, Output>, input: Input): Promise<Outcome<Output>> {
  const heartbeat = new Heartbeat();
  heartbeat.programWait.isWatched = false;
  try {
    return await job.run(input, { heartbeat, retireWith: (outcome) => outcome }).finally(() => tearDownAll(heartbeat));
  } catch (error) {
    if (error instanceof FaultError) return { fault: locatedFault(error) };
    throw error;
  }
}
