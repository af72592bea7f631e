import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { instantiate, newGame } from 'go-boom';
import { expect, test, vi } from 'vitest';
import { builtInSources } from '../../../src/plugins/built-in-sources.js';
import { BUILT_INS, builtInNamed } from '../../../src/plugins/built-ins.js';
import { bundlePlugin } from '../../../src/plugins/bundle.js';
import { fingerprintOf } from '../../../src/plugins/fingerprint.js';
import { loadBuiltIn } from '../../../src/plugins/load.js';
import { builtFile } from '../../../src/support/paths.js';
import { workspace } from '../../support/cli.js';

// Stands for a later release: another sampler, and every built-in's file edited.
const release = vi.hoisted(() => ({ search: 1, edit: '' }));
vi.mock('../../../src/player/version.js', () => ({
  get SEARCH_VERSION() {
    return release.search;
  },
}));
vi.mock('../../../src/support/text-file.js', async (original) => {
  const { readText } = await original();
  return { readText: (path) => readText(path) + (path.startsWith(builtFile('')) ? release.edit : '') };
});

async function changesWith(change, digestOf) {
  const before = { ...release };
  const digest = await digestOf();
  Object.assign(release, change);
  const changed = (await digestOf()) !== digest;
  Object.assign(release, before);
  return changed;
}

const FILES = {
  'bot.ts': "import { a } from './a.js';\nimport b from './b.json';\nimport c from 'c';\nexport default [a, b, c];\n",
  'a.ts': 'export const a = import.meta.url;\n',
  'b.json': '[\n1]',
  'node_modules/c/index.js': 'module.exports = 3;\n',
};
const digestOf = async (files, entry = 'bot.ts') => (await bundlePlugin(workspace(files).path(entry))).digest.sources;

// Each is what release 0.1.0 gave: the fingerprint, and a digest of the cards that it played in `playOf`.
const RELEASED = {
  random: ['ff99efc30d63eaf5eb458480fd65112a', '6898c6e21e5fef83'],
  'greedy-shed': ['d9595ab8888a81510eb5b116f5cdf021', 'c7a8defc011ed198'],
  'rules-of-thumb': ['337ecf976183150cafe3613ce628c28c', '6305020de095a3f4'],
  'card-counter': ['f5ef08cdb127a6f653e3a4abd5f579da', '2f88a0d2e4971c58'],
  'monte-carlo': ['b1cd181f19785962638165c1c14e1da8', '17dbb98cfb5cf3da'],
};
const fingerprintNamed = (name) => fingerprintOf(loadBuiltIn(name).digest, {});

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

test.each(Object.entries(RELEASED))('%s keeps its released fingerprint, and plays as it did', (name, expected) => {
  expect([fingerprintNamed(name), playOf(builtInNamed(name).strategy)]).toEqual(expected);
});

test("the fixed baselines' never change", async () => {
  const fingerprints = () => ['random', 'greedy-shed'].map(fingerprintNamed).join();
  expect(await changesWith({ search: 2, edit: '// view.sample' }, fingerprints)).toBe(false);
});

test("every other built-in's covers its own file", () => {
  const others = [...BUILT_INS].filter(([, { name }]) => !(name in RELEASED));
  expect(others.length).toBeGreaterThan(0);
  for (const [exportName, { name }] of others) {
    expect(builtInSources([exportName])).toContain(readFileSync(builtFile(`strategies/${name}.js`), 'utf8'));
  }
});

test.each([
  ['ismcts', { edit: '//' }],
  ['champion', { edit: '//' }],
  ...['ismcts', 'monte-carlo', 'card-counter', 'champion'].map((name) => [name, { search: 2 }]),
])("%s's changes with %o", async (name, change) => {
  expect(await changesWith(change, () => fingerprintNamed(name))).toBe(true);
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

test.each([
  ['export default (view) => view.legal[0];', false, false],
  ['export default (view, rng) => view.sample(rng);', true, false],
  ...['sampleSeries()', 'scoreCards()', 'rateCards()', 'bestCard()', 'features'].map((use) => [
    `export default (v) => v.${use};`,
    true,
    false,
  ]),
  ["import { byPolicy } from 'go-boom'; export default byPolicy;", true, false],
  ["import { monteCarlo } from 'go-boom/strategies'; export default monteCarlo;", true, false],
  ["import { greedyShed } from 'go-boom/strategies'; export default greedyShed;", false, false],
  ["import { random, ismcts as m } from 'go-boom/strategies'; export default [random, m];", true, true],
  ["export { ismcts as default } from 'go-boom/strategies';", true, true],
  ["module.exports = require('go-boom/strategies').ismcts;", true, true],
])('%s: follows the sampler %s, the built-ins %s', async (source, sampler, builtIns) => {
  const digest = () => digestOf({ 'bot.ts': source });
  expect(await changesWith({ search: 2 }, digest)).toBe(sampler);
  expect(await changesWith({ edit: '//' }, digest)).toBe(builtIns);
});

test("a file parameter counts by its content, and a text file's line ends do not", () => {
  const w = workspace({ lf: '1\n2', crlf: '1\r\n2', other: '1\n3', bytes: '\0\n', otherBytes: '\0\r\n' });
  const [lf, crlf, ...others] = ['lf', 'crlf', 'other', 'bytes', 'otherBytes'].map((name) =>
    fingerprintOf({ sources: 'code' }, { weights: w.path(name) }),
  );
  expect(crlf).toBe(lf);
  expect(new Set([lf, ...others]).size).toBe(4);
});
