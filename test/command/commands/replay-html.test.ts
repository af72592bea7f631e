import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { BROWSERS, executablePath, openPage, tableOn, unfitScreens } from '../../support/browser.js';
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

describe.skipIf(!executablePath)('the page of replay --html', { tags: 'browser' }, () => {
  test.each(BROWSERS)('%s steps through judged games, by keys and buttons', async (browser) => {
    const flags = 'replay run --game 1-2 --judge card-counter';
    const [printed] = await Promise.all([w.succeed(`${flags} --json`), w.succeed(`${flags} --html new/game.html`)]);
    const [{ rounds, totals, decisions }, second] = recordsOf(printed);
    const { page, events } = await open('/new/game.html', { browser });
    const after = async (key) => (await page.keyboard.press(key)) ?? tableOn(page);

    expect((await tableOn(page)).hands).toEqual(sorted(rounds[0].hands));
    expect((await after('ArrowRight')).trick).toHaveLength(1);
    expect((await after('ArrowDown')).trick).toHaveLength(3);
    expect(await after('PageDown')).toMatchObject({ hands: sorted(rounds[1].hands), totals: rounds[0].points });
    expect(await after('End')).toMatchObject({
      totals,
      status: expect.stringContaining(`the game with ${Math.min(...totals)}`),
    });
    expect(await page.textContent('.boom')).toBe('Boom!');

    await after('Home');
    const mistakes = decisions.filter(({ card, cards }) =>
      cards.some((one) => one.card === card && one.chanceCost >= 0.01 && one.chanceCostLow > 0),
    );
    expect(mistakes.length).toBeGreaterThan(1);
    for (const { round, trick, chanceCost, cards } of mistakes.filter(({ round, event }) => round + event > 0)) {
      const shown = await after('m');
      const isLead = shown.status.includes(`to trick ${trick},`);
      expect(shown.where).toMatch(
        new RegExp(
          `^Round ${round}${isLead ? (trick > 1 ? `, trick ${trick - 1}: .* took it` : '') : `, trick ${trick}: .*`}$`,
        ),
      );
      expect(shown.status).toMatch(
        new RegExp(`^Mistake \\d+ of ${mistakes.length}.* costs ${(100 * chanceCost).toFixed(1)} games in 100`),
      );
      expect(shown.legal.sort()).toEqual(cards.map(({ card }) => card).sort());
    }
    expect(await page.getAttribute('[aria-label="Next mistake"]', 'aria-disabled')).toBe('true');

    expect(await unfitScreens(page)).toEqual([]);

    // A list or the slider that was used last takes no key for itself.
    await after('Home');
    await page.selectOption('[aria-label="Hands shown"]', '1');
    await page.focus('[aria-label="Hands shown"]');
    expect((await after('ArrowRight')).trick).toHaveLength(1);
    for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowUp', 'Home', 'a']) await after(key);
    await page.focus('input[type=range]');
    expect(await after('PageUp')).toMatchObject({ hands: [[], rounds[0].hands[1].sort(), []], trick: [] });
    await page.selectOption('[aria-label="Game"]', 'Game 2');
    expect((await tableOn(page)).hands).toEqual([[], second.rounds[0].hands[1].sort(), []]);
    expect(await page.locator('.costs').count()).toBe(0);
    await page.click('[aria-label="Next trick"]');
    const before = await tableOn(page);
    await page.waitForFunction(() => location.hash === '#game=2&round=0&turn=3&seat=1&hide');
    await page.reload();
    expect(await tableOn(page)).toEqual(before);
    expect(events.filter((event) => !/^file:.*game\.html/.test(event))).toEqual([]);
  });

  test('--lost-by opens on that strategy, and steps through its mistakes alone', async () => {
    await w.succeed('replay run --lost-by random --game 0-5 --judge card-counter --html lost.html');
    const { page } = await open('/lost.html');
    const games = await page.locator('[aria-label="Game"] option').allTextContents();
    expect(games.length).toBeGreaterThan(1);
    for (const game of games) {
      await page.selectOption('[aria-label="Game"]', game);
      expect((await tableOn(page)).near).toBe('random');
      while (await page.isEnabled('[aria-label="Next mistake"]')) {
        await page.click('[aria-label="Next mistake"]');
        expect((await tableOn(page)).status).toMatch(/^Mistake \d+ of \d+\. Next, random/);
      }
    }
  });

  test.each(['game=9', 'round=7', 'seat=x', 'trick=99', 'turn=999'])(
    'an address with %s gets a notice',
    async (part) => {
      await w.succeed('replay run --game 0 --html one.html');
      const { page } = await open(`/one.html#${part}`);
      expect(await page.textContent('[role=alert]')).toContain(`This page has no ${part.replace('=', ' ')}`);
    },
  );

  test.each(BROWSERS)("%s goes from an analysis's report through its worst decisions", async (browser) => {
    const out = `analysis-${browser}`;
    const { mistakes } = JSON.parse(
      (await w.succeed(`analyze run --strategy random --judge card-counter --mistakes 3 --out ${out} --json`)).stdout,
    );
    const { page } = await open(`/${out}/report.html`, { browser });
    expect(await page.textContent('#the-worst-decisions h3')).toMatch(/^1\. \w+[♣♦♠♥]\ufe0e instead of \w+[♣♦♠♥]/);
    await page.click('text=See it on the table.');
    await page.waitForSelector('.table');
    for (const [rank, { seat, hand }] of mistakes.entries()) {
      const { status, hands } = await tableOn(page);
      expect(status).toContain(`Worst decision ${rank + 1} of 3.`);
      expect(hands).toEqual([0, 1, 2].map((other) => (other === seat ? hand.split(' ').sort() : [])));
      await page.keyboard.press('ArrowRight');
      await page.keyboard.press('b');
      expect((await tableOn(page)).status).toBe(status);
      await page.keyboard.press('m');
    }
  });

  test('twelve players fit a phone and a desktop, and labels stay text', async () => {
    const table = ['--players', '12', '--variant', 'double-deck+single-round', '--out', 'twelve'];
    await w.succeed(['tournament', `${MARKUP.replaceAll('=', ' ')}=random`, 'greedy-shed', ...table, ...QUICK]);
    await w.succeed('replay twelve --game 0 --html twelve.html');
    const { page, events } = await open('/twelve.html#turn=12');
    for (const key of [undefined, 'End', 'Home']) {
      if (key) await page.keyboard.press(key);
      for (const shown of [{ label: 'All hands' }, '0']) {
        await page.selectOption('[aria-label="Hands shown"]', shown);
        expect(await unfitScreens(page), key).toEqual([]);
      }
    }
    expect(await page.locator('.plate bdi').allTextContents()).toContain(MARKUP.replaceAll('=', ' '));
    expect(events).toHaveLength(1);
  });

  test('the result writes both totals one way', async () => {
    await w.succeed(['tournament', 'random', '--variant', 'standard:target=3000', '--out', 'high', ...QUICK]);
    await w.succeed('replay high --game 0 --html high.html');
    const { page } = await open('/high.html');
    await page.keyboard.press('End');
    expect((await tableOn(page)).status).toMatch(/with \d,\d{3} points\..*loses with 3,\d{3}\./);
  });

  test('cards in flight do not shrink the table', async () => {
    await w.succeed('replay run --game 0 --html flying.html');
    const widths = await Promise.all(
      ['reduce', 'no-preference'].map(async (reducedMotion) => {
        const { page } = await open('/flying.html#turn=18', { reducedMotion });
        for (let step = 0; step < 4; step++) await page.keyboard.press('ArrowDown');
        return page.getAttribute('.table', 'style');
      }),
    );
    expect(widths[1]).toBe(widths[0]);
  });

  test('a game with a fault is shown up to it', async () => {
    await w.run(['tournament', './bad.mjs', 'random', '--out', 'faulty', ...QUICK]);
    expect((await w.run('replay faulty --game 0 --html faulty.html')).status).toBe(3);
    const { page } = await open('/faulty.html');
    await page.keyboard.press('End');
    expect(await page.textContent('[role=alert]')).toContain('bad is at fault: its choose threw Error: <b>no idea');
    await page.selectOption('[aria-label="Hands shown"]', '1');
    expect(await page.textContent('[role=alert]')).toBe('A strategy was at fault here. Show all hands to read why.');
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
