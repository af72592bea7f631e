// Follows each page from top to bottom. A block headed `// FILE` or `# FILE` is saved there, and an `sh` block is run.
// A command's comment gives what is expected of it: `# better` a duel's verdict, `# status 3` its exit status.
import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { View, World } from '../../../src/engine/view.js';
import * as entryPoint from '../../../src/index.js';
import { workspace } from '../../support/cli.js';
import { optionalProgram } from '../../support/program.js';
import { hasGymnasium, PYTHON, PYTHON_ENV } from '../../support/python.js';
import { fromRoot, textOf } from '../../support/tree.js';

const PAGES = [
  'README.md',
  'docs/tutorial/first-strategy.md',
  ...['runs', 'compare', 'variants', 'debugging', 'analysis', 'replay', 'play'].map((name) => `docs/how-to/${name}.md`),
  'docs/reference/library.md',
  'docs/reference/experiments.md',
  ...(optionalProgram('perl') ? ['docs/reference/programs.md'] : []),
  ...(PYTHON ? ['docs/how-to/python.md'] : []),
  ...(hasGymnasium() ? ['docs/reference/environment.md', 'docs/tutorial/python-training.md'] : []),
];
const SMALL = {
  analyze: '--games 4 --mistakes 1 --workers 1',
  compare: '--games 20 --workers 1 --no-report',
  check: '--games 13',
  run: '--games 20 --workers 1 --no-report',
  tournament: '--games 20 --workers 1 --no-report',
  duel: '--workers 1 --no-report --json',
};

async function runLine(folder, line) {
  const [command, comment = ''] = line.split(/ +# /);
  // These install, build and test, which CI does itself.
  if (command.startsWith('npm ')) return;
  const [program, ...words] = command
    .replace(/^npx /, '')
    .replace(/ --games \S+/, '')
    .split(' ');
  const { status, stdout, stderr } = await (program === 'go-boom'
    ? folder.run([...words, ...(SMALL[words[0]]?.split(' ') ?? [])])
    : folder.launch({ node: process.execPath, python3: PYTHON }[program] ?? program, words, PYTHON_ENV).ended);
  expect(status, `${line}\n${stdout}\n${stderr}`).toBe(Number(/^status (\d)$/.exec(comment)?.[1] ?? 0));
  if (words[0] === 'duel') expect(JSON.parse(stdout).verdict, line).toBe(comment);
}

test.each(PAGES)('the examples of %s run and are well typed', async (page) => {
  const compilerOptions = { module: 'nodenext', target: 'es2023', types: ['node'], strict: true, noEmit: true };
  const folder = workspace({
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  mkdirSync(folder.path('node_modules'));
  symlinkSync(fromRoot(''), folder.path('node_modules/go-boom'), 'junction');
  symlinkSync(fromRoot('node_modules/@types'), folder.path('node_modules/@types'), 'junction');

  const blocks = [...textOf(page).matchAll(/^```(\w+)\n(.*?)^```/gms)];
  expect(blocks.map(([, language]) => language)).toContain('sh');
  for (const [, language, text] of blocks) {
    if (language === 'sh') for (const line of text.trim().split('\n')) await runLine(folder, line);
    else if (language !== 'text') {
      const [heading, file] = /^(?:#!.*\n)?(?:\/\/|#) (\S+)\n/.exec(text);
      folder.write(file, language === 'json' ? text.slice(heading.length) : text);
    }
  }
  if (blocks.some(([, language]) => language === 'ts')) {
    const tsc = await folder.launch(process.execPath, [fromRoot('node_modules/typescript/bin/tsc')]).ended;
    expect([tsc.status, tsc.stdout]).toEqual([0, '']);
  }
});

test('the reference names every export, and all that a view and a world offer', () => {
  const reference = ['docs/reference/library.md', 'docs/how-to/variants.md'].map((page) => textOf(page)).join('');
  const members = [View, World].flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype));
  const exported = [...textOf('src/index.ts').matchAll(/\w+(?=,| \})/g)].map(([name]) => name);
  expect(exported).toEqual(expect.arrayContaining([...Object.keys(entryPoint), 'Card']));
  const names = [...exported, ...members].filter((name) => name !== 'constructor');
  expect(names.filter((name) => !new RegExp(`\`(view\\.)?${name}\\b`).test(reference))).toEqual([]);
});
