// A strategy is known by how it plays, as well as by its code.
import { chmodSync, cpSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';
import { fromRoot } from '../../support/tree.js';

const SMALL = '--seed 1 --workers 1 --no-report';
const bot = (name, card, more = '') => `export default { name: '${name}', ${more} choose: (view) => ${card} };`;
const DICE = 'view.legal[Math.floor(Math.random() * view.legal.length)]';

describe('a plugin that reads its data by itself', async () => {
  const w = workspace({
    'reads.mjs': `import { createRequire } from 'node:module';
      const { end } = createRequire(import.meta.url)('./w.json');
      ${bot('reads', 'view.legal.at(end)')}`,
    'w.json': '{ "end": 0 }',
  });
  await w.succeed(`tournament ./reads.mjs random --games 40 ${SMALL} --out run`);
  w.write('w.json', '{ "end": -1 }');

  test('is not resumed once that has changed', async () => {
    const { status, stderr } = await w.run('resume run --games 80');
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('reads has changed since the run began: it plays other cards'),
    ]);
  });

  test('is replayed and analysed with a warning, which the files keep', async () => {
    const warning = 'reads has changed since the run (it plays other cards)';
    expect((await w.json('replay run --game 0')).warnings).toEqual([expect.stringContaining(warning)]);
    await w.succeed('replay run --game 0 --html page.html');
    await w.succeed('analyze run --strategy reads --games 2 --judge random --out analysis');
    for (const name of ['page.html', 'analysis/report.html']) expect(w.read(name)).toContain(warning);
  });
});

test('in a copy of a project, the file that matches the run is used', async () => {
  const a = workspace({ 'b.mjs': bot('b', 'view.legal[0]') });
  await a.succeed(`tournament ./b.mjs random --games 40 ${SMALL} --out run`);
  const before = await a.json('replay run --game 3');
  const c = workspace();
  cpSync(a.directory, c.directory, { recursive: true });
  a.write('b.mjs', bot('b', 'view.legal.at(-1)'));
  expect(await c.json('replay run --game 3')).toEqual(before);
  await c.succeed('resume run --games 80');
  expect((await a.run('resume run --games 80')).status).toBe(2);
});

test('a run with a file parameter still opens once it was resumed in another place', async () => {
  const a = workspace({
    'b.mjs': bot('b', 'view.legal[0]', "params: { data: { default: 'data', file: true } },"),
    data: '',
  });
  await a.succeed(`tournament ./b.mjs --field random --games 40 ${SMALL} --out run`);
  const c = workspace();
  cpSync(a.directory, c.directory, { recursive: true });
  for (const name of ['b.mjs', 'data']) rmSync(a.path(name));
  for (const words of ['resume run --games 80', 'resume run --add random', 'report run']) await c.succeed(words);
  expect(c.csv('run/summary.csv')[0].games).toBe('160');
});

test('one that repeated its games before and does not now is named, and not refused', async () => {
  const w = workspace({
    'b.mjs': `import { existsSync } from 'node:fs';\n${bot('b', `existsSync('unlucky') ? ${DICE} : view.legal[0]`)}`,
  });
  await w.succeed(`tournament ./b.mjs random --games 4 ${SMALL} --out run`);
  w.write('unlucky', '');
  expect((await w.json('resume run --games 8')).unrepeatable).toEqual(['b']);
});

test('a built-in that plays otherwise is not resumed, but one with a new comment is', async () => {
  const w = workspace();
  for (const name of ['dist', 'package.json']) cpSync(fromRoot(name), w.path(name), { recursive: true });
  symlinkSync(fromRoot('node_modules'), w.path('node_modules'), 'junction');
  const run = (words) => w.launch(process.execPath, ['dist/src/cli/main.js', ...words.split(' ')]).ended;
  await run(`tournament monte-carlo random --games 4 ${SMALL} --out run`);
  const file = readdirSync(w.path('dist'), { recursive: true })
    .map((name) => `dist/${name}`)
    .find((name) => name.endsWith('.js') && /name: ["']monte-carlo["']/.test(w.read(name)));
  w.write(file, `${w.read(file)}\n// A comment.\n`);
  expect((await run('resume run --games 6')).status).toBe(0);
  w.write(
    file,
    `${w.read(file)}\n${/(\w+) = [^=]*?name: ["']monte-carlo["']/.exec(w.read(file))[1]}.choose = (view) => view.legal[0];`,
  );
  expect(await run('resume run --games 8')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('it plays other cards'),
  });
});

describe('one that does not repeat', () => {
  const w = workspace({
    'dice.mjs': bot('dice', DICE),
    'hooked.mjs': `import { appendFileSync } from 'node:fs';
      ${bot('hooked', 'view.legal[0]', "onGameEnd() { appendFileSync('ends', '.'); },")}`,
    program: `#!/usr/bin/env node
      require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
        const view = JSON.parse(line);
        if (view.type === 'hello') console.log('{"name":"program"}');
        if (view.type === 'choose') console.log(JSON.stringify({ card: ${DICE} }));
      });`,
  });
  chmodSync(w.path('program'), 0o755);

  test('is named beside hooks and as a program, and no hook is told of a game that does not count', async () => {
    const { unrepeatable } = await w.json(`tournament ./dice.mjs ./hooked.mjs ./program --games 3 ${SMALL}`);
    expect([unrepeatable, w.read('ends')]).toEqual([['dice', 'program'], '...']);
  });

  test('brings no warning to games that it has no seat in', async () => {
    await w.succeed(`tournament greedy-shed ./dice.mjs --field random --games 40 ${SMALL} --out class`);
    expect((await w.succeed('replay class --lost-by greedy-shed')).stderr).not.toContain('differ');
    expect((await w.succeed('replay class --lost-by dice')).stderr).toContain('dice does not repeat');
  });
});

test('a tuned instance of a class is saved with its methods, and plays as it did', async () => {
  const w = workspace({
    'class.mjs': `class Bot {
      name = 'classy';
      params = { high: { default: 0.2, min: 0, max: 1 } };
      #end = -1;
      setup() { return this.#end; }
      choose(view, { params, shared = 0, rng }) { return view.legal.at(rng.float() < params.high ? shared : 0); }
    }
    export default new Bot();`,
  });
  await w.succeed(`tune ./class.mjs --field random --players 2 --games 2000 ${SMALL} --save saved --out tuning`);
  const [, high] = /high\D+([\d.]+)/.exec(w.read('strategies/saved.ts'));
  const { winRates } = await w.json(
    `tournament saved ./class.mjs:high=${high} ./class.mjs --field random --games 200 ${SMALL}`,
  );
  const pointsOf = (label) => winRates.find(({ strategy }) => strategy === label).points_per_round;
  expect(pointsOf('saved')).toBe(pointsOf(`classy:high=${high}`));
  expect(pointsOf('saved')).not.toBe(pointsOf('classy'));
});
