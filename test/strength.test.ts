import { greedyShed, monteCarlo, random } from 'go-boom/strategies';
import { expect, test } from 'vitest';
import { SHARE_UNITS } from '../src/engine/game.js';
import { keysOf } from '../src/engine/keys.js';
import { parseVariant } from '../src/engine/variants.js';
import { resolveParams } from '../src/player/params.js';
import { Table } from '../src/player/table.js';

const GAMES = 400;

/** The shares of wins and losses of one monte-carlo among copies of `field`. */
function play(variant: string, players: number, field) {
  const contestants = [field, monteCarlo].map((strategy) => ({ strategy, params: resolveParams(strategy) }));
  const table = new Table({ rules: parseVariant(variant).rules, players, keys: keysOf('strength'), contestants });
  const shares = { win: 0, loss: 0 };
  for (let game = 0; game < GAMES; game++) {
    const hero = game % players;
    table.play(
      game,
      game,
      0,
      [...Array(players).keys()].map((seat) => +(seat === hero)),
    );
    shares.win += table.game.winShare(hero) / SHARE_UNITS / GAMES;
    shares.loss += table.game.lossShare(hero) / SHARE_UNITS / GAMES;
  }
  return shares;
}

// Each bound is about three standard errors of this many games from the share in a longer run.
test.each([
  ['reverse-scoring', 2, 0.86],
  ['reverse-scoring', 4, 0.42],
  ['winner-collects', 4, 0.365],
  ['double-deck+single-round', 4, 0.285],
])('under %s with %i players, monte-carlo wins far more than its share against random', (variant, players, share) => {
  expect(play(variant, players, random).win).toBeGreaterThan(share);
});

test('under standard, monte-carlo loses far less than its share against greedy-shed', () => {
  expect(play('standard', 4, greedyShed).loss).toBeLessThan(0.175);
});
