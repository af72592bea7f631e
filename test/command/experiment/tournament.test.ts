import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runExperiment } from '../../../src/experiment/index.js';
import { groupBy } from '../../../src/support/lists.js';
import { workspace } from '../../support/cli.js';

const w = workspace();
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const library = (out: string, spec: object) =>
  runExperiment({ strategies: ['random', 'greedy-shed'], workers: 1, report: false, ...spec, out: w.path(out) });

describe('a tournament of more strategies than seats', async () => {
  const words = 'tournament random greedy-shed b=random c=greedy-shed --players 3 --games 2,999 --seed 42 --games-csv';
  const { stdout } = await w.succeed(`${words} --workers 1 --out one --no-report`);
  const json = await w.json(`${words} --workers 3 --out three --no-report`);

  test('gives the same bytes with any number of workers', () => {
    expect(Object.keys(w.csvFiles('one'))).toHaveLength(9);
    expect(w.csvFiles('three')).toEqual(w.csvFiles('one'));
  });

  test('prints standings with the even share, and the folder', () => {
    expect(stdout).toMatch(/3,000 games on 1,000 deals[\s\S]+95% interval[\s\S]+An even share is 33\.3%/);
    expect(stdout).toMatch(/Files: +one\n/);
  });

  test('writes the documented columns', () => {
    const headers = Object.entries(w.csvFiles('one')).map(([name, text]) => [
      name,
      text.split('\n')[0].replace(/(\w+),\1_low,\1_high/g, '$1±'),
    ]);
    expect(Object.fromEntries(headers)).toEqual({
      'cells.csv':
        'variant,players,decks,hand_size,follow,ace,max_draws,scoring,card_points,ace_points,draw,first_lead,leader,target,rounds,goal,reshuffles,boom_bonus',
      'games.csv': 'variant,players,game,deal,seat,strategy,total,win,loss,rounds,rounds_won,tricks',
      'head-to-head.csv': 'variant,players,strategy,opponent,metric,difference±,p_value,better',
      'matchups.csv': 'variant,players,strategy,opponent,meetings,ahead_rate±,p_value',
      'ratings.csv': 'variant,players,strategy,rank,rating±,best_rank,worst_rank,equilibrium_share',
      'round-lengths.csv': 'variant,players,tricks,rounds,share',
      'seats.csv': 'variant,players,position,round_win_rate±,win_rate±,loss_rate±',
      'summary.csv':
        'variant,players,deals,games,rounds,rounds_per_game±,tricks_mean±,tricks_sd,tricks_p50,tricks_p90,' +
        'tricks_p99,tricks_max,plays_mean±,draws_mean±,passes_mean±,stock_out_rate±,' +
        'tricks_per_game±,choice_rate±,comeback_rate±,margin_mean±,moves_per_game±,first_lead_edge±',
      'win-rates.csv':
        'variant,players,strategy,games,win_rate±,loss_rate±,round_win_rate±,points_per_round±,faults,rank,best_rank,worst_rank',
    });
  });

  test.each([
    ['cells', 'cells'],
    ['winRates', 'win-rates'],
    ['roundLengths', 'round-lengths'],
    ['summary', 'summary'],
    ['seats', 'seats'],
    ['headToHead', 'head-to-head'],
    ['matchups', 'matchups'],
    ['ratings', 'ratings'],
  ])('--json has %s as in its file', (table, file) => {
    const asText = (row) => Object.entries(row).map(([column, value]) => [column, String(value ?? '')]);
    expect(json[table].map(asText)).toEqual(w.csv(`three/${file}.csv`).map(asText));
  });

  test('has rates and intervals that follow from games.csv, with the deal as the unit', () => {
    const deals = [...groupBy(w.csv('one/games.csv'), ({ deal }) => deal).values()];
    function ratio(label: string, top: string, bottom?: string) {
      const own = deals.map((rows) => rows.filter(({ strategy }) => strategy === label));
      const ys = own.map((rows) => sum(rows.map((row) => Number(row[top]))));
      const xs = own.map((rows) => sum(rows.map((row) => (bottom ? Number(row[bottom]) : 1))));
      const [y, x] = [sum(ys), sum(xs)];
      return { value: y / x, residuals: ys.map((_, deal) => (ys[deal] - (y / x) * xs[deal]) / x) };
    }
    const reach = (residuals: number[]) => 1.9645 * Math.hypot(...residuals);
    const sources = [
      ['win_rate', 'win'],
      ['loss_rate', 'loss'],
      ['round_win_rate', 'rounds_won', 'rounds'],
      ['points_per_round', 'total', 'rounds'],
    ];
    for (const row of json.winRates) {
      for (const [figure, top, bottom] of sources) {
        const { value, residuals } = ratio(row.strategy, top, bottom);
        expect(row[figure]).toBeCloseTo(value, 10);
        expect((row[`${figure}_high`] - value) / reach(residuals)).toBeCloseTo(1, 3);
      }
    }
    expect(json.headToHead).toHaveLength(6);
    for (const { strategy, opponent, difference, difference_low } of json.headToHead) {
      const [a, b] = [ratio(strategy, 'loss'), ratio(opponent, 'loss')];
      expect(difference).toBeCloseTo(a.value - b.value, 10);
      const residuals = a.residuals.map((residual, deal) => residual - b.residuals[deal]);
      expect((difference - difference_low) / reach(residuals)).toBeCloseTo(1, 2);
    }
  });

  test('has match-ups that follow from games.csv, and ratings that fit them', () => {
    const deals = [...groupBy(w.csv('one/games.csv'), ({ deal }) => deal).values()];
    expect(json.matchups).toHaveLength(12);
    for (const { strategy, opponent, meetings, ahead_rate, ahead_rate_high } of json.matchups) {
      const scores = deals.map((rows) =>
        rows
          .filter((own) => own.strategy === strategy)
          .flatMap((own) =>
            rows
              .filter((other) => other.game === own.game && other.strategy === opponent)
              .map((other) => (1 + Math.sign(Number(other.total) - Number(own.total))) / 2),
          ),
      );
      expect(meetings).toBe(scores.flat().length);
      expect(ahead_rate).toBeCloseTo(sum(scores.flat()) / meetings, 12);
      const residuals = scores.map((own) => (sum(own) - ahead_rate * own.length) / meetings);
      expect((ahead_rate_high - ahead_rate) / (1.9645 * Math.hypot(...residuals))).toBeCloseTo(1, 2);
    }
    // At the likeliest ratings, each strategy is ahead exactly as often as they predict.
    const ratings = Object.fromEntries(json.ratings.map(({ strategy, rating }) => [strategy, rating]));
    for (const [strategy, rows] of groupBy(json.matchups, ({ strategy }) => strategy)) {
      const chance = (opponent) => 1 / (1 + 10 ** ((ratings[opponent] - ratings[strategy]) / 400));
      expect(sum(rows.map((row) => row.meetings * (row.ahead_rate - chance(row.opponent))))).toBeCloseTo(0, 5);
    }
    expect(sum(Object.values(ratings))).toBeCloseTo(0, 8);
    expect(json.ratings.map((row) => `${row.rank}: ${row.best_rank}-${row.worst_rank}`).join()).toBe(
      '1: 1-2,2: 1-2,3: 3-4,4: 3-4',
    );
    expect(stdout).toMatch(/Rank +Strategy +Possible ranks +Games lost.+\n +1 +(?:c|greedy-shed) +1–2 +\d+/);
  });

  test('names the better of two only where they differ', () => {
    const isGreedy = (label) => label === 'c' || label === 'greedy-shed';
    for (const { strategy, opponent, better } of json.headToHead) {
      expect(better).toBe(isGreedy(strategy) && !isGreedy(opponent) ? strategy : null);
    }
  });

  test('describes itself in run.json, without a path of this machine', () => {
    expect(JSON.parse(w.read('one/run.json'))).toMatchObject({
      format: 3,
      version: expect.stringMatching(/^\d+\.\d+\.\d+/),
      status: 'finished',
      seed: '42',
      cells: [{ variant: 'standard', players: 3, rules: { handSize: 7 } }],
      strategies: { 2: { label: 'b', name: 'random', params: {}, fingerprint: expect.any(String) } },
      timings: { strategies: { 0: { strategy: 'random', secondsPerDecision: expect.any(Number) } } },
    });
    const stored = w.read('one/run.json') + w.read('one/checkpoint.json');
    // The names of a tally's sections have slashes too.
    expect(stored.replace(/"(?:groups\/)?(?:table|position|strategy)\/\w+"/g, '')).not.toMatch(/[/\\]/);
  });
});

