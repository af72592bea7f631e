// Finds and loads the files that variants name.

import { dirname, resolve } from 'node:path';
import { type Rules, seatingProblem } from '../engine/rules.js';
import { blaming, SpecError } from '../options/option.js';
import { type Fault, FaultError } from '../player/fault.js';
import { namedPart, splitVariant } from '../player/variant-text.js';
import { faultLine } from '../plugins/fault-text.js';
import { type Found, findPlugin, namesFile } from '../plugins/find.js';
import { VARIANTS } from '../plugins/folder.js';
import { readModule } from '../plugins/load.js';
import { InputError } from '../support/errors.js';
import { groupBy } from '../support/lists.js';
import type { Item } from '../support/notation.js';
import { relativePath } from '../support/paths.js';
import type { Session } from '../workers/session.js';
import variantsJob, { type ReadVariants, readVariants, type VariantsRequest } from './variants-job.js';

/** The session must know how its workers are to run. Throws a SpecError. */
export async function loadVariants(
  items: readonly Item[],
  given: Omit<VariantsRequest, 'texts' | 'files'>,
  session: Session,
  directory = '.',
): Promise<ReadVariants> {
  const isFile = (name: string): boolean => namesFile(name, directory);
  const texts = items.map((item, index) => blaming('variants', () => splitVariant(item, isFile), index));
  const found = texts.flatMap(({ names }, item) =>
    names.flatMap((name) => {
      const find = (): Found => findPlugin(VARIANTS, name, resolve(directory), (notice) => session.notifyOnce(notice));
      const { source } = blaming('variants', find, item);
      return source.kind === 'built-in' ? [] : { name, item, path: source.path };
    }),
  );
  if (found.length === 0) return readVariants({ ...given, texts, files: [] }, namedPart);

  const uses = [...groupBy(found, ({ path }) => path).values()];
  const refuse = (fault: Fault, file = fault.strategy ?? 0): never => {
    const [{ path, item }] = uses[file];
    throw new SpecError(faultLine({ ...fault, phase: 'module' }, { kind: 'module', path }), 'variants', item);
  };
  const files = await Promise.all(
    uses.map(async ([{ name, path }], index) => {
      const { source } = await readModule(path).catch((error) =>
        error instanceof FaultError ? refuse(error.fault, index) : Promise.reject(error),
      );
      const isByName = !/[./\\]/.test(name) && dirname(path) === resolve(VARIANTS.folder);
      return { ...source, names: uses[index].map((use) => use.name), text: isByName ? name : relativePath(path) };
    }),
  );
  const outcome = await session.attempt(variantsJob, { ...given, texts, files }, 'none');
  if ('problem' in outcome) throw new SpecError(outcome.problem, ...outcome.path);
  if ('fault' in outcome) return session.endWorkers().then(() => refuse(outcome.fault));
  for (const notice of outcome.notices) session.notifyOnce(notice);
  return outcome;
}

/** For a command that has one variant and one table. */
export async function loadRules(text: string, players: number, session: Session): Promise<Rules> {
  const { variants } = await loadVariants([text], { sweeps: [], players: [players], tableSizes: 1 }, session);
  const problem = seatingProblem(variants[0].rules, players);
  if (problem) throw new InputError(problem);
  return variants[0].rules;
}
