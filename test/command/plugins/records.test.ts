import { beforeAll, expect, test } from 'vitest';
import { sum } from '../../../src/stats/sums.js';
import { groupBy } from '../../../src/support/lists.js';
import { workspace } from '../../support/cli.js';

/** A plugin that records values of every kind. */
const RECORDER = `export default {
  name: 'recorder',
  choose(view, { record, rng }) {
    record('tiny', rng.float() * 1e-4);
    return view.legal[0];
  },
  onRoundEnd: (_, { record }) => record('tenth', 0.1),
  onGameEnd({ seat, totals, win }, { record }) {
    record('won', win > 0);
    record('never', false);
    record('total', totals[seat], seat);
    record('below 50', (50 - totals[seat]) / 7);
    for (const by of ['=1+1', 10, '9', '<b>,"', -1]) record('__proto__', seat, by);
  },
};`;

const w = workspace({
  'recorder.mjs': RECORDER,
  // Each game has a group of its own, and the batches of 140 games are all shorter than 128.
  'splitter.mjs': `export default { name: 'splitter', choose: (view) => view.legal[0],
    onGameEnd: ({ totals }, { record }) => record('won', true, String(totals)) };`,
  'nan.mjs': `export default { name: 'nan', choose: (view) => view.legal[0],
    onRoundEnd: (round, { record }) => record('rate', 0 / 0) };`,
});
const RUN = 'tournament ./recorder.mjs random --players 3 --games 900 --seed 1';
let json: { records: Record<string, number>[] };
let printed: string;

beforeAll(async () => {
  [json, { stdout: printed }] = await Promise.all([
    w.json(`${RUN} --workers 1 --games-csv --no-report --out one`),
    w.succeed(`${RUN} --workers 3 --out three`),
  ]);
});

test('the means and their intervals are those of the games, with the deal as the unit', () => {
  const games = w.csv('one/games.csv').filter(({ strategy }) => strategy === 'recorder');
  const valuesOf = {
    won: (game) => Number(game.win > 0),
    'below 50': (game) => (50 - game.total) / 7,
    total: (game) => Number(game.total),
  };
  const rows = json.records.filter(({ name }) => Object.hasOwn(valuesOf, name));
  expect(rows.map(({ name, by }) => [name, by])).toEqual([
    ['below 50', null],
    ...[0, 1, 2].map((seat) => ['total', seat]),
    ['won', null],
  ]);
  for (const { name, by, count, mean, mean_low, mean_high } of rows) {
    const own = games.filter(({ seat }) => by === null || Number(seat) === by);
    expect(count).toBe(own.length);
    expect(mean).toBeCloseTo(sum(own.map(valuesOf[name])) / count, 10);
    const deals = [...groupBy(own, ({ deal }) => deal).values()];
    const residuals = deals.map((deal) => sum(deal.map(valuesOf[name])) - mean * deal.length);
    // Student's quantile for 300 deals.
    const reach = (1.96793 * Math.hypot(...residuals) * Math.sqrt(300 / 299)) / count;
    expect([mean - mean_low, mean_high - mean]).toEqual([expect.closeTo(reach, 4), expect.closeTo(reach, 4)]);
  }
});

test('a boolean that was never true still has an interval, and a constant number has none', () => {
  const [never, tenth] = ['never', 'tenth'].map((name) => json.records.find((row) => String(row.name) === name));
  expect(never).toMatchObject({ mean: 0, mean_low: 0, mean_high: expect.closeTo(0.0122, 4) });
  expect(tenth).toMatchObject({ mean: 0.1, mean_low: null, mean_high: null });
});

test('the file has the same bytes on any workers, and text stays text in it and in the report', () => {
  expect(w.read('three/records.csv')).toBe(w.read('one/records.csv'));
  expect(w.read('one/records.csv')).toMatch(/^variant,players,strategy,name,by,count,mean,mean_low,mean_high\n/);
  const groups = w.csv('one/records.csv').flatMap(({ name, by }) => (name === '__proto__' ? by : []));
  expect(groups).toEqual(['-1', '9', '10', '<b>,"', "'=1+1"]);
  expect(w.read('three/report.html')).not.toContain('<b>,');
});

test('the terminal has a table, and the report a chart of each statistic', () => {
  expect(printed).toMatch(/Statistic +Strategy +By +Count +Mean +95% interval\n/);
  expect(printed).toMatch(/\n {2}tiny +recorder +[\d,]+ +0\.0000\d{3} +0\.0000\d{3} to /);
  expect(w.read('three/charts/records-2.svg')).toContain('below 50');
});

test('NaN is a fault that names the line', async () => {
  const { status, stderr } = await w.run('tournament ./nan.mjs random --games 4 --out nan');
  expect(status).toBe(3);
  expect(stderr).toMatch(/its onRoundEnd threw TypeError: record\('rate'\).* not NaN.*after round 0.*nan\.mjs:2/s);
});

test('so are too many groups, even if no batch has them all, and even where play goes on from faults', async () => {
  const words = 'tournament ./splitter.mjs --field random --games 140 --workers 2 --on-fault play-on --out split';
  const { status, stderr } = await w.run(words);
  expect(status).toBe(3);
  expect(stderr).toMatch(/splitter is at fault: it split "won" into more than 128 groups.*splitter\.mjs:2/s);
});

test('check tries the hooks and the teardown', async () => {
  const plugin = (member: string) => `export default { name: 'p', choose: (view) => view.legal[0],\n${member} };`;
  w.write('chance.mjs', plugin('onGameEnd: () => Math.random()'));
  w.write('teardown.mjs', plugin('async teardown() { throw new Error("stuck"); }'));
  const { stdout } = await w.run('check ./nan.mjs ./chance.mjs ./teardown.mjs --games 4 --json');
  const failures = JSON.parse(stdout).strategies.map(({ checks }) =>
    checks.flatMap(({ check, status, code }) => (status === 'fail' ? `${check} ${code}` : [])),
  );
  expect(failures).toEqual([['throws ./nan.mjs:2'], ['chance ./chance.mjs:2'], ['throws ./teardown.mjs:2']]);
});
