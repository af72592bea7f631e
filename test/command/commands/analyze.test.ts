import { existsSync, readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Analysis } from '../../../src/commands/analyze/analysis.js';
import { firstDeals, thinned } from '../../../src/commands/analyze/games.js';
import { readRun } from '../../../src/store/stored-run.js';
import { shellCommand } from '../../../src/support/shell.js';
import { executablePath, openPage, tableOn } from '../../support/browser.js';
import { workspace } from '../../support/cli.js';

// It plays as its judge, card-counter, but for leads from three cards, where it takes the card that that rates lowest.
const LEAKY = `import { instantiate } from 'go-boom';
import { cardCounter } from 'go-boom/strategies';
const sound = instantiate(cardCounter);
export default { name: 'leaky', choose(view, context) {
  if (view.ledCard !== undefined || view.hand.length !== 3) return sound.choose(view, context);
  const ratings = sound.rate(view, context);
  return view.legal[ratings.indexOf(Math.min(...ratings))];
} };`;
const w = workspace({
  'strategies/leaky.js': LEAKY,
  'strategies/broken.js': "export default { name: 'broken',\n  choose: (view) => view.trick[9].card };",
  'tuned/tuning.json': '{ "format": 1 }',
  'mine/situations.csv': 'my,own\n',
});

beforeAll(() =>
  w.succeed([
    ...['compare', '+<b>=leaky', 'greedy-shed', '--players', '2-3'],
    ...'--variant standard:rounds=3 --games 300 --seed 1 --workers 1 --no-report --out run'.split(' '),
  ]),
);

describe('a leak that is planted in one situation', () => {
  const words = 'analyze run --players 3 --strategy +<b> --judge card-counter --games 120 --mistakes 12';
  let analysis: Analysis;
  let printed: string;
  beforeAll(async () => {
    analysis = await w.json(`${words} --workers 1 --out one`);
    printed = (await w.succeed(`${words} --workers 3 --out three`)).stdout;
  });

  test('is found there and nowhere else', () => {
    const rows = analysis.situations.filter(({ turn, by }) => turn === 'follow' || by === 'hand-size');
    const [leak, ...others] = rows.toSorted((a, b) => b.cost - a.cost);
    expect(leak).toMatchObject({ turn: 'lead', by: 'hand-size', value: '3', agreement: 0, share: 1 });
    expect(leak.cost_low).toBeGreaterThan(0);
    expect(others.length).toBeGreaterThan(20);
    expect(others.filter(({ cost, agreement }) => cost !== 0 || agreement !== 1)).toEqual([]);
    expect(printed.replace(/\s+/g, ' ')).toMatch(
      /^When leading, play [^.]+\. Not doing so costs [\d.]+ games in 100 \(.*?\)\. Most of that is lost with 3 cards in hand\./,
    );
    expect(analysis.habits.filter(({ turn }) => turn === 'follow')).toEqual([]);
    expect(analysis.mistakes.map(({ hand, trick_cards }) => [hand.split(' ').length, trick_cards])).toEqual(
      new Array(12).fill([3, '']),
    );
  });

  test('has figures that agree with each other, and with the decisions that replay prints', async () => {
    const { stdout } = await w.succeed('replay run --players 3 --game 0-119 --decisions');
    const lines = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    const own = lines.filter(({ strategy }) => strategy === '+<b>');
    expect(analysis).toMatchObject({ games: 120, deals: 40, decisions: own.length });
    const seats = new Set(own.map(({ game, seat }) => `${game} ${seat}`)).size;
    expect(analysis.cost_per_round * 3 * seats).toBeCloseTo(analysis.cost_per_decision * own.length);
    const countOf = (turn, by, value) =>
      analysis.situations.find((row) => `${[row.turn, row.by, row.value]}` === `${[turn, by, value]}`).decisions;
    const leads = own.filter(({ view }) => view.trick.length === 0).map(({ view }) => view);
    expect(countOf('lead', 'stock', '1 to 5')).toBe(
      leads.filter(({ stockSize }) => stockSize >= 1 && stockSize <= 5).length,
    );
    expect(countOf('lead', 'fewest-cards', '2')).toBe(
      leads.filter(({ handSizes, seat }) => Math.min(...handSizes.filter((_, other) => other !== seat)) === 2).length,
    );
    expect(countOf('follow', 'can-take', 'yes') + countOf('follow', 'can-take', 'no')).toBe(own.length - leads.length);
    for (const { game, round, trick, seat, hand, played } of analysis.mistakes) {
      const line = own.find(
        (one) => `${[one.game, one.round, one.trick, one.seat]}` === `${[game, round, trick, seat]}`,
      );
      expect([line.view.hand.join(' '), line.card]).toEqual([hand, played]);
    }
  });

  test('gives the same files on any workers, with the rows of --json', () => {
    expect(w.csvFiles('three')).toEqual(w.csvFiles('one'));
    expect(w.read('three/report.html')).toBe(w.read('one/report.html'));
    expect(w.read('one/report.html')).toContain('<bdi>+&lt;b&gt;</bdi>');
    const asText = (rows) => rows.map((row) => Object.entries(row).map(([key, value]) => [key, String(value ?? '')]));
    expect(asText(w.csv('one/situations.csv'))).toEqual(asText(analysis.situations));
    expect(asText(w.csv('one/habits.csv'))).toEqual(asText(analysis.habits));
    expect(asText(w.csv('one/mistakes.csv'))).toEqual(asText(analysis.mistakes));
    const costs = analysis.mistakes.map(({ chance_cost }) => chance_cost);
    expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  });

  test.skipIf(!executablePath)(
    'the report opens a decision on the table, as its seat saw it',
    { tags: 'browser' },
    async () => {
      const { page } = await openPage(pathToFileURL(w.path('one/report.html')).href, { offline: true });
      const { round, trick, seat, hand, chance_cost } = analysis.mistakes[3];
      await page.getByText('See it on the table').nth(3).click();
      await page.waitForSelector('.costs');
      const { where, hands, legal, status } = await tableOn(page);
      expect([where, status].join()).toMatch(new RegExp(`^Round ${round}\\b.* leads .* to trick ${trick},`));
      const cards = hand.split(' ').sort();
      expect([hands[seat], hands.flat(), legal.sort()]).toEqual([cards, cards, cards]);
      expect(status).toContain(`which costs ${(100 * chance_cost).toFixed(1)} games in 100`);
    },
  );

  test('prints ten decisions, each with a command that marks it', async () => {
    const commands = [...printed.matchAll(/go-boom (replay .*)/g)];
    expect(commands).toHaveLength(10);
    const { stdout } = await w.succeed(commands[0][1]);
    const [{ played, better, round }] = analysis.mistakes;
    expect(stdout).toMatch(
      new RegExp(`leads ${played} .*\\n +\\? ${played} costs [\\d.]+ percentage points .* against ${better}\\n`),
    );
    expect(stdout.match(/^Round \d+/gm)).toEqual([`Round ${round}`]);
  });

  test('leaves no file behind in an analysis that replaces it', async () => {
    const { stdout } = await w.succeed(
      'analyze run --players 2 --strategy greedy-shed --judge greedy-shed --games 2 --workers 1 --out three',
    );
    expect(stdout).toContain('greedy-shed played the same card as greedy-shed at every decision.');
    expect(readdirSync(w.path('three'))).toEqual(['habits.csv', 'mistakes.csv', 'report.html', 'situations.csv']);
    expect(w.csv('three/mistakes.csv')).toEqual([]);
  });
});

