import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../support/errors.js';
import { findName, fitsWildcards, matchName, nameKey, nearestName } from '../support/names.js';
import { type Item, parseSettings, partsOf, type Setting, splitLabel } from '../support/notation.js';
import { isFile, shortPath } from '../support/paths.js';
import { quoted } from '../support/text.js';
import {
  hasPluginExtension,
  type PluginFile,
  type PluginKind,
  pluginFilesIn,
  STRATEGIES,
  userPlugins,
} from './folder.js';
import { isProgram } from './program/files.js';
import type { PluginSource, StrategySource } from './strategy-ref.js';
import { isPythonFile } from './strategy-ref.js';

const MAX_PATH_LENGTH = 4096;

export interface StrategyText {
  readonly label?: string;
  /** A name or a path. */
  readonly target: string;
  readonly settings: readonly Setting[];
}

export interface Found {
  /** A built-in's name, or a file as messages and labels write it. */
  readonly shown: string;
  readonly source: StrategySource;
}

/** Reads `[LABEL=]NAME_OR_PATH[:PARAMETER=VALUE,...]`. A path that exists may itself hold `=` and `:`. */
export function parseStrategy(item: Item, directory: string): StrategyText {
  const { name: text, settings: more } = partsOf(item);
  const { label, rest } = splitAtFile(text.trim(), directory)
    ? { label: undefined, rest: text.trim() }
    : splitLabel(text);
  // The colon of a drive letter does not start the parameters.
  const [target, settings] =
    splitAtFile(rest, directory) ?? (/^((?:[a-z]:(?=[\\/]))?[^:]*):?(.*)$/is.exec(rest) as RegExpExecArray).slice(1);
  if (target.trim() === '') throw new InputError(`${quoted(text)} names no strategy. See go-boom list.`);
  if (label !== undefined && /\p{Cc}/u.test(label)) {
    throw new InputError(`The label ${quoted(label)} holds a control character. Remove it.`);
  }
  return { label, target: target.trim(), settings: parseSettings(settings, more) };
}

function splitAtFile(text: string, directory: string): [path: string, settings: string] | undefined {
  for (const { index } of text.slice(0, MAX_PATH_LENGTH).matchAll(/:|$/g)) {
    const path = text.slice(0, index);
    if (namesFile(path, directory)) return [path, text.slice(index + 1)];
  }
  return undefined;
}

/** A word with no dot and no slash is a name, whatever files there are. */
export function namesFile(target: string, directory: string): boolean {
  const path = absolutePath(target, directory);
  return hasPluginExtension(target) ? isFile(path) : /[.\\/]/.test(target) && isProgram(path);
}

/** A shell leaves `~` alone after `LABEL=` and in a parameter, and so does an experiment file. */
export function absolutePath(path: string, directory: string): string {
  return resolve(directory, path.replace(/^~(?=[\\/])/, homedir));
}

export function findPlugin(
  kind: PluginKind,
  target: string,
  directory: string,
  notify: (message: string) => void,
): Found {
  if (/[\\/]/.test(target) || hasPluginExtension(target) || namesFile(target, directory))
    return findByPath(kind, target, directory);
  const files = filesInReach(kind, directory);
  const name = matchName(target, [...new Set([...kind.builtIns, ...files.map((file) => file.name)])], kind.noun);
  const builtIn = findName(name, kind.builtIns);
  const named = files.filter((file) => (builtIn ? nameKey(file.name) === nameKey(name) : file.name === name));
  const shown = named.map(({ path }) => shortPath(path, directory));
  if (builtIn) {
    for (const path of shown) notify(shadowNotice(builtIn, path));
    return { shown: builtIn, source: { kind: 'built-in' } };
  }
  // A name that meant a module still does, though a script in Python, such as its trainer, lies beside it.
  const modules = shown.filter((path) => !isPythonFile(path));
  const meant = modules.length > 0 ? modules : shown;
  if (meant.length > 1) throw new InputError(`${quoted(name)} may be ${shown.join(' or ')}. Give the path of one.`);
  for (const path of shown)
    if (path !== meant[0]) notify(`${meant[0]} is used, not ${path}. To play that file, give its path.`);
  return { shown: meant[0], source: sourceAt(named[shown.indexOf(meant[0])].path) };
}

/** An experiment file in experiments/ may name what `new` wrote in the working folder. Its own folder comes first. */
function filesInReach(kind: PluginKind, directory: string): PluginFile[] {
  const near = userPlugins(directory, kind);
  const isHidden = ({ name }: PluginFile): boolean => near.some((file) => nameKey(file.name) === nameKey(name));
  return [...near, ...userPlugins(process.cwd(), kind).filter((file) => !isHidden(file))];
}

/** The built-in wins, so that `random` is the same baseline in every folder. */
export function shadowNotice(builtIn: string, path: string): string {
  return `The built-in "${builtIn}" is used, not ${path}. To play that file, give its path or rename it.`;
}

function findByPath(kind: PluginKind, target: string, directory: string): Found {
  const path = absolutePath(target, directory);
  if (isFile(path)) {
    const mayBeProgram = kind === STRATEGIES;
    if (hasPluginExtension(path, kind) || (mayBeProgram && isProgram(path)))
      return { shown: target, source: sourceAt(path) };
    throw new InputError(
      `${quoted(target)} is not a ${kind.noun} file: those end in ${kind.extensions.join(', ')}${mayBeProgram ? ', or are executable (chmod +x)' : ''}.`,
    );
  }
  if (kind === STRATEGIES && pluginFilesIn(path).length > 0) {
    throw new InputError(
      `${quoted(target)} is a folder. Name the files in it, as in ${shortPath(path, directory)}/*.ts`,
    );
  }
  const candidates = [...pluginFilesIn(dirname(path), kind), ...userPlugins(directory, kind)];
  const stem = basename(path).replace(/\.\w+$/, '');
  const nearest = nearestName(
    stem,
    candidates.map(({ name }) => name),
  );
  const meant = candidates.find(({ name }) => name === nearest);
  const fix = meant ? `Did you mean ${quoted(shortPath(meant.path, directory))}?` : `Paths start from ${directory}.`;
  throw new InputError(`There is no ${kind.noun} file ${quoted(target)}. ${fix}`);
}

export function sourceAt(path: string): PluginSource {
  return { kind: isProgram(path) ? 'program' : 'module', path: realpathSync.native(path) };
}

/** The plugins that `bots/*.ts` stands for, which Windows shells and experiment files leave to us. */
export function expandWildcards(item: Item, directory: string): Item[] {
  if (typeof item !== 'string' || !item.includes('*') || !hasPluginExtension(item)) return [item];
  const path = absolutePath(item, directory);
  const files = pluginFilesIn(dirname(path)).map((file) => basename(file.path));
  const matches = files.filter((file) => fitsWildcards(file, basename(path)));
  return isFile(path) || matches.length === 0
    ? [item]
    : matches.map((file) => item.slice(0, -basename(path).length) + file);
}
