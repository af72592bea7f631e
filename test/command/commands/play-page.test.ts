import { describe, expect, test } from 'vitest';
import { BROWSERS, executablePath, openPage, PHONE, tableOn, unfitScreens } from '../../support/browser.js';
import { workspace } from '../../support/cli.js';
import { serveTable } from '../../support/table.js';

const w = workspace();
const AWAITING = 'button.held.legal, .controls .primary';
const CORNER = { position: { x: 10, y: 15 } };
/** Longer than a double click. */
const PAUSE = 550;

async function open(words, options) {
  const { address, child } = await serveTable(w, words);
  const { page, events } = await openPage(address, { reducedMotion: 'reduce', ...options });
  await page.waitForSelector(AWAITING);
  const foreign = () => events.filter((event) => !event.startsWith(address));
  const step = async () => (await (await fetch(`${address}state`)).json()).step;
  return { page, child, foreign, address, step };
}

async function chooseOptions(page, ...labels) {
  await page.click('text=Options');
  await page.selectOption('dialog select', 'instant');
  for (const label of labels) await page.click(`text=${label}`);
  await page.keyboard.press('Escape');
  await page.waitForSelector('dialog', { state: 'detached' });
}

/** Makes one move, and waits until the user is asked again. */
async function move(page, make) {
  const before = await page.textContent('.table');
  await make();
  await page.waitForFunction(
    ([before, awaiting]) => document.querySelector('.table').textContent !== before && document.querySelector(awaiting),
    [before, AWAITING],
  );
}

