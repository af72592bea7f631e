import type { ParamSpecs, Params } from '../player/strategy.js';

/** Where a strategy's code is. Each kind is found in find.ts, loaded in load.ts and started in prepare.ts. */
export type StrategySource = { readonly kind: 'built-in' } | PluginSource;

/** A module is JavaScript, and plays in a worker's thread. A program plays in a process of its own. */
export interface PluginSource {
  readonly kind: 'module' | 'program';
  readonly path: string;
}

/** The same once it is loaded. A bundle lasts only as long as the process that made it. */
export type LoadedSource = { readonly kind: 'built-in' } | LoadedPlugin;
export type LoadedPlugin = LoadedModule | LoadedProgram;

export interface LoadedModule {
  readonly kind: 'module';
  readonly path: string;
  readonly bundleUrl: string;
}

export interface LoadedProgram {
  readonly kind: 'program';
  readonly path: string;
  /** Of its files as they were then. */
  readonly digest: string;
}

/** What a strategy says about itself. */
export interface Declaration {
  readonly name: string;
  readonly description?: string;
  readonly paramSpecs: ParamSpecs;
}

/** In place of the moves of a strategy that made others when it played the same games again. */
export const UNREPEATABLE = 'unrepeatable';

/** A strategy as a run stores it. */
export interface StoredStrategy {
  /** What results call it; unique among the strategies that were resolved together. */
  readonly label: string;
  /** Names it again from any folder: its paths are absolute. */
  readonly text: string;
  /** The same from the folder in which the run began, for commands that others may read. */
  readonly relativeText: string;
  readonly name: string;
  /** Every parameter, defaults included. Files are absolute paths. */
  readonly params: Params;
  /** Changes whenever its code or its files do. It holds no path, so it is the same on any machine. */
  readonly fingerprint: string;
  /** The number and the digest of its moves in a few games, or UNREPEATABLE. Missing if they were never noted. */
  readonly moves?: string;
  readonly source: StrategySource;
}

/** A strategy that was found and that loads. Plain data, so it can be sent to a worker. */
export interface StrategyRef extends StoredStrategy, Declaration {
  readonly source: LoadedSource;
}

/** Whether it is the user's own, and so may do anything. */
export function isPlugin({ source }: Pick<StoredStrategy, 'source'>): boolean {
  return source.kind !== 'built-in';
}

export function isPythonFile(path: string): boolean {
  return /\.py$/i.test(path);
}
