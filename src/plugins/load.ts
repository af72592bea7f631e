// From where a strategy's code is to what it declares.

import { type Fault, FaultError } from '../player/fault.js';
import { builtInNamed } from './built-ins.js';
import { storeBundle } from './bundle-store.js';
import { type CodeDigest, sourcesDigest } from './fingerprint.js';
import { readProgram } from './program/files.js';
import type {
  Declaration,
  LoadedModule,
  LoadedPlugin,
  LoadedSource,
  PluginSource,
  StoredStrategy,
} from './strategy-ref.js';

/** A strategy's code, before any parameters are given to it. */
export interface LoadedCode extends Declaration {
  readonly digest: CodeDigest;
  readonly source: LoadedSource;
}

/** Runs plugins for the first time, under supervision, and checks what they declare. */
export type Describe = (plugins: readonly LoadedPlugin[]) => Promise<(Declaration | { fault: Fault })[]>;

export interface LoadOptions {
  /** Where relative paths start, and where ./strategies/ is. */
  readonly directory: string;
  readonly describe: Describe;
  notify(message: string): void;
}

export function loadBuiltIn(name: string): LoadedCode {
  const { strategy } = builtInNamed(name);
  const digest = { sources: sourcesDigest([], [strategy]) };
  const { description, params: paramSpecs = {} } = strategy;
  return { name, description, paramSpecs, digest, source: { kind: 'built-in' } };
}

/** The code of each strategy, in order. A file is loaded once, and one that does not load spoils none of the others. */
export async function loadCode(
  strategies: readonly Pick<StoredStrategy, 'name' | 'source'>[],
  describe: Describe,
): Promise<(LoadedCode | { fault: Fault })[]> {
  const files = new Map(
    strategies.flatMap(({ source }) => (source.kind === 'built-in' ? [] : [[source.path, source]])),
  );
  const plugins = files.size > 0 ? await loadPlugins([...files.values()], describe) : undefined;
  return strategies.map(({ name, source }) =>
    source.kind === 'built-in' ? loadBuiltIn(name) : (plugins?.get(source.path) as LoadedCode | { fault: Fault }),
  );
}

interface ReadPlugin {
  readonly source: LoadedPlugin;
  readonly digest: CodeDigest;
}

async function loadPlugins(
  sources: PluginSource[],
  describe: Describe,
): Promise<Map<string, LoadedCode | { fault: Fault }>> {
  const outcomes = new Map<string, LoadedCode | { fault: Fault }>();
  const read: ReadPlugin[] = [];
  for (const { kind, path } of sources) {
    try {
      read.push(kind === 'module' ? await readModule(path) : readProgram(path));
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
      outcomes.set(path, { fault: error.fault });
    }
  }
  for (const [index, outcome] of (await describe(read.map(({ source }) => source))).entries()) {
    outcomes.set(read[index].source.path, 'fault' in outcome ? outcome : { ...outcome, ...read[index] });
  }
  return outcomes;
}

/** Throws a FaultError. */
export async function readModule(path: string): Promise<ReadPlugin & { source: LoadedModule }> {
  const { bundlePlugin } = await import('./bundle.js');
  const { code, digest } = await bundlePlugin(path);
  return { source: { kind: 'module', path, bundleUrl: storeBundle(code) }, digest };
}
