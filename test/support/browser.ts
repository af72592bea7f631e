// Browsers for a test file, and pages that note all that they ask for or complain of.
import { type Browser, chromium, firefox } from 'playwright-core';
import { afterAll } from 'vitest';
import { optionalProgram } from './program.js';

export const executablePath = optionalProgram('chromium', 'chromium-browser', 'google-chrome');
export const firefoxPath = optionalProgram('firefox-esr', 'firefox');
export const BROWSERS = [executablePath && 'Chromium', firefoxPath && 'Firefox'].filter(Boolean);
export const PHONE = { width: 360, height: 560 };
const SCREENS = [
  PHONE,
  ...[
    [560, 360],
    [844, 340],
    [844, 390],
    [768, 1024],
    [1366, 640],
  ].map(([width, height]) => ({ width, height })),
];

const LAUNCHERS = {
  Chromium: () => chromium.launch({ executablePath, args: ['--disable-quic'] }),
  // This channel drives a Firefox as it is installed. Later Playwrights send it a command that the ESR lacks.
  Firefox: () => firefox.launch({ channel: 'moz-firefox', executablePath: firefoxPath }),
};
const browsers: Record<string, Promise<Browser>> = {};
afterAll(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

export async function openPage(url, { browser = 'Chromium', ...options } = {}) {
  browsers[browser] ??= LAUNCHERS[browser]();
  const page = await (await (await browsers[browser]).newContext(options)).newPage();
  const events = [];
  page.on('request', (request) => events.push(request.url()));
  page.on('console', (message) => events.push(message.text()));
  page.on('pageerror', (error) => events.push(error.message));
  page.on('dialog', (dialog) => events.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return { page, events };
}

/** What the table shows. Seats are by number, and a hand has only the cards that lie face up. */
export function tableOn(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    // Firefox ignores `reducedMotion`, and a card in flight may cover another.
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const seats = all('.seat').sort((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }));
    const cardsIn = (seat, selector) => all(selector, seat).map(({ dataset }) => dataset.card);
    const { scrollWidth, scrollHeight } = document.documentElement;
    const isSeen = (element) => {
      const { x, y, width, bottom } = element.getBoundingClientRect();
      // A card is of use only if its corner can be seen.
      const top = document.elementFromPoint(x + width * 0.15, element.matches('svg') ? y + width * 0.4 : bottom - 4);
      return element.contains(top) && bottom <= all('.table')[0].getBoundingClientRect().bottom;
    };
    const spills = (plate) =>
      [plate, ...all('.size, .total', plate)].some((part) => part.scrollWidth > part.clientWidth);
    return {
      hands: seats.map((seat) => cardsIn(seat, '[data-card]').sort()),
      legal: cardsIn(document, '.legal'),
      totals: seats.map((seat) => Number(seat.querySelector('.total b').textContent)),
      trick: all('.trick svg').map((card) => card.ariaLabel),
      near: all('.near .name')[0].textContent,
      where: all('.where')[0].textContent,
      status: all('.status')[0].textContent.replaceAll('\ufe0e', ''),
      scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
      unseen: all('[data-card] svg, .trick svg, .plate')
        .filter((element) => !isSeen(element) || (element.matches('.plate') && spills(element)))
        .map(({ ariaLabel, textContent }) => ariaLabel ?? textContent),
    };
  });
}

/** The screens on which the page scrolls, a card or a seat is out of view, or numbers spill over. */
export async function unfitScreens(page) {
  const unfit = [];
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    const { scrolls, unseen } = await tableOn(page);
    if (scrolls || unseen.length > 0)
      unfit.push(`${screen.width}×${screen.height}: ${scrolls ? 'it scrolls' : unseen}`);
  }
  return unfit;
}
