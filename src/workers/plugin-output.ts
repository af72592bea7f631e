// What plugins print on a worker thread.
import { writeSync } from 'node:fs';
import type { Heartbeat } from '../player/heartbeat.js';
import { sleepSync } from '../support/stopping.js';
import type { PrintTarget } from './job.js';

/** Gives what is to be printed in place of `text`. */
export type OutputFilter = (text: string) => string;

export const NO_OUTPUT: OutputFilter = () => '';

/** Once one call has printed this much, its waits count, or a loop that prints would never time out. */
const FREE_BYTES = 256 * 1024;

/** For standard output and standard error. The pool's process has the command's standard output as descriptor 4. */
const DESCRIPTORS = { stderr: [2, 2], stdout: [4, 2], none: [] };

let filter: OutputFilter | undefined;
let descriptors: readonly number[] = DESCRIPTORS.stderr;

export function printTo(target: PrintTarget): void {
  descriptors = DESCRIPTORS[target];
}

/** Puts what this thread prints through `next`, and gives the filter that it replaces. */
export function filterOutput(next: OutputFilter | undefined): OutputFilter | undefined {
  const last = filter;
  filter = next;
  return last;
}

/** A thread's own streams would hold it all in memory until the job ends, and lose it if the plugin hangs. */
export function printStraightAway(heartbeat: Heartbeat): void {
  let call = { beat: 0, bytes: 0 };
  for (const [index, stream] of [process.stdout, process.stderr].entries()) {
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      const bytes = Buffer.from(chunk);
      if (call.beat !== heartbeat.beat) call = { beat: heartbeat.beat, bytes: 0 };
      heartbeat.waiting = call.bytes < FREE_BYTES;
      call.bytes += bytes.length;
      if (index in descriptors) writeAll(descriptors[index], filter ? Buffer.from(filter(bytes.toString())) : bytes);
      heartbeat.waiting = false;
      rest.find((argument) => typeof argument === 'function')?.();
      return true;
    };
  }
}

function writeAll(descriptor: number, bytes: Buffer): void {
  for (let left = bytes; left.length > 0; ) {
    try {
      left = left.subarray(writeSync(descriptor, left));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return;
      sleepSync(1);
    }
  }
}
