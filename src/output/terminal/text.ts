import { printable } from '../report/markup.js';

/** Text that may come from a user or a plugin, made unable to steer the terminal. Line breaks stay. */
export function harmless(text: string): string {
  return printable(text).replace(/[\t\r]/g, ' ');
}
