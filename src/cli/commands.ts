import type { Command } from './command.js';
import { listCommand } from './list.js';
import { newCommand } from './new.js';

/** In the order of `--help`. */
export const COMMANDS: readonly Command[] = [listCommand, newCommand];
