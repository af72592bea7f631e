// Notices a thread that has stopped getting on, and finds out where it is.

import { type Call, type Fault, FaultError } from '../player/fault.js';
import type { Heartbeat } from '../player/heartbeat.js';
import { attributedFault } from '../plugins/locate.js';
import { stackOf } from './inspector.js';
import { loadTimeout } from './job.js';

interface Watched {
  readonly heartbeat: Heartbeat;
  beat: number;
  /** Ticks, not the clock: a laptop that slept or a process that was suspended has not hung. */
  stillTicks: number;
}

const READ_MS = 20;

export class Watchdog {
  readonly #threads = new Map<number, Watched>();

  /** `onStall` gets the number of the thread's job, or 0 if it had none. */
  constructor(moveTimeout: number, onStall: (job: number, fault: Fault) => void) {
    setInterval(() => {
      for (const { heartbeat } of this.#threads.values()) heartbeat.programWait.readMeanwhile();
    }, READ_MS);
    const tickSeconds = Math.min(0.25, Math.max(0.01, moveTimeout / 4));
    setInterval(() => {
      for (const [threadId, thread] of this.#threads) {
        const { beat, waiting, job } = thread.heartbeat;
        // Waiting for a slow reader of its output, or for a learner, is not the strategy's time.
        thread.stillTicks = beat === thread.beat ? thread.stillTicks + Number(!waiting) : 0;
        thread.beat = beat;
        if (thread.stillTicks * tickSeconds < moveTimeout) continue;
        const call = thread.heartbeat.call();
        const limit = call.position ? moveTimeout : loadTimeout(moveTimeout);
        if (thread.stillTicks * tickSeconds < limit) continue;
        thread.stillTicks = -Infinity;
        void thread.heartbeat.programWait.timeOut().then(async (location) => {
          const stack = await stackOf(threadId);
          // It may have got on meanwhile.
          if (thread.heartbeat.beat !== beat) return;
          const error = new FaultError({ kind: 'timeout', detail: String(limit), location }, stack);
          onStall(job, attributedFault(error, call, call.strategy));
        });
      }
    }, tickSeconds * 1000);
  }

  watch(threadId: number, heartbeat: Heartbeat): void {
    this.#threads.set(threadId, { heartbeat, beat: heartbeat.beat, stillTicks: 0 });
  }

  /** What the job's thread was last doing; undefined if no thread has begun the job. */
  callOf(job: number): Call | undefined {
    return [...this.#threads.values()].find(({ heartbeat }) => heartbeat.job === job)?.heartbeat.call();
  }

  forgetThreadOf(job: number): void {
    for (const [threadId, { heartbeat }] of this.#threads) if (heartbeat.job === job) this.#threads.delete(threadId);
  }
}