test('seeds that look alike all differ, and are taken as typed', async () => {
  const seeds = ['1', '11', '111', '0', '01'];
  const runs = await Promise.all(seeds.map((seed) => library(`seed-${seed}`, { seed, games: 100 })));
  expect(new Set(runs.map(({ summary }) => JSON.stringify(summary))).size).toBe(seeds.length);
  expect(runs.map(({ seed }) => seed)).toEqual(seeds);
});

test('against a field, listed strategies meet the same deals and random streams', async () => {
  const { winRates, summary, headToHead } = await library('field', {
    strategies: ['random', 'random'],
    field: 'random',
    games: 200,
  });
  const rowOf = (label) => winRates.find(({ strategy }) => strategy === label);
  expect(summary[0]).toMatchObject({ players: 4, deals: 50, games: 400 });
  expect(rowOf('field:random').games).toBe(1200);
  expect(rowOf('random#2')).toEqual({ ...rowOf('random'), strategy: 'random#2', games: 200 });
  const pair = headToHead.find(({ opponent, strategy }) => strategy === 'random' && opponent === 'random#2');
  expect(pair).toMatchObject({ difference: 0, difference_low: null, p_value: null, better: null });
});

test('one deal gives no intervals and no NaN, and leaves some of nine strategies unseated', async () => {
  const { winRates } = await library('tiny', { strategies: Array(9).fill('random'), games: 1 });
  expect(winRates.map(({ games }) => games)).toEqual([4, 4, 4, 4, 0, 0, 0, 0, 0]);
  expect(winRates.map(({ win_rate_low }) => win_rate_low)).toEqual(Array(9).fill(null));
  expect(Object.values(w.csvFiles('tiny')).join()).not.toMatch(/NaN|Infinity|null/);
});

