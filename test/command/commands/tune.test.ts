import { existsSync } from 'node:fs';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { workspace } from '../../support/cli.js';

// It sheds its dearest card at the peak, and ever more often its cheapest away from it. Only setup reads the parameters.
const HILL = `import { pointsOf } from 'go-boom';
export default {
  name: 'hill',
  params: {
    x: { default: 0.35, min: 0, max: 1 },
    n: { default: 4, min: 0, max: 9, integer: true },
    free: { default: -2 },
    style: { default: 'plain' },
  },
  setup: ({ x, n, free }) => 1 / (1 + ((x - 0.7) / 0.4) ** 2 + ((n - 6) / 2) ** 2 + ((free + 5) / 4) ** 2),
  choose(view, { rng, shared }) {
    const sign = rng.float() < shared ? 1 : -1;
    return view.legal.reduce((a, b) => (sign * (pointsOf(b, view.rules) - pointsOf(a, view.rules)) > 0 ? b : a));
  },
};`;
const plugin = (more, body = '') =>
  `export default { name: 'bot', params: { x: { default: 0.5, min: 0, max: 1 } }, ${more}
  choose(view, { params }) { ${body} return view.legal[0]; } };`;

const w = workspace({
  'hill.js': HILL,
  'slope.js': HILL.replace('max: 1 }', 'max: 0.45 }'),
  'deaf.js': plugin(''),
  'throws.js': plugin('', "if (params.x > 0.6 && view.stockSize < 20) throw new Error('too high');"),
  'fussy.js': plugin("setup({ x }) { if (x > 0.6) throw new Error('too high'); },"),
  'heavy.js': plugin('setup: () => new Array(250_000).fill(0.5),'),
  'snake.py': 'params = {"x": {"default": 0.5}}\ndef choose(view): return view.legal[0]',
  'wordy.js': "export default { name: 'wordy', params: { style: { default: 'a' } }, choose: (view) => view.legal[0] };",
});
const TABLE = '--field random --variant single-round --metric points';
const QUICK = `--no-report ${TABLE} --seed 1`;

test('it finds known best values, and its gain is what a tournament on the final deals measures', {
  tags: 'statistical',
}, async () => {
  const { tuned, comparison, strategy, games, onBound } = await w.json(
    `tune ./hill.js:style=bold ${QUICK} --games 400k --workers 1 --out known`,
  );
  expect(Math.abs(tuned.x - 0.7)).toBeLessThan(0.1);
  expect(Math.abs(tuned.free + 5)).toBeLessThan(1);
  expect(strategy).toBe(`./hill.js:style=bold,x=${tuned.x},n=6,free=${tuned.free}`);
  expect(games).toBeLessThanOrEqual(400_000);
  expect(onBound).toEqual([]);
  expect(comparison.verdict).toBe('better');

  const { headToHead } = await w.json(
    `tournament tuned=${strategy} start=./hill.js ${QUICK}/final --games ${comparison.games} --workers 1`,
  );
  const pair = headToHead.find((row) => row.strategy === 'tuned' && row.opponent === 'start');
  expect([comparison.gain, comparison.gain_low]).toEqual([-pair.difference, -pair.difference_high]);

  const history = w.csv('known/tuning.csv');
  expect(Object.keys(history[0]).join()).toBe(
    'variant,players,metric,generation,games,centre,centre_low,centre_high,candidates_mean,param:x,param:n,param:free',
  );
  expect(Number(history.at(-1).centre)).toBeLessThan(Number(history[0].centre));
});

test('a seed gives the same bytes with any number of workers, and a folder is replaced only by force', async () => {
  const words = `tune ./hill.js:n=5 --fit x,fr* ${QUICK} --games 6k --out same`;
  const outcome = async (flags) => [
    (await w.succeed(`${words} ${flags}`)).stdout,
    w.read('same/tuning.csv'),
    w.read('same/tuning.json'),
  ];
  const first = await outcome('--workers 1');
  expect(first[0]).toMatch(
    /the gain .* points per round \(95% interval .*\n\n\.\/hill\.js:n=5,x=[\d.]+,free=[-\d.]+\n$/s,
  );
  expect(await w.run(words)).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(await outcome('--workers 3 --force')).toEqual(first);
});

test('a value on its bound is warned of, also in the report, and the result is saved as a strategy', async () => {
  const { stdout } = await w.succeed(
    `tune ./slope.js:n=6,free=-5 --fit x ${TABLE} --seed 1 --games 30k --workers 1 --out slope --save steep`,
  );
  const warning = 'x (max 0.45) ended at or next to a bound.';
  expect(stdout).toContain(warning);
  const page = w.read('slope/report.html');
  for (const part of [warning, 'Points per round during the search']) expect(page).toContain(part);

  const text = stdout.trimEnd().split('\n').at(-1);
  const { winRates } = await w.json(`tournament steep ${text} ${QUICK} --games 200 --workers 1`);
  const [saved, tuned] = winRates.filter(({ strategy }) => strategy !== 'field:random');
  expect([saved, saved.games]).toEqual([{ ...tuned, strategy: 'steep' }, 200]);
  expect(await w.run('resume slope --save steep')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('already exists'),
  });
});

