import { setFlagsFromString } from 'node:v8';

/** Once a flag has changed, Node compiles its own modules anew, which would slow the start of a process and its threads. */
const AFTER_START_MS = 1_000;

/** V8 would let this process's heaps grow to four times what is alive, as with spent tallies and rows of games.csv. */
export function slowHeapGrowth(): void {
  setTimeout(setFlagsFromString, AFTER_START_MS, '--heap-growing-percent=30').unref();
}
