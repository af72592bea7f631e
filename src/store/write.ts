// The one way in which a file is written, and the one check of whether it may be.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { attempt, InputError, RunError, systemReason } from '../support/errors.js';
import { shortPath } from '../support/paths.js';
import { quoted } from '../support/text.js';

/** A file's text, or what writes it to a descriptor. */
export type Content = string | ((descriptor: number) => void);
export type Files = ReadonlyMap<string, Content>;

/** A file that is being written has a name that starts with this. */
export const TEMPORARY = '.go-boom-writing-';

/**
 * Writes all of the files, by path, or none: each takes its name only once all are whole on the disk, in their order.
 * Unless it `replaces`, a name that is taken is bad input.
 */
export function writeFiles(files: Files, { replaces = true } = {}): void {
  const staged = new Map<string, string>();
  const unwanted = new Set<string>();
  let path = '';
  try {
    for (const [next, content] of files) {
      path = next;
      makeFolders(dirname(resolve(path)));
      const temporary = join(dirname(path), `${TEMPORARY}${process.pid}-${staged.size}`);
      const descriptor = openSync(temporary, 'w');
      staged.set(path, temporary);
      unwanted.add(temporary);
      try {
        if (typeof content === 'string') writeFileSync(descriptor, content);
        else content(descriptor);
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
    }
    for (path of replaces ? [] : files.keys()) {
      closeSync(openSync(path, 'wx'));
      unwanted.add(path);
    }
    for (path of files.keys()) renameSync(staged.get(path) as string, path);
    unwanted.clear();
  } catch (error) {
    if (Object(error).code === 'EEXIST') throw new InputError(`${shortPath(resolve(path))} already exists.`);
    throw cannotWrite(path, error);
  } finally {
    for (const path of unwanted) rmSync(path, { force: true });
  }
}

export function cannotWrite(path: string, error: unknown): RunError {
  return new RunError(`Cannot write ${quoted(path)}: ${systemReason(error)}.`, { cause: error });
}

const OPENING_BYTES = 1024;
/** How each kind of result begins. */
const OPENINGS: readonly (readonly [name: RegExp, opening: RegExp])[] = [
  [/\.csv(\.partial)?$/, /^variant,players,/],
  [/\.log$/, /^(?:setup|(?:.+, \d+ players, )?game \d+): /],
  [/\.json$/, /^\s*\{\s*"format":/],
  [/\.svg$/, /^<svg [^>]*class="marks"[^>]* role="img"><title>/],
];

/**
 * Whether something is at `path` that is not the earlier output of a `kind` of work, such as `tuning`. A `replay`
 * writes only pages, under any name.
 */
export function isForeign(path: string, kind: string): boolean {
  try {
    if (!statSync(path).isFile()) return true;
    const [opening = ''] = Array.from(chunksOf(path, 0, OPENING_BYTES), String);
    // Several kinds give their pages one name, so the title must tell.
    const title = /^<!doctype html>.*<title>Go Boom (\w+)/s
      .exec(opening)?.[1]
      .replace(/tournament|duel|comparison/, 'run');
    const isResult = kind !== 'replay' && OPENINGS.some(([name, start]) => name.test(path) && start.test(opening));
    return opening !== '' && title !== kind && !isResult;
  } catch (error) {
    return !['ENOENT', 'ENOTDIR'].includes(Object(error).code);
  }
}

const CHUNK_BYTES = 1 << 16;

/** Each chunk is good until the next is read. */
export function* chunksOf(path: string, start: number, length: number): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const descriptor = openSync(path, 'r');
  try {
    for (let done = 0; done < length; ) {
      const count = readSync(descriptor, buffer, 0, Math.min(CHUNK_BYTES, length - done), start + done);
      if (count === 0) return;
      done += count;
      yield buffer.subarray(0, count);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The whole lines in a file's first `length` bytes, each with its end. */
export function* linesOf(path: string, length: number): Generator<string, void> {
  const decoder = new StringDecoder();
  let rest = '';
  for (const chunk of chunksOf(path, 0, length)) {
    const lines = (rest + decoder.write(chunk)).split('\n');
    rest = lines.pop() as string;
    for (const line of lines) yield `${line}\n`;
  }
}

/** Gives the outermost folder that it made. Node's own recursive mkdir never returns for a path under /proc. */
export function makeFolders(path: string): string | undefined {
  if (existsSync(path) || dirname(path) === path) return undefined;
  const outer = makeFolders(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return outer;
    for (let made = dirname(path); outer && made.length >= outer.length; made = dirname(made)) removeEmpty(made);
    throw error;
  }
  return outer ?? path;
}

export function removeEmpty(folder: string): boolean {
  return attempt(() => rmdirSync(folder) ?? true) ?? false;
}
