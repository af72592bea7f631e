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

describe.each(Object.entries(JSON.parse(textOf(`${RELEASE}/runs.json`))))('the run "%s"', (name, run) => {
  test('is played again to the same values, by strategies with the same fingerprints', async () => {
    const w = copy();
    await w.succeed(`${run.command} --seed release --games-csv --no-report --workers 1 --out again`);
    expectOldValues(w, 'again', name, { isNewRun: true });
    const fingerprints = (of) => JSON.parse(w.read(`${of}/run.json`)).strategies.map(({ fingerprint }) => fingerprint);
    expect(fingerprints('again')).toEqual(fingerprints(name));
  });

  test('is reported, replayed and extended', async () => {
    const w = copy();
    await w.succeed(`report ${name}`);
    for (const { strategy } of w.csv(`${name}/win-rates.csv`))
      expect(w.read(`${name}/report.html`)).toContain(strategy);
    expect(w.read(`${name}/report.html`)).toContain('this run began in format 1');

    const replay = await w.succeed(`replay ${name} --game 1-2 --json ${run.cell}`.trim());
    expect(recordsOf(replay)).toMatchObject(recordsOf({ stdout: w.read(`expected/${name}.jsonl`) }));
    expect(replay.stderr).not.toContain('Warning');

    const { stdout, stderr } = await w.succeed(`resume ${name} --games ${run.extension} --workers 1`);
    expect(stderr).toContain('this run began in format 1');
    expect(stdout).not.toContain('format 1');
    expect(w.csv(`${name}/summary.csv`)[0]).toMatchObject({ tricks_per_game: '', comeback_rate_high: '' });
    expect(w.csv(`${name}/seats.csv`)[0].win_rate).toBe('');
    expectOldValues(w, name, `expected/${name}`);
  });
});

test('a script that uses every export prints the same', async () => {
  const w = copy();
  mkdirSync(w.path('node_modules'));
  symlinkSync(fromRoot(''), w.path('node_modules/go-boom'), 'junction');
  const outcome = await w.launch(process.execPath, ['library.mjs']).ended;
  expect(outcome).toEqual({ status: 0, stdout: w.read('expected/library.jsonl'), stderr: '' });
});
