// Each folder of stored-runs/ holds what one release wrote: an experiment file, the finished run that it gave, and a
// run that was interrupted. Add a folder when the format changes. Never edit or remake one.
import { cpSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { STANDARD_RULES } from '../../../src/engine/rules.js';
import { readRun } from '../../../src/store/stored-run.js';
import { workspace } from '../../support/cli.js';
import { expectOldValues, recordsOf, seatRows, storedRows, withoutCorrected } from '../../support/records.js';
import { fromRoot } from '../../support/tree.js';

const STORE = fromRoot('test/stored-runs/');

const CSV_FILES = { '0.1.0': 7, '0.2.0': 11 };
/** Format 1 counts no meetings. */
const EMPTY_FILES = { '0.1.0': ['matchups.csv', 'ratings.csv'], '0.2.0': [] };
const REPLAY_NOTICES = {
  '0.1.0': '',
  '0.2.0': '/home/me/study/bots/counter.mjs is gone, so ./bots/counter.mjs is used in its place.\n',
};

function copyOf(release: string) {
  const w = workspace();
  cpSync(STORE + release, w.directory, { recursive: true });
  return w;
}

describe.each(readdirSync(STORE))('what release %s wrote', (release) => {
  test('the experiment file gives every stored column again', async () => {
    const w = copyOf(release);
    await w.succeed('run experiment.yaml --workers 1 --out again');
    const names = Object.keys(w.csvFiles('finished'));
    expect(names).toHaveLength(CSV_FILES[release]);
    if (release === '0.1.0') expectOldValues(w, 'again', 'finished', { isNewRun: true });
    else for (const name of names) expect(w.csv(`again/${name}`), name).toMatchObject(w.csv(`finished/${name}`));
  });

  describe.each([
    ['finished', 'games.csv', 100],
    ['interrupted', 'games.csv.partial', undefined],
  ])('the %s run', (run, gamesFile, extension) => {
    test('is reported', async () => {
      const w = copyOf(release);
      const before = w.csvFiles(run);
      await w.succeed(`report ${run}`);
      const report = w.read(`${run}/report.html`);
      for (const { strategy } of w.csv(`${run}/win-rates.csv`)) expect(report).toContain(strategy);
      expect(/partial/i.test(report.replace(/<style>.*?<\/style>/s, ''))).toBe(run === 'interrupted');
      expect(w.csvFiles(run)).toEqual(before);
    });

    test('is replayed, game for game and with no warning', async () => {
      const w = copyOf(release);
      const all = w.csv(`${run}/${gamesFile}`);
      const { variant, game } = all.at(-1);
      const outcome = await w.succeed(`replay ${run} --variant ${variant} --game 0-${game} --json`);
      expect(recordsOf(outcome).flatMap(seatRows)).toEqual(storedRows(all.filter((row) => row.variant === variant)));
      expect(outcome.stderr).toBe(REPLAY_NOTICES[release]);
    });

    test('is resumed to the values of an unbroken run, in all that its format counts', async () => {
      const w = copyOf(release);
      const { format, strategies, variants, players, seed, games } = JSON.parse(w.read(`${run}/run.json`));
      const stored = w.read(`${run}/${gamesFile}`);
      await w.succeed(`resume ${run} --workers 1${extension ? ` --games ${extension}` : ''}`);
      // The interrupted run of format 1 is not that of the experiment file.
      const texts = (items) => items.map(({ text }) => text);
      const typed = { strategies: texts(strategies), variants: texts(variants), players, seed, 'games-csv': true };
      if (format === 1) w.write('experiment.yaml', JSON.stringify(typed));
      await w.succeed(`run experiment.yaml --games ${extension ?? games} --no-report --workers 1 --out unbroken`);
      const isCounted = ([, value]) => value !== '';
      const names = Object.keys(w.csvFiles(run));
      expect(names.filter((name) => w.csv(`${run}/${name}`).length === 0)).toEqual(EMPTY_FILES[release]);
      for (const name of names.filter((name) => !EMPTY_FILES[release].includes(name))) {
        // Format 1 does not pair its differences.
        const rows = w
          .csv(`${run}/${name}`)
          .map((row) => (row.figure && format === 1 ? withoutCorrected(row, { isNewRun: true }) : row));
        const counted = rows.map((row) => Object.fromEntries(Object.entries(row).filter(isCounted)));
        expect(w.csv(`unbroken/${name}`), name).toMatchObject(counted);
      }
      expect(w.read(`${run}/win-rates.csv`)).toBe(w.read('unbroken/win-rates.csv'));
      expect(w.read(`${run}/games.csv`).length).toBeGreaterThan(stored.length);
    });
  });
});

test('a run from before the rule options existed has their defaults, and is resumed', async () => {
  const w = copyOf('0.1.0');
  const run = JSON.parse(w.read('interrupted/run.json'));
  for (const holder of [...run.variants, ...run.cells]) holder.rules = { decks: holder.rules.decks };
  w.write('interrupted/run.json', JSON.stringify(run));
  const { variants, cells } = readRun(w.path('interrupted')).plan;
  expect([...variants, ...cells].map(({ rules }) => rules)).toEqual([STANDARD_RULES, STANDARD_RULES]);
  expect((await w.json('resume interrupted --workers 1')).partial).toBe(false);
});
