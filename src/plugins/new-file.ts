import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../support/errors.js';
import { findName, nameKey } from '../support/names.js';
import { shortPath } from '../support/paths.js';
import { quoted } from '../support/text.js';
import { BUILT_IN_NAMES } from './built-ins.js';
import { pluginFilesIn } from './folder.js';

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,59}$/u;

/** A strategy yet to be written into `directory`'s strategies folder. It never replaces or hides another. */
export class NewStrategyFile {
  readonly name: string;
  readonly folder: string;
  readonly path: string;

  /** Throws if the name cannot be had. */
  constructor(
    text: string,
    readonly directory: string,
    extension: '.ts' | '.py' = '.ts',
  ) {
    const name = text.toLowerCase().endsWith(extension) ? text.slice(0, -extension.length) : text;
    if (!NAME.test(name)) {
      throw new InputError(
        `${quoted(text)} cannot name a strategy. Use up to 60 letters, digits, - and _, as in my-bot.`,
      );
    }
    const builtIn = findName(name, BUILT_IN_NAMES);
    if (builtIn)
      throw new InputError(`"${builtIn}" is a built-in strategy. Choose another name, such as my-${builtIn}.`);
    const folder = join(directory, 'strategies');
    const namesake = pluginFilesIn(folder).find((file) => nameKey(file.name) === nameKey(name));
    if (namesake) throw new InputError(`${shortPath(namesake.path, directory)} already exists. Choose another name.`);
    this.name = name;
    this.folder = folder;
    this.path = join(folder, name + extension);
  }

  write(code: string): void {
    writeNewFile(this.path, code, this.directory);
  }
}

/** For a file of a strategies folder. */
export function writeNewFile(path: string, text: string, directory?: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
  } catch (error) {
    throw unwritable(path, error, directory);
  }
}

export function unwritable(path: string, error: unknown, directory?: string): InputError {
  const problem = `Cannot write ${shortPath(path, directory)} (${(error as NodeJS.ErrnoException).code}).`;
  return new InputError(`${problem} Check that ./strategies is a folder you may write to.`);
}
