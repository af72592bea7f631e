// Finds a run's plugins and files among a worker's own. Without --accept-code, this decides what a worker runs.
import { join } from 'node:path';
import { sourceAt } from '../../plugins/find.js';
import { type CodeDigest, fingerprintOf } from '../../plugins/fingerprint.js';
import { hasPluginExtension, userPlugins } from '../../plugins/folder.js';
import { isProgram } from '../../plugins/program/files.js';
import type { PluginSource } from '../../plugins/strategy-ref.js';
import { InputError } from '../../support/errors.js';
import { builtFile, isFile } from '../../support/paths.js';
import { quoted } from '../../support/text.js';
import { fileDigest, type SentCode } from '../protocol.js';

/** The paths that file parameters have on this machine. */
export type FilesByParam = Record<string, string>;

/** `read` runs nothing, so a file's code runs only once its fingerprint has matched. */
export async function ownPlugin<Read extends { digest: CodeDigest }>(
  sent: SentCode,
  hint: PluginSource,
  files: FilesByParam,
  read: (path: string) => Promise<Read>,
): Promise<Read & { path: string }> {
  const isOfKind = (path: string): boolean =>
    (hasPluginExtension(path) || isProgram(path)) && sourceAt(path).kind === hint.kind;
  const namesakes = placesOf(hint.path, process.cwd()).filter(isOfKind);
  const others = userPlugins(process.cwd()).map(({ path }) => path);
  for (const place of new Set([...namesakes, ...others.filter(isOfKind)])) {
    const { path } = sourceAt(place);
    const code = await read(path).catch(() => undefined);
    if (code && fingerprintOf(code.digest, files) === sent.fingerprint) return { ...code, path };
  }
  throw lacking(`the plugin ${quoted(sent.shown)}`, namesakes);
}

export function ownFile({ path, digest }: SentCode['files'][string]): string {
  const namesakes = [process.cwd(), builtFile('strategies')].flatMap((folder) => placesOf(path, folder));
  const found = namesakes.find((place) => fileDigest(place) === digest);
  if (!found) throw lacking(`the file ${quoted(path)}`, namesakes);
  return found;
}

/** The files below `folder` whose path ends as `hint` does. A run can name nothing outside it, nor an installed program. */
function placesOf(hint: string, folder: string): string[] {
  const steps = stepsOf(hint);
  const tails = steps.map((_, skipped) => steps.slice(skipped));
  return tails
    .filter((tail) => !tail.some((step) => /^(?:node_modules|site-packages)$/i.test(step)))
    .map((tail) => join(folder, ...tail))
    .filter(isFile);
}

/** The names in a path of any system, less those that would climb. */
export function stepsOf(path: string): string[] {
  return path.split(/[\\/]/).filter((step) => !/^\.*$/.test(step));
}

function lacking(what: string, namesakes: readonly string[]): InputError {
  const problem = namesakes.length > 0 ? `Its copy of ${what} differs` : `It does not have ${what}`;
  return new InputError(`${problem}. Copy it below ${process.cwd()} there, or start the worker with --accept-code.`);
}
