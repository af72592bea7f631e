import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as v from 'valibot';
import { listed, plainText } from '../report/document.js';
import { attempt, InputError, RunError, systemReason } from '../support/errors.js';
import { builtModules, isFile } from '../support/paths.js';
import { quoted } from '../support/text.js';
import { type FolderLock, lockFolder } from './folder-lock.js';
import { readStoredJson } from './stored-json.js';
import { type Files, isForeign, makeFolders, removeEmpty, TEMPORARY, writeFiles } from './write.js';

export const REPORT_FILE = 'report.html';
/** Names that are written. A folder lists files to remove, and an edited list must not reach any others. */
const RESULT_NAME = /^(?:[\w-]+\.(?:csv|csv\.partial|html|json|svg)|charts\/[\w-][\w.-]*\.svg|logs\/[^/\\]+\.log)$/;

/** The kinds of stored work that a folder holds. Each has a `KIND-task.ts`, and marks its folder with `KIND.json`. */
export function kindsIn(path: string): string[] {
  return builtModules('tasks').filter((kind) => isFile(join(path, `${kind}.json`)));
}

/** The same, but it throws if there is none. */
export function storedKinds(path: string): string[] {
  const kinds = kindsIn(path);
  if (kinds.length > 0) return kinds;
  const markers = builtModules('tasks').map((kind) => `${kind}.json`);
  throw new InputError(
    `${quoted(path)} holds no ${plainText(listed(markers, 'or'))}. Give the folder that a run wrote.`,
  );
}

/** A folder that this process alone writes, for one kind of work, until `close`. */
export class Folder {
  readonly #lock: FolderLock;
  readonly #created: string | undefined;

  /** Makes the folder if need be. Throws an InputError if it cannot be written. `path` is as the user gave it. */
  constructor(
    readonly path: string,
    readonly kind: string,
    /** The folder that `resume` takes to go on with this one. */
    readonly home: string = path,
  ) {
    try {
      this.#created = makeFolders(resolve(path));
      this.#lock = lockFolder(path);
    } catch (error) {
      this.#removeIfEmpty();
      if (error instanceof InputError) throw error;
      throw new InputError(`Cannot write to ${quoted(path)}: ${systemReason(error)}. Use another folder.`);
    }
    // A process that was killed may have left some.
    for (const name of readdirSync(path)) if (name.startsWith(TEMPORARY)) rmSync(this.pathOf(name), { force: true });
  }

  /** A new path under results/, named by the local time and `command`. The pid keeps apart runs that start together. */
  static freshPath(command: string): string {
    const now = new Date();
    const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
    const stem = join(
      'results',
      `${local.slice(0, 19).replace('T', '-').replaceAll(':', '')}-${command}-${process.pid}`,
    );
    for (let attempt = 1; ; attempt++) {
      const path = attempt === 1 ? stem : `${stem}-${attempt}`;
      if (!existsSync(path)) return path;
    }
  }

  pathOf(name: string): string {
    return join(this.path, name);
  }

  has(name: string): boolean {
    return existsSync(this.pathOf(name));
  }

  /** The results that its `KIND.json` lists, if that can be read. */
  listed(): string[] {
    return attempt(() => v.parse(v.array(v.string()), readStoredJson(this.path, `${this.kind}.json`).files)) ?? [];
  }

  /** Those of `names` that hold something which this kind of work did not write. */
  foreign(names: readonly string[]): string[] {
    const own = this.listed();
    if (own.length > 0) own.push(`${this.kind}.json`);
    const isListed = (name: string): boolean => own.includes(name) && isFile(this.pathOf(name));
    return names.filter((name) => !isListed(name) && isForeign(this.pathOf(name), this.kind));
  }

  /** Beside other work, which may have the usual name, it is `KIND.html`. */
  get reportName(): string {
    const isAlone = kindsIn(this.path).every((kind) => kind === this.kind);
    const isOwn = this.has(REPORT_FILE) ? this.foreign([REPORT_FILE]).length === 0 : this.kind === 'run';
    return isAlone || isOwn ? REPORT_FILE : `${this.kind}.html`;
  }

  write(files: Files): void {
    this.checkLock();
    writeFiles(new Map([...files].map(([name, content]) => [this.pathOf(name), content])));
  }

  rename(from: string, to: string): void {
    this.checkLock();
    renameSync(this.pathOf(from), this.pathOf(to));
  }

  get isHeld(): boolean {
    return this.#lock.isHeld();
  }

  /** To be called before any change, since the folder may be another run's by now. */
  checkLock(): void {
    if (this.isHeld) return;
    throw new RunError(
      `${quoted(this.path)} was deleted or taken over: the lock of this run is gone. Nothing more is written there.`,
    );
  }

  remove(names: readonly string[]): void {
    for (const name of names) if (RESULT_NAME.test(name)) rmSync(this.pathOf(name), { force: true });
    for (const inner of ['charts', 'logs'])
      if (names.some((name) => name.startsWith(`${inner}/`))) removeEmpty(this.pathOf(inner));
  }

  /** A folder that was made for work that never began is taken away again. */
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

/** Holds a folder for as long as `use` takes. */
export async function withFolder<Result>(
  path: string,
  kind: string,
  use: (folder: Folder) => Promise<Result>,
  home?: string,
): Promise<Result> {
  const folder = new Folder(path, kind, home);
  return use(folder).finally(() => folder.close());
}
