// A user's own file is never replaced, whatever its name.
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runExperiment } from '../../../src/experiment/index.js';
import { workspace } from '../../support/cli.js';

const w = workspace();
const SPEC = { strategies: ['random', 'greedy-shed'], games: 10, seed: 1, workers: 1, report: false };
const run = (out: string, spec = {}, options = {}) => runExperiment({ ...SPEC, ...spec, out: w.path(out) }, options);

test.each(['run.json', 'checkpoint.json', 'summary.csv', 'games.csv', 'games.csv.partial', 'report.html'])(
  'a run is refused, even by force, where it would replace %s',
  async (name) => {
    w.write(`${name}/${name}`, 'mine');
    const spec = { force: true, gamesCsv: true, report: true };
    await expect(run(name, spec)).rejects.toThrow(`a file named ${name}, which no run there wrote`);
    expect(w.read(`${name}/${name}`)).toBe('mine');
  },
);

test('files that a run has no use for outlive it, and stop a later command that has', async () => {
  const names = ['later/report.html', 'later/games.csv', 'later/games.csv.partial', 'later/differences.csv'];
  for (const name of names) w.write(name, 'mine');
  await run('later');
  await run('later', { force: true });
  await expect(run('later', { force: true, gamesCsv: true })).rejects.toThrow('named games.csv,');
  expect((await w.run('report later')).stderr).toContain('named report.html,');
  w.write('later/run.json', w.read('later/run.json').replace('"report": false', '"report": true'));
  expect((await w.run('resume later --games 20')).stderr).toContain('named report.html,');
  expect(names.map(w.read)).toEqual(names.map(() => 'mine'));
});

test('a chart whose name is taken is left out, with a notice', async () => {
  const notices: string[] = [];
  const onNotice = (message) => notices.push(message);
  w.write('charted/charts/standings.svg', '<svg>mine</svg>');
  await run('charted', { report: true }, { onNotice });
  notices.push((await w.succeed('report charted')).stderr);
  await run('charted', { report: true, force: true }, { onNotice });
  expect(w.read('charted/charts/standings.svg')).toBe('<svg>mine</svg>');
  expect(w.read('charted/charts/positions.svg')).toContain('<title>');
  expect(notices).toEqual(Array(3).fill(expect.stringMatching(/^Did not write .+standings\.svg/)));
});

test('results that have lost their run.json are still replaced by force', async () => {
  const notices: string[] = [];
  const spec = { report: true, gamesCsv: true };
  await run('orphans', spec);
  const chart = w.read('orphans/charts/standings.svg');
  rmSync(w.path('orphans/run.json'));
  await expect(run('orphans', spec)).rejects.toThrow('add --force');
  await run('orphans', { ...spec, games: 40, force: true }, { onNotice: (message) => notices.push(message) });
  expect(w.read('orphans/charts/standings.svg')).not.toBe(chart);
  expect(notices).toEqual([]);
});
