// Holds today's code to what release 0.1.0 gave. Every expected value in stored-runs/0.1.0/ came from that release,
// so never edit or remake one. Tables may gain columns and rows, but the values in the old ones stay.
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';
import { expectOldValues, recordsOf } from '../../support/records.js';
import { fromRoot, textOf } from '../../support/tree.js';

const RELEASE = 'test/stored-runs/0.1.0';

function copy() {
  const w = workspace();
  cpSync(fromRoot(RELEASE), w.directory, { recursive: true });
  return w;
}

// The release's reader plays by all that a view shows. Only the outlook has been improved, so a copy gets the old one.
const OLD_OUTLOOK = `
function oldOutlook({ seat, totals, round, rules }, points) {
  const [better, aim] = [rules.scoring === 'collect' ? 1 : -1, rules.goal === 'win' ? 1 : -1];
  const after = totals.map((total, other) => total + points[other]);
  const toGo = rules.target - Math.max(...after);
  const left = rules.rounds ? rules.rounds - round - 1 : toGo > 0 ? 1 + toGo / 22 : 0;
  const slope = aim * better * Math.min(100, 1 / 15 / Math.sqrt(left));
  const odds = after.map((total) => Math.min(2, Math.max(0.125, 1 + ((total - after[seat]) * slope) / 32)) ** 32);
  const margin = points.reduce((sum, other) => sum + points[seat] - other, 0);
  return (aim > 0 ? 0 : 1) + aim / odds.reduce((a, b) => a + b) + margin * ((0.0005 * better) / (totals.length - 1));
}`;

function withOldOutlook() {
  const w = copy();
  w.write('bots/digest.mjs', w.read('bots/digest.mjs').replace('view.outlook(', 'oldOutlook(view, ') + OLD_OUTLOOK);
  return w;
}

describe.each(Object.entries(JSON.parse(textOf(`${RELEASE}/runs.json`))))('the run "%s"', (name, run) => {
  const readsOutlook = run.command.includes('reader.mjs');

  test('is played again to the same values, by built-ins with the same fingerprints', async () => {
    const w = withOldOutlook();
    await w.succeed(`${run.command} --seed release --games-csv --no-report --workers 1 --out again`);
    expectOldValues(w, 'again', name, { isNewRun: true });
    const fingerprints = (of) =>
      JSON.parse(w.read(`${of}/run.json`)).strategies.flatMap(({ name, fingerprint }) =>
        name === 'reader' ? [] : fingerprint,
      );
    expect(fingerprints('again')).toEqual(fingerprints(name));
  });

  test('is reported and replayed, and extended unless it read the outlook', async () => {
    const w = withOldOutlook();
    await w.succeed(`report ${name}`);
    for (const { strategy } of w.csv(`${name}/win-rates.csv`))
      expect(w.read(`${name}/report.html`)).toContain(strategy);
    expect(w.read(`${name}/report.html`)).toContain('this run began in format 1');

    const replay = await w.succeed(`replay ${name} --game 1-2 --json ${run.cell}`.trim());
    expect(recordsOf(replay)).toMatchObject(recordsOf({ stdout: w.read(`expected/${name}.jsonl`) }));
    expect(replay.stderr.includes('Warning')).toBe(readsOutlook);
    if (readsOutlook) {
      const refusal = { status: 2, stderr: expect.stringContaining('has changed since the run began') };
      return expect(await copy().run(`resume ${name} --games ${run.extension}`)).toMatchObject(refusal);
    }

    const { stdout, stderr } = await w.succeed(`resume ${name} --games ${run.extension} --workers 1`);
    expect(stderr).toContain('this run began in format 1');
    expect(stdout).not.toContain('format 1');
    expect(w.csv(`${name}/summary.csv`)[0]).toMatchObject({ tricks_per_game: '', comeback_rate_high: '' });
    expect(w.csv(`${name}/seats.csv`)[0].win_rate).toBe('');
    expectOldValues(w, name, `expected/${name}`);
  });
});

test('a script that uses every export prints the same', async () => {
  const w = withOldOutlook();
  mkdirSync(w.path('node_modules'));
  symlinkSync(fromRoot(''), w.path('node_modules/go-boom'), 'junction');
  const outcome = await w.launch(process.execPath, ['library.mjs']).ended;
  expect(outcome).toEqual({ status: 0, stdout: w.read('expected/library.jsonl'), stderr: '' });
});
