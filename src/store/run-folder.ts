import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError, RunError, systemReason } from '../support/errors.js';
import { sleepSync } from '../support/stopping.js';
import { quoted } from '../support/text.js';
import { type FolderLock, lockFolder } from './folder-lock.js';

/** Names that a run writes. run.json lists files to remove, and an edited one must not reach any others. */
const RESULT_NAME = /^(?:[\w-]+\.(?:csv|html|json)|charts\/[\w-][\w.-]*\.svg|logs\/[^/\\]+\.log)$/;

const BUSY_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const LONGEST_WAIT_MS = 2_000;

/** A folder that this process alone writes, until `close`. No file in it is ever half written under its name. */
export class RunFolder {
  readonly #lock: FolderLock;
  readonly #created: string | undefined;

  /** Makes the folder if need be. Throws an InputError if it cannot be written. `path` is as the user gave it. */
  constructor(readonly path: string) {
    try {
      this.#created = makeFolders(resolve(path));
      this.#lock = lockFolder(path);
    } catch (error) {
      this.#removeIfEmpty();
      if (error instanceof InputError) throw error;
      throw new InputError(`Cannot write to ${quoted(path)}: ${systemReason(error)}. Use another folder.`);
    }
  }

  /** A new folder under results/, named by the local time and `kind`. The pid keeps apart runs that start together. */
  static fresh(kind: string): RunFolder {
    const now = new Date();
    const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
    const stem = join('results', `${local.slice(0, 19).replace('T', '-').replaceAll(':', '')}-${kind}-${process.pid}`);
    for (let attempt = 1; ; attempt++) {
      const path = attempt === 1 ? stem : `${stem}-${attempt}`;
      if (!existsSync(path)) return new RunFolder(path);
    }
  }

  pathOf(name: string): string {
    return join(this.path, name);
  }

  has(name: string): boolean {
    return existsSync(this.pathOf(name));
  }

  write(name: string, text: string): void {
    this.writeWith(name, (descriptor) => writeFileSync(descriptor, text));
  }

  writeWith(name: string, fill: (descriptor: number) => void): void {
    this.checkLock();
    const temporary = this.pathOf('.go-boom-writing');
    try {
      const descriptor = openSync(temporary, 'w');
      try {
        fill(descriptor);
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
      this.rename('.go-boom-writing', name);
    } finally {
      if (this.#lock.isHeld()) rmSync(temporary, { force: true });
    }
  }

  /** On Windows a virus scanner or an indexer may hold a new file for a moment. */
  rename(from: string, to: string): void {
    for (let waitMs = 10; ; waitMs *= 2) {
      try {
        this.checkLock();
        mkdirSync(dirname(this.pathOf(to)), { recursive: true });
        renameSync(this.pathOf(from), this.pathOf(to));
        return;
      } catch (error) {
        if (waitMs > LONGEST_WAIT_MS || !BUSY_CODES.includes(Object(error).code)) throw error;
        sleepSync(waitMs);
      }
    }
  }

  /** To be called before any change, since the folder may be another run's by now. */
  checkLock(): void {
    if (this.#lock.isHeld()) return;
    throw new RunError(
      `${quoted(this.path)} was deleted or taken over: the lock of this run is gone. Nothing more is written there.`,
    );
  }

  removeResults(names: readonly string[]): void {
    this.checkLock();
    for (const name of names) if (RESULT_NAME.test(name)) rmSync(this.pathOf(name), { force: true });
    for (const inner of ['charts', 'logs'])
      if (names.some((name) => name.startsWith(`${inner}/`))) removeEmpty(this.pathOf(inner));
  }

  /** A folder that was made for a run that never began is taken away again. */
  close(): void {
    this.#lock.unlock();
    this.#removeIfEmpty();
  }

  #removeIfEmpty(): void {
    if (this.#created === undefined) return;
    let folder = resolve(this.path);
    while (removeEmpty(folder) && folder !== this.#created) folder = dirname(folder);
  }
}

/** Gives the outermost folder that it made. Node's own recursive mkdir never returns for a path under /proc. */
function makeFolders(path: string): string | undefined {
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

function removeEmpty(folder: string): boolean {
  try {
    rmdirSync(folder);
    return true;
  } catch {
    return false;
  }
}
