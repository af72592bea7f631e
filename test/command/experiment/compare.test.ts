import { symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { runExperiment } from '../../../src/experiment/index.js';
import { sum } from '../../../src/stats/sums.js';
import { groupBy } from '../../../src/support/lists.js';
import { workspace } from '../../support/cli.js';

const w = workspace({ 'node_modules/.keep': '' });
const { stdout, stderr } = await w.succeed(
  'compare random greedy-shed --variant standard --variant double-deck --variant reverse-scoring ' +
    '--players 2-3,9 --games 1500 --seed 7 --no-report --out sweep',
);

test('skips what cannot be seated, with a notice', () => {
  expect(stderr).toContain('Skipped standard with 9 players.');
  expect(w.csv('sweep/summary.csv').map(({ variant, players }) => `${variant} ${players}`)).toEqual([
    ...['standard 2', 'standard 3'],
    ...['double-deck 2', 'double-deck 3', 'double-deck 9'],
    ...['reverse-scoring 2', 'reverse-scoring 3'],
  ]);
});

test('differences.csv holds each figure minus that of the first variant with as many players', () => {
  const rows = w.csv('sweep/differences.csv');
  const figures = ['summary', 'seats', 'win-rates'].flatMap((file) => w.csv(`sweep/${file}.csv`));
  expect(Object.keys(rows[0]).join()).toBe(
    'variant,players,baseline,figure,strategy,difference,difference_low,difference_high,p_value',
  );
  expect(rows).toHaveLength(4 * (13 + 2 * 4));
  for (const { variant, players, baseline, figure, strategy, difference, p_value } of rows) {
    const [ours, theirs] = [variant, baseline].map((label) =>
      figures.find(
        (row) => row.variant === label && row.players === players && (row.strategy ?? '') === strategy && figure in row,
      ),
    );
    expect(baseline).toBe('standard');
    expect(Number(difference)).toBeCloseTo(ours[figure] - theirs[figure], 12);
    if (variant === 'reverse-scoring') expect([difference, p_value]).toEqual(['0', '']);
  }
});

test('figures follow from games.csv, and differences are as sure as pairing its deals makes them', async () => {
  const variants = ['standard', 'standard:target=101', 'winner-collects'];
  const spec = { strategies: ['random', 'greedy-shed'], variants, players: 3, games: 3000, seed: 7, gamesCsv: true };
  const { summary, seats, differences } = await runExperiment({
    ...spec,
    workers: 1,
    report: false,
    out: w.path('paired'),
  });
  const rows = w.csv('paired/games.csv');
  const margin = (game) => {
    const totals = game.map(({ total }) => Number(total)).sort((a, b) => a - b);
    return game[0].variant === 'winner-collects' ? totals[2] - totals[1] : totals[1] - totals[0];
  };
  const ofOwn = (game, strategy, column) =>
    sum(game.filter((row) => row.strategy === strategy).map((row) => Number(row[column] ?? 1)));
  /** A game's part of the numerator and of the denominator. */
  const PARTS = {
    rounds_per_game: ([first]) => [first.rounds, 1],
    tricks_mean: ([first]) => [first.tricks, first.rounds],
    tricks_per_game: ([first]) => [first.tricks, 1],
    margin_mean: (game) => [margin(game), 1],
    win_rate: (game, own) => (own ? [ofOwn(game, own, 'win'), ofOwn(game, own)] : [game[0].win, 1]),
    loss_rate: (game, own) => (own ? [ofOwn(game, own, 'loss'), ofOwn(game, own)] : [game[0].loss, 1]),
    points_per_round: (game, own) => [ofOwn(game, own, 'total'), ofOwn(game, own, 'rounds')],
  };
  function ratio(variant, figure, strategy) {
    const deals = [
      ...groupBy(
        rows.filter((row) => row.variant === variant),
        ({ deal }) => deal,
      ).values(),
    ].map((deal) =>
      [...groupBy(deal, ({ game }) => game).values()].map((game) => PARTS[figure](game, strategy).map(Number)),
    );
    const [ys, xs] = [0, 1].map((part) => deals.map((games) => sum(games.map((parts) => parts[part]))));
    const [y, x] = [sum(ys), sum(xs)];
    return { value: y / x, errors: ys.map((_, deal) => (ys[deal] - (y / x) * xs[deal]) / x) };
  }
  for (const row of summary) {
    for (const figure of ['tricks_per_game', 'margin_mean'])
      expect(row[figure]).toBeCloseTo(ratio(row.variant, figure).value, 9);
  }
  for (const figure of ['win_rate', 'loss_rate'])
    expect(seats[0][figure]).toBeCloseTo(ratio('standard', figure).value, 9);
  const checked = differences.filter(({ figure }) => figure in PARTS);
  expect(checked).toHaveLength(24);
  for (const { variant, figure, strategy, difference, difference_high } of checked) {
    const [own, base] = [variant, 'standard'].map((label) => ratio(label, figure, strategy));
    const reach = 1.96 * Math.hypot(...own.errors.map((error, deal) => error - base.errors[deal]));
    expect.soft(Math.abs((difference_high - difference) / reach - 1), `${variant} ${figure}`).toBeLessThan(0.2);
  }
  expect(differences[0]).toMatchObject({ figure: 'rounds_per_game', p_value: expect.closeTo(0, 6) });
});

test('the terminal shows the variants side by side, and marks only real differences', () => {
  expect(stdout).toMatch(/3 players:\n +Figure +standard +double-deck +reverse-scoring\n/);
  expect(stdout).toMatch(/Rounds that empty the stock +([\d.]+%) +▼ [\d.]+% +\1\n/);
  expect(stdout).toMatch(/First-lead edge, rounds.+\n +Games lost: random /);
});

test('the terminal leaves out the even shares of a strategy that plays only itself', async () => {
  const alone = await w.succeed('compare random --players 2-3 --games 100 --metric points --workers 1 --no-report');
  expect(alone.stdout.match(/[A-Z][a-z ]+(?=: random)/g)).toEqual(['Points per round']);
});

test('a cell does not depend on the other cells', async () => {
  const spec = { strategies: ['random', 'greedy-shed'], variant: 'double-deck', players: 3, games: 1500, seed: 7 };
  await runExperiment({ ...spec, workers: 1, report: false, out: w.path('alone') });
  expect(w.read('sweep/summary.csv')).toContain(`\n${w.read('alone/summary.csv').split('\n')[1]}\n`);
});

test('runExperiment, from the package, prints nothing, reports progress, can be stopped and lets the process end', async () => {
  symlinkSync(fileURLToPath(new URL('../../..', import.meta.url)), w.path('node_modules/go-boom'), 'junction');
  const script = `
    import { runExperiment } from 'go-boom/experiment';
    const stop = new AbortController();
    let seen;
    const onProgress = (progress) => (seen = progress).games > 100 && stop.abort();
    const spec = { strategies: 'random', games: '1e9', workers: 1, 'no-report': true };
    const { partial, summary } = await runExperiment(spec, { onProgress, signal: stop.signal });
    console.log(partial, summary[0].games === seen.games, seen.totalGames);`;
  const outcome = await w.launch(process.execPath, ['--input-type=module', '-e', script], { FORCE_COLOR: '0' }).ended;
  expect(outcome).toEqual({ status: 0, stdout: 'true true 1000000000\n', stderr: '' });
});
