// The imports that a bundle leaves to Node.
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import type { Strategy } from '../player/strategy.js';
import { isFile } from '../support/paths.js';
import { readText } from '../support/text-file.js';
import { BUILT_INS } from './built-ins.js';
import { ENTRY_POINTS } from './bundle-store.js';

/** Keeps `go-boom` out of the bundle: a plugin must share the running copy, whatever is installed beside it. */
export const toolkitImports: Plugin = {
  name: 'toolkit-imports',
  setup(bundler) {
    bundler.onResolve({ filter: /^go-boom(\/|$)/ }, ({ path, kind }) => {
      if (!ENTRY_POINTS.has(path)) {
        return { errors: [{ text: `There is no "${path}". Import from ${[...ENTRY_POINTS.keys()].join(' or ')}.` }] };
      }
      return kind === 'import-statement' ? { path, external: true } : { path, namespace: 'toolkit' };
    });
    // Turns `require()` and `import()` into the import statement that `storeBundle` looks for.
    bundler.onLoad({ filter: /./, namespace: 'toolkit' }, ({ path }) => ({ contents: `export * from '${path}';` }));
  },
};

/** In the order of a bundle's imports. Those are regular enough to need no parser, and one without names takes all. */
export function builtInsImportedBy(code: string): Strategy[] {
  return [...code.matchAll(/^(?:import|export)\b([^;'"]*?)\bfrom "go-boom\/strategies"/gm)].flatMap(([, clause]) => {
    const names: string[] | undefined = clause.includes('{') ? (clause.match(/(?<=[{,]\s*)\w+/g) ?? []) : undefined;
    return [...BUILT_INS].flatMap(([name, strategy]) => (!names || names.includes(name) ? [strategy] : []));
  });
}

/** Leaves packages with compiled parts where they are installed, and notes their versions in `sources`. */
export function nativePackages(sources: Map<string, string>): Plugin {
  return {
    name: 'native-packages',
    setup(bundler) {
      bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (kind === 'entry-point' || pluginData === 'plain' || isBuiltin(path)) return undefined;
        const found = await bundler.resolve(path, { kind, resolveDir, pluginData: 'plain' });
        const release = nativeRelease(found.path);
        if (release === undefined) return undefined;
        const specifier = kind === 'require-call' ? found.path : pathToFileURL(found.path).href;
        sources.set(specifier, release);
        return { path: specifier, external: true };
      });
    },
  };
}

/** `name@version`, if `file` is of an installed package that builds or picks a binary for its platform. */
function nativeRelease(file: string): string | undefined {
  const root = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0];
  if (!root || !isFile(join(root, 'package.json'))) return undefined;
  const manifest = JSON.parse(readText(join(root, 'package.json')));
  const signs = [manifest.gypfile, manifest.binary, manifest.os, manifest.optionalDependencies];
  const isNative = [...signs, manifest.scripts?.install, manifest.scripts?.postinstall].some(Boolean);
  return isNative ? `${manifest.name}@${manifest.version}` : undefined;
}
