// Runs a plugin for the first time, and checks what it declares.

import { declarationOf } from '../plugins/declaration.js';
import type { Describe, LoadOptions } from '../plugins/load.js';
import { importInstance } from '../plugins/prepare.js';
import type { Declaration, LoadedPlugin } from '../plugins/strategy-ref.js';
import { availableCores } from '../support/machine.js';
import { defineJob } from './job.js';
import { WorkerPool } from './worker-pool.js';

const describeJob = defineJob<LoadedPlugin, Declaration>(import.meta.url, async (plugin, { heartbeat, retireWith }) =>
  retireWith(declarationOf(await importInstance(plugin, 0, heartbeat), plugin.path)),
);
export default describeJob;

/** How strategies are loaded for a command. Each plugin gets a new thread, and what it prints there is dropped. */
export function loadOptions(
  moveTimeout: number,
  notify?: (message: string) => void,
  directory = process.cwd(),
): LoadOptions {
  const describe: Describe = async (plugins) => {
    const threads = Math.max(1, Math.min(plugins.length, availableCores()));
    const pool = new WorkerPool({ threads, moveTimeout, output: 'none' });
    const outcomes = await Promise.all(plugins.map((plugin) => pool.run(describeJob, plugin))).catch(async (error) => {
      await pool.close();
      throw error;
    });
    // A plugin that did not load may have left its thread stuck, or processes running.
    if (outcomes.some((outcome) => 'fault' in outcome)) await pool.close();
    else pool.handOn();
    return outcomes.map((outcome) => ('fault' in outcome ? { fault: { ...outcome.fault, phase: 'module' } } : outcome));
  };
  return { directory, describe, notify: (message) => notify?.(message) };
}
