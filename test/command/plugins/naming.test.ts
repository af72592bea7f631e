import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BUILT_IN_NAMES } from '../../../src/plugins/built-ins.js';
import { parseStrategy } from '../../../src/plugins/find.js';
import { userPlugins } from '../../../src/plugins/folder.js';
import { resolveStrategies } from '../../../src/plugins/resolve.js';
import { withSession } from '../../../src/workers/session.js';
import { cardCounter } from '../../../strategies/lib/index.js';
import { workspace } from '../../support/cli.js';

const plugin = (name, params = '{}') =>
  `export default { name: '${name}', description: 'Mine.', params: ${params}, choose: (view) => view.legal[0] };`;

const w = workspace({
  'strategies/Mine.ts': plugin('mine', '{ depth: { default: 1, min: 0, max: Infinity, integer: true } }'),
  'strategies/random.js': plugin('random'),
  'strategies/twin.ts': plugin('twin'),
  'strategies/twin.js': plugin('twin'),
  'strategies/Mine.test.ts': 'throw 1;',
  'strategies/_helper.ts': 'throw 1;',
  'v1/mine.ts': plugin('mine', "{ weights: { default: 'w.json', file: true } }"),
  'v1/w.json': '[1]',
  'other.json': '[2]',
  'loops.js': 'for (;;);',
});
const notices = [];
const loaded = (use, directory, moveTimeout = 30) =>
  withSession({ onNotice: (text) => notices.push(text) }, (session) => {
    session.useWorkers({ moveTimeout });
    return use(session.loading(directory));
  });
const resolve = (texts, moveTimeout?) =>
  loaded((options) => resolveStrategies(texts.split(' '), options), w.directory, moveTimeout);

describe('labels', () => {
  test.each([
    ['GREEDY_SHED Monte-Carlo:SAMPLES=1k', 'greedy-shed monte-carlo:samples=1k'],
    ['random random Random', 'random random#2 random#3'],
    ['random random random#2=greedy-shed', 'random random#3 random#2'],
    ['random random=greedy-shed', 'random#2 random'],
    ['mine ./strategies/Mine.ts mine:depth=2', 'mine mine#2 mine:depth=2'],
    ['mine:depth=2 v1/mine.ts', './strategies/Mine.ts:depth=2 v1/mine.ts'],
    ['mine old=./v1/mine.ts', 'mine old'],
    ['random ./strategies/random.js', 'random ./strategies/random.js'],
  ])('%s', async (texts, labels) => {
    expect((await resolve(texts)).map(({ label }) => label).join(' ')).toBe(labels);
  });
});

test.each([
  ['C:\\my bots\\a.ts', { target: 'C:\\my bots\\a.ts', settings: [] }],
  [
    'old=c:/a.ts:file=D:\\w.js,b=2',
    {
      label: 'old',
      target: 'c:/a.ts',
      settings: [
        ['file', 'D:\\w.js'],
        ['b', '2'],
      ],
    },
  ],
  ['x:script=a.js', { target: 'x', settings: [['script', 'a.js']] }],
])('reads %s', (text, parts) => {
  expect(parseStrategy(text, w.directory)).toEqual(parts);
});

test.each([
  ['gredy-shed', 'Did you mean "greedy-shed"?'],
  ['mien', 'Did you mean "Mine"?'],
  ['./v1/mime.ts', 'Did you mean "./v1/mine.ts"?'],
  ['./v1', 'is a folder'],
  ['./other.json', 'is not a strategy file'],
  ['twin', './strategies/twin.js or ./strategies/twin.ts'],
  ['monte-carlo:sample=3', 'Did you mean "samples"?'],
  ['monte-carlo:samples=0', 'must be a whole number from 1'],
  ['monte-carlo:samples', 'Write NAME=VALUE'],
  ['random:a=1', 'random takes no parameters'],
  ['a=', 'names no strategy'],
  ['./v1/mine.ts:weights=none.json', 'There is no file'],
])('refuses %s', async (text, message) => {
  const error = await resolve(`greedy-shed ${text}`).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'InputError', index: 1, message: expect.stringContaining(message) });
});

