// Makes one module of a plugin and its imports, but for those that are left to Node.

import { isBuiltin } from 'node:module';
import { dirname, extname, join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import {
  type BuildFailure,
  build,
  type Loader,
  type Metafile,
  type OnLoadResult,
  type Plugin,
  transform,
} from 'esbuild';
import { getTsconfig, type TsConfigJson } from 'get-tsconfig';
import { type FaultError, loadError } from '../player/fault.js';
import type { Strategy } from '../player/strategy.js';
import { attempt } from '../support/errors.js';
import { isFile, isInstalledFile, shortPath } from '../support/paths.js';
import { readText } from '../support/text-file.js';
import { BUILT_INS } from './built-ins.js';
import { ENTRY_POINTS } from './bundle-store.js';
import { type CodeDigest, sourcesDigest } from './fingerprint.js';

/** A plugin and all that it imports, as one ES module. `storeBundle` makes it importable, on any machine. */
export interface Bundle {
  readonly code: string;
  readonly digest: CodeDigest;
}

const TARGET = 'node20';
const SOURCE_FILE = /\.(?:[cm]?[jt]s|json|txt)$/i;

/** Throws a FaultError for a syntax error or an import that is not found. `path` is absolute. */
export async function bundlePlugin(path: string, keepNames = false): Promise<Bundle> {
  const folder = dirname(path);
  const sources = new Map<string, string>();
  const { outputFiles, metafile } = await build({
    entryPoints: [path],
    absWorkingDir: folder,
    outfile: 'bundle.mjs',
    write: false,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: TARGET,
    keepNames,
    metafile: true,
    logLevel: 'silent',
    sourcemap: 'inline',
    sourceRoot: pathToFileURL(folder + sep).href,
    // CommonJS code that is bundled into an ES module finds no `require` of its own.
    banner: {
      js: `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(path)});`,
    },
    plugins: [toolkitImports, nativePackages(sources), sourceFiles(path, sources)],
  }).catch((failure: BuildFailure) => {
    throw failure.errors ? explain(failure, path) : failure;
  });
  const code = outputFiles[0].text;
  // The bundler renames classes and functions. Keeping their names slows every closure, so it is only for code that asks.
  if (!keepNames && /\.name\b/.test(code)) return bundlePlugin(path, true);
  const own = importOrder(metafile).flatMap((name) => sources.get(name) ?? sources.get(resolve(folder, name)) ?? []);
  return {
    code,
    digest: { sources: sourcesDigest(own, builtInsImportedBy(code)), compilerOptions: await effectiveOptions(sources) },
  };
}

/** The options of each file's tsconfig.json that change its compiled code. Empty if none does, as is usual. */
async function effectiveOptions(sources: ReadonlyMap<string, string>): Promise<string> {
  const found = new Set<string>();
  for (const [path, text] of sources) {
    // Both options are about classes, and esbuild reads no tsconfig.json for an installed package.
    if (!/\.[cm]?ts$/i.test(path) || !/\bclass\b/.test(text) || isInstalledFile(path)) continue;
    const { useDefineForClassFields, experimentalDecorators, target } = tsconfigOptions(path);
    const [usual, own] = await Promise.all(
      [{}, { useDefineForClassFields, experimentalDecorators, target }].map((compilerOptions) =>
        transform(text, { loader: 'ts', target: TARGET, tsconfigRaw: { compilerOptions } }).then(
          ({ code }) => code,
          String,
        ),
      ),
    );
    if (own !== usual)
      found.add(`define ${useDefineForClassFields ?? target}, decorators ${experimentalDecorators ?? false}`);
  }
  return [...found].sort().join();
}

function tsconfigOptions(path: string): NonNullable<TsConfigJson['compilerOptions']> {
  try {
    return getTsconfig(dirname(path))?.config.compilerOptions ?? {};
  } catch {
    // esbuild too passes over a file that extends one that is not installed.
    return {};
  }
}

/** Reads each file once, so that what is fingerprinted is what is bundled. */
function sourceFiles(entry: string, sources: Map<string, string>): Plugin {
  return {
    name: 'source-files',
    setup(bundler) {
      // Resolved here, the entry is ESM or CommonJS by its own syntax, whatever a package.json above it says.
      bundler.onResolve({ filter: /./ }, ({ kind }) => (kind === 'entry-point' ? { path: entry } : undefined));
      bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
        sources.set(path, readText(path));
        return SOURCE_FILE.test(path) ? asUnderNode(path, sources.get(path) as string) : undefined;
      });
    },
  };
}

/** In a bundle `import.meta.url` and `__dirname` would be the bundle's, so each file's own are written into it. */
async function asUnderNode(path: string, contents: string): Promise<OnLoadResult> {
  const loader = extname(path)
    .toLowerCase()
    .replace(/^\.[cm]?/, '')
    .replace('txt', 'text') as Loader;
  const assigned = loader === 'js' ? namesAssignedLoosely(path, contents) : [];
  const isLocated = /^[jt]s$/.test(loader) && /import\.meta|__dirname|__filename/.test(contents);
  if (!isLocated && assigned.length === 0) return { contents, loader };
  const meta = { url: pathToFileURL(path).href, dirname: dirname(path), filename: path };
  const define = {
    // A bundle is strict code. Only names that the file does not declare are replaced.
    ...Object.fromEntries(assigned.map((name) => [name, `globalThis.${name}`])),
    'import.meta': JSON.stringify(meta),
    __dirname: JSON.stringify(meta.dirname),
    __filename: JSON.stringify(meta.filename),
  };
  return transform(contents, { loader, define, sourcefile: meta.url, sourcemap: 'inline' }).then(
    ({ code }) => ({ contents: code, loader: 'js' }),
    // The bundler meets the same syntax error, and reports it with the file's full path.
    () => ({ contents, loader }),
  );
}

/** In CommonJS that is not strict, assigning to a name that was never declared makes a global. */
function namesAssignedLoosely(path: string, contents: string): string[] {
  if (/\.mjs$/i.test(path) || /^\s*(?:import|export)\s|^['"]use strict/m.test(contents)) return [];
  const names = new Set(
    contents.match(/(?<![.\w$])[A-Za-z_$][\w$]*(?=(?:[\w$\s,:.]{0,200}[\]}])?\s*=[^=>]|\s+(?:of|in)\s)/g),
  );
  // Compiling tells a name from a keyword.
  const isName = (name: string): unknown =>
    attempt(() => compileFunction(`'use strict'; let ${name};`, ['module', 'exports', 'require']));
  return [...names].filter(isName);
}

function importOrder({ inputs, outputs }: Metafile): string[] {
  const names = new Set(Object.values(outputs).flatMap(({ entryPoint }) => entryPoint ?? []));
  for (const name of names) for (const { path } of inputs[name]?.imports ?? []) names.add(path);
  return [...names];
}

function explain({ errors: [{ location, text }] }: BuildFailure, path: string): FaultError {
  const place = location ? `${shortPath(resolve(dirname(path), location.file))}:${location.line}` : shortPath(path);
  const missing = /^Could not resolve "(.)/.exec(text)?.[1];
  if (missing) return loadError(place, `${text}. ${missing === '.' ? 'Check the path.' : 'Install it with npm.'}`);
  return loadError(place, /^(Expected|Unexpected|Unterminated)/.test(text) ? `Syntax error: ${text}` : text);
}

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
    return [...BUILT_INS].flatMap(([name, strategy]) =>
      // A part, such as championPolicy, has its strategy's name in front.
      !names || names.some((imported) => imported.startsWith(name)) ? [strategy] : [],
    );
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
