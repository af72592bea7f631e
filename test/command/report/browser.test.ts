import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runExperiment } from '../../../src/experiment/index.js';
import { reportInputOf } from '../../../src/report/run/input.js';
import { SORTING_SCRIPT } from '../../../src/report/sorting.js';
import { readCheckpoint, readRun } from '../../../src/store/stored-run.js';
import { reportFilesOf } from '../../../test/support/report-input.js';
import { BROWSERS, executablePath, openPage, PHONE } from '../../support/browser.js';
import { workspace } from '../../support/cli.js';
import { madeUpInput, spread } from '../../support/report-input.js';

const MARKUP = ['<img src=x onerror=alert(1)>', '</text><script>alert(1)</script>', `"a" & 'b' $& $' \${1}`];
const longLabel = (place) =>
  `monte-carlo:samples=200,rollout=greedy-shed,weights=./WEIGHTS/牌牌/${'m'.repeat(70)}-${place}`;

describe.skipIf(!executablePath)("the report's page", { tags: 'browser' }, () => {
  const folder = workspace();

  /** Opens a report on a laptop, unfolds it, and notes all that the page asks for or complains of. */
  async function open(name, input, { unfolds = true, browser = 'Chromium' } = {}) {
    const files = await reportFilesOf(input);
    for (const [file, text] of files) folder.write(`${name}/${file}`, text);
    const urlOf = (file) => pathToFileURL(folder.path(name, file)).href;
    const { page, events } = await openPage(urlOf('report.html'), {
      browser,
      offline: true,
      viewport: { width: 1100, height: 740 },
    });
    onTestFinished(() => page.close());
    await page.$$eval('details', (all, open) => all.map((details) => details.toggleAttribute('open', open)), unfolds);
    // Firefox tells of no request for a file.
    expect(events).toEqual(browser === 'Firefox' ? [] : [urlOf('report.html')]);
    return { page, files, urlOf };
  }

  async function realInput(name, spec) {
    await runExperiment({ seed: 1, workers: 1, report: false, ...spec, out: folder.path(name) });
    const run = readRun(folder.path(name)).plan;
    return reportInputOf(run, readCheckpoint(folder.path(name), run), '');
  }

  const cutTables = (page) =>
    page.$$eval('.table', (all) =>
      all.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.slice(0, 80)),
    );

  test("a designer's sweep is under 4,000 px tall until something is opened", async () => {
    const spec = { strategies: 'random', sweep: ['hand-size=4-10', 'follow=all'], players: '3-5', games: 300 };
    const { page } = await open('example', await realInput('example-run', spec), { unfolds: false });
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(4000);
  });

  test.each([
    ['two', () => madeUpInput()],
    [
      'twenty',
      () => madeUpInput({ edges: spread(20, longLabel), players: [12], isRated: true }, { command: 'x'.repeat(900) }),
    ],
    [
      'ratings',
      () => {
        const strategies = Array.from(
          { length: 16 },
          (_, place) => `bot-${place}=${place % 4 ? 'random' : 'greedy-shed'}`,
        );
        return realInput('ratings-run', { strategies, players: 4, games: 8000 });
      },
    ],
    ['duel', () => realInput('duel-run', { command: 'duel', strategies: ['greedy-shed', 'random'] })],
    [
      'variants',
      () =>
        madeUpInput({
          edges: spread(9),
          variants: ['standard', `${'W'.repeat(90)}=double-deck`],
          players: [2, 7],
          change: () => 1,
        }),
    ],
    [
      'sweep',
      () =>
        realInput('sweep-run', {
          strategies: ['random', 'greedy-shed'],
          sweep: ['hand-size=1-14', 'max-draws=0,unlimited', 'card-points=standard,five-ten'],
          players: '2,4',
          games: 120,
        }),
    ],
  ])('%s fits a phone and a laptop, with chart text that is legible, whole and not overlaid', async (name, inputOf) => {
    const { page } = await open(name, await inputOf());
    for (const width of [1100, 700, 360]) {
      await page.setViewportSize({ width, height: 740 });
      expect([await page.evaluate(() => document.documentElement.scrollWidth), ...(await cutTables(page))]).toEqual([
        width,
      ]);
    }
    const charts = await page.$$eval('svg', (all) =>
      all.map((svg) => {
        const frame = svg.getBoundingClientRect();
        const texts = [...svg.querySelectorAll('text:not([opacity="0"])')].map((text) => ({
          text: text.textContent,
          box: text.getBoundingClientRect(),
          pixels: Number.parseFloat(text.getAttribute('font-size')) * text.getScreenCTM().a,
        }));
        const overlap = (a, b) =>
          Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
        const faulty = texts.filter(
          ({ box, pixels }, index) =>
            pixels < 11 ||
            box.left < frame.left ||
            box.right > frame.right ||
            box.top < frame.top ||
            box.bottom > frame.bottom ||
            texts.slice(0, index).some((other) => overlap(box, other.box)),
        );
        return faulty.map(({ text }) => text);
      }),
    );
    expect(charts.length).toBeGreaterThanOrEqual(4);
    expect(charts.flat()).toEqual([]);
  });

  test('labels stay text, in the page and in each saved chart', async () => {
    const edges = Object.fromEntries([...MARKUP, 'bell\u0007\ud800'].map((label, index) => [label, index / 20]));
    const [text] = MARKUP;
    const input = madeUpInput(
      { edges, variants: ['<i>&amp;=standard'], players: [2, 3] },
      { description: `</title>${text}`, command: `</pre>${text}`, notes: [text], results: { seed: text } },
    );
    const { page, files, urlOf } = await open('markup', input);
    expect(await page.locator('img, script, i').allTextContents()).toEqual([SORTING_SCRIPT]);
    expect(await page.locator('pre').textContent()).toBe(`</pre>${text}`);
    const labels = (await page.locator('tbody th').allTextContents()).map((head) => head.replace(/^\d+ · /, ''));
    expect(labels).toEqual(expect.arrayContaining(MARKUP));
    const broken = await page.evaluate(
      (svgs) =>
        svgs.filter((svg) =>
          new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('parsererror, script, img, i'),
        ),
      [...files].filter(([name]) => name.endsWith('.svg')).map(([, svg]) => svg),
    );
    expect(broken).toEqual([]);
    await page.goto(urlOf('charts/standings-i-amp-2-players.svg'));
    const shown = await page.evaluate(() => [...document.querySelectorAll('text')].map((node) => node.textContent));
    expect(shown).toEqual(expect.arrayContaining([...MARKUP, 'Games lost: <i>&amp;, 2 players']));
  });

  test.each(BROWSERS)(
    '%s sorts a sweep by any column, on a phone too, and names who played at the top',
    async (browser) => {
      const spec = { strategies: 'greedy-shed', sweep: ['hand-size=2-12'], players: '3', games: 600 };
      const { page } = await open(`sorted-${browser}`, await realInput(`sorted-run-${browser}`, spec), { browser });
      expect(await page.textContent('.facts')).toContain('played by greedy-shed');
      const table = page.locator('#every-cell table');
      const cells = (column) =>
        table
          .locator(`tbody tr > :nth-child(${column})`)
          .evaluateAll((all) => all.map((cell) => cell.firstChild.textContent));
      const numbers = async (column) => (await cells(column)).map((text) => Number.parseFloat(text.replace('−', '-')));
      const first = await cells(1);
      for (const size of [{ width: 1100, height: 740 }, PHONE]) {
        await page.setViewportSize(size);
        for (const column of [1, 2, 3]) {
          const rising = (await numbers(column)).sort((a, b) => a - b);
          for (const expected of [rising, rising.toReversed()]) {
            await table
              .locator('button')
              .nth(column - 1)
              .click();
            expect(await numbers(column)).toEqual(expected);
          }
          await table
            .locator('button')
            .nth(column - 1)
            .click();
          expect(await cells(1)).toEqual(first);
        }
      }
    },
  );

  test('no two keys of a legend differ in colour alone', async () => {
    const { page } = await open('keys', madeUpInput({ edges: spread(4), players: [2, 3] }));
    const shapesOf = (title) =>
      page
        .locator('svg', { hasText: title })
        .first()
        .locator('.role-legend-symbol path')
        .evaluateAll((paths) => new Set(paths.map((path) => path.getAttribute('d'))).size);
    expect(await shapesOf('Games lost: standard')).toBe(4);
  });
});
