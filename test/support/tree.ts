// The files of this checkout.
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));

export const fromRoot = (path: string): string => join(ROOT, path);

export const textOf = (path: string): string => readFileSync(fromRoot(path), 'utf8');

/** From the root, with forward slashes. */
export function filesBelow(folder: string, extension: string): string[] {
  return readdirSync(fromRoot(folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(extension))
    .map((name) => `${folder}/${name.replaceAll(sep, '/')}`);
}