test("a judge's fault is laid on the judge, and leaves no folder", async () => {
  const outcome = await w.run('analyze run --players 2 --strategy greedy-shed --judge broken --workers 1 --out none');
  expect(outcome.stderr).toMatch(/The judge broken is at fault: its choose threw.*game 0 .*strategies\/broken.js:2/s);
  expect([outcome.status, existsSync(w.path('none'))]).toEqual([3, false]);
});

test.each([
  ['run', 'holds a run'],
  ['tuned', 'holds a tuning'],
  ['mine', 'already holds a file named situations.csv'],
])('refuses to write into %s', async (out, message) => {
  const outcome = await w.run(`analyze run --players 2 --strategy greedy-shed --out ${out}`);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test.each([
  [{ strategy: undefined }, 'Give --strategy as one of: +<b>, greedy-shed'],
  [{ strategy: 'greedy-shd' }, 'Did you mean "greedy-shed"?'],
  [{ players: undefined }, 'Pick one with --players (2, 3)'],
  [{ games: '0' }, '--games'],
  [{ mistakes: '5000' }, '--mistakes'],
])('refuses %j', async (flags, message) => {
  const words = shellCommand('analyze', ['run'], { strategy: 'greedy-shed', players: '2', ...flags }).split(' ');
  expect(await w.run(words.slice(1))).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('spreads few games over enough deals for intervals, and over the seats, and takes no more than the run has', () => {
  const { plan } = readRun(w.path('run'));
  const dealsFor = (games) => thinned(firstDeals(plan, plan.cells[1], 1, 300, games), games);
  expect(dealsFor(4)).toEqual([[0], [4], [8], [9]]);
  const sixty = dealsFor(60);
  expect(sixty.map((games) => games.length)).toEqual(new Array(30).fill(2));
  expect([0, 1, 2].map((rotation) => sixty.flat().filter((game) => game % 3 === rotation).length)).toEqual([
    20, 20, 20,
  ]);
  expect(dealsFor(200).flat()).toHaveLength(200);
  expect(dealsFor(9000).flat()).toEqual([...new Array(300).keys()]);
});

test('with too few deals it says so, and shows what it did not test', async () => {
  await w.succeed('tournament random greedy-shed --games 100 --seed 1 --no-report --out few');
  const { stdout } = await w.succeed('analyze few --strategy random --games 20 --judge greedy-shed');
  expect(stdout).toMatch(
    /too few deals to test any situation.+Give more --games\.\sUntested, the one that cost most is/,
  );
  expect(stdout).not.toContain('In no situation');
});
