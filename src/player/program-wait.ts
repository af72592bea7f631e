// The part of a heartbeat for a thread that waits for a program. Only the program's end can get it out of that wait, and
// only the watchdog can meanwhile read what the program prints.
import { readSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../support/errors.js';
import { sleepSync } from '../support/stopping.js';

const STATE = 0;
const LENGTH = 1;
const ERRORS = 2;
const PRINTED = 3;
const HEAD_BYTES = 16;
const LOCATION_BYTES = 2048;
/** Of what a program prints in one call. */
const PRINTED_BYTES = 2 ** 20;
/** Any state above these is the id of the program's process. */
const NOT_WAITING = 0;
const OUT_OF_TIME = -1;
const BEING_READ = -2;
/** It ends a program, unless that takes it as the call to say where it is. */
const SIGNAL = 'SIGUSR2';
const GRACE_MS = 500;
const POLL_MS = 10;

/** All that a pipe holds. */
const chunk = Buffer.allocUnsafe(2 ** 16);

export class ProgramWait {
  static readonly BYTES = HEAD_BYTES + LOCATION_BYTES + PRINTED_BYTES;
  /** Without a watchdog nobody would empty a pipe, so a program prints straight to this process's standard error. */
  isWatched = true;
  private readonly words: Int32Array;
  private readonly location: Buffer;
  private readonly printed: Buffer;

  constructor(buffer: SharedArrayBuffer, offset: number) {
    this.words = new Int32Array(buffer, offset, HEAD_BYTES / 4);
    this.location = Buffer.from(buffer, offset + HEAD_BYTES, LOCATION_BYTES);
    this.printed = Buffer.from(buffer, offset + HEAD_BYTES + LOCATION_BYTES, PRINTED_BYTES);
  }

  /** `errors` is the pipe that the program prints to. */
  begin(pid: number, errors: number): void {
    this.words[ERRORS] = errors;
    Atomics.store(this.words, STATE, pid);
  }

  /** False if the time ran out, and the thread must then `stall`. */
  end(): boolean {
    for (;;) {
      const state = Atomics.load(this.words, STATE);
      if (state === OUT_OF_TIME) return false;
      if (state !== BEING_READ && Atomics.compareExchange(this.words, STATE, state, NOT_WAITING) === state) return true;
    }
  }

  /** What has come through `errors` since the last call. For the thread, while it does not wait. */
  takePrinted(errors: number): Buffer | undefined {
    this.read(errors);
    const length = this.words[PRINTED];
    this.words[PRINTED] = 0;
    if (length === 0) return undefined;
    const cut = length === PRINTED_BYTES ? '\n(The rest is left out.)\n' : '';
    return Buffer.concat([this.printed.subarray(0, length), Buffer.from(cut)]);
  }

  /** For the watchdog: makes room in the pipe, or a program that prints much would never get to its answer. */
  readMeanwhile(): void {
    const pid = Atomics.load(this.words, STATE);
    if (pid <= NOT_WAITING || Atomics.compareExchange(this.words, STATE, pid, BEING_READ) !== pid) return;
    this.read(this.words[ERRORS]);
    Atomics.store(this.words, STATE, pid);
  }

  private read(errors: number): void {
    // Reading an empty pipe throws, which takes a third of a decision's time. So it is given a NUL, and loses all of those.
    attempt(() => writeSync(errors, '\0'));
    const length = attempt(() => readSync(errors, chunk)) ?? 0;
    for (let index = 0; index < length && this.words[PRINTED] < PRINTED_BYTES; index++)
      if (chunk[index] !== 0) this.printed[this.words[PRINTED]++] = chunk[index];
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
