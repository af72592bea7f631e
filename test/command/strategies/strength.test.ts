// @module-tag statistical

import { cardCounter, champion, greedyShed, ismcts, monteCarlo, random } from 'go-boom/strategies';
import { expect, test } from 'vitest';
import { keysOf } from '../../../src/engine/random.js';
import { formatCard, instantiate, newGame, type Variant } from '../../../src/index.js';
import { resolveParams } from '../../../src/player/params.js';
import { Table } from '../../../src/player/table.js';
import trumps from '../../../variants/trumps.js';

/** The shares of wins and losses of one `hero` among copies of `field`. */
async function play(variant: string | Variant, players: number, field, hero = monteCarlo, games = 400) {
  const strategies = await Promise.all(
    [field, hero].map(async (strategy) => {
      const params = resolveParams(strategy);
      return { strategy, params, shared: await strategy.setup?.(params) };
    }),
  );
  const table = new Table({
    rules: newGame({ variant, players }).view().rules,
    players,
    keys: keysOf('strength'),
    strategies,
  });
  const shares = { win: 0, loss: 0 };
  for (let game = 0; game < games; game++) {
    const heroSeat = game % players;
    table.play(
      game,
      game,
      0,
      [...Array(players).keys()].map((seat) => +(seat === heroSeat)),
    );
    shares.win += table.game.winShare(heroSeat) / games;
    shares.loss += table.game.lossShare(heroSeat) / games;
  }
  return shares;
}

// Each bound is about three standard errors of this many games from the share in a longer run.
test.each([
  ['reverse-scoring', 2, 0.86],
  ['reverse-scoring', 4, 0.42],
  ['winner-collects', 4, 0.365],
  ['double-deck+single-round', 4, 0.285],
])(
  'under %s with %i players, monte-carlo wins far more than its share against random',
  async (variant, players, share) => {
    expect((await play(variant, players, random)).win).toBeGreaterThan(share);
  },
);

test('under standard, monte-carlo loses far less than its share against greedy-shed', async () => {
  expect((await play('standard', 4, greedyShed)).loss).toBeLessThan(0.175);
});

test('under trumps, monte-carlo wins far more than its share against greedy-shed', async () => {
  expect((await play({ ...trumps, options: { goal: 'win' } }, 4, greedyShed, monteCarlo, 800)).win).toBeGreaterThan(
    0.3,
  );
});

test('ismcts wins no less than its share against monte-carlo', async () => {
  expect((await play('reverse-scoring', 2, monteCarlo, ismcts, 600)).win).toBeGreaterThan(0.49);
});

test.each([
  [2, 0.89],
  [4, 0.45],
])('with %i players, card-counter wins over %f of its games against greedy-shed', async (players, share) => {
  expect((await play('reverse-scoring', players, greedyShed, cardCounter, 10_000)).win).toBeGreaterThan(share);
});

test.each([
  [2, 0.58],
  [4, 0.25],
])(
  "with %i players, champion's network alone wins over %f of its games against card-counter",
  async (players, share) => {
    const network = { ...champion, params: { ...champion.params, samples: { default: 0 } } };
    expect((await play('reverse-scoring', players, cardCounter, network, 10_000)).win).toBeGreaterThan(share);
  },
);

/** The seat that goes out if both play perfectly. */
function solve(world): number {
  if (world.over) return world.winner;
  const { turn } = world;
  return world.legal.some((card) => solve(after(world, card)) === turn) ? turn : 1 - turn;
}

function after(world, card) {
  const next = world.clone();
  next.play(card);
  return next;
}

test("in open endgames, champion's search finds over a quarter of the wins that its network misses", () => {
  const players = [instantiate(champion), instantiate(champion, { samples: 0 })];
  const missed = [0, 0];
  for (let deal = 0; deal < 1500; deal++) {
    const dealt = newGame({ variant: 'standard:hand-size=5', players: 2, deal });
    const cards = dealt.view().sample(dealt.rng);
    const hands = [0, 1].map((seat) => cards.hand(seat).map(formatCard).join(' '));
    const game = newGame({ variant: 'single-round', hands, stock: '' });
    const world = game.view().sample(game.rng);
    if (solve(world) !== 0) continue;
    for (const [index, player] of players.entries()) {
      missed[index] += solve(after(world, player.choose(game.view(), game.rng)));
    }
  }
  expect(missed[0]).toBeLessThan(0.75 * missed[1]);
});
