import { existsSync } from 'node:fs';
import { beforeAll, expect, test, vi } from 'vitest';
import type { Training } from '../../../src/commands/train/training.js';
import { workspace } from '../../support/cli.js';
import { textOf } from '../../support/tree.js';

const FIELD = '--field greedy-shed --players 2 --variant reverse-scoring --games 240 --seed 1';
const FILES = ['strategies/mine.ts', 'strategies/mine.weights.json'].concat(
  ['learning-curve.csv', 'learning-curve.svg', 'training.json'].map((name) => `out/${name}`),
);
const w = workspace({
  'cheat.js': "export default { name: 'cheat', choose: (view) => (view.round > 0 ? 1 : view.legal[0]) };",
  'taken/learning-curve.csv': 'my own',
  'strategies/kept.weights.json': 'my own',
});
let training: Training;
beforeAll(async () => {
  training = await w.json(`train mine ${FIELD} --out out --workers 1`);
});

test('it learns to beat its field, and its result is what the plugin scores on the same deals', async () => {
  const { comparison, learningCurve } = training;
  expect(learningCurve.at(-1).win_rate).toBeGreaterThan(Math.max(0.6, learningCurve[0].win_rate));
  expect(w.csv('out/learning-curve.csv').map((row) => Number(row.win_rate))).toEqual(
    learningCurve.map((point) => expect.closeTo(point.win_rate)),
  );
  const { winRates } = await w.json(
    `tournament mine ${FIELD.replace('240', comparison.games)}/result --workers 1 --no-report`,
  );
  const { win_rate, win_rate_low, win_rate_high } = winRates[0];
  expect(comparison).toMatchObject({ opponent: 'greedy-shed', win_rate, win_rate_low, win_rate_high });
});

test('the plugin passes check', () => w.succeed('check mine --games 13'));

test('after kill -9 and Ctrl-C, on other numbers of workers, it ends with the same bytes', async () => {
  const other = workspace();
  const killed = other.start(`train mine ${FIELD} --out out --workers 3`);
  await vi.waitUntil(() => existsSync(other.path('out/training.json')), { timeout: 60_000, interval: 10 });
  killed.child.kill('SIGKILL');
  await killed.ended;

  const stopped = other.start('resume out --workers 1');
  await vi.waitUntil(() => stopped.output.stderr.includes('After'), { timeout: 60_000, interval: 10 });
  stopped.child.kill('SIGINT');
  expect(await stopped.ended).toMatchObject({ status: 130, stderr: expect.stringContaining('go-boom resume out') });
  expect(existsSync(other.path('strategies'))).toBe(false);

  expect((await other.succeed('resume out --workers 2')).stdout).toMatch(
    /Games won +[\d.]+% +([\d.]+ to [\d.]+%|no interval)/,
  );
  expect(FILES.map(other.read)).toEqual(FILES.map(w.read));
});

test('self-play goes on from stored weights at several tables, and is measured against champion', async () => {
  const tables = '--variant single-round:hand-size=3 --variant winner-collects:decks=2,rounds=1 --players 2,12';
  const { comparison, field } = await w.json(`train next --from strategies/mine.weights.json ${tables} --games 6`);
  expect([field, comparison.opponent, comparison.games]).toEqual([null, 'champion', 40]);
  const [mine, next] = ['mine', 'next'].map((name) => JSON.parse(w.read(`strategies/${name}.weights.json`)));
  expect(next.training).toMatchObject({ from: mine.checksum, players: [2, 12], games: 6 });
});

test("a field's fault is laid on it", async () => {
  const { status, stderr } = await w.run('train victim --field ./cheat.js --players 2 --workers 1');
  expect([status, stderr]).toEqual([3, expect.stringMatching(/cheat.*returned/s)]);
});

test('damaged weights are refused by name', async () => {
  const other = workspace({
    [FILES[0]]: w.read(FILES[0]),
    [FILES[1]]: w.read(FILES[1]).replace(/("weights": ".{99})..../, '$1AAAA'),
  });
  expect(await other.run('tournament mine random')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"mine.weights.json" is damaged: its checksum does not match'),
  });
});

test.each([
  ['train mine', 'mine.ts already exists'],
  ['train kept', 'kept.weights.json already exists'],
  ['train other --out taken', 'already holds a file named learning-curve.csv'],
  ['train other --out out', 'go-boom resume out'],
  ['train other --from cheat.js', 'it is not JSON'],
  ['resume out --games 1M', 'cannot be extended'],
])('%s is refused', async (words, reason) => {
  expect(await w.run(words)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
});

test('rules that leave no choice give no network', async () => {
  const { status, stderr } = await w.run('train z --games 40 --players 2 --variant single-round:hand-size=1');
  expect([status, existsSync(w.path('strategies/z.ts'))]).toEqual([2, false]);
  expect(stderr).toContain('nothing to learn from');
});

test("--from champion starts from champion's network for the table", async () => {
  const folder = workspace();
  await folder.succeed(
    'train heir --from champion --field random --players 2 --variant single-round --games 8 --workers 1 --out t',
  );
  const { checksum } = JSON.parse(textOf('strategies/lib/heads-up.weights.json'));
  expect(JSON.parse(folder.read('strategies/heir.weights.json')).training.from).toBe(checksum);
});
