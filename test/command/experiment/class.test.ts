// What a teacher needs: labels by file, logs, a fixed field and an anchor.
import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';

const bot = (name, body = '', more = '') =>
  `export default { name: '${name}', ${more} choose(view, { rng }) { ${body} return view.legal[rng.below(view.legal.length)]; } };`;

const w = workspace({
  'class/ada.js': bot(
    'my-bot',
    "if (view.round === 0 && view.stockSize > 29) console.log('holds', view.hand.length);",
    "setup() { console.error('ready'); },",
  ),
  'class/ben.js': bot('my-bot'),
  'class/cy.js': bot('cy', "throw new Error('no idea');"),
  'class/Greedy_Shed.js': bot('dee'),
});
const CLASS = 'tournament class/*.js --players 3 --label-by file --on-fault exclude --plugin-output files --seed 1';

describe('a class', async () => {
  const { stdout, stderr } = await w.succeed(`${CLASS} --games 300 --workers 1 --out one`);

  test("is labelled by its files, but never with a built-in's name", () => {
    const labels = w.csv('one/ratings.csv').map(({ strategy }) => strategy.replaceAll('\\', '/'));
    expect(labels.sort((a, b) => b.length - a.length || a.localeCompare(b))).toEqual([
      expect.stringMatching(/class\/Greedy_Shed\.js$/),
      'ada',
      'ben',
    ]);
  });

  test('prints into a log for each plugin, in the order of the games', () => {
    expect(stdout + stderr).not.toMatch(/holds|ready/);
    expect(readdirSync(w.path('one/logs'))).toEqual(['ada.log']);
    const [first, ...lines] = w.read('one/logs/ada.log').trimEnd().split('\n');
    expect(first).toBe('setup: ready');
    const games = lines.map((line) => Number(/^game (\d+): holds \d+$/.exec(line)[1]));
    expect(games).toEqual(games.toSorted((a, b) => a - b));
    expect(games.at(-1)).toBeGreaterThan(290);
  });

  test('has its exclusions in one box, between the standings and the match-ups', () => {
    const page = w.read('one/report.html');
    expect(page.match(/Excluded cy\./g)).toHaveLength(1);
    expect(page).toMatch(/>Standings<\/h2>.+<details[^>]*>.+Excluded cy\..+>Match-ups and ratings<\/h2>/s);
  });

  test('gives the same tables and logs with other workers and after resume', async () => {
    await w.succeed(`${CLASS} --games 120 --workers 2 --no-report --out two`);
    await w.succeed('resume two --games 300 --workers 2');
    expect(w.csvFiles('two')).toEqual(w.csvFiles('one'));
    expect(w.read('two/logs/ada.log')).toBe(w.read('one/logs/ada.log'));
  });
});

describe('against a pool', async () => {
  const flags = '--field random --field greedy-shed --anchor Random --games 400 --seed 1 --workers 1 --no-report';
  const early = await w.json(`tournament ./class/ada.js ${flags} --plugin-output off --out early`);
  const late = await w.succeed(
    `tournament late=greedy-shed ./class/ada.js ${flags} --plugin-output off --out late --json`,
  );

  test("a late entry changes nobody else's rates or match-ups", () => {
    const own = ({ winRates, matchups }) =>
      [...winRates, ...matchups]
        .filter(({ strategy }) => strategy === 'my-bot')
        .map(({ p_value, rank, best_rank, worst_rank, ...row }) => row);
    expect(own(early)).toHaveLength(3);
    expect(own(JSON.parse(late.stdout))).toEqual(own(early));
  });

  test('the anchor is rated 0, and run.json keeps its one field beside the pool', () => {
    expect(early.ratings.find(({ strategy }) => strategy === 'field:random').rating).toBe(0);
    expect(early.ratings[0]).toMatchObject({ strategy: 'field:greedy-shed', best_rank: 1, worst_rank: 1 });
    expect(JSON.parse(w.read('early/run.json'))).toMatchObject({
      field: { label: 'random' },
      fields: [{ label: 'random' }, { label: 'greedy-shed' }],
    });
  });

  test('--plugin-output off prints and keeps nothing', () => {
    expect(late.stderr).not.toMatch(/holds|ready/);
    expect(existsSync(w.path('late/logs'))).toBe(false);
  });
});

test('an unknown anchor is refused before play', async () => {
  expect(await w.run('tournament random greedy-shed --anchor randon --out refused')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "random"?'),
  });
  expect(existsSync(w.path('refused'))).toBe(false);
});

test('a check of several ends with one table', async () => {
  const { status, stdout } = await w.run('check ./class/ben.js ./class/cy.js --label-by file --games 13');
  expect(status).toBe(3);
  expect(stdout).toMatch(/1 of 2 strategies pass\.\n\n +Strategy +Result +Fails\n +ben +\w+\n +cy +\w+ +throws\n$/);
});
