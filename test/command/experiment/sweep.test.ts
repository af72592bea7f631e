import { expect, test } from 'vitest';
import { reportInputOf } from '../../../src/report/run/input.js';
import { readCheckpoint, readRun } from '../../../src/store/stored-run.js';
import { workspace } from '../../support/cli.js';

const w = workspace();
const SWEEP =
  'compare random --sweep hand-size=4,7,12 --sweep follow=all --players 3,5 --rank-by rounds_per_game --seed 1';
const { stdout, stderr } = await w.run(`${SWEEP} --games 3000 --out sweep`, { COLUMNS: '80' });
const summary = w.csv('sweep/summary.csv');
const run = readRun(w.path('sweep')).plan;
const { effects, standouts, command } = reportInputOf(run, readCheckpoint(w.path('sweep'), run), '');
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

test('skips what is impossible, and lists the rest in cells.csv', () => {
  expect(stderr).toMatch(
    /Skipped standard:hand-size=12,follow=suit-first with 5 players\..+ Likewise .+or-rank with 5/,
  );
  const cells = w.csv('sweep/cells.csv');
  expect(cells.map(({ variant, players }) => [variant, players])).toEqual(
    summary.map(({ variant, players }) => [variant, players]),
  );
  expect(cells).toHaveLength(10);
  for (const { variant, hand_size, follow, max_draws, rounds } of cells) {
    expect([variant, max_draws, rounds]).toEqual([`standard:hand-size=${hand_size},follow=${follow}`, 'unlimited', '']);
  }
});

test('the terminal has a row for each variant, in order, with only the options that differ', () => {
  const rows = [...stdout.matchAll(/^ {2}(\d+) +(suit\S+) +([\d.]+) /gm)].map((row) => row.slice(1));
  const sorted = summary.toSorted((a, b) => a.players - b.players || a.rounds_per_game - b.rounds_per_game);
  expect(rows.map(([size, follow]) => `standard:hand-size=${size},follow=${follow}`)).toEqual(
    sorted.map(({ variant }) => variant),
  );
  expect(Number(rows[0][2])).toBeCloseTo(sorted[0].rounds_per_game, 1);
  expect(stdout).toMatch(/ Most choices\n +3 players .+ hand-size=12,\n.+ follow=suit-or-rank\n/);
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

test('a narrow terminal is told what it lacks, and an extended run has the bytes of an unbroken one', async () => {
  await w.succeed(`${SWEEP} --games 700 --workers 1 --no-report --out parts`);
  const narrow = await w.run('resume parts --games 3000 --workers 3', { COLUMNS: '50' });
  expect(narrow.stdout.split('\n').filter((line) => line.length > 50)).toEqual([]);
  expect(narrow.stdout).toMatch(/left\sto\sthe\sfiles:.*winning\smargin/s);
  expect(w.csvFiles('parts')).toEqual(w.csvFiles('sweep'));
});

test("an option's effect is a mean over only the settings that have all its values", () => {
  const meanWith = (text, players) =>
    mean(
      summary
        .filter((row) => row.variant.includes(text) && players.includes(row.players))
        .map((row) => Number(row.tricks_per_game)),
    );
  const [size, follow] = effects.filter(({ figure, players }) => figure === 'tricks_per_game' && players === null);
  expect(size.levels.map(({ mean }) => mean)).toEqual(
    [4, 7, 12].map((cards) => expect.closeTo(meanWith(`size=${cards},`, '3'), 9)),
  );
  expect(follow.levels[1].mean).toBeCloseTo(meanWith('or-rank', '35'), 9);
  expect([size.isNarrowed, follow.isNarrowed, size.p_value < 1e-9]).toEqual([true, false, true]);
  expect(w.read('sweep/report.html')).toMatch(/<h1>Rounds per game: on average [\d.]+ with <bdi>hand-size=/);
});

test('the shortest stands out from all but its twin, and noise crowns no fairest', () => {
  const [shortest, fairest, richest] = standouts;
  expect(shortest).toMatchObject({
    players: 3,
    variant: expect.stringContaining('hand-size=4,'),
    rivals: expect.toBeOneOf([0, 1]),
  });
  expect([fairest.rivals, richest.rivals]).toEqual([5, 0]);
});

test('over all table sizes, only the variants that were played at each compete', () => {
  const overall = standouts.find(({ players, virtue }) => players === null && virtue === 'shortest');
  const meanOf = (variant) =>
    mean(summary.filter((row) => row.variant === variant).map((row) => Number(row.moves_per_game)));
  expect([overall.values.length, overall.values[0]]).toEqual([4, expect.closeTo(meanOf(overall.variant), 9)]);
  expect(stdout).toMatch(/\n {2}All sizes +hand-size=4,/);
});

test('moves count draws and passes, and the edge is that of seats.csv', () => {
  const firstSeats = w.csv('sweep/seats.csv').filter(({ position }) => position === '0');
  for (const [index, row] of summary.entries()) {
    expect(Number(row.moves_per_game)).toBeCloseTo(
      row.rounds_per_game * (+row.plays_mean + +row.draws_mean + +row.passes_mean),
      8,
    );
    for (const end of ['', '_low', '_high'])
      expect(Number(row[`first_lead_edge${end}`])).toBeCloseTo(
        firstSeats[index][`win_rate${end}`] - 1 / row.players,
        12,
      );
  }
});

test('the edge ranks by its size, and no terminal is too narrow for it', async () => {
  const words =
    'compare random greedy-shed card-counter --sweep hand-size=3-8 --sweep follow=all --players 3 --games 300 --seed 1 --no-report';
  const ranked = await w.run(`${words} --rank-by first_lead_edge --out edge`, { COLUMNS: '80' });
  const edges = [...ranked.stdout.matchAll(/^ {2}\d +suit\S+ +([+−]?[\d.]+) /gm)].map(([, edge]) => edge);
  const sizes = edges.map((edge) => Number(edge.replace('−', '')));
  expect([edges.length, new Set(edges.map(([sign]) => sign)).size > 1, sizes]).toEqual([
    12,
    true,
    sizes.toSorted((a, b) => a - b),
  ]);
  const narrow = await w.run(`${words} --rank-by margin_mean --out narrow`, { COLUMNS: '40' });
  expect(narrow.stdout.replace(/\s+/g, ' ')).toMatch(
    /Every cell.*First-lead.*left to the files: (?!.*first-lead edge)/,
  );
});

test('where none stands out, the games that it names tell', async () => {
  const words =
    'compare random --variant standard:rounds=1 --variant standard:rounds=1,hand-size=6 --players 2 --seed 1 --no-report';
  const { stdout } = await w.succeed(`${words} --games 2000 --out few`);
  const [, games, command] = /about ([\d,]+) games for the fairest.*\n\ngo-boom (resume few --games \d+)\n$/s.exec(
    stdout,
  );
  expect(command).toContain(games.replaceAll(',', ''));
  expect((await w.succeed(command)).stdout).not.toContain('None stands out');
});

test('the report repeats the run as a sweep', () => {
  expect(command).toContain(
    '--variant standard --sweep hand-size=4,7,12 --sweep follow=suit-first,suit-or-rank --players 3,5 --rank-by rounds_per_game',
  );
});
