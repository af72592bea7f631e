// Runs a plugin for the first time, and checks what it declares.

import { declarationOf } from '../plugins/declaration.js';
import { importInstance } from '../plugins/prepare.js';
import type { Declaration, LoadedPlugin } from '../plugins/strategy-ref.js';
import { defineJob } from './job.js';

export default defineJob<LoadedPlugin, Declaration>(import.meta.url, async (plugin, { heartbeat, retireWith }) =>
  retireWith(declarationOf(await importInstance(plugin, 0, heartbeat), plugin.path)),
);
