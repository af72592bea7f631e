// `resume --add`, held to a run that listed them all.
import { hash } from 'node:crypto';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { HANG, MAIN, workspace } from '../../support/cli.js';

const bot = (name, more = '') => `import { existsSync, writeFileSync } from 'node:fs';
export default { name: '${name}', ${more}
  choose(view, { rng, record }) {
    if (rng.below(300) === 0) console.log('game 1: lucky');
    record('choices', view.legal.length / 4);
    return view.legal.at(-rng.below(2));
  } };`;

const w = workspace({
  'class/ada.js': bot('ada'),
  'class/ben.js': bot('ben'),
  'slow.js': bot('slow', `onGameEnd() { if (existsSync('hold')) { writeFileSync('held', ''); ${HANG}; } },`),
  'bad.js': bot('bad', "onGameEnd() { throw new Error('no'); },"),
});
const FLAGS = '--seed 1 --games-csv --plugin-output files --no-report --on-fault exclude';
const copyOf = (from, to) => cpSync(w.path(from), w.path(to), { recursive: true });
const labelsIn = (folder) => JSON.parse(w.read(`${folder}/run.json`)).strategies.map(({ label }) => label);

/** Without what rests on an interval. */
const countsOf = (folder) =>
  Object.entries(w.csvFiles(folder)).flatMap(([name, text]) =>
    name === 'games.csv'
      ? hash('sha256', text)
      : w
          .csv(`${folder}/${name}`)
          .map((row) =>
            [name, ...Object.entries(row).filter(([column]) => !/_low|_high|p_value|better|t_rank/.test(column))].join(
              ' ',
            ),
          ),
  );

describe('latecomers', async () => {
  const run = `compare --field random --field ./class/ada.js --players 2,3 --variant standard --variant single-round ${FLAGS}`;
  await w.succeed(`${run} greedy-shed ./class/ada.js card-counter ./class/ben.js --games 600 --out all`);
  await w.succeed(`${run} greedy-shed ./class/ada.js --games 600 --out early`);
  copyOf('early', 'late');
  await w.succeed('resume late --add card-counter class/*.js --workers 1');

  test('give the counts, the rates, the games and the logs of a run that listed them all', () => {
    expect(countsOf('late')).toEqual(countsOf('all'));
    for (const name of ['ratings.csv', 'round-lengths.csv', 'logs/ada.log', 'logs/ben.log'])
      expect(w.read(`late/${name}`)).toBe(w.read(`all/${name}`));
    const linesOf = (folder) => w.read(`${folder}/logs/field_ada.log`).split('\n').sort();
    expect(linesOf('late')).toEqual(linesOf('all'));
    expect(existsSync(w.path('late/latecomers.partial'))).toBe(false);
  });

  test("leave each strategy's own intervals exact, and the others a little wider", () => {
    const listed = (folder) =>
      w
        .csv(`${folder}/win-rates.csv`)
        .filter(({ rank }) => rank)
        .map(({ best_rank, worst_rank, ...row }) => row);
    expect(listed('late')).toEqual(listed('all'));
    for (const [name, column] of [
      ['head-to-head', 'difference'],
      ['summary', 'tricks_mean'],
      ['seats', 'win_rate'],
      ['win-rates', 'loss_rate'],
    ]) {
      const widths = (folder) =>
        w.csv(`${folder}/${name}.csv`).map((row) => row[`${column}_high`] - row[`${column}_low`]);
      // ada and ben play alike, so their difference has no width to speak of.
      const [late, all] = ['late', 'all'].map((folder) => widths(folder).map((width) => Math.max(width, 1e-4)));
      const ratios = late.map((width, index) => width / all[index]);
      expect(Math.min(...ratios), name).toBeGreaterThan(0.999);
      expect(Math.max(...ratios), name).toBeLessThan(2);
    }
  });

  test('are then part of the run, to replay and to extend', async () => {
    const replay = async (folder) =>
      (await w.succeed(`replay ${folder} --game 22-23 --players 3 --variant standard --json`)).stdout;
    expect(await replay('late')).toBe(await replay('all'));
    copyOf('all', 'all-more');
    copyOf('early', 'late-more');
    await w.succeed('resume all-more --games 900');
    await w.succeed('resume late-more --add card-counter --games 720');
    await w.succeed('resume late-more --add ./class/ben.js');
    await w.succeed('resume late-more --games 900');
    expect(countsOf('late-more')).toEqual(countsOf('all-more'));
  });
});

