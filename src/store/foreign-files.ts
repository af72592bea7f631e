// Tells the files that a run wrote from a user's own that happen to have a result's name.
import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { InputError } from '../support/errors.js';
import { quoted } from '../support/text.js';
import type { RunFolder } from './run-folder.js';

const OPENING_BYTES = 1024;
/** How each kind of result begins. This decides where run.json cannot, because it is lost or damaged. */
const OPENINGS: readonly (readonly [name: RegExp, opening: RegExp])[] = [
  [/\.csv(\.partial)?$/, /^variant,players,/],
  [/\.csv\.partial$/, /^$/],
  [/\.log$/, /^(?:setup|(?:.+, \d+ players, )?game \d+): |^$/],
  [/\.json$/, /^\s*\{\s*"format":/],
  [/\.html$/, /^<!doctype html>.*<title>Go Boom /s],
  [/\.svg$/, /^<svg [^>]*class="marks"[^>]* role="img"><title>/],
];

/** Whether the folder holds something of this name that no run wrote. `listed` are the files that its run did write. */
export function isForeign(folder: RunFolder, name: string, listed: readonly string[]): boolean {
  const path = folder.pathOf(name);
  try {
    if (lstatSync(path).isDirectory()) return true;
    if (listed.includes(name)) return false;
    const text = openingOf(path);
    return !OPENINGS.some(([kind, opening]) => kind.test(name) && opening.test(text));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOENT';
  }
}

/** Throws if writing one of `names` would replace a file of the user's. */
export function refuseForeign(folder: RunFolder, names: readonly string[], listed: readonly string[]): void {
  const name = names.find((candidate) => isForeign(folder, candidate, listed));
  if (name === undefined) return;
  throw new InputError(
    `${quoted(folder.path)} already holds a file named ${name}, which no run there wrote. Move it, or use another folder.`,
  );
}

/** `files` less those whose name is taken. Charts are named too late to be refused, and the report holds each anyway. */
export function withoutForeign(
  folder: RunFolder,
  files: ReadonlyMap<string, string>,
  listed: readonly string[],
  notify?: (message: string) => void,
): Map<string, string> {
  const free = new Map(files);
  for (const name of files.keys()) {
    if (!isForeign(folder, name, listed)) continue;
    free.delete(name);
    notify?.(`Did not write ${quoted(folder.pathOf(name))}: a file that no run wrote is in its way.`);
  }
  return free;
}

function openingOf(path: string): string {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(OPENING_BYTES);
    return bytes.toString('utf8', 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}
