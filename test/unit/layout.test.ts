// Holds the imports to the table under "Layout" in docs/explanation/architecture.md.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { filesBelow, textOf } from '../support/tree.js';

const LAYERS = [...textOf('docs/explanation/architecture.md').matchAll(/^\| `(src\/\w+\/)` /gm)].map(
  ([, folder]) => folder,
);
const layerOf = (path: string): number => LAYERS.findIndex((folder) => path.startsWith(folder));

/** Of types too, and those made at run time. A relative one is given as a path from the root. */
function importsBelow(folder: string): { file: string; target: string; isOfTypes: boolean }[] {
  return filesBelow(folder, '.ts').flatMap((file) =>
    [...textOf(file).matchAll(/(?:^(?:import|export)( type)?\b[^'";=(]*\bfrom |^import |\bimport\()'([^']+)'/gm)].map(
      ([, type, name]) => ({
        file,
        target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name,
        isOfTypes: type !== undefined,
      }),
    ),
  );
}

test('the table names every folder of src/', () => {
  expect(filesBelow('src', '.ts').filter((file) => layerOf(file) < 0)).toEqual(['src/index.ts']);
});

test('imports never point up the layout', () => {
  const imports = importsBelow('src').filter(({ file }) => file !== 'src/index.ts');
  expect(imports).toContainEqual({
    file: 'src/cli/commands/replay.ts',
    target: 'src/tools/replay/record.js',
    isOfTypes: false,
  });
  const isUpward = ({ file, target }) => /^(src\/|go-boom)/.test(target) && layerOf(target) < layerOf(file);
  expect(imports.filter(isUpward)).toEqual([]);
});

test('no circle of imports carries values', () => {
  const sourceOf = (target) => `${target.replace(/\.js$/, '')}.ts`;
  let imports = importsBelow('src').filter(({ isOfTypes }) => !isOfTypes);
  // Only what lies on a circle, or leads to one, survives the peeling.
  for (let before = Infinity; imports.length < before; ) {
    before = imports.length;
    const importers = new Set(imports.map(({ file }) => file));
    imports = imports.filter(({ target }) => importers.has(sourceOf(target)));
  }
  expect(imports).toEqual([]);
});

test('no name is exported for two things', () => {
  const names = filesBelow('src', '.ts')
    .filter((file) => !file.includes('/assembly/'))
    .flatMap((file) => [
      ...textOf(file).matchAll(/^export (?:async )?(?:function|const|class|interface|type)\*? (\w+)/gm),
    ])
    .map(([, name]) => name);
  expect(names).toContain('Plan');
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});

test.each([
  ['"go-boom" loads nothing above the player', 'src', /^src\/index/, (to) => layerOf(to) >= layerOf('src/player/')],
  ['only src/plugins/ knows the built-ins', 'src', /^src\/(?!plugins)/, (to) => !to.startsWith('strategies/')],
  ['the statistics know no cards', 'src/stats', /./, (to) => !/^src\/(?!stats|support)/.test(to)],
  ['the engine uses Node only to read its WebAssembly', 'src/engine', /^(?!.*\/module\.ts)/, (to) => !isBuiltin(to)],
  ['the built-ins use only "go-boom"', 'strategies', /./, (to) => to === 'go-boom' || to.startsWith('strategies/')],
])('%s', (_, folder, files, isAllowed) => {
  const imports = importsBelow(folder).filter(({ file }) => files.test(file));
  expect(imports).not.toEqual([]);
  expect(imports.filter(({ target }) => !isAllowed(target))).toEqual([]);
});
