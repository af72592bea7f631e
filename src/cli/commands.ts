import type { Command } from './command.js';

/** In the order of `--help`. */
export const COMMANDS: readonly Command[] = [];
