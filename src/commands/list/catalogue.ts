import type { ParamSpecs } from '../../player/strategy.js';
import { BUILT_IN_NAMES, BUILT_INS } from '../../plugins/built-ins.js';
import { faultLine } from '../../plugins/fault-text.js';
import { shadowNotice, sourceAt } from '../../plugins/find.js';
import { userPlugins } from '../../plugins/folder.js';
import { type LoadOptions, loadCode } from '../../plugins/load.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import { findName } from '../../support/names.js';
import { shortPath } from '../../support/paths.js';

export interface CatalogueEntry {
  /** What to type to play it. */
  readonly name: string;
  readonly description: string | null;
  readonly params: ParamSpecs;
  /** null for a built-in. */
  readonly file: string | null;
  /** Why it does not load, if so. */
  readonly problem: string | null;
}

/** The built-ins, then the files of ./strategies/. */
export async function catalogue({ directory, describe, notify }: LoadOptions): Promise<CatalogueEntry[]> {
  const files = userPlugins(directory);
  const found = files.map(({ name, path }) => ({ name, source: sourceAt(path) }));
  const codes = await loadCode(found, describe);
  const builtIns = [...BUILT_INS.values()].map(({ name, description = null, params = {} }) => ({
    name,
    description,
    params,
    file: null,
    problem: null,
  }));
  const own = files.map(({ name: fileName, path }, index) => {
    const file = shortPath(path, directory);
    const builtIn = findName(fileName, BUILT_IN_NAMES);
    if (builtIn) notify(shadowNotice(builtIn, file));
    const name = builtIn || files.filter((other) => other.name === fileName).length > 1 ? file : fileName;
    const loaded = codes[index];
    return 'fault' in loaded
      ? { name, description: null, params: {}, file, problem: faultLine(loaded.fault, found[index].source) }
      : { name, description: loaded.description ?? null, params: loaded.paramSpecs, file, problem: null };
  });
  return [...builtIns, ...own];
}

export function entryOf({ label, description, paramSpecs, source }: StrategyRef): CatalogueEntry {
  const file = source.kind === 'built-in' ? null : shortPath(source.path);
  return { name: label, description: description ?? null, params: paramSpecs, file, problem: null };
}
