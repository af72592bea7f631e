// A variant's file: how it is found, what it may say, and how it is refused.
import { cpSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HANG, workspace } from '../../support/cli.js';
import { fromRoot, textOf } from '../../support/tree.js';

const SMALL = '--games 40 --seed 1 --workers 1 --no-report --force --out run';
const fileWith = (members) =>
  `import { rankOf } from 'go-boom';\nexport default {\n  name: 'ours',\n  ${members}\n};\n`;
const w = workspace();
cpSync(fromRoot('variants'), w.path('variants'), { recursive: true });

test('a file stands wherever a name does, and its parameters are set, swept and listed as options are', async () => {
  const variants = '--variant standard --variant double-deck+./variants/eights.ts:target=50 --variant family';
  await w.succeed(`compare random ${variants} --sweep wild=2,11 --players 4,5 ${SMALL}`);
  const cells = w
    .csv('run/cells.csv')
    .map(({ variant, players, hand_size, decks, boom_bonus, wild }) =>
      [variant, players, hand_size, decks, boom_bonus, wild].join(' '),
    );
  expect(cells).toEqual([
    'standard 4 7 1 0 ',
    'standard 5 7 1 0 ',
    'double-deck+eights:target=50,wild=2 4 7 2 0 2',
    'double-deck+eights:target=50,wild=2 5 7 2 0 2',
    'double-deck+eights:target=50,wild=11 4 7 2 0 11',
    'double-deck+eights:target=50,wild=11 5 7 2 0 11',
    'family 4 7 1 10 ',
    'family 5 5 1 10 ',
  ]);
  await w.succeed('report run');
  const report = w.read('run/report.html');
  expect(report).toContain(`${variants} --sweep wild=2,11`);
  expect(report).toContain('Points: for any J, 50. On a lead of any card: for any J, always allowed.');
  expect(report).toMatch(/family<\/bdi>, 5 players: the standard rules with <code>hand-size=5/);
});

test("a later part's options and functions replace an earlier one's, and settings come last", async () => {
  const { cells } = await w.json(
    `compare random --variant family+single-round+eights+trumps:hand-size=3 --players 5 ${SMALL}`,
  );
  expect(cells).toMatchObject([{ hand_size: 3, rounds: 1, reshuffles: 20, wild: 8 }]);
  const { points, follows, total } = JSON.parse(w.read('run/run.json')).cells[0].rules.overrides;
  expect([points['8C'], follows.flatMap(({ cards }) => Object.values(cards)), total]).toEqual([
    50,
    Array(13).fill('second'),
    { 100: 50 },
  ]);
});

test('a file that only restates the rules gives the games of standard', async () => {
  w.write(
    'same.mjs',
    `import { followsOf, pointsOf } from 'go-boom';
    export default { name: 'same', points: (card, { rules }) => pointsOf(card, rules), total: (total) => total,
      follows: (card, lead, { rules }) => followsOf(card, lead, rules) };`,
  );
  const { winRates } = await w.json(`compare monte-carlo random --variant standard --variant ./same.mjs ${SMALL}`);
  const [standard, same] = ['standard', 'same'].map((label) =>
    winRates.flatMap(({ variant, ...row }) => (variant === label ? row : [])),
  );
  expect([same.length, same]).toEqual([2, standard]);
});

test('each function is asked once for each argument', async () => {
  w.write(
    'once.mjs',
    `const asked = new Set();
    const once = (name) => (...given) => { const key = name + given.slice(0, -1); if (asked.has(key)) throw key; asked.add(key); };
    export default { name: 'once', points: once('p'), follows: once('f'), strength: once('s'), total: once('t') };`,
  );
  expect((await w.run(`tournament random greedy-shed --variant ./once.mjs ${SMALL}`)).status).toBe(0);
});

