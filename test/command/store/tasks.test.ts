// Runs, tunings, trainings and analyses share one way with folders and files.
import { readdirSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MAIN, workspace } from '../../support/cli.js';

const w = workspace({
  'bot.js': `export default { name: 'bot', params: { x: { default: 0.5, min: 0, max: 1 } },
    choose: (view, { params }) => view.legal[Math.floor(params.x * (view.legalCount - 1))] };`,
});
const QUICK = '--seed 1 --workers 1';
const TUNE = `tune ./bot.js --field random --variant single-round --players 2 --games 1k ${QUICK}`;
const ANALYZE = 'analyze run --strategy random --judge card-counter --mistakes 2 --workers 1';
const TRAIN = `--field random --variant single-round --players 2 --games 16 ${QUICK}`;
await w.succeed(`tournament random greedy-shed --games 100 --out run ${QUICK}`);

const contentsOf = (folder) =>
  readdirSync(w.path(folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [name, w.read(`${parentPath.slice(w.directory.length)}/${name}`)]);

/** Runs a command that can write no file of more than so many blocks. */
const runLimited = (blocks, words) =>
  w.launch('sh', ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', process.execPath, MAIN, ...words.split(' ')]).ended;

describe('an analysis', () => {
  test('is not replaced by a tuning, even by force', async () => {
    await w.succeed(`${ANALYZE} --games 4 --out analysis`);
    const before = contentsOf('analysis');
    for (const flags of ['', ' --force']) {
      const outcome = await w.run(`${TUNE} --out analysis${flags}`);
      expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining('a file named report.html') });
    }
    expect(contentsOf('analysis')).toEqual(before);
  });

  test('stands whole if the next cannot be written', async () => {
    const before = contentsOf('analysis');
    const outcome = await runLimited(30, `${ANALYZE} --games 6 --out analysis`);
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringMatching(/"analysis\/.+": file too large/) });
    expect(contentsOf('analysis')).toEqual(before);
  });
});

describe("a replay's page", () => {
  test("replaces no user's file", async () => {
    await w.succeed('new v');
    const before = w.read('strategies/v.ts');
    expect((await w.run('replay run --game 0 --html strategies/v.ts')).status).toBe(2);
    expect(w.read('strategies/v.ts')).toBe(before);
  });

  test('stands whole if the next cannot be written, and is replaced otherwise', async () => {
    await w.succeed('replay run --game 0 --html pages/k.html');
    const before = contentsOf('pages');
    const outcome = await runLimited(100, 'replay run --game 0-99 --html pages/k.html');
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining('"pages/k.html": file too large') });
    expect(contentsOf('pages')).toEqual(before);
    await w.succeed('replay run --game 1 --html pages/k.html');
    expect(contentsOf('pages')).not.toEqual(before);
  });
});

describe('a tuning', () => {
  test("in a run's folder leaves the run's report, and is saved by resume", async () => {
    const report = w.read('run/report.html');
    await w.succeed(`${TUNE} --out run --force`);
    expect(w.read('run/report.html')).toBe(report);
    expect(w.read('run/tuning.html')).toContain('--save NAME');
    await w.succeed('resume run --save beside');
    expect(w.read('strategies/beside.ts')).toContain('name: "beside"');
  });

  test('whose name is taken meanwhile gives its result, and the way to save it', async () => {
    const rival = "onGameEnd() { writeFileSync('strategies/t.ts', 'theirs'); },";
    w.write('raced.js', `import { writeFileSync } from 'node:fs'; ${w.read('bot.js').replace('{', `{ ${rival}`)}`);
    const { status, stdout, stderr } = await w.run(`${TUNE.replace('bot', 'raced')} --out raced --save t`);
    expect([status, w.read('strategies/t.ts')]).toEqual([2, 'theirs']);
    expect(stdout).toContain('./raced.js:x=');
    expect(stderr).toContain(
      't.ts already exists. The tuning is kept. Save it with: go-boom resume raced --save OTHER',
    );
    await w.succeed('resume raced --save other');
    rmSync(w.path('strategies/t.ts'));
  });
});

describe('a training', () => {
  test('leaves no part of its plugin on a full disk, and is finished by resume', async () => {
    w.write(
      'full.cjs',
      `const fs = require('fs'); const { writeFileSync } = fs;
      fs.writeFileSync = (file, text, ...rest) => {
        if (!String(text).includes('"checksum": ')) return writeFileSync(file, text, ...rest);
        writeFileSync(file, text.slice(0, 100));
        throw Object.assign(new Error(), { code: 'ENOSPC', errno: -28 });
      };
      require('module').syncBuiltinESMExports();`,
    );
    const before = contentsOf('strategies');
    const words = `--require ./full.cjs ${MAIN} train net ${TRAIN} --out training`.split(' ');
    const { status, stderr } = await w.launch(process.execPath, words).ended;
    expect(stderr).toMatch(/net\.weights\.json": no space left on device\. Go on with: go-boom resume training\n$/);
    expect([status, contentsOf('strategies')]).toEqual([1, before]);
    await w.succeed('resume training --workers 1');
    await w.succeed(`tournament net --games 4 --no-report ${QUICK}`);
  });

  test('has its flags checked by resume, and a report', async () => {
    expect(await w.run('resume training --plugin-output bogus')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"bogus"'),
    });
    rmSync(w.path('training/report.html'));
    await w.succeed('report training');
    expect(w.read('training/report.html')).toContain('The learning curve');
  });
});
