// What the machine, a container or a cluster tells this process.

import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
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
