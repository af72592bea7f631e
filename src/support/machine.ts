// What the machine, a container or a cluster tells this process, and how the process fits itself to it.

import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { attempt } from './errors.js';

export const URL_VARIABLE = 'GO_BOOM_REDIS_URL';
export const MAX_WORKERS = 256;

/** Empty where the system has no such file. */
function systemFile(path: string): string {
  return attempt(() => readFileSync(path, 'utf8')) ?? '';
}

/** Node 20 counts the machine's cores even where a container's CPU quota allows fewer. */
export function availableCores(cgroup: string = '/sys/fs/cgroup'): number {
  const files = ['cpu.max', 'cpu/cpu.cfs_quota_us', 'cpu/cpu.cfs_period_us'];
  const text = files.map((file) => systemFile(`${cgroup}/${file}`)).join(' ');
  const [quota, period] = text.trim().split(/\s+/).map(Number);
  return Math.min(availableParallelism(), MAX_WORKERS, quota > 0 ? Math.ceil(quota / period) : Infinity);
}

/** As by `ulimit -v`. */
export function isAddressSpaceLimited(): boolean {
  return /^Max address space +\d/m.test(systemFile('/proc/self/limits'));
}

/** Once a flag has changed, Node compiles its own modules anew, which would slow the start of a process and its threads. */
const AFTER_START_MS = 1_000;

/** V8 would let this process's heaps grow to four times what is alive, as with spent tallies and rows of games.csv. */
export function slowHeapGrowth(): void {
  setTimeout(setFlagsFromString, AFTER_START_MS, '--heap-growing-percent=30').unref();
}
