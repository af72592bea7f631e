import { deepStrictEqual } from 'node:assert';
import { anyCard, bestBy, byPolicy, definePolicy, formatCard, instantiate, newGame, rankOf, suitOf } from 'go-boom';
import { describe, expect, test, vi } from 'vitest';
import { keysOf } from '../../../src/engine/random.js';
import { View } from '../../../src/engine/view.js';
import { Table } from '../../../src/player/table.js';
import { STANDARD } from '../../model/cards.js';
import { forAnySetting } from '../../support/any-game.js';
import { randomNetworks } from '../../support/any-policy.js';

const keys = keysOf('forms');
const policies = [0, 20].map((units) => definePolicy(randomNetworks(units, units)));
const tableOf = (chooses, { rules, players } = { rules: STANDARD, players: 3 }) => {
  const strategies = chooses.map((choose) => ({ strategy: { name: 'bot', choose }, params: {}, shared: undefined }));
  return new Table({ rules, players, keys, strategies });
};

function thrownBy(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
}

test('the engine plays each form as its function does, under any options', () => {
  const forms = [
    anyCard,
    bestBy(rankOf),
    bestBy((card) => -suitOf(card)),
    ...policies.map((policy) => byPolicy(policy)),
  ];
  const called = forms.map((form) => (view, context) => form(view, context));
  forAnySetting(30, (setting) => {
    const [one, other] = [forms, called].map((chooses) => {
      const table = tableOf(chooses, setting);
      return [0, 1, 2, 3, 4, 5].map((game) => {
        const lineup = Array.from({ length: setting.players }, (_, seat) => (seat + game) % forms.length);
        table.play(game, setting.seed, game, lineup);
        return table.game.records();
      });
    });
    deepStrictEqual(one, other);
  });
});

test('forms are called in few games, but all their decisions are counted and given a time', () => {
  let readings = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => readings++ * 1e-4);
  const table = tableOf([anyCard, bestBy(rankOf)]);
  for (let game = 0; game < 1000; game++) table.play(game, game, 0, [0, 1, 1]);
  clock.mockRestore();
  const timings = table.takeTimings();
  expect(readings).toBeLessThan(timings[0].decisions / 10);
  expect(timings[1].decisions / timings[0].decisions).toBeCloseTo(2, 0);
  for (const { decisions, seconds } of timings) expect(seconds / decisions).toBeCloseTo(1e-7, 10);
});

test('the engine plays a form without calling it', () => {
  const calls = vi.spyOn(View, 'highestOf');
  const table = tableOf([bestBy(rankOf)]);
  for (let game = 0; game < 1000; game++) table.play(game, game, 0, [0, 0, 0]);
  expect(calls.mock.calls.length).toBeLessThan(table.takeTimings()[0].decisions / 10);
  calls.mockRestore();
});

describe('bestBy', () => {
  const chosen = (choose, context) => formatCard(choose(newGame({ hands: ['9C 2D 9H', '3C'] }).view(), context));

  test('plays the first of equal cards, and takes any numbers', () => {
    expect(chosen(bestBy(rankOf))).toBe('9C');
    expect(chosen(bestBy((card) => (suitOf(card) ? Infinity : -Infinity)))).toBe('2D');
    expect(chosen(bestBy((card) => suitOf(card) / 1e300))).toBe('9H');
  });

  test('asks once for each card, rules and parameters', () => {
    const worth = vi.fn((card, { params }) => params.sign * rankOf(card));
    const strategy = { name: 'bot', params: { sign: { default: 1 } }, choose: bestBy(worth) };
    const instances = [1, -1].map((sign) => instantiate(strategy, { sign }));
    for (const seed of [1, 2]) {
      for (const variant of ['standard', 'double-deck']) {
        const game = newGame({ variant, seed, hands: ['9C 2D 9H', '3C'] });
        expect(instances.map((one) => formatCard(one.choose(game.view(), game.rng)))).toEqual(['9C', '2D']);
      }
    }
    expect(worth).toHaveBeenCalledTimes(52 * 2 * 2);
  });
});

test.each([
  [bestBy(() => undefined), /must return a number, but gave undefined for 2C/],
  [bestBy(() => Number.NaN), /gave NaN/],
  [byPolicy(() => ({})), /must come from definePolicy/],
])("a form's mistake is its strategy's fault, in every game", (choose, message) => {
  const table = tableOf([anyCard, choose]);
  for (let game = 0; game < 5; game++) {
    const fault = { kind: 'threw', strategy: 1, detail: expect.stringMatching(message), position: { game, seat: 2 } };
    expect(thrownBy(() => table.play(game, game, 0, [0, 0, 1]))).toMatchObject({ fault });
  }
});

test('a form refuses what is neither a function nor a policy', () => {
  expect(() => bestBy({})).toThrow(/takes a function/);
  expect(() => byPolicy({})).toThrow(/definePolicy/);
});

test('a strategy may play games under other rules while it chooses', () => {
  const playOther = () => {
    const other = newGame({ variant: 'double-deck+turned-up:ace=low,card-points=face', players: 9 });
    other.play(other.view().bestCard(policies[1]));
  };
  const [plain, busy] = [() => {}, playOther].map((aside) => {
    const choose = (view) => [aside(), view.legal[0], aside()][1];
    const table = tableOf([choose, byPolicy(policies[0])]);
    return [0, 1, 2].map((game) => [table.play(game, 0, game, [0, 1, 1]), table.game.records()]);
  });
  deepStrictEqual(busy, plain);
});
