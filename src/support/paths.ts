import { readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { attempt } from './errors.js';

const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('go-boom/package.json'));

export function packageFile(path: string): string {
  return join(PACKAGE_ROOT, path);
}

/** A compiled file of the running copy. Threads and plugins need these even when the source is what runs. */
export function builtFile(path: string): string {
  return join(PACKAGE_ROOT, 'dist', path);
}

/** The names of the modules that the build has gathered in one folder of dist/. */
export function builtModules(folder: 'commands' | 'tasks'): string[] {
  return readdirSync(builtFile(folder)).map((name) => basename(name, '.js'));
}

/** The default export of one of those. */
export async function importBuilt<Export>(folder: 'commands' | 'tasks', name: string): Promise<Export> {
  return (await import(pathToFileURL(builtFile(`${folder}/${name}.js`)).href)).default;
}

export function isToolkitFile(path: string): boolean {
  return ['dist', 'src'].some((folder) => path.startsWith(join(PACKAGE_ROOT, folder) + sep));
}

export function isInstalledFile(path: string): boolean {
  return path.split(sep).includes('node_modules');
}

export function isFile(path: string): boolean {
  return attempt(() => statSync(path).isFile()) ?? false;
}

/** `./bots/mine.ts` for a file below `directory`; any other path stays absolute. */
export function shortPath(path: string, directory: string = process.cwd()): string {
  const steps = relative(directory, path);
  return isAbsolute(steps) || steps.split(sep)[0] === '..' ? path : `./${steps.replaceAll(sep, '/')}`;
}

export const PACKAGE_VERSION: string = createRequire(import.meta.url)('go-boom/package.json').version;

/** A path from the working folder, which says nothing of where that is. */
export function relativePath(path: string): string {
  const steps = relative(process.cwd(), path);
  return steps.split(sep)[0] === '..' ? steps.replaceAll(sep, '/') : shortPath(path);
}
