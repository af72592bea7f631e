// What users type reaches the run as they meant it, or is refused.
import { expect, test } from 'vitest';
import { parseVariant } from '../../../src/player/variant-text.js';
import { parseSettings, splitList, withSettings } from '../../../src/support/notation.js';
import { workspace } from '../../support/cli.js';

const plugin = (name) =>
  `export default { name: '${name}', params: { note: { default: '' }, n: { default: 0 } }, choose: (view) => view.legal[0] };`;
const QUICK = '--games 4 --seed 1 --workers 1';

test.each(['a,n=7', '64,32', '1,000', '"a"', "'tis", 'a "b", c', ' padded ', 'C:\\a\\', ''])(
  'the value %j is written so that it reads back',
  (value) => {
    const settings = [
      ['note', value],
      ['n', '1'],
    ];
    expect(parseSettings(withSettings('', settings).slice(1))).toEqual(settings);
  },
);

test("a file's parameter keeps its commas, also in the report's command, which names no folder of this machine", async () => {
  const w = workspace({ 'bots/p.js': plugin('p'), 'x.yaml': 'strategies:\n  - ./bots/p.js:\n      note: "a,n=7"\n' });
  await w.succeed(`run x.yaml --out file ${QUICK}`);
  const page = w.read('file/report.html');
  expect(page).not.toContain(w.directory);
  const [, strategy] = /<pre>go-boom tournament '(.+?)'/.exec(page.replaceAll('&quot;', '"'));
  await w.succeed(`tournament ${strategy} --no-report --out typed ${QUICK}`);
  for (const run of ['file', 'typed']) {
    expect(JSON.parse(w.read(`${run}/run.json`)).strategies[0].params).toEqual({ note: 'a,n=7', n: 0 });
  }
});

test.each([
  ["tournament +x=random '+x=greedy-shed", `Two strategies are called "'+x"`],
  ["compare random --variant +x=standard --variant '+x=double-deck", `Two variants are called "'+x"`],
  [`compare${' random'.repeat(200)} --variant double-deck --players 2-12`, 'at most 200,000 pairs'],
])('%#: is refused with: $1', async (words, message) => {
  expect(await workspace().run(words)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("a plugin that takes the field's label for its name goes by its path", async () => {
  const w = workspace({ 'p.js': plugin('field:random') });
  await w.succeed(`tournament ./p.js --field random --no-report --out named ${QUICK}`);
  expect(
    w
      .csv('named/win-rates.csv')
      .map(({ strategy }) => strategy)
      .sort(),
  ).toEqual(['./p.js', 'field:random']);
});

test('lists and patterns work as Windows shells pass them', async () => {
  expect(['2 4', '2, 4 - 6', '2,4'].map(splitList)).toEqual([
    ['2', '4'],
    ['2', '4 - 6'],
    ['2', '4'],
  ]);
  expect(parseVariant('standard:hand-size=5 ace=low').label).toBe('standard:hand-size=5,ace=low');
  const w = workspace({ 'class/a.ts': plugin('a'), 'class/b.ts': plugin('b'), 'class/c.js': plugin('c') });
  const { stdout } = await w.succeed(['compare', 'class/*.ts', '--players', '2 4', '--json', ...QUICK.split(' ')]);
  expect(
    JSON.parse(stdout)
      .winRates.map((row) => `${row.players}${row.strategy}`)
      .sort(),
  ).toEqual(['2a', '2b', '4a', '4b']);
});

test('a plugin that imports 30 MB of JSON on one line loads, and one of half a UTF-16 character is explained', async () => {
  const w = workspace({
    'weights.json': JSON.stringify(new Array(3100).fill('0.123456789'.repeat(900))),
    'big.js':
      "import weights from './weights.json'; export default { name: 'big', choose: (view) => view.legal[weights.length % 2] };",
    'odd.js': Buffer.from(`\uFEFF${plugin('odd')} `, 'utf16le')
      .swap16()
      .subarray(0, -1),
  });
  expect(w.read('weights.json').length).toBeGreaterThan(30e6);
  await w.succeed(`tournament ./big.js --no-report ${QUICK}`);
  expect(await w.run('tournament ./odd.js')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^go-boom: \.\/odd\.js:1: Syntax error.*\n$/),
  });
});