describe('an entry', async () => {
  const run = `tournament --field random --games 40 ${FLAGS} ./class/ada.js`;
  await w.succeed(`${run} --out one`);
  await w.succeed(`${run} ./slow.js --out both`);

  test.each(['SIGINT', 'SIGKILL'])('goes on after %s, and the run stands meanwhile', async (signal) => {
    copyOf('one', signal);
    w.write('hold', '');
    const { child, ended } = w.start(`resume ${signal} --add ./slow.js`);
    await vi.waitUntil(() => existsSync(w.path('held')), 30_000);
    child.kill(signal);
    const { stderr } = await ended;
    for (const name of ['hold', 'held']) rmSync(w.path(name));
    if (signal === 'SIGINT') expect(stderr).toContain('Go on with: go-boom resume SIGINT\n');
    expect(w.csvFiles(signal)).toEqual(w.csvFiles('one'));
    expect((await w.run(`resume ${signal} --add random`)).stderr).toContain('Other latecomers have yet to finish');
    await w.succeed(signal === 'SIGINT' ? 'resume SIGINT' : 'resume SIGKILL --add ./slow.js');
    expect(countsOf(signal)).toEqual(countsOf('both'));
  });

  test.each(['logs', 'checkpoint.json', 'run.json'])('goes on after a kill while %s is moved in', async (name) => {
    copyOf('one', name);
    w.write(
      'kill.cjs',
      `const fs = require('node:fs');
      const { renameSync } = fs;
      fs.renameSync = (from, to) => {
        if (from.includes('joined/${name}')) process.kill(process.pid, 'SIGKILL');
        renameSync(from, to);
      };
      require('node:module').syncBuiltinESMExports();`,
    );
    const words = ['--require', './kill.cjs', MAIN, 'resume', name, '--add', './slow.js'];
    expect((await w.launch(process.execPath, words).ended).status).toBe(null);
    await w.succeed(`resume ${name}`);
    expect(countsOf(name)).toEqual(countsOf('both'));
    expect(w.read(`${name}/logs/slow.log`)).toBe(w.read('both/logs/slow.log'));
  });

  test('that is under way is not joined to a new run in the same folder', async () => {
    copyOf('one', 'replaced');
    await w.succeed(`${run.replace('ada', 'ben')} --out replaced/latecomers.partial`);
    await w.succeed(`${run.replace('--seed 1', '--seed 2')} --force --out replaced`);
    await w.succeed('resume replaced');
    expect(labelsIn('replaced')).toEqual(['ada']);
  });

  test('whose fault stops the run is given up', async () => {
    await w.succeed(`${run.replace('exclude', 'stop')} --out strict`);
    expect((await w.run('resume strict --add ./bad.js')).status).toBe(3);
    await w.succeed('resume strict --add random');
    expect(labelsIn('strict')).toEqual(['ada', 'random']);
  });

  test('that is at fault is left out, and can come again once it is mended', async () => {
    copyOf('one', 'faulty');
    w.write('typo.js', 'export default {');
    const excludedBy = async (added) =>
      (await w.json(`resume faulty --add ${added}`)).excluded.map(({ strategy }) => strategy);
    expect(await excludedBy('./class/ada.js ./typo.js')).toEqual(['./typo.js']);
    expect(await excludedBy('./bad.js')).toEqual(['./typo.js', 'bad']);
    expect(await excludedBy('./bad.js random')).toEqual(['./typo.js', 'bad']);
    w.write('bad.js', bot('bad'));
    expect(await excludedBy('./bad.js again=./class/ada.js')).toEqual(['./typo.js']);
    expect(labelsIn('faulty')).toEqual(['ada', 'random', 'bad', 'again']);
  });

  test.each([
    ['one --add ada=random', 'another strategy with the label "ada"'],
    ['one --add randon', 'Did you mean "random"?'],
    ['open --add random', 'one more would change every game'],
  ])('is refused by resume %s', async (words, message) => {
    await w.succeed('tournament random greedy-shed --games 4 --no-report --force --out open');
    expect(await w.run(`resume ${words}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(labelsIn('one')).toEqual(['ada']);
  });
});
