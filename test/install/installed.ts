import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { beforeAll, expect, test, vi } from 'vitest';
import { workspace } from '../support/cli.js';
import { hasGymnasium, PYTHON } from '../support/python.js';
import { closedPort } from '../support/redis.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');
const copy = workspace();
const sources = { git: `git+${pathToFileURL(copy.directory)}`, tarball: '' };

async function output(folder, program, ...words) {
  const { status, stdout, stderr } = await folder.launch(program, words).ended;
  expect(status, `${program} ${words.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

beforeAll(async () => {
  const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
  for (const file of String(listed).split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), copy.path(file));
  }
  await output(copy, 'git', 'init', '--quiet');
  await output(copy, 'git', 'add', '.');
  await output(
    copy,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--quiet',
    '-m',
    'Copy',
  );
  symlinkSync(join(ROOT, 'node_modules'), copy.path('node_modules'), 'junction');
  // A user's unfinished strategy beside the built-ins must neither break the build nor be packed.
  copy.write('strategies/draft.ts', 'export default { name: 1 as string');
  const packed = await output(copy, 'npm', 'pack', '--silent');
  sources.tarball = copy.path(packed.trim().split('\n').at(-1));
});

test("a checkout lists a file beside the built-ins as the user's, and no other", async () => {
  const { strategies } = JSON.parse(await output(copy, process.execPath, 'dist/src/cli/main.js', 'list', '--json'));
  const own = strategies.filter(({ file }) => file !== null).map(({ name }) => name);
  expect(own).toContain('draft');
  expect(own.join()).not.toMatch(/strategies\//);
  expect(existsSync(copy.path('dist/strategies/draft.js'))).toBe(false);
});

/** Each starts jobs, or loads packages, that no other does. */
async function expectOtherCommands(project, goBoom) {
  project.write('study.yaml', 'strategies: [random, greedy-shed]\ngames: 20\n');
  for (const [line, expected] of [
    ['run study.yaml --out study', 'greedy-shed'],
    ['resume study --games 40', '40 games'],
    ['report study', 'report.html'],
    ['list', 'champion'],
    ['duel greedy-shed random --seed 1', 'better'],
    ['compare random --sweep hand-size=5,6 --games 20', 'Shortest'],
    ['analyze run --strategy mine --games 2 --judge card-counter', 'card-counter'],
    ['replay run --lost-by mine --decisions', '"roundMargin"'],
    ['advise --hand KH,4H --others 3 --judge monte-carlo', 'KH'],
    ['tune card-counter --fit leadPoints --field random --players 2 --games 1k', 'leadPoints='],
    ['train net --field random --players 2 --games 8 --variant single-round', 'trained against random'],
  ]) {
    expect(await goBoom(line), line).toContain(expected);
  }
  expect(existsSync(project.path('strategies/net.weights.json'))).toBe(true);
  const start = (line) => project.launch(project.path('node_modules/.bin/go-boom'), line.split(' '));
  const table = start('play random --no-open');
  const [address] = await vi.waitUntil(() => /http\S+/.exec(table.output.stdout), { timeout: 60_000 });
  expect(await (await fetch(address)).text()).toContain('Go Boom');
  table.child.kill('SIGINT');
  await table.ended;
  const worker = start(`worker --redis redis://127.0.0.1:${await closedPort()}`);
  await vi.waitUntil(() => worker.output.stderr.includes('Redis at'), { timeout: 60_000 });
  worker.child.kill('SIGINT');
}

test.each(['tarball', 'git'])('installed from a %s, the commands work and the types are there', async (kind) => {
  const compilerOptions = {
    module: 'nodenext',
    target: 'es2023',
    lib: ['es2023'],
    types: [],
    strict: true,
    noEmit: true,
  };
  const project = workspace({
    'package.json': '{ "private": true, "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'typed.ts': `import { defineStrategy, instantiate } from 'go-boom';
      import { monteCarlo } from 'go-boom/strategies';
      const search = instantiate(monteCarlo, { samples: 2 });
      // @ts-expect-error
      export const slip = () => instantiate(monteCarlo, { samples: 'many' });
      // @ts-expect-error
      export const peek = defineStrategy({ name: 'peek', choose: (view) => view.stock[0] });
      export default defineStrategy({ name: 'typed', choose: (view, context) => search.choose(view, context) });`,
  });
  await output(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', sources[kind]);
  const goBoom = (line) => output(project, project.path('node_modules/.bin/go-boom'), ...line.split(' '));

  await goBoom('new mine');
  expect(await goBoom('check mine --games 50')).toContain('mine passes.');
  const { winRates } = JSON.parse(
    await goBoom('tournament mine ./typed.ts monte-carlo random --games 20 --out run --json'),
  );
  expect(winRates.map(({ strategy }) => strategy).sort()).toEqual(['mine', 'monte-carlo', 'random', 'typed']);
  expect(project.read('run/report.html')).toContain('mine');
  expect(await goBoom('replay run --game 3')).toContain('Winner: ');
  await goBoom('replay run --game 3 --html game.html');
  expect(project.read('game.html')).toContain('Next mistake');
  await output(project, process.execPath, TSC);
  expect(project.read('node_modules/go-boom/dist/THIRD-PARTY-LICENCES.txt')).toMatch(/^yargs \d/m);
  if (kind === 'tarball') await expectOtherCommands(project, goBoom);

  if (kind !== 'tarball' || !hasGymnasium()) return;
  await goBoom('new snake.py');
  expect(await goBoom('check snake --games 20')).toContain('snake passes.');
  const elsewhere = workspace();
  const pip = '-m pip install --no-index --no-deps --no-build-isolation --target .'.split(' ');
  await output(elsewhere, PYTHON, ...pip, project.path('node_modules/go-boom/python'));
  expect(existsSync(elsewhere.path('go_boom/py.typed'))).toBe(true);
  const play = 'from go_boom.env import GoBoomEnv; print(GoBoomEnv().reset()[0].shape)';
  expect(await output(elsewhere, PYTHON, '-c', play)).toBe('(348,)\n');
});
