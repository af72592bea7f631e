// Holds the solver to a plain minimax over stepped worlds, which other tests hold to the plain model.
import { formatCard, instantiate, newGame } from 'go-boom';
import { champion } from 'go-boom/strategies';
import { expect, test } from 'vitest';
import { rngOf } from '../../support/mirror.js';

const TRUMPS = {
  name: 'trumps',
  follows: (card) => (card >> 4 === 3 ? 'always' : undefined),
  strength: (card) => (card >> 4 === 3 ? 20 + (card & 15) : undefined),
  total: (total) => (total % 10 === 0 ? total / 2 : undefined),
};

function ending(variant, deal, sizes) {
  const world = newGame({ variant, players: 2, deal }).view().sample(rngOf(deal));
  const hands = sizes.map((size, seat) => world.hand(seat).slice(0, size).map(formatCard));
  return newGame({ variant, hands, stock: '', totals: [(37 * deal) % 100, (59 * deal) % 100] });
}

function after(world, card) {
  const next = world.clone();
  next.play(card);
  if (next.over) return next;
  const ends = next.legal.map((reply) => after(next, reply));
  const sign = next.turn === 0 ? 1 : -1;
  return ends.reduce((best, end) => (sign * end.outlook(0) > sign * best.outlook(0) ? end : best));
}

test.each(['standard', 'single-round', 'double-deck+suit-or-rank', 'winner-collects:boom-bonus=10', TRUMPS])(
  'each card has the ending of best play under %s',
  (variant) => {
    for (let deal = 0; deal < 40; deal++) {
      const view = ending(variant, deal, [3 + (deal % 3), 5 - (deal % 2)]).view();
      const world = view.sample(rngOf(0));
      const endings = view.legal.map((card) => after(world, card));
      const outlookOf = ({ margin, goesOut }) => {
        const adds = goesOut === Number(view.rules.scoring === 'collect');
        return view.outlook(adds ? [Math.abs(margin), 0] : [0, Math.abs(margin)]);
      };
      expect(view.solve().map(outlookOf)).toEqual(endings.map((end) => end.outlook(0)));
    }
  },
);

test('champion never gives up a forced win, in mid-trick too', () => {
  const player = instantiate(champion);
  let wins = 0;
  for (let deal = 0; deal < 150; deal++) {
    for (const game = ending('single-round:hand-size=9', deal, [7 + (deal % 3), 7]); !game.over; ) {
      const view = game.view();
      const [solved, card] = [view.solve(), player.choose(view, game.rng)];
      const best = Math.max(...solved.map(({ goesOut }) => goesOut));
      expect(solved[view.legal.indexOf(card)].goesOut).toBe(best);
      wins += Number(best === 1 && solved.some(({ goesOut }) => goesOut === 0));
      game.play(card);
    }
  }
  expect(wins).toBeGreaterThan(100);
});

test('nothing is solved with a card hidden, a reshuffle to come or more than 16 cards', () => {
  const games = [
    newGame({ hands: ['2C 3C', '4C'], stock: '5C' }),
    newGame({ hands: ['2C 3C', '4C', '5C'], stock: '' }),
    ending('standard:reshuffles=1', 0, [3, 3]),
    ending('standard:hand-size=9', 0, [9, 8]),
  ];
  expect(games.map((game) => game.view().solve())).toEqual(games.map(() => undefined));
});
