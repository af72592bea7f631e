// games.csv. While it is written it is an append-only file, of which a checkpoint vouches for the beginning.

import { closeSync, fdatasync, openSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { GAMES_FILE, GAMES_HEADER } from '../run/game-rows.js';
import { isFile } from '../support/paths.js';
import type { Folder } from './folder.js';
import { damaged } from './stored-json.js';
import { chunksOf } from './write.js';

export const SPOOL_FILE = `${GAMES_FILE}.partial`;

/** The header is a segment of no cell, which sorts first. */
const HEADER_CELL = -1;

export interface SpoolState {
  /** In the order of the file. An extended run adds to each cell after all the others. */
  readonly segments: readonly (readonly [cell: number, bytes: number])[];
  /** Of all the segments' bytes. */
  readonly crc: number;
}

const NOTHING: SpoolState = { segments: [], crc: 0 };

export class GameSpool {
  #descriptor: number | undefined;

  /** Without a `state` it starts afresh; with one, on the file that `findSpool` has found for it. */
  constructor(
    readonly folder: Folder,
    public state: SpoolState = NOTHING,
    found: string = SPOOL_FILE,
  ) {
    if (found !== SPOOL_FILE) folder.rename(found, SPOOL_FILE);
    this.#descriptor = openSync(folder.pathOf(SPOOL_FILE), 'a');
    truncateSync(folder.pathOf(SPOOL_FILE), lengthOf(state));
    if (state.segments.length === 0) this.append(HEADER_CELL, GAMES_HEADER);
  }

  /** If it throws, `state` still describes a sound beginning of the file. */
  append(cell: number, rows: string): void {
    const bytes = Buffer.from(rows);
    writeFileSync(this.#descriptor as number, bytes);
    this.state = extended(this.state, cell, bytes);
  }

  /** Waits, without holding up the run, until what was appended is on the disk. */
  async flush(): Promise<void> {
    if (this.#descriptor !== undefined) await promisify(fdatasync)(this.#descriptor);
  }

  /** Once it is closed: makes games.csv, and calls `save` at the moment when a checkpoint must take note of `state`. */
  publish(save: () => void): void {
    const path = this.folder.pathOf(SPOOL_FILE);
    const { segments } = this.state;
    if (segments.every(([cell], index) => index === 0 || cell > segments[index - 1][0])) {
      this.folder.rename(SPOOL_FILE, GAMES_FILE);
      return;
    }
    const pieces = segments
      .map(([cell, bytes], index) => ({ cell, bytes, start: lengthOf({ segments: segments.slice(0, index) }) }))
      .sort((a, b) => a.cell - b.cell);
    let sorted = NOTHING;
    const fill = (descriptor: number): void => {
      for (const { cell, start, bytes } of pieces) {
        for (const chunk of chunksOf(path, start, bytes)) {
          writeFileSync(descriptor, chunk);
          sorted = extended(sorted, cell, chunk);
        }
      }
    };
    this.folder.write(new Map([[GAMES_FILE, fill]]));
    this.state = sorted;
    save();
    rmSync(path);
  }

  get isClosed(): boolean {
    return this.#descriptor === undefined;
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}

/** The name of the file that holds the rows of `state`. A run that was killed while publishing has left both. */
export function findSpool(folder: Folder, state: SpoolState): string {
  const names = [SPOOL_FILE, GAMES_FILE].filter((name) => folder.has(name));
  const found = names.find((name) => {
    let crc = 0;
    for (const chunk of chunksOf(folder.pathOf(name), 0, lengthOf(state))) crc = crc32(chunk, crc);
    return crc === state.crc;
  });
  if (found !== undefined) return found;
  throw damaged(
    folder.pathOf(names[0] ?? GAMES_FILE),
    names[0] ? 'its rows do not match the checkpoint' : 'it is gone',
  );
}

function extended({ segments, crc }: SpoolState, cell: number, bytes: Buffer): SpoolState {
  const [lastCell, lastBytes = 0] = segments.at(-1) ?? [];
  const grown: SpoolState['segments'] =
    lastCell === cell ? segments.with(-1, [cell, lastBytes + bytes.length]) : [...segments, [cell, bytes.length]];
  return { segments: grown, crc: crc32(bytes, crc) };
}

function lengthOf({ segments }: Pick<SpoolState, 'segments'>): number {
  return segments.reduce((length, [, bytes]) => length + bytes, 0);
}

/** The rows of games.csv in a run's folder, to compare games with in the order of their numbers. */
export class StoredGames {
  readonly #path: string | undefined;
  /** Just before the rows that were last found. */
  #offset = 0;

  constructor(folder: string) {
    this.#path = [GAMES_FILE, SPOOL_FILE].map((name) => join(folder, name)).find(isFile);
  }

  /** Whether the file holds the game of these rows, but with other values. */
  differ(rows: string): boolean {
    // A row starts with the variant, the players and the game.
    const start = Buffer.from(`\n${/^(?:"(?:[^"]|"")*"|[^,]*),\d+,\d+,/.exec(rows)?.[0]}`);
    const wanted = Buffer.from(`\n${rows}`);
    let text = Buffer.alloc(0);
    for (const chunk of this.#path ? chunksOf(this.#path, this.#offset, Infinity) : []) {
      text = Buffer.concat([text, chunk]);
      const at = text.indexOf(start);
      const skipped = at < 0 ? Math.max(0, text.length - start.length) : at;
      this.#offset += skipped;
      text = text.subarray(skipped);
      if (at >= 0 && text.length >= wanted.length) break;
    }
    const found = text.subarray(0, wanted.length);
    return found.indexOf(start) === 0 && !found.equals(wanted.subarray(0, found.length));
  }
}
