// Chromium for a test file, and pages that note all that they ask for or complain of.
import { type Browser, chromium } from 'playwright-core';
import { afterAll } from 'vitest';
import { optionalProgram } from './program.js';

export const executablePath = optionalProgram('chromium', 'chromium-browser', 'google-chrome');
export const PHONE = { width: 360, height: 740 };

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

export async function openPage(url, options) {
  browser ??= chromium.launch({ executablePath, args: ['--disable-quic'] });
  const page = await (await browser).newPage(options);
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
  return page.evaluate(() => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const seats = all('.seat').sort((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }));
    const cardsIn = (seat, selector) => all(selector, seat).map(({ dataset }) => dataset.card);
    return {
      hands: seats.map((seat) => cardsIn(seat, '[data-card]').sort()),
      legal: cardsIn(document, '.legal'),
      totals: seats.map((seat) => Number(seat.querySelector('.total b').textContent)),
      trick: all('.trick svg').map((card) => card.ariaLabel),
      where: all('.where')[0].textContent,
      status: all('.status')[0].textContent.replaceAll('\ufe0e', ''),
      isTooWide: document.documentElement.scrollWidth > innerWidth,
      // A card is of use only if its corner can be seen.
      covered: all('[data-card] svg').filter((card) => {
        card.scrollIntoView({ block: 'center' });
        const { x, y, width } = card.getBoundingClientRect();
        return !card.contains(document.elementFromPoint(x + width * 0.15, y + width * 0.4));
      }).length,
    };
  });
}