describe.skipIf(!executablePath)('the page of play', { tags: 'browser' }, () => {
  test.each(BROWSERS)(
    '%s: a game by keyboard, with a hint, reloads, sheets, the review and a new game',
    async (browser) => {
      const { page, child, foreign } = await open(
        'greedy-shed --players 3 --variant standard:rounds=2,hand-size=6 --seed 2 --judge card-counter',
        { browser },
      );
      await page.keyboard.press('h');
      await page.waitForSelector('.costs');
      expect(await page.locator('.costs li:not(.key)').count()).toBe(6);
      // A hint that comes late must not change the card that Enter plays.
      expect(await page.getAttribute(':focus', 'data-card')).toBe(await page.getAttribute('.held', 'data-card'));

      await page.keyboard.press('ArrowRight');
      const picked = await page.getAttribute(':focus svg', 'aria-label');
      await page.click('text=Rules');
      await page.keyboard.press('Escape');
      await page.waitForSelector('dialog', { state: 'detached' });
      expect(await page.getAttribute(':focus svg', 'aria-label')).toBe(picked);
      await page.evaluate(() => document.activeElement.blur());
      await page.keyboard.press('Enter');
      // At the usual pace, the others' cards come one by one.
      await page.waitForFunction(() => document.querySelectorAll('.trick li').length === 2);
      expect((await tableOn(page)).trick[0]).toBe(picked);
      await chooseOptions(page);
      await page.waitForSelector(AWAITING);
      const before = await tableOn(page);
      expect(before.hands.map(({ length }) => length)).toEqual([5, 0, 0]);
      await page.reload();
      await page.waitForSelector(AWAITING);
      expect(await tableOn(page)).toEqual(before);

      while (!(await page.isVisible('.banner'))) {
        const { status, where, trick } = await tableOn(page);
        if (status.includes('Your lead') && trick.length > 0) expect(where).toMatch(/, trick \d+: You took it$/);
        await move(page, () => page.keyboard.press('Enter'));
      }
      const { totals, status } = await tableOn(page);
      expect(status).toContain(`the game with ${Math.min(...totals)} point`);
      expect(await page.isVisible('.boom')).toBe(true);
      expect(await unfitScreens(page)).toEqual([]);
      await page.keyboard.press('s');
      expect(await page.locator('.sum').allTextContents()).toEqual(totals.map(String));
      await page.keyboard.press('Escape');

      await move(page, () => page.keyboard.press('n'));
      expect((await tableOn(page)).totals).toEqual([0, 0, 0]);
      await page.click('nav >> text=Review');
      await page.waitForFunction(() => location.hash === '#review');
      await page.reload();
      const worst = await page.textContent('.review b');
      await page.click('.review button');
      await page.waitForFunction(() => location.hash.startsWith('#game=0'));
      await page.reload();
      await page.waitForSelector('.steps');
      const shown = await tableOn(page);
      expect(shown.status).toMatch(/^Mistake \d+ of \d+\. /);
      expect([shown.status.includes(`which costs ${worst}`), ...shown.hands.slice(1)]).toEqual([true, [], []]);
      await page.click('text=Back to the review');
      await page.keyboard.press('Escape');
      expect(foreign()).toEqual([]);

      child.kill();
      expect(await page.textContent('[role=alert]')).toContain('still running?');
    },
  );

  test('one gesture is one move, a failed one can be tried again, and any number of tabs may be open', async () => {
    const table = 'greedy-shed --variant single-round:hand-size=20 --seed 1 --judge random';
    const { page, address, step } = await open(table, { hasTouch: true });
    // In a page that is already loaded, a key can overtake a new route.
    await page.route('**/move', (route) => route.abort(), { times: 1 });
    await page.reload();
    await page.waitForSelector(AWAITING);
    await chooseOptions(page);
    for (let tab = 0; tab < 7; tab++) await (await page.context().newPage()).goto(address);
    await page.bringToFront();
    await page.keyboard.press('Enter');
    expect(await page.textContent('[role=alert]')).toContain('Try it again');

    // Each lasts until the next move is awaited.
    async function twice(press) {
      const { x, y } = await page.locator(AWAITING).first().boundingBox();
      await move(page, () => press(x + 10, y + 25));
      await press(x + 10, y + 25);
    }
    const gestures = [
      () => twice(() => page.keyboard.down('Enter')).then(() => page.keyboard.up('Enter')),
      () => twice((x, y) => page.mouse.click(x, y)),
      () => twice((x, y) => page.touchscreen.tap(x, y)),
    ];
    // The clock stands still within a gesture, however slow the machine is.
    await page.evaluate(() => Object.defineProperty(Event.prototype, 'timeStamp', { get: () => window.now }));
    for (const [index, gesture] of [...gestures, ...gestures].entries()) {
      await page.evaluate((now) => Object.assign(window, { now }), index * PAUSE);
      await gesture();
      expect([await step(), await page.locator('[role=alert]').count()]).toEqual([index + 1, 0]);
    }
  });

  test('a whole game of twelve on a phone, by touch, with labels that stay text', async () => {
    const label = `<img src onerror><b>${'long'.repeat(30)}`;
    const table = '--players 12 --variant double-deck+single-round:hand-size=3 --seed 1 --judge random'.split(' ');
    const { page, foreign } = await open([`${label}=random`, 'greedy-shed', ...table], {
      viewport: PHONE,
      hasTouch: true,
    });
    await chooseOptions(page, 'A colour for each suit');
    while (!(await page.isVisible('.banner'))) {
      expect(await unfitScreens(page)).toEqual([]);
      await page.setViewportSize(PHONE);
      await page.waitForTimeout(PAUSE);
      await move(page, () => page.tap(AWAITING, CORNER));
    }
    expect(await page.textContent('#seat-1 bdi')).toBe(label);
    expect(foreign()).toEqual([]);
  });

  test('thirty cards fit every screen, an illegal one is explained, and the rules are those in force', async () => {
    const { page } = await open(
      'random --variant turned-up+double-deck:hand-size=30,leader=rotate,ace=low --seed 1 --judge random',
    );
    expect([(await tableOn(page)).hands[0].length, await unfitScreens(page)]).toEqual([30, []]);
    await page.click('.held.illegal', { ...CORNER, force: true });
    expect((await page.textContent('[role=alert]')).replaceAll('\ufe0e', '')).toMatch(
      /^\w+[♣♦♠♥] cannot follow \w+[♣♦♠♥] because it has neither its suit nor its rank\. You may play \w+[♣♦♠♥]/,
    );
    await page.click('text=Rules');
    expect(await page.textContent('dialog')).toMatch(/30 cards from two decks.*Aces are low/);
  });
});