test('a file gives the same however it was saved, and wherever it lies', async () => {
  const text = textOf('variants/trumps.ts');
  w.write('a+b=c/saved.ts', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  w.write('a+b=c/run.yaml', 'strategies: random\nvariants: ./saved.ts\nplayers: 4');
  const files = [];
  for (const words of [
    'tournament random --variant trumps',
    'tournament random --variant ./a+b=c/saved.ts',
    'run a+b=c/run.yaml',
  ]) {
    await w.succeed(`${words} ${SMALL}`);
    files.push(w.csvFiles('run'));
  }
  expect(files).toEqual(Array(3).fill(files[0]));
  expect(JSON.parse(w.read('run/run.json')).variants).toMatchObject([{ label: 'trumps', text: './a+b=c/saved.ts' }]);
});

test('a file whose name is taken goes by its path', async () => {
  w.write('mine.mjs', "export default { name: 'standard', options: { target: 50 } };");
  w.write('copy.ts', textOf('variants/trumps.ts'));
  const { cells } = await w.json(`compare random --variant ./mine.mjs --variant trumps --variant ./copy.ts ${SMALL}`);
  expect(cells.map(({ variant }) => variant)).toEqual(['./mine.mjs', 'trumps', './copy.ts']);
});

test('a function that is replaced or changes nothing is told of, and list says what is left', async () => {
  w.write('variants/idle.mjs', fileWith("points: (card) => (card === 'QS' ? 23 : undefined),"));
  const { stdout, stderr } = await w.succeed('list eights+trumps+idle');
  expect(stderr.replace(/\s+/g, ' ')).toMatch(
    /eights\.ts:\d+: points is not used, since that of ours replaces it.*idle\.mjs:4: points changes nothing.*eights\.ts:\d+: follows is not used, since that of trumps/,
  );
  expect(stdout).toMatch(/except for these\.\s+On a lead/);
  expect((await w.succeed('list eights')).stderr).toBe('');
  rmSync(w.path('variants/idle.mjs'));
});

describe('bad input names the line', () => {
  test.each([
    ['points(card) {\n if (rankOf(card) === 9) null.x;\n },', ':5: points(9C) threw TypeError'],
    ['points: () => 101,', ':4: points(2C) gave 101. Give a whole number from 1 to 100 or undefined.'],
    [
      "follows: (card, lead) => (card < lead ? 'Always' : undefined),",
      ":4: follows(2C, 3C) gave 'Always'. Give 'first',",
    ],
    ['strength: async () => 1,', ':4: strength(2C, 2C) gave a promise.'],
    ['total: (total) => total / 2,', ':4: total(1) gave 0.5.'],
    ['total: (total) => Math.min(total, 99),', ':4: A game cannot end: total never gives the target, 100, or more.'],
    [
      'total: (total) => total, options: { rounds: 600 },',
      ':4: total is asked about totals up to 200,000, but 600 rounds could bring more. Play at most 585.',
    ],
    ["follow: () => 'always',", ':4: A variant has no "follow". Did you mean "follows"?'],
    ['points: 5,', ':4: points must be a function.'],
    [
      'options: ({ players }) => ({\n handSize: 4 - players }),',
      ':5: In its options for 4 players: The option hand-size must be',
    ],
    ["options: 'decks=2',", ":4: options for 4 players gave 'decks=2'. Give an object"],
    ['params: { handSize: { default: 1 } },', ':4: The parameter "handSize" has a name that go-boom uses.'],
    ['options: ({ players }) => { players; },', ':4: options for 4 players gave undefined. Give an object'],
    ['handSize: 5,', ':4: A variant has no "handSize". That is an option: put it under options.'],
    ['params: { total: { default: 1 } },\n total: (total) => total - 2,', ':5: total(1) gave -1.'],
    ['points: ,', ':4: Syntax error'],
  ])('%s', async (members, message) => {
    w.write('bad.mjs', fileWith(members));
    const { status, stderr } = await w.run(`tournament random --variant ./bad.mjs ${SMALL}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`./bad.mjs${message}`)]);
  });

  test('of a function that never returns', async () => {
    w.write('stuck.mjs', fileWith(`points() {\n for (;;) ${HANG.replace('0, 0', '0, 0, 50')};\n },`));
    const { status, stderr } = await w.run(`tournament random --variant ./stuck.mjs --move-timeout 1 ${SMALL}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/stuck\.mjs:5: It was still loading/)]);
  });
});

test.each([
  ['--variant eigths', 'Did you mean "eights"?'],
  ['--variant eights:wlid=2', 'Unknown option or parameter "wlid". Did you mean "wild"?'],
  ['--variant eights --sweep wild=1-3', 'wild must be a whole number from 2 to 14, not "1"'],
  ['--variant trumps --sweep wild=2,3', 'Unknown option "wild"'],
  [
    '--variant ./variants/eight.ts',
    'There is no variant file "./variants/eight.ts". Did you mean "./variants/eights.ts"?',
  ],
])('%s is refused', async (flags, message) => {
  const { status, stderr } = await w.run(`compare random ${flags} ${SMALL}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('new writes a variant that list shows, beside one that does not load, and replaces nothing', async () => {
  const own = workspace({ 'variants/broken.mjs': fileWith('points: () => 0,') });
  await own.succeed('new ours --variant');
  const { variants } = await own.json('list');
  expect(variants.filter(({ file }) => file)).toMatchObject([
    { name: 'broken', problem: expect.stringContaining('./variants/broken.mjs:4: points(2C) gave 0') },
    { name: 'ours', problem: null, params: { wild: { default: 8 } } },
  ]);
  for (const name of ['ours', 'standard']) expect((await own.run(`new ${name} --variant`)).status).toBe(2);
});