test('with no gain it says so and gives back the start', async () => {
  const { stdout } = await w.succeed(`tune ./deaf.js ${QUICK} --games 2000 --workers 1`);
  expect(stdout).toMatch(/No gain was found.*\n\n\.\/deaf\.js:x=0\.5\n$/s);
});

test('workers let go of old candidates', async () => {
  // About 150 candidates of 2 MB each, on a heap that holds 75.
  const words = `tune ./heavy.js ${QUICK} --games 6k --workers 1`;
  expect((await w.run(words, { NODE_OPTIONS: '--max-old-space-size=150' })).status).toBe(0);
});

test.skipIf(process.platform === 'win32')('Ctrl-C keeps the best so far', async () => {
  const { child, ended } = w.start(`tune ./hill.js ${QUICK} --games 4M --workers 1 --out stopped`);
  await vi.waitUntil(() => existsSync(w.path('stopped/tuning.json')) && w.csv('stopped/tuning.csv').length > 5, 30_000);
  child.kill('SIGINT');
  const { status, stdout } = await ended;
  const stored = JSON.parse(w.read('stopped/tuning.json'));
  expect([status, stored.partial, stored.comparison]).toEqual([130, true, null]);
  expect(stdout).toContain(`not yet tested:\n\n${stored.strategy}\n`);
  expect(stored.tuned.x).toBe(Number(w.csv('stopped/tuning.csv').at(-1)['param:x']));
  expect(stored.tuned).not.toEqual(stored.start);
});

describe.skipIf(process.platform === 'win32')('resume', () => {
  const words = `tune ./hill.js ${QUICK} --games 16k --workers 1 --json --out`;
  beforeAll(() => w.succeed(`${words} whole`));

  test.each(['SIGINT', 'SIGKILL'])('after %s ends as an unbroken tuning', async (signal) => {
    const { child, ended } = w.start(`${words} ${signal}`);
    await vi.waitUntil(() => existsSync(w.path(`${signal}/tuning.json`)), { timeout: 30_000, interval: 5 });
    child.kill(signal);
    await ended;
    expect(JSON.parse(w.read(`${signal}/tuning.json`)).partial).toBe(true);
    expect((await w.run(`resume ${signal} --games 1M`)).stderr).toContain('cannot be extended');
    await w.succeed(`resume ${signal} --workers 2`);
    for (const name of ['tuning.json', 'tuning.csv']) expect(w.read(`${signal}/${name}`)).toBe(w.read(`whole/${name}`));
  });
});

describe("a candidate's failure", () => {
  test.each([
    ['throws', 3],
    ['fussy', 2],
  ])('%s: it comes with a command that meets it again', async (name, status) => {
    const first = await w.run(`tune ./${name}.js ${QUICK} --games 20k --workers 1`);
    const [, account, command] = /(go-boom: .*)\nSee it again with: go-boom (.*)\n$/s.exec(first.stderr);
    const again = await w.run(command);
    expect([first.status, again.status]).toEqual([status, status]);
    expect(again.stderr.replace(/bot:x=[\d.]+/, 'bot')).toContain(account);
  });

  test('is counted under play-on', async () => {
    const { stdout, stderr } = await w.succeed(`tune ./throws.js ${QUICK} --games 2000 --on-fault play-on --json`);
    expect(stderr).toContain(`played on from: ${JSON.parse(stdout).faults}.`);
  });
});

test.each([
  ['random --field random', 'random has nothing to tune: it has no parameters'],
  ['./wordy.js --field random', 'none of its parameters is a number'],
  ['monte-carlo', 'Name them with --field'],
  ['monte-carlo --field random --games 100', 'at least 2,000 games'],
  ['monte-carlo --field random --players 2-4', 'one variant and one number of players'],
  ['monte-carlo --field random --on-fault exclude', 'play-on'],
  ['./snake.py --field random --save kept', 'cannot import the program snake'],
])('tune %s is refused', async (words, message) => {
  expect(await w.run(`tune ${words} --out refused`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(w.path('refused'))).toBe(false);
});

test('its report names the metric, the direction, the field and the variant, and explains the chosen point', async () => {
  await w.succeed('tune card-counter --fit leadPoints --field greedy-shed --games 2k --seed 7 --workers 1 --out plain');
  const text = w.read('plain/report.html').replace(/<[^>]+>/g, '');
  expect(text).toContain('tuned for fewer games lost against a field of greedy-shed, under the variant standard');
  expect(text).toMatch(/chosen/i);
});
