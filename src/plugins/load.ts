import { availableParallelism } from 'node:os';
import { builtInSources } from './built-in-sources.js';
import { builtInNamed } from './built-ins.js';
import { storeBundle } from './bundle-store.js';
import { codeDigest } from './fingerprint.js';
import { LoadError } from './load-error.js';
import type { Declaration } from './probe.js';

/** A strategy's code, before any parameters are given to it. */
export interface Loaded extends Declaration {
  readonly digest: string;
  readonly path: string | null;
  readonly moduleUrl: string | null;
}

export function loadBuiltIn(name: string): Loaded {
  const { exportName, strategy } = builtInNamed(name);
  const digest = codeDigest(builtInSources([exportName]));
  return {
    name,
    description: strategy.description,
    paramSpecs: strategy.params ?? {},
    digest,
    path: null,
    moduleUrl: null,
  };
}

/** Loads each of the files once, several at a time. One that does not load spoils none of the others. */
export async function loadPlugins(
  paths: readonly string[],
  timeoutSeconds: number,
): Promise<Map<string, Loaded | LoadError>> {
  const outcomes = new Map<string, Loaded | LoadError>();
  const waiting = new Set(paths).values();
  const work = async (): Promise<void> => {
    for (const path of waiting) {
      const outcome = await loadPlugin(path, timeoutSeconds).catch((error: unknown) => {
        if (error instanceof LoadError) return error;
        throw error;
      });
      outcomes.set(path, outcome);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return outcomes;
}

async function loadPlugin(path: string, timeoutSeconds: number): Promise<Loaded> {
  const [{ bundlePlugin }, { probe }] = await Promise.all([import('./bundle.js'), import('./probe.js')]);
  const { code, digest } = await bundlePlugin(path);
  const moduleUrl = storeBundle(code);
  return { ...(await probe(moduleUrl, path, timeoutSeconds)), digest, path, moduleUrl };
}
