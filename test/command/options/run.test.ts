import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { readExperimentFile } from '../../../src/options/experiment-file.js';
import { planExperiment } from '../../../src/run/planning.js';
import { experimentOf } from '../../../src/run/settings.js';
import { withSession } from '../../../src/workers/session.js';
import { workspace } from '../../support/cli.js';

const plugin = (name) =>
  `export default { name: '${name}', params: { data: { default: '', file: true } }, choose: (view) => view.legal[0] };`;

describe('go-boom run', () => {
  test('gives the bytes of the same flags, from a file as Windows saves it', async () => {
    const file =
      'Strategies: [Random, greedy_shed]\r\nvariant:\r\n- standard: handSize=5\r\nPLAYERS: 2,3\r\ngames: "1,000"\r\nseed: 007\r\nout: a\r\n';
    const folder = workspace({ 'x.yaml': Buffer.from(`\ufeff${file}`, 'utf16le') });
    await folder.succeed('run x.yaml --no-report');
    await folder.succeed(
      'compare random greedy-shed --variant standard:hand-size=5 --players 2-3 --games 1k --seed 007 --out b --no-report',
    );
    expect(Object.keys(folder.csvFiles('a'))).toContain('differences.csv');
    expect(folder.csvFiles('a')).toEqual(folder.csvFiles('b'));
  });

  test("starts the file's paths from the file, and those of flags, which override it, from the working directory", async () => {
    const folder = workspace({
      'study/x.json':
        '{"strategies": "./bot.mjs:data=d.txt", "field": "random", "games": 1e6, "out": "run", "report": false}',
      'study/bot.mjs': plugin('near'),
      'study/d.txt': '',
      'bot.mjs': plugin('far'),
    });
    const { winRates, summary } = await folder.json('run study/x.json --games 8 --field ./bot.mjs');
    expect(winRates.map((row) => row.strategy).sort()).toEqual(['field:far', 'near:data=d.txt']);
    expect(summary[0].games).toBe(8);
    expect(readdirSync(folder.path('study/run'))).toContain('win-rates.csv');
    expect(readdirSync(folder.path('study/run'))).not.toContain('report.html');
  });

  test.each([
    [
      'strategies: random\nvariants:\n  - standard\n  - dubble-deck',
      '',
      'x.yaml:4: Unknown variant "dubble-deck". Did you mean "double-deck"?',
    ],
    [
      'strategies:\n  - random\n  - gredy-shed',
      '',
      'x.yaml:3: Unknown strategy "gredy-shed". Did you mean "greedy-shed"?',
    ],
    ['strategies: random\n\ngames: many', '', 'x.yaml:3: games must be a whole number'],
    ['strategies: random\nplayers: 9', '', 'x.yaml:2: One deck seats at most 7 players'],
    ['strategies: random\ngames: 5', ' --games many', '--games must be a whole number'],
  ])('blames the right place in %j%s', async (file, flags, message) => {
    const folder = workspace({ 'x.yaml': file });
    const { status, stderr } = await folder.run(`run x.yaml${flags}`);
    expect(stderr).toContain(`go-boom: ${message}`);
    expect(status).toBe(2);
    expect(readdirSync(folder.directory)).toEqual(['x.yaml']);
  });
});

test('go-boom report writes the bytes that the run would have, with the plugin gone', async () => {
  const folder = workspace({ 'bot.mjs': plugin('bot') });
  const run = 'tournament ./bot.mjs random --games 200 --seed 1';
  await folder.succeed(`${run} --out a`);
  await folder.succeed(`${run} --out b --no-report`);
  expect(existsSync(folder.path('b/report.html'))).toBe(false);
  rmSync(folder.path('bot.mjs'));
  expect((await folder.succeed('report b')).stdout).toContain('report.html');
  for (const name of ['report.html', 'charts/standings.svg'])
    expect(folder.read(`b/${name}`)).toBe(folder.read(`a/${name}`));
  expect(await folder.run('report nowhere')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('holds no run.json'),
  });
});

const EXAMPLES = fileURLToPath(new URL('../../../experiments/', import.meta.url));

test.each(readdirSync(EXAMPLES, { recursive: true }).filter((name) => /\.(ya?ml|json)$/.test(name)))(
  'experiments/%s is valid',
  async (name) => {
    const { spec } = await readExperimentFile(EXAMPLES + name);
    const directory = dirname(EXAMPLES + name);
    const plan = await withSession({}, (session) =>
      planExperiment(experimentOf(spec, directory), session, { directory }),
    );
    expect(plan.cells).not.toEqual([]);
    expect(plan.excluded).toEqual([]);
  },
);
