import type { ParamSpecs } from '../../player/strategy.js';
import { BUILT_INS } from '../../plugins/built-ins.js';
import { faultLine } from '../../plugins/fault-text.js';
import { shadowNotice, sourceAt } from '../../plugins/find.js';
import { type PluginFile, type PluginKind, STRATEGIES, userPlugins, VARIANTS } from '../../plugins/folder.js';
import { type LoadOptions, loadCode } from '../../plugins/load.js';
import type { Declaration, StrategyRef } from '../../plugins/strategy-ref.js';
import { USUAL_PLAYERS } from '../../run/planning.js';
import { loadVariants } from '../../run/variants.js';
import { InputError } from '../../support/errors.js';
import { findName } from '../../support/names.js';
import { shortPath } from '../../support/paths.js';
import type { Session } from '../../workers/session.js';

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
  const own = files.map((file, index) => {
    const loaded = codes[index];
    return entryOfFile(
      file,
      files,
      STRATEGIES,
      notify,
      'fault' in loaded ? faultLine(loaded.fault, found[index].source) : loaded,
    );
  });
  return [...builtIns, ...own];
}

/** The files of ./variants/, each tried at a table of four. */
export async function variantCatalogue(session: Session): Promise<CatalogueEntry[]> {
  const files = userPlugins(process.cwd(), VARIANTS);
  const entries: CatalogueEntry[] = [];
  for (const file of files) {
    const loaded = await loadVariants(
      [file.path],
      { sweeps: [], players: [USUAL_PLAYERS], tableSizes: 1 },
      session,
    ).then(
      ({ declarations = [] }) => declarations[0],
      (error) => (error instanceof InputError ? error.message : Promise.reject(error)),
    );
    entries.push(entryOfFile(file, files, VARIANTS, session.notify, loaded));
  }
  return entries;
}

/** A name that is a strategy's too means the strategy. Other variants and settings may follow it. */
export function isVariantName(text: string): boolean {
  const isKnownTo = (kind: PluginKind): boolean =>
    !!findName(text.split(/[+:]/)[0], [...kind.builtIns, ...userPlugins(process.cwd(), kind).map(({ name }) => name)]);
  return isKnownTo(VARIANTS) && !isKnownTo(STRATEGIES);
}

/** `loaded` is text if the file does not load. */
function entryOfFile(
  { name: fileName, path }: PluginFile,
  files: readonly PluginFile[],
  { builtIns }: PluginKind,
  notify: LoadOptions['notify'],
  loaded: Declaration | string,
): CatalogueEntry {
  const file = shortPath(path);
  const builtIn = findName(fileName, builtIns);
  if (builtIn) notify(shadowNotice(builtIn, file));
  const name = builtIn || files.filter((other) => other.name === fileName).length > 1 ? file : fileName;
  return typeof loaded === 'string'
    ? { name, description: null, params: {}, file, problem: loaded }
    : { name, description: loaded.description ?? null, params: loaded.paramSpecs, file, problem: null };
}

export function entryOf({ label, description, paramSpecs, source }: StrategyRef): CatalogueEntry {
  const file = source.kind === 'built-in' ? null : shortPath(source.path);
  return { name: label, description: description ?? null, params: paramSpecs, file, problem: null };
}
