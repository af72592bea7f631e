import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { executablePath, openPage, PHONE, tableOn } from '../../support/browser.js';
import { workspace } from '../../support/cli.js';
import { recordsOf } from '../../support/records.js';

const MARKUP = `</script><img src=x onerror=alert(1)> $& <!-- ${'long'.repeat(30)}`;
const QUICK = ['--seed', '1', '--games', '4', '--workers', '1', '--no-report'];
const w = workspace({ 'bad.mjs': "export default { name: 'bad', choose() { throw new Error('<b>no idea'); } };" });
const open = (file, options) =>
  openPage(pathToFileURL(w.directory).href + file, { offline: true, reducedMotion: 'reduce', ...options });
const sorted = (hands) => hands.map((hand) => hand.toSorted());

beforeAll(() =>
  w.succeed([
    'tournament',
    'greedy-shed',
    'random',
    '--players',
    '3',
    '--variant',
    'standard:rounds=2',
    '--out',
    'run',
    ...QUICK,
  ]),
);

test.each([
  ['--game 0 --html run/run.json', /exists, and is no page that replay wrote/],
  ['--game 0 --html run', /"run" exists/],
  ['--game 0 --html a.html --json', /Leave out --json/],
])('replay %s is refused', async (flags, message) => {
  expect(await w.run(`replay run ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

describe.skipIf(!executablePath)('replay --html in Chromium', { tags: 'browser' }, () => {
  test('steps through judged games, offline, by keys and buttons', async () => {
    const flags = 'replay run --game 1-2 --judge card-counter';
    const [printed] = await Promise.all([w.succeed(`${flags} --json`), w.succeed(`${flags} --html new/game.html`)]);
    const [{ rounds, totals, decisions }, second] = recordsOf(printed);
    const { page, events } = await open('/new/game.html');
    const after = async (key) => (await page.keyboard.press(key)) ?? tableOn(page);

    expect((await tableOn(page)).hands).toEqual(sorted(rounds[0].hands));
    expect((await after('ArrowRight')).trick).toHaveLength(1);
    expect((await after('ArrowDown')).trick).toHaveLength(3);
    expect(await after('PageDown')).toMatchObject({ hands: sorted(rounds[1].hands), totals: rounds[0].points });
    expect(await after('End')).toMatchObject({
      totals,
      status: expect.stringContaining(`the game on ${Math.min(...totals)}`),
    });
    expect(await page.textContent('.boom')).toBe('Boom!');

    await after('Home');
    const mistakes = decisions.filter(({ card, cards }) =>
      cards.some((one) => one.card === card && one.chanceCost >= 0.01 && one.chanceCostLow > 0),
    );
    expect(mistakes.length).toBeGreaterThan(1);
    for (const { round, trick, chanceCost, cards } of mistakes.filter(({ round, event }) => round + event > 0)) {
      const shown = await after('m');
      expect(shown.where).toContain(`Round ${round}, trick ${trick} `);
      expect(shown.status).toContain(`a mistake: it costs ${(100 * chanceCost).toFixed(1)} percentage points`);
      expect(shown.legal.sort()).toEqual(cards.map(({ card }) => card).sort());
    }
    expect(await page.getAttribute('[aria-label="Next mistake"]', 'aria-disabled')).toBe('true');

    await page.selectOption('[aria-label="Game"]', '2');
    await page.selectOption('[aria-label="Hands shown"]', '1');
    expect((await tableOn(page)).hands).toEqual([[], second.rounds[0].hands[1].sort(), []]);
    expect(await page.locator('.costs').count()).toBe(0);
    await page.click('[aria-label="Next trick"]');
    const before = await tableOn(page);
    await page.waitForURL(/game=2&round=0&turn=3&seat=1&hide/);
    await page.reload();
    expect(await tableOn(page)).toEqual(before);
    expect(events.filter((event) => !/^file:.*game\.html/.test(event))).toEqual([]);
  });

  test('twelve players fit a phone and a desktop, and labels stay text', async () => {
    const table = ['--players', '12', '--variant', 'double-deck+single-round', '--out', 'twelve'];
    await w.succeed(['tournament', `${MARKUP.replaceAll('=', ' ')}=random`, 'greedy-shed', ...table, ...QUICK]);
    await w.succeed('replay twelve --game 0 --html twelve.html');
    const { page, events } = await open('/twelve.html#turn=12');
    for (const size of [PHONE, { width: 800, height: 600 }, { width: 1280, height: 800 }]) {
      await page.setViewportSize(size);
      expect(await tableOn(page)).toMatchObject({ isTooWide: false, covered: 0 });
    }
    expect(await page.locator('.plate bdi').allTextContents()).toContain(MARKUP.replaceAll('=', ' '));
    expect(events).toHaveLength(1);
  });

  test('a game with a fault is shown up to it', async () => {
    await w.run(['tournament', './bad.mjs', 'random', '--out', 'faulty', ...QUICK]);
    expect((await w.run('replay faulty --game 0 --html faulty.html')).status).toBe(3);
    const { page } = await open('/faulty.html');
    await page.keyboard.press('End');
    expect(await page.textContent('[role=alert]')).toContain('bad is at fault: its choose threw Error: <b>no idea');
  });
});

test('games that are too long for a page are refused at once', async () => {
  await w.succeed('tournament random greedy-shed --variant standard:target=100000 --games 200 --no-report --out long');
  const { status, stderr } = await w.run('replay long --game 0-199 --html long.html');
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/A page holds at most \d of these games|too long for a page/),
  ]);
});