test('refuses one label for two strategies', async () => {
  await expect(resolve('a=random a=greedy-shed')).rejects.toThrow('Two different strategies have the label "a"');
});

test('a built-in wins over a file of its name, and says so once', async () => {
  notices.length = 0;
  expect((await resolve('random random'))[0].source).toEqual({ kind: 'built-in' });
  expect(notices).toEqual([expect.stringContaining('The built-in "random" is used, not ./strategies/random.js')]);
});

test("a default file is beside the plugin, a given one in the folder, and an entrant's text names it again", async () => {
  const entrants = await resolve('./v1/mine.ts b=./v1/mine.ts:weights=other.json');
  expect(entrants.map(({ params }) => params.weights)).toEqual([w.path('v1/w.json'), w.path('other.json')]);
  const [again] = await loaded((options) => resolveStrategies([entrants[1].text], options), w.path('strategies'));
  expect(again).toEqual({ ...entrants[1], source: { ...entrants[1].source, bundleUrl: expect.any(String) } });
});

test('an endless loop at load fails that plugin alone', async () => {
  expect(await resolve('./loops.js greedy-shed', 0.2)).toMatchObject([
    { label: './loops.js', fault: { kind: 'timeout', phase: 'module', detail: '5', location: w.path('loops.js:1') } },
    { label: 'greedy-shed', source: { kind: 'built-in' } },
  ]);
});

test("an experiment file finds a name beside itself, or else in the working folder's ./strategies", async () => {
  w.write('study/strategies/twin.ts', plugin('near'));
  w.write('study/x.yaml', 'strategies: [twin, mine]\ngames: 2\nworkers: 1\nno-report: true');
  const { winRates } = await w.json('run study/x.yaml');
  expect(winRates.map(({ strategy }) => strategy).sort()).toEqual(['mine', 'near']);
});

test('list shows the built-ins, the files of ./strategies, the variants and the options', async () => {
  const { stdout, stderr } = await w.succeed('list');
  for (const name of [...BUILT_IN_NAMES, 'double-deck', 'hand-size=7', './strategies/random.js']) {
    expect(stdout).toContain(`\n  ${name} `);
  }
  expect(stdout).toMatch(/\n {2}Mine +Mine\.\n {4}depth=1 +\(a whole number from 0 up\)/);
  expect(stdout).toMatch(/\d+ parameters +See: go-boom list card-counter/);
  expect(stdout).not.toContain('leadPoints');
  const { stdout: one } = await w.succeed('list card-counter');
  for (const [name, spec] of Object.entries(cardCounter.params)) expect(one).toContain(`${name}=${spec.default}`);
  expect(one).not.toContain('monte-carlo');
  expect(stdout).not.toMatch(/helper|Mine\.test/);
  expect(stderr).toContain('The built-in "random" is used');
});

test("in a checkout, only files that the built-ins' index leaves out are the user's", () => {
  const files = ['package.json', 'strategies/lib/index.ts', ...BUILT_IN_NAMES.map((name) => `strategies/${name}.ts`)];
  const copies = files.map((file) => [file, readFileSync(new URL(`../../../${file}`, import.meta.url))]);
  const checkout = workspace({ ...Object.fromEntries(copies), 'strategies/mine.ts': plugin('mine') });
  expect(userPlugins(checkout.directory).map(({ name }) => name)).toEqual(['mine']);
});

describe('new', () => {
  const folder = workspace({ 'strategies/Taken.js': 'mine' });

  test('writes a strategy that passes check and beats random', async () => {
    await folder.succeed('new élan');
    await folder.succeed('check élan --games 110');
    expect((await folder.json('duel élan random --seed 1 --workers 1 --no-report')).verdict).toBe('better');
  });

  test.each([
    ['taken', './strategies/Taken.js already exists'],
    ['Random', 'is a built-in'],
    ['../up', 'cannot name a strategy'],
  ])('refuses %s', async (name, message) => {
    const before = readdirSync(folder.path('strategies'));
    expect(await folder.run(['new', name])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(readdirSync(folder.path('strategies'))).toEqual(before);
    expect(folder.read('strategies/Taken.js')).toBe('mine');
  });
});
