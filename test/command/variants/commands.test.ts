// Every command, under rules that use all that a variant can say.
import { existsSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';
import { hasGymnasium, PYTHON, PYTHON_ENV } from '../../support/python.js';
import { recordsOf, seatRows, storedRows } from '../../support/records.js';
import { REDIS_SERVER, startRedis } from '../../support/redis.js';

const HOUSE = `import { rankOf, suitOf } from 'go-boom';
export default {
  name: 'house',
  options: { reshuffles: 3, boomBonus: 10, handSize: 9 },
  points: (card) => (card === 60 ? 40 : undefined),
  follows: (card, lead) => (rankOf(card) === 8 ? 'always' : rankOf(card) === 2 && card !== lead ? 'never' : undefined),
  strength: (card) => (rankOf(card) === 8 ? 200 + suitOf(card) : undefined),
  total: (total) => (total % 10 === 0 ? total / 2 : undefined),
};`;
const TABLE = '--variant ./house.mjs --players 5 --seed 1';
const RUN = `tournament monte-carlo:samples=4 card-counter random ${TABLE} --games-csv --no-report`;
const NEARLY_ENDLESS =
  'compare greedy-shed --variant standard:boom-bonus=100,target=205 --players 2 --games 100 --seed 1';
const ENDLESS =
  'compare greedy-shed --variant standard --variant standard:boom-bonus=100,target=2000 --players 2 --games 20';
const w = workspace({ 'house.mjs': HOUSE });
await w.succeed(`${RUN} --games 60 --workers 2 --out whole`);

describe('once the file is gone', async () => {
  const gone = workspace({ 'house.mjs': HOUSE });
  await gone.succeed(`${RUN} --games 25 --workers 1 --out run`);
  rmSync(gone.path('house.mjs'));

  test('resume gives the bytes of an unbroken run', async () => {
    await gone.succeed('resume run --games 60');
    expect(gone.csvFiles('run')).toEqual(w.csvFiles('whole'));
  });

  test('replay gives its games, with each new stock, and totals that are not the sums of the points', async () => {
    const records = recordsOf(await gone.succeed('replay run --game 0-24 --json'));
    expect(records.flatMap(seatRows)).toEqual(storedRows(w.csv('whole/games.csv').slice(0, 125)));
    const { game, rounds, totals } = records.find(
      ({ rounds }) => rounds.length > 2 && rounds[0].events.some(({ stock }) => stock),
    );
    expect(rounds.at(-1).totals).toEqual(totals);
    const { stock } = rounds[0].events.find(({ type }) => type === 'reshuffle');
    const { stdout } = await gone.succeed(`replay run --game ${game} --judge card-counter`);
    expect(stdout).toMatch(/reshuffles, draws/);
    expect(stdout).toContain(`The new stock, from the top: ${stock.join(' ')}\n`);
    expect(stdout).toMatch(new RegExp(`total \\d+ becomes \\d+.*Winner: [^\\n]* on ${Math.min(...totals)}\\.`, 's'));
  });

  test('its decisions show no new stock, and analyze judges them', async () => {
    const { stdout } = await gone.succeed('replay run --game 0-4 --decisions');
    expect([stdout.includes('"type":"reshuffle"'), stdout.includes('"stock":')]).toEqual([true, false]);
    const analysis = await gone.json('analyze run --strategy random --judge card-counter --games 10 --out analysis');
    expect(analysis.decisions).toBeGreaterThan(50);
  });

  test('rules that were edited in run.json are not resumed', async () => {
    gone.write('run/run.json', gone.read('run/run.json').replaceAll(/"QS": ?40/g, '"QS":41'));
    expect(await gone.run('resume run --games 90')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('belongs to another run'),
    });
  });
});

test("points_per_round leaves out the bonus and the variant's total", async () => {
  const records = recordsOf(await w.succeed('replay whole --game 0-59 --json'));
  const points = records.flatMap(({ strategies, rounds }) =>
    rounds.flatMap(({ points }) => points.filter((_, seat) => strategies[seat] === 'random')),
  );
  const { points_per_round } = w.csv('whole/win-rates.csv').find(({ strategy }) => strategy === 'random');
  expect(Number(points_per_round)).toBeCloseTo(points.reduce((a, b) => a + b) / points.length, 9);
});

