import { accessSync, constants, existsSync, lstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type PluginFile, pluginFilesIn, STRATEGIES } from '../plugins/folder.js';
import { attempt, InputError, systemReason } from '../support/errors.js';
import { findName, nameKey } from '../support/names.js';
import { shortPath } from '../support/paths.js';
import { quoted } from '../support/text.js';

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,59}$/u;

/** A plugin yet to be written into the folder of its kind, where it must replace or hide no other. Throws if it cannot be had. */
export function newPluginFile(text: string, extension: '.ts' | '.py' = '.ts', kind = STRATEGIES): PluginFile {
  const name = text.toLowerCase().endsWith(extension) ? text.slice(0, -extension.length) : text;
  if (!NAME.test(name)) {
    throw new InputError(
      `${quoted(text)} cannot name a ${kind.noun}. Use up to 60 letters, digits, - and _, as in my-${kind.noun}.`,
    );
  }
  const builtIn = findName(name, kind.builtIns);
  if (builtIn)
    throw new InputError(`"${builtIn}" is a built-in ${kind.noun}. Choose another name, such as my-${builtIn}.`);
  const folder = resolve(kind.folder);
  const namesake = pluginFilesIn(folder, kind).find((file) => nameKey(file.name) === nameKey(name));
  const path = join(folder, name + extension);
  refuseTaken(namesake?.path ?? path);
  try {
    accessSync(existsSync(folder) ? `${folder}/` : '.', constants.W_OK);
  } catch (error) {
    throw new InputError(
      `Cannot write ${shortPath(path)}: ${systemReason(error)}. Check that ./${kind.folder} is a folder you may write to.`,
    );
  }
  return { name, path };
}

export function refuseTaken(path: string): void {
  if (attempt(() => lstatSync(path))) throw new InputError(`${shortPath(path)} already exists. Choose another name.`);
}
