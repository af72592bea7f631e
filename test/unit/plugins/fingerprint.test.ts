import { createHash } from 'node:crypto';
import { instantiate, newGame } from 'go-boom';
import { expect, test, vi } from 'vitest';
import { BUILT_INS } from '../../../src/plugins/built-ins.js';
import { bundlePlugin } from '../../../src/plugins/bundle.js';
import { ENGINE_PARTS, fingerprintOf, sourcesDigest } from '../../../src/plugins/fingerprint.js';
import { loadBuiltIn } from '../../../src/plugins/load.js';
import { workspace } from '../../support/cli.js';

// Built-ins are frozen, and these tests raise their revisions.
vi.mock('../../../src/plugins/built-ins.js', async (original) => {
  const module = await original();
  return { ...module, BUILT_INS: new Map([...module.BUILT_INS].map(([name, strategy]) => [name, { ...strategy }])) };
});

async function changesWithRevisionOf(part, digestOf) {
  const { revision } = part;
  const digest = await digestOf();
  part.revision += 1;
  const changed = (await digestOf()) !== digest;
  part.revision = revision;
  return changed;
}

const FILES = {
  'bot.ts': "import { a } from './a.js';\nimport b from './b.json';\nimport c from 'c';\nexport default [a, b, c];\n",
  'a.ts': 'export const a = import.meta.url;\n',
  'b.json': '[\n1]',
  'node_modules/c/index.js': 'module.exports = 3;\n',
};
const digestOf = async (files, entry = 'bot.ts') => (await bundlePlugin(workspace(files).path(entry))).digest.sources;

/** A digest of the cards that each revision plays in `playOf`. When one changes, raise the revision and note the new one. */
const PLAY = {
  'random 1': '6898c6e21e5fef83',
  'greedy-shed 1': 'c7a8defc011ed198',
  'rules-of-thumb 1': '6305020de095a3f4',
  'card-counter 1': '2f88a0d2e4971c58',
  'champion 2': '7f5bc2afdd6a42c3',
  'monte-carlo 2': '171bdf435dc4bafc',
  'ismcts 2': '62c95ece3694c2e6',
};

function playOf(strategy) {
  const instance = instantiate(strategy);
  const cards = [];
  for (const variant of ['standard', 'winner-collects:ace=low', 'double-deck+suit-or-rank:max-draws=2,rounds=2']) {
    for (const players of [2, 4]) {
      for (const game = newGame({ variant, players }); !game.over; game.play(cards.at(-1))) {
        cards.push(instance.choose(game.view(), game.rng));
      }
    }
  }
  return createHash('sha256').update(cards.join()).digest('hex').slice(0, 16);
}

test.each([...BUILT_INS.values()])('$name plays as its revision does', (strategy) => {
  expect(playOf(strategy)).toBe(PLAY[`${strategy.name} ${strategy.revision}`]);
});

test.each([
  ['random', 'ff99efc30d63eaf5eb458480fd65112a'],
  ['greedy-shed', 'd9595ab8888a81510eb5b116f5cdf021'],
  ['rules-of-thumb', '337ecf976183150cafe3613ce628c28c'],
  ['card-counter', 'f5ef08cdb127a6f653e3a4abd5f579da'],
])('%s keeps the fingerprint that stored runs have', (name, fingerprint) => {
  expect(fingerprintOf(loadBuiltIn(name).digest, {})).toBe(fingerprint);
});

test('each revision of each built-in has a fingerprint of its own', () => {
  const revisions = [...BUILT_INS.values()].flatMap(({ name }) => [1, 2, 3].map((revision) => ({ name, revision })));
  expect(new Set(revisions.map((strategy) => sourcesDigest([], [strategy]))).size).toBe(revisions.length);
});

test("a plugin's is the same in another folder, under another name and with other line ends", async () => {
  const moved = Object.entries(FILES).map(([name, text]) => [
    `é x/${name.replace('bot', 'renamed')}`,
    `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  ]);
  expect(await digestOf(Object.fromEntries(moved), 'é x/renamed.ts')).toBe(await digestOf(FILES));
});

test.each(Object.keys(FILES))("a plugin's changes with %s", async (name) => {
  expect(await digestOf({ ...FILES, [name]: FILES[name].replace(/[13]|url|\[a/, '$&0') })).not.toBe(
    await digestOf(FILES),
  );
});

const PARTS = { search: ENGINE_PARTS[0], worlds: ENGINE_PARTS[1], ...Object.fromEntries(BUILT_INS) };

test.each([
  ['export default (view) => view.legal[0];', []],
  ...['rateCards()', 'bestCard()', 'features'].map((use) => [`export default (v) => v.${use};`, ['search']]),
  ...['sample()', 'sampleSeries()', 'scoreCards()'].map((use) => [
    `export default (v) => v.${use};`,
    ['search', 'worlds'],
  ]),
  ['export default (v) => v.outlook();', ['worlds']],
  ["export { championPolicy as default } from 'go-boom/strategies';", ['champion', 'search', 'worlds']],
  ["export { cardCounterPolicy as default } from 'go-boom/strategies';", ['cardCounter', 'search']],
  ["import { byPolicy } from 'go-boom'; export default byPolicy;", ['search']],
  ["import { monteCarlo } from 'go-boom/strategies'; export default monteCarlo;", ['monteCarlo', 'search', 'worlds']],
  [
    "import { random, ismcts as m } from 'go-boom/strategies'; export default [random, m];",
    ['ismcts', 'random', 'search', 'worlds'],
  ],
  ["export { ismcts as default } from 'go-boom/strategies';", ['ismcts', 'search', 'worlds']],
  ["module.exports = require('go-boom/strategies').ismcts;", Object.keys(PARTS)],
])('%s: follows the revisions of %j', async (source, expected) => {
  const followed = [];
  for (const [name, part] of Object.entries(PARTS)) {
    if (await changesWithRevisionOf(part, () => digestOf({ 'bot.ts': source }))) followed.push(name);
  }
  expect(followed.sort()).toEqual(expected.toSorted());
});

test("a file parameter counts by its content, and a text file's line ends do not", () => {
  const w = workspace({ lf: '1\n2', crlf: '1\r\n2', other: '1\n3', bytes: '\0\n', otherBytes: '\0\r\n' });
  const [lf, crlf, ...others] = ['lf', 'crlf', 'other', 'bytes', 'otherBytes'].map((name) =>
    fingerprintOf({ sources: 'code' }, { weights: w.path(name) }),
  );
  expect(crlf).toBe(lf);
  expect(new Set([lf, ...others]).size).toBe(4);
});
