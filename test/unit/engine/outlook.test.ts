// @module-tag statistical
import { newGame } from 'go-boom';
import { cardCounterPolicy } from 'go-boom/strategies';
import { expect, test } from 'vitest';

test.each([2, 4, 7])('among %i card-counter, the outlook is within 3 points of the truth in each tenth', (players) => {
  const tenths = Array.from({ length: 10 }, () => []);
  for (let deal = 0; deal < 30_000; deal++) {
    const game = newGame({ players, seed: 'calibration', deal });
    const said = new Map();
    for (const view = game.view(); !game.over; game.play(view.bestCard(cardCounterPolicy))) {
      const place = view.round * players + view.seat;
      if (view.round > 0 && !said.has(place)) said.set(place, view.outlook(new Array(players).fill(0)));
    }
    const { totals } = game;
    const losers = totals.flatMap((total, seat) => (total === Math.max(...totals) ? seat : []));
    for (const [place, chance] of said) {
      tenths[Math.floor(10 * chance)].push(chance - 1 + (losers.includes(place % players) ? 1 / losers.length : 0));
    }
  }
  const full = tenths.filter(({ length }) => length >= 1000);
  expect(full.length).toBeGreaterThan(5);
  for (const errors of full) expect(Math.abs(errors.reduce((a, b) => a + b) / errors.length)).toBeLessThan(0.03);
});
