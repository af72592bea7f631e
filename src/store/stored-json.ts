import { hash } from 'node:crypto';
import { join } from 'node:path';
import type * as v from 'valibot';
import { InputError } from '../support/errors.js';
import { PACKAGE_VERSION } from '../support/paths.js';
import { parseWith } from '../support/schemas.js';
import { quoted } from '../support/text.js';
import { readText } from '../support/text-file.js';
import { FORMAT } from './migrate.js';

export type Stored = Readonly<Record<string, unknown>> & { readonly format: number };

/** Reads one of a folder's JSON files, refusing one that is missing, unreadable or from a later release. */
export function readStoredJson(folder: string, name: string): Stored {
  const path = join(folder, name);
  let stored: Stored | null;
  try {
    stored = JSON.parse(readText(path));
  } catch (error) {
    if (error instanceof SyntaxError) throw damaged(path, 'it is not JSON');
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT' && code !== 'ENOTDIR') {
      throw new InputError(`Cannot read ${quoted(path)} (${code}). Check its permissions.`);
    }
    throw new InputError(`${quoted(folder)} holds no ${name}. Restore it from a copy, or start again.`);
  }
  if (typeof stored?.format !== 'number') throw damaged(path, 'it has no format version');
  if (stored.format > FORMAT) {
    throw new InputError(
      `${quoted(path)} has a newer format (${stored.format}) than this go-boom reads (${FORMAT}). Upgrade go-boom.`,
    );
  }
  return stored;
}

export function damaged(path: string, reason: string): InputError {
  return new InputError(`${quoted(path)} is damaged: ${reason}. Restore it from a copy, or start again.`);
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** For a `KIND.json`. */
export function markerText(content: object): string {
  return jsonText({ format: FORMAT, version: PACKAGE_VERSION, ...content });
}

/** A `state` with its checksum. It may run to megabytes, so it comes as compact JSON. */
export function checkpointText(state: string, head: object = {}): string {
  return `${JSON.stringify({ format: FORMAT, ...head, checksum: hash('sha256', state) }).slice(0, -1)},"state":${state}}\n`;
}

/** The state in a checkpoint, as the schema reads it that `schemaFor` gives for the file. */
export function readCheckpointState<State>(
  folder: string,
  name: string,
  schemaFor: (stored: Stored) => v.GenericSchema<unknown, State>,
): State {
  const stored = readStoredJson(folder, name);
  const refuse = (problem: string): Error => damaged(join(folder, name), problem);
  if (!stored.state || stored.checksum !== hash('sha256', JSON.stringify(stored.state)))
    throw refuse('its checksum does not match');
  return parseWith(schemaFor(stored), stored.state, refuse);
}