test.skipIf(!REDIS_SERVER)('a remote worker needs no file, and tells of a game that cannot end', async (context) => {
  const redis = await startRedis(context);
  await redis.worker(workspace());
  await w.succeed(`${RUN} --games 60 --redis ${redis.url} --out remote`);
  expect(w.csvFiles('remote')).toEqual(w.csvFiles('whole'));
  expect(await w.run(`${NEARLY_ENDLESS} --redis ${redis.url} --out far`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('A game shows no sign of ending'),
  });
});

test.each([
  ['before play', ENDLESS, false],
  ['in play', NEARLY_ENDLESS, true],
])('a game that cannot end stops the run %s, and names its cell', async (_, command, hasStarted) => {
  const { status, stderr } = await w.run(`${command} --out endless-${hasStarted}`);
  expect([status, stderr, existsSync(w.path(`endless-${hasStarted}`))]).toEqual([
    2,
    expect.stringMatching(
      /standard:boom-bonus=100,target=\d+, 2 players: A game shows no sign of ending: .* taken off by boom-bonus=100/,
    ),
    hasStarted,
  ]);
});

test('every built-in passes check', async () => {
  const built =
    'random greedy-shed rules-of-thumb card-counter monte-carlo:samples=4 ismcts:iterations=8,samples=4 champion:samples=16';
  expect(
    (await w.json(`check ${built} --variant ./house.mjs --variant double-deck+./house.mjs --players 2,5 --games 4`))
      .passed,
  ).toBe(true);
});

test('train learns under them', async () => {
  const { decisions, comparison } = await w.json(`train net ${TABLE} --games 64 --field random --out training`);
  expect([decisions > 500, comparison.games > 0]).toEqual([true, true]);
});

test('advise knows which cards may follow', async () => {
  const { cards } = await w.json(
    'advise --variant ./house.mjs --hand 8C,2H,5H,KS --trick KH --others 3,4 --judge card-counter',
  );
  expect(cards.map(({ card }) => card).sort()).toEqual(['5H', '8C']);
});

test.skipIf(!PYTHON)('Python reads the rules as JavaScript does', async () => {
  w.write(
    'rules.py',
    `from go_boom import DECK, follows_of, points_of
def memory(start):
    print("rules", *(points_of(card, start.rules) for card in DECK), *(follows_of(card, lead, start.rules) for lead in DECK for card in DECK))
def choose(view): return view.legal[0]`,
  );
  w.write(
    'rules.mjs',
    `import { followsOf, pointsOf } from 'go-boom';
    const DECK = Array.from({ length: 52 }, (_, index) => 16 * Math.floor(index / 13) + (index % 13) + 2);
    export default { name: 'rules', choose: (view) => view.legal[0], memory({ rules }) {
      console.log('rules', ...DECK.map((card) => pointsOf(card, rules)), ...DECK.flatMap((lead) => DECK.map((card) => followsOf(card, lead, rules))));
    } };`,
  );
  const printed = [];
  for (const kind of ['py', 'mjs']) {
    const variants = '--variant ./house.mjs --variant suit-or-rank';
    const { stderr } = await w.succeed(
      `compare ./rules.${kind} ${variants} --players 2 --games 2 --workers 1 --no-report --out ${kind}`,
    );
    printed.push([...new Set(stderr.match(/^rules .*$/gm))]);
  }
  expect([printed[0].length, printed[0]]).toEqual([2, printed[1]]);
});

test.skipIf(!hasGymnasium())('an environment takes a file, and gives the games of a run', async () => {
  const code = `from go_boom.env import GoBoomEnv
with GoBoomEnv("random", players=5, variant="./house.mjs") as env:
    _, info = env.reset(seed=1)
    is_over = False
    while not is_over:
        _, _, is_over, _, info = env.step(info["action_mask"].argmax())
    print(info["seat"], *info["totals"])`;
  const { stdout, stderr } = await w.launch(PYTHON, ['-c', code], PYTHON_ENV).ended;
  const [seat, ...totals] = stdout.trim().split(' ');
  w.write('first.mjs', "export default { name: 'first', choose: (view) => view.legal[0] };");
  await w.succeed(`tournament ./first.mjs --field random ${TABLE} --games 5 --games-csv --no-report --out first`);
  expect(totals, stderr).toEqual(w.csv('first/games.csv').flatMap(({ game, total }) => (game === seat ? total : [])));
});