test('labels stay text in a spreadsheet while negative numbers stay numbers; a seed and a folder are chosen', async () => {
  const labels = ['=1+1', '-x', '@y', '+"a",b'];
  const strategies = labels.map((label, index) => `${label}=${index ? 'random' : 'Greedy_Shed'}`);
  const { stdout } = await w.succeed(['Tournament', ...strategies, '--Games=200', '--games-csv', '--json']);
  const { out, seed } = JSON.parse(stdout);
  expect(JSON.parse(w.read(`${out}/run.json`)).seed).toBe(seed);
  expect(out).toMatch(/^results.\d{4}-/);
  expect(existsSync(w.path(out, 'report.html'))).toBe(true);
  for (const file of ['win-rates.csv', 'games.csv']) {
    const written = new Set(w.csv(`${out}/${file}`).map(({ strategy }) => strategy));
    expect(written).toEqual(new Set(labels.map((label) => `'${label}`)));
  }
  expect(w.csv(`${out}/head-to-head.csv`).some(({ difference }) => /^-0\./.test(difference))).toBe(true);

  w.write(`${out}/notes.txt`, 'mine');
  w.write(`${out}/charts/mine.svg`, 'mine');
  await library(out, { games: 2, force: true });
  expect(readdirSync(w.path(out), { recursive: true }).sort().join(' ').replace('\\', '/')).toBe(
    'cells.csv charts charts/mine.svg checkpoint.json head-to-head.csv matchups.csv notes.txt ratings.csv ' +
      'round-lengths.csv run.json seats.csv summary.csv win-rates.csv',
  );
});

test('a field is set against one strategy, but takes no rank among several', async () => {
  const flags = '--field random --games 2000 --seed 1 --workers 1 --no-report';
  const one = await w.succeed(`tournament greedy-shed ${flags}`);
  expect(one.stdout).toContain('greedy-shed did better than a field of random: ');
  const { stdout } = await w.succeed(`tournament greedy-shed random ${flags}`);
  expect(stdout).toMatch(
    /\n +2 +random +2 .+\n +– +field:random +– .+\ngreedy-shed did better than random against a field/s,
  );
});

test('where the goal is to win, the one that wins more is first, though it also ends behind more often', async () => {
  const words = 'tournament random greedy-shed --variant single-round --players 4 --games 8k --seed 1 --no-report';
  const { stdout } = await w.succeed(`${words} --out goal`);
  expect(stdout).toMatch(/ 1 +random +1 +2[78]\.\d%.+\n +2 +greedy-shed +2 +2[12]\.\d%/);
  expect(stdout).toContain('random did better than greedy-shed');
  expect(stdout).not.toMatch(/rating|tricks/i);
  expect(w.csv('goal/ratings.csv')[0]).toMatchObject({ strategy: 'greedy-shed', equilibrium_share: '1' });
});

test('with a few games, nothing is said of the rating of one that has none', async () => {
  const six = 'a=random b=random c=random d=greedy-shed e=greedy-shed f=greedy-shed';
  const { stdout } = await w.succeed(`tournament ${six} --players 2 --games 4 --seed 1 --out unrated`);
  expect(stdout + w.read('unrated/report.html')).not.toContain('highest rating');
  expect(stdout).toContain('No strategy was clearly best');
});
