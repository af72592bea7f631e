// The part of a heartbeat for a thread that waits for a program. Only the program's end can get it out of that wait.
import { setTimeout as sleep } from 'node:timers/promises';
import { sleepSync } from '../support/stopping.js';

const STATE = 0;
const LENGTH = 1;
const HEAD_BYTES = 8;
/** Any state above these is the id of the program's process. */
const NOT_WAITING = 0;
const OUT_OF_TIME = -1;
/** It ends a program, unless that takes it as the call to say where it is. */
const SIGNAL = 'SIGUSR2';
const GRACE_MS = 500;
const POLL_MS = 10;

export class ProgramWait {
  static readonly BYTES = 2048;
  private readonly words: Int32Array;
  private readonly location: Buffer;

  constructor(buffer: SharedArrayBuffer, offset: number) {
    this.words = new Int32Array(buffer, offset, 2);
    this.location = Buffer.from(buffer, offset + HEAD_BYTES, ProgramWait.BYTES - HEAD_BYTES);
  }

  begin(pid: number): void {
    Atomics.store(this.words, STATE, pid);
  }

  /** False if the time ran out, and the thread must then `stall`. */
  end(): boolean {
    const state = Atomics.load(this.words, STATE);
    return state !== OUT_OF_TIME && Atomics.compareExchange(this.words, STATE, state, NOT_WAITING) === state;
  }

  /** Holds the thread as an endless loop would, for the watchdog to report. */
  stall(location = ''): never {
    this.words[LENGTH] = this.location.write(location);
    Atomics.store(this.words, STATE, NOT_WAITING);
    for (;;) sleepSync(GRACE_MS);
  }

  /** For the watchdog: ends the program that the thread waits for, if any, and gives the line at which it stood. */
  async timeOut(): Promise<string | undefined> {
    const pid = Atomics.load(this.words, STATE);
    if (pid <= NOT_WAITING || Atomics.compareExchange(this.words, STATE, pid, OUT_OF_TIME) !== pid) return undefined;
    const isWaiting = (): boolean => Atomics.load(this.words, STATE) === OUT_OF_TIME;
    for (const signal of [SIGNAL, 'SIGKILL']) {
      // Until the thread gets on, nothing reaps the process, so its id is still its own.
      if (isWaiting()) process.kill(pid, signal);
      for (let waited = 0; isWaiting() && waited < GRACE_MS; waited += POLL_MS) await sleep(POLL_MS);
    }
    return this.location.toString('utf8', 0, this.words[LENGTH]) || undefined;
  }
}
