// Release 0.2.0 wrote these folders, and `expected/` has what it made of them when it went on. Never edit or remake one.
import { cpSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';
import { fromRoot } from '../../support/tree.js';

function copy() {
  const w = workspace();
  cpSync(fromRoot('test/stored-runs/0.2.0'), w.directory, { recursive: true });
  return w;
}

function expectStoredValues(w, folder) {
  const names = readdirSync(w.path('expected', folder));
  expect(names).toHaveLength(2);
  for (const name of names) {
    const read = (path) => (name.endsWith('.csv') ? w.csv(path) : JSON.parse(w.read(path), withoutVersions));
    expect(read(`${folder}/${name}`), name).toMatchObject(read(`expected/${folder}/${name}`));
  }
}

const withoutVersions = (key, value) => (key === 'format' || key === 'version' ? undefined : value);

test('in a run of champion, card-counter and rules-of-thumb, only champion has since changed', async () => {
  const w = copy();
  const stored = w.csv('champion/win-rates.csv');
  await w.succeed('report champion');
  expect(w.csv('champion/win-rates.csv')).toMatchObject(stored);
  const { stderr } = await w.succeed('replay champion --game 0-11 --json');
  expect(stderr).toMatch(/Warning: champion has changed/);
  expect(stderr).not.toMatch(/Warning: (card-counter|rules-of-thumb)/);
  expect(await w.run('resume champion --games 24')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('champion has changed since the run began'),
  });
});

test('an interrupted tuning is reported, and ends as it would have', async () => {
  const w = copy();
  await w.succeed('report tuning');
  expect(w.read('tuning/report.html')).toContain('leadPoints');
  await w.succeed('resume tuning --workers 1');
  expectStoredValues(w, 'tuning');
});

test('an interrupted training ends with the weights that it would have', async () => {
  const w = copy();
  await w.succeed('resume training --workers 1');
  expectStoredValues(w, 'training');
  const weightsIn = (folder) => JSON.parse(w.read(`${folder}/mine.weights.json`)).weights;
  expect(weightsIn('strategies')).toBe(weightsIn('expected/strategies'));
});

test('a trained plugin scores what its training measured', async () => {
  const w = copy();
  const { comparison, variant } = JSON.parse(w.read('expected/training/training.json'));
  const table = `--field greedy-shed --players 2 --variant ${variant} --games ${comparison.games} --seed frozen/result`;
  const { winRates } = await w.json(`tournament ./expected/strategies/mine.ts ${table} --workers 1 --no-report`);
  expect(winRates[0].win_rate).toBe(comparison.win_rate);
});

test('a run of strategies that have since improved is reported, replayed with a warning, and not extended', async () => {
  const w = copy();
  await w.succeed('report searchers');
  expect(w.read('searchers/report.html')).toContain('monte-carlo');
  const warnings = (await w.succeed('replay searchers --game 0 --json')).stderr;
  for (const name of ['monte-carlo', 'ismcts', 'scorer']) expect(warnings).toMatch(new RegExp(`Warning.*${name}`));
  const before = w.csvFiles('searchers');
  expect(await w.run('resume searchers --games 12')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('monte-carlo has changed since the run began. Use go-boom 0.2.0'),
  });
  expect(w.csvFiles('searchers')).toEqual(before);
});
