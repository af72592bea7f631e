// How a run's code gets to its workers.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import * as v from 'valibot';
import { programFiles } from '../plugins/program/files.js';
import { InputError } from '../support/errors.js';
import { parseWith } from '../support/schemas.js';
import { BEAT_MS, CHUNK_BYTES, codeKey, type Manifest, ManifestSchema, SILENCE_MS } from './protocol.js';
import { stepsOf } from './worker/own-code.js';

/** A run's manifest, and the bundles and files that it names. Those go one chunk at a time, so that beats get through. */
export class CodeStore {
  readonly #key: string;

  constructor(
    readonly redis: Redis,
    run: string,
  ) {
    this.#key = codeKey(run);
  }

  async putManifest(manifest: Manifest): Promise<void> {
    await this.redis.hset(this.#key, 'manifest', JSON.stringify(manifest));
  }

  async manifest(signal: AbortSignal): Promise<Manifest> {
    const text = String(await this.#field('manifest', signal));
    const refuse = (problem: string): Error => new InputError(`The run is not valid: ${problem}.`);
    return parseWith(v.pipe(v.string(), v.parseJson(), ManifestSchema), text, refuse);
  }

  async renew(): Promise<void> {
    const [held] = await Promise.all([
      this.redis.hexists(this.#key, 'manifest'),
      this.redis.pexpire(this.#key, SILENCE_MS),
    ]);
    if (!held) throw new Error('it no longer holds this run');
  }

  /** A bundle goes by its fingerprint, and a file by its digest. The first chunk that is not full is the last. */
  async upload(contents: ReadonlyMap<string, Buffer>, signal: AbortSignal): Promise<void> {
    for (const [name, bytes] of contents) {
      for (let start = 0; start <= bytes.length && !signal.aborted; start += CHUNK_BYTES) {
        await this.redis.hset(this.#key, `${name}:${start}`, bytes.subarray(start, start + CHUNK_BYTES));
      }
    }
  }

  async download(name: string, signal: AbortSignal): Promise<Buffer> {
    const chunks: Buffer[] = [];
    do chunks.push(await this.#field(`${name}:${chunks.length * CHUNK_BYTES}`, signal));
    while (chunks.at(-1)?.length === CHUNK_BYTES);
    return Buffer.concat(chunks);
  }

  /** If it is missing, the run has either yet to upload it or just ended. */
  async #field(name: string, signal: AbortSignal): Promise<Buffer> {
    for (; ; await sleep(BEAT_MS)) {
      signal.throwIfAborted();
      const bytes = await this.redis.hgetBuffer(this.#key, name);
      if (bytes) return bytes;
    }
  }
}

/** Each file's path from the program's folder, and its bytes in base64. The program comes first. */
const ArchiveSchema = v.pipe(v.string(), v.parseJson(), v.array(v.tuple([v.string(), v.string()])), v.nonEmpty());

export function packProgram(path: string): Buffer {
  const files = programFiles(path).map((file) => [relative(dirname(path), file), readFileSync(file, 'base64')]);
  return Buffer.from(JSON.stringify(files));
}

/** Gives the program's path. */
export function unpackProgram(archive: Buffer, folder: string): string {
  const files = parseWith(ArchiveSchema, String(archive), () => new InputError('What was sent is no program.'));
  const paths = files.map(([name, base64]) => {
    const path = join(folder, ...stepsOf(name));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, base64, { encoding: 'base64', mode: 0o700 });
    return path;
  });
  return paths[0];
}
