import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * The path of the first of `names` on PATH, for `describe.skipIf(!path)`. Where there is none it prints a notice,
 * or throws if CI is set, so that a test is never skipped there.
 */
export function optionalProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
  if (path) return path;
  if (process.env.CI) throw new Error(`${names[0]} is not on PATH, and CI may not skip the tests that need it.`);
  // Not console.warn, which vitest hides when a whole file is skipped.
  process.stderr.write(`Skipping the tests that need ${names[0]}: it is not on PATH.\n`);
  return undefined;
}
