// The files that a program is made of. They are found without running it.

import { accessSync, constants, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { loadError } from '../../player/fault.js';
import { systemReason } from '../../support/errors.js';
import { isFile, shortPath } from '../../support/paths.js';
import { readText } from '../../support/text-file.js';
import { type CodeDigest, fingerprintOf, sourcesDigest } from '../fingerprint.js';
import { hasPluginExtension } from '../folder.js';
import type { LoadedProgram } from '../strategy-ref.js';
import { isPythonFile } from '../strategy-ref.js';

// Also where no statement starts, as in a comment: a file too many does no harm.
const IMPORT = /\bfrom[ \t]+([^\s()]+)[ \t]+import\b[ \t]*(\([^)]*\)|[^\n;]*)|\bimport[ \t]+([^\n;]*)/g;

/** Whether the file plays in a process of its own. */
export function isProgram(path: string): boolean {
  if (hasPluginExtension(path)) return isPythonFile(path);
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

/** The program, then the Python modules in and below its folder that it imports, directly or not. */
export function programFiles(path: string): string[] {
  const files = new Set([path]);
  if (isPythonFile(path))
    for (const file of files) for (const found of importsOf(file, dirname(path))) files.add(found);
  return [...files];
}

/** Throws a FaultError. */
export function readProgram(path: string): { source: LoadedProgram; digest: CodeDigest } {
  try {
    const texts = isPythonFile(path) ? programFiles(path).map(readText) : [fingerprintOf({ sources: '' }, { path })];
    const digest = sourcesDigest(texts);
    return { source: { kind: 'program', path, digest }, digest: { sources: digest } };
  } catch (error) {
    throw loadError(shortPath(path), `It cannot be read: ${systemReason(error)}.`);
  }
}

/** The first line, if the file is text. */
export function firstLineOf(path: string): string | undefined {
  const head = readFileSync(path).subarray(0, 256);
  return head.includes(0) ? undefined : head.toString().split('\n')[0];
}

function importsOf(file: string, root: string): string[] {
  const code = readText(file).replace(/#.*/g, '').replaceAll('\\\n', ' ');
  const namesIn = (list: string): string[] => list.match(/(?<=(?:^|[,(])\s*)[\p{L}\p{N}_.]+/gu) ?? [];
  return [...code.matchAll(IMPORT)].flatMap(([, from, members, modules]) => {
    if (from === undefined) return namesIn(modules).flatMap((name) => filesOfModule(root, name));
    const name = from.replace(/^\.+/, '');
    const levels = from.length - name.length;
    const base = levels === 0 ? root : join(file, '../'.repeat(levels));
    if (relative(root, base).startsWith('..')) return [];
    // A member may itself be a module.
    return ['', ...namesIn(members)].flatMap((member) => filesOfModule(base, `${name}.${member}`));
  });
}

/** With the packages that hold it. */
function filesOfModule(base: string, name: string): string[] {
  const steps = name.split('.').filter(Boolean);
  const stems = steps.map((_, index) => join(base, ...steps.slice(0, index + 1)));
  return stems.flatMap((stem) => [join(stem, '__init__.py'), `${stem}.py`]).filter(isFile);
}
