// The folders ./strategies/ and ./variants/, whose files are found by name.

import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { VARIANT_NAMES } from '../player/variant-text.js';
import { attempt } from '../support/errors.js';
import { isFile } from '../support/paths.js';
import { readText } from '../support/text-file.js';
import { BUILT_IN_NAMES } from './built-ins.js';

export interface PluginKind {
  readonly noun: string;
  readonly folder: string;
  readonly builtIns: readonly string[];
  readonly extensions: readonly string[];
}

const MODULES = ['.ts', '.mts', '.js', '.mjs', '.cjs'];
export const STRATEGIES: PluginKind = {
  noun: 'strategy',
  folder: 'strategies',
  builtIns: BUILT_IN_NAMES,
  extensions: [...MODULES, '.py'],
};
export const VARIANTS: PluginKind = {
  noun: 'variant',
  folder: 'variants',
  builtIns: VARIANT_NAMES,
  extensions: MODULES,
};

/** Hidden files, helpers, declarations and tests. */
const NO_PLUGIN = /^[._]|\.(?:d|test|spec)\.\w+$|^(?:test_.*|.*_test|conftest)\.py$/i;

export interface PluginFile {
  /** The file's name without its extension. */
  readonly name: string;
  readonly path: string;
}

export function hasPluginExtension(path: string, { extensions } = STRATEGIES): boolean {
  return extensions.some((extension) => path.toLowerCase().endsWith(extension));
}

/** The plugins directly in `folder`, in order of name. */
export function pluginFilesIn(folder: string, kind = STRATEGIES): PluginFile[] {
  return (attempt(() => readdirSync(folder).sort()) ?? [])
    .filter((entry) => hasPluginExtension(entry, kind) && !NO_PLUGIN.test(entry))
    .map((entry) => ({ name: parse(entry).name, path: join(folder, entry) }))
    .filter(({ path }) => isFile(path));
}

/** The user's own plugins in `directory`'s folder for them. */
export function userPlugins(directory: string, kind = STRATEGIES): PluginFile[] {
  const index = kind === STRATEGIES ? builtInIndexOf(directory) : '';
  const isBuiltInSource = ({ name, path }: PluginFile): boolean =>
    path.endsWith('.ts') && index.includes(`'../${name}.js'`);
  return pluginFilesIn(join(directory, kind.folder), kind).filter((file) => !isBuiltInSource(file));
}

/** In a checkout of this project, the text of the module that lists the built-ins. */
function builtInIndexOf(directory: string): string {
  const [manifest, index] = [join(directory, 'package.json'), join(directory, 'strategies/lib/index.ts')];
  const isCheckout = isFile(index) && isFile(manifest) && /"name":\s*"go-boom"/.test(readText(manifest));
  return isCheckout ? readText(index) : '';
}
