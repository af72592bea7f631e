// A program's files as one, to send to a worker that accepts code.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import * as v from 'valibot';
import { programFiles } from '../plugins/program/files.js';
import { InputError } from '../support/errors.js';
import { parseWith } from '../support/schemas.js';
import { stepsOf } from './worker/own-code.js';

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
