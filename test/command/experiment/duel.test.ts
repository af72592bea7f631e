import { expect, test } from 'vitest';
import { STANDARD_RULES } from '../../../src/engine/rules.js';
import { runExperiment } from '../../../src/experiment/index.js';
import { Duel } from '../../../src/results/duel.js';
import { playRanges } from '../../../src/run/scheduler.js';
import { sequenceInterval } from '../../../src/stats/sequence.js';
import { groupBy } from '../../../src/support/lists.js';
import { Tallier } from '../../../src/tally/tallier.js';
import { TallyTotal } from '../../../src/tally/tally.js';
import { oneWorker } from '../../../test/support/matches.js';
import { workspace } from '../../support/cli.js';
import { gameEndingIn, matchOf } from '../../support/matches.js';

const w = workspace();
const duel = (out: string, strategies: string[], spec: object = {}) =>
  runExperiment({ command: 'duel', strategies, seed: 'duel', workers: 1, report: false, ...spec, out: w.path(out) });

test('says which is better, and stops at the same game with any number of workers', async () => {
  const { stdout } = await w.succeed(
    'duel greedy-shed random --seed duel --workers 3 --games-csv --no-report --out cli',
  );
  const { games, verdict, headToHead } = await duel('library', ['greedy-shed', 'random'], { gamesCsv: true });
  expect(verdict).toBe('better');
  expect(games).toBeLessThan(3000);
  expect(headToHead).toMatchObject([{ strategy: 'greedy-shed', metric: 'loss', better: 'greedy-shed' }]);
  expect(headToHead[0].difference_high).toBeLessThan(0);
  expect(stdout).toMatch(/greedy-shed is better than random: .+ −[\d.]+ percentage points \(95% interval −.+ to −/);
  expect(w.csvFiles('cli')).toEqual(w.csvFiles('library'));
});

test.each([
  ['an odd table', { players: 3 }, (win) => (win - 1 / 3) / 4.5, 4 / 4.5],
  ['a field', { field: 'random' }, (win) => win / 4, 1],
])('says "worse" of its first strategy, by the interval that its games give: %s', async (out, spec, scale, bound) => {
  const { verdict, headToHead } = await duel(out, ['random', 'greedy-shed'], {
    metric: 'win',
    gamesCsv: true,
    ...spec,
  });
  const signs = { random: 1, 'greedy-shed': -1, 'field:random': 0 };
  const values = [...groupBy(w.csv(`${out}/games.csv`), ({ deal }) => deal).values()].map((rows) =>
    rows.reduce((sum, { strategy, win }) => sum + signs[strategy] * scale(Number(win)), 0),
  );
  const sum = values.reduce((a, b) => a + b);
  const [low, high] = sequenceInterval({ count: values.length, sum, sumOfSquares: Math.hypot(...values) ** 2, bound });
  expect(verdict).toBe('worse');
  expect(headToHead).toMatchObject([
    { difference_low: expect.closeTo(low, 8), difference_high: expect.closeTo(high, 8) },
  ]);
});

test.each([2, 3])('ends promptly between two copies of a deterministic strategy, at %d seats', async (players) => {
  const { verdict, summary, headToHead } = await duel(`copies-${players}`, ['greedy-shed', 'greedy-shed'], { players });
  expect([verdict, headToHead[0].better]).toEqual(['equal', null]);
  expect(summary[0].deals).toBeLessThan(1500);
});

test('ends at its first look when one side always wins', () => {
  const rules = STANDARD_RULES;
  const cell = { variant: 'standard', players: 2, rules, metric: 'loss' };
  const tallier = new Tallier({ ...cell, dealGroups: 32, isPaired: false }, 2);
  const judge = new Duel(cell, false, 0.005);
  const total = new TallyTotal();
  const verdicts = Array.from({ length: judge.nextLook(0) }, (_, deal) => {
    for (let rotation = 0; rotation < 2; rotation++) tallier.addGames(gameEndingIn([0, 100], [0, 1]), 1);
    tallier.endDeal(deal);
    return judge.stateAt(total.add(tallier.takeTally([0, 0], []))).verdict;
  });
  expect(verdicts).toEqual([...Array(29).fill('inconclusive'), 'better']);
});

test('is inconclusive at its limit, and when extended ends as if it had never stopped', async () => {
  const strategies = ['random', 'random'];
  expect(await duel('short', strategies, { games: 201, margin: 0.1, report: true })).toMatchObject({
    verdict: 'inconclusive',
    games: 202,
    partial: false,
  });
  await w.succeed('resume short --games 1M --workers 1');
  expect((await duel('long', strategies, { margin: 0.1, report: true })).verdict).toBe('equal');
  expect(w.csvFiles('short')).toEqual(w.csvFiles('long'));
  expect(w.read('short/charts/duel.svg')).toBe(w.read('long/charts/duel.svg'));
  expect(w.read('long/report.html')).toContain('<h2>How the interval narrowed</h2>');
});

test.each([
  ['heads-up', 2],
  ['at an odd table', 3],
])(
  'seldom finds a winner between equals in played games, at any of its looks: %s',
  { tags: 'statistical' },
  async (_, players) => {
    const [duels, deals] = [200, 150];
    const match = await matchOf(['random', 'random'], 'single-round', players, { metric: 'win' });
    const tallies = Array.from({ length: duels }, () => new TallyTotal());
    const judge = new Duel(match, false, 0.005);
    const ranges = tallies.map((_, duel) => ({
      match,
      firstDeal: duel * deals,
      endDeal: (duel + 1) * deals,
      nextBorder: (deal: number) => duel * deals + judge.nextLook(deal - duel * deals),
    }));
    const wrong = new Set<number>();
    const executor = oneWorker();
    await playRanges(executor, ranges, {
      onPlayed(duel, { tally }) {
        tallies[duel].add(tally);
        if (!judge.stopsAt(tallies[duel])) return;
        const { verdict } = judge.stateAt(tallies[duel]);
        if (verdict === 'better' || verdict === 'worse') wrong.add(duel);
      },
    }).finally(() => executor.close());
    expect(tallies.map((tally) => tally.deals)).toEqual(Array(duels).fill(deals));
    expect(wrong.size / duels).toBeLessThanOrEqual(0.05);
  },
);

test('has one word for a stop at its limit, and gives the command that goes on', async () => {
  const { stdout } = await w.succeed('duel card-counter card-counter:leadPoints=2.5 --games 400 --seed 1 --out limit');
  for (const text of [stdout, w.read('limit/report.html')]) {
    expect(text).toMatch(/inconclusive.*stopped at its limit of games.*go-boom resume \S+ --games 1600/s);
    expect(text).not.toMatch(/undecided|stopped when it knew/);
  }
});
