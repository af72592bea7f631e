import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { runExperiment } from '../../../src/experiment/index.js';
import runs from '../../../src/experiment/run-task.js';
import { readOptions } from '../../../src/options/option.js';
import { RESUME_OPTIONS } from '../../../src/options/table.js';
import { withFolder } from '../../../src/store/folder.js';
import { withSession } from '../../../src/workers/session.js';
import { MAIN, workspace } from '../../support/cli.js';

// With NAP set it takes 10 ms a game, without using the processor or changing its play.
const NAPPER = `
const pause = new Int32Array(new SharedArrayBuffer(4));
export default {
  name: 'napper',
  memory() { if (process.env.NAP) Atomics.wait(pause, 0, 0, 10); },
  choose: (view, { rng }) => view.legal[rng.below(view.legal.length)],
  onGameEnd: ({ seat, totals }, { record }) => record('lead', (totals[1] - totals[0]) / 7, seat),
};`;

const w = workspace({ 'napper.mjs': NAPPER });
const posix = process.platform !== 'win32';
async function resume(out: string, changes = {}) {
  const options = readOptions(RESUME_OPTIONS, { workers: '1', ...changes });
  return (
    await withSession({}, (session) =>
      withFolder(w.path(out), 'run', (folder) => runs.resume(folder, options, session)),
    )
  ).json;
}
const status = (out: string) => JSON.parse(w.read(`${out}/run.json`)).status;
const library = (out: string, spec: object) =>
  runExperiment({ seed: 's', workers: 1, report: false, gamesCsv: true, ...spec, out }, { directory: w.directory });
const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 60_000, interval: 100 });

describe.runIf(posix)('a run that is cut short resumes to the bytes of an unbroken one', async () => {
  const words = 'tournament ./napper.mjs greedy-shed --games 3000 --seed s --games-csv --workers 1';
  await library(w.path('whole'), { strategies: ['./napper.mjs', 'greedy-shed'], games: 3000 });
  const hasRows = (out) =>
    existsSync(w.path(out, 'games.csv.partial')) && w.read(`${out}/games.csv.partial`).length > 500;

  test('after Ctrl-C, which writes what is finished and marks it as partial', async () => {
    const { child, ended } = w.start(`${words} --out stopped`, { NAP: '1' });
    await until(() => hasRows('stopped'));
    child.kill('SIGINT');
    const outcome = await ended;
    expect(outcome).toMatchObject({ status: 130, stderr: expect.stringContaining('go-boom resume stopped\n') });
    expect(outcome.stdout).toMatch(/^Partial results/m);
    expect(w.read('stopped/report.html')).toMatch(/partial/i);
    expect(JSON.parse(w.read('stopped/run.json'))).toMatchObject({ status: 'interrupted', partial: true });
    expect(Number(w.csv('stopped/summary.csv')[0].games) * 2).toBe(w.csv('stopped/games.csv.partial').length);
    expect(existsSync(w.path('stopped/games.csv'))).toBe(false);

    expect((await w.json('resume stopped --no-report')).partial).toBe(false);
    expect(w.csvFiles('stopped')).toEqual(w.csvFiles('whole'));
    expect(w.csv('stopped/records.csv')).toHaveLength(2);
    expect(readdirSync(w.path('stopped'))).toEqual(readdirSync(w.path('whole')));
  });

  test('after kill -9, from its last checkpoint; until then the folder is locked, but not a copy of it', async () => {
    const { child, ended } = w.start(`${words} --no-report --out killed`, { NAP: '1' });
    await until(() => hasRows('killed') && JSON.parse(w.read('killed/checkpoint.json')).state.tallies[0].deals > 0);
    await expect(resume('killed')).rejects.toThrow(
      `Another process is writing "${w.path('killed')}" (pid ${child.pid})`,
    );
    child.kill('SIGSTOP');
    cpSync(w.path('killed'), w.path('copied'), { recursive: true });
    await resume('copied');
    child.kill('SIGKILL');
    await ended;
    expect([status('killed'), w.csvFiles('killed')]).toEqual(['running', {}]);
    await resume('killed');
    expect(w.csvFiles('killed')).toEqual(w.csvFiles('whole'));
    expect(w.csvFiles('copied')).toEqual(w.csvFiles('whole'));
  });

  test('after the disk takes no more', async () => {
    const command = [process.execPath, MAIN, ...`${words} --no-report --out full`.split(' ')];
    const outcome = await w.launch('sh', ['-c', 'ulimit -f 100 && exec "$@"', 'sh', ...command]).ended;
    expect(outcome.status).toBe(1);
    expect(outcome.stderr).toMatch(/^go-boom: Cannot write "full[^"]*": file too large\..+go-boom resume full\n$/);
    expect(w.csvFiles('full')).toEqual({});
    await resume('full');
    expect(w.csvFiles('full')).toEqual(w.csvFiles('whole'));
  });

  test('but not once its plugin has changed', async () => {
    w.write('napper.mjs', NAPPER.replace('rng.below(view.legal.length)', '0'));
    const outcome = await w.run('resume whole --games 9000');
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(/napper has changed.+napper\.mjs/) });
  });
});

describe('a finished comparison', async () => {
  const spec = { strategies: ['random', 'greedy-shed'], variants: ['standard', 'double-deck'], players: '2-3' };
  await library(w.path('short'), { ...spec, games: 100 });
  await library(w.path('long'), { ...spec, games: 500 });
  let copies = 0;
  function copy() {
    const out = `copy-${copies++}`;
    cpSync(w.path('short'), w.path(out), { recursive: true });
    return out;
  }

  test('is extended, time and again, to the bytes of one that was that long from the start', async () => {
    const out = copy();
    for (const games of ['301', '500', undefined]) await resume(out, { games });
    expect(w.csvFiles(out)).toEqual(w.csvFiles('long'));
    expect(readdirSync(w.path(out))).toEqual(readdirSync(w.path('long')));
  });

  test('does not shrink', async () => {
    await expect(resume('long', { games: '100' })).rejects.toThrow('has played 500 games already');
  });

  test.each([
    ['checkpoint.json', (text) => text.slice(0, 300), 'checkpoint.json" is damaged: it is not JSON'],
    ['checkpoint.json', (text) => text.replace('"deals":50', '"deals":51'), 'its checksum does not match'],
    ['checkpoint.json', (text) => text.replace('"format":3', '"format":4'), 'has a newer format (4)'],
    ['checkpoint.json', undefined, 'holds no checkpoint.json'],
    ['run.json', (text) => text.replace('"format": 3', '"format": 4'), 'has a newer format (4)'],
    ['run.json', (text) => text.replace('"seed": "s"', '"seed": "t"'), 'belongs to another run'],
    ['run.json', (text) => text.replace('"cells"', '"cell"'), '"cells" is missing or wrong'],
    ['run.json', (text) => text.replace('"params"', '"param"'), '"strategies.0.params" is missing or wrong'],
    ['games.csv', (text) => text.replace('random', 'rAndom'), 'its rows do not match the checkpoint'],
    ['games.csv', undefined, 'games.csv" is damaged: it is gone'],
  ])('is refused, and left alone, when %s is spoilt: case %$', async (file, spoil, message) => {
    const out = copy();
    if (spoil) w.write(`${out}/${file}`, spoil(w.read(`${out}/${file}`)));
    else rmSync(w.path(out, file));
    const contents = () => readdirSync(w.path(out)).map((name) => [name, w.read(`${out}/${name}`)]);
    const before = contents();
    await expect(resume(out, { games: '200' })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(message),
    });
    expect(contents()).toEqual(before);
  });
});
