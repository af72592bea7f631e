import { expect, test } from 'vitest';
import { keysOf } from '../../../src/engine/random.js';
import { Seating } from '../../../src/run/seating.js';
import { groupBy } from '../../../src/support/lists.js';

function lineups(players: number, listed: number, games: number[], fields = 0) {
  const seating = new Seating({ players, listed, fields }, keysOf('42').lineups);
  return games.map((game) => {
    seating.seat(game);
    return seating.lineup.join('');
  });
}

const range = (length: number, step = 1) => Array.from({ length }, (_, index) => index * step);

test('the line-ups of a seed never change', () => {
  expect(lineups(4, 3, range(5, 4))).toMatchInlineSnapshot(`
    [
      "2201",
      "1120",
      "1200",
      "0221",
      "0211",
    ]
  `);
  expect(lineups(3, 9, [0, 3, 3 * 2 ** 33])).toMatchInlineSnapshot(`
    [
      "167",
      "835",
      "507",
    ]
  `);
});

test('a deal is played once in each rotation', () => {
  const [first, ...others] = lineups(4, 4, [8, 9, 10, 11]);
  expect(others).toEqual([1, 2, 3].map((turn) => first.slice(-turn) + first.slice(0, -turn)));
});

test('against a field, each listed strategy takes each seat in turn', () => {
  expect(lineups(3, 2, range(7), 1)).toEqual(['022', '202', '220', '122', '212', '221', '022']);
});

test('a pool fills each other seat evenly, by deal, and the same for every listed strategy', () => {
  const games = lineups(3, 2, range(6 * 1800), 3);
  const deals = range(1800, 6).map((first) => games.slice(first, first + 6));
  for (const [first, ...rest] of deals) {
    const turned = [1, 2].map((turn) => first.slice(-turn) + first.slice(0, -turn));
    expect(rest).toEqual([...turned, ...[first, ...turned].map((lineup) => lineup.replace('0', '1'))]);
  }
  const counts = [...groupBy(deals, ([first]) => first).values()].map(({ length }) => length);
  expect(counts).toHaveLength(9);
  for (const count of counts) expect(Math.abs(count - 200)).toBeLessThan(55);
});

test('a game is seated the same whatever was seated before', () => {
  expect(lineups(5, 7, range(40).reverse()).reverse()).toEqual(lineups(5, 7, range(40)));
});

test.each([
  ['as many strategies as seats', 4, 4, 24],
  ['more strategies', 3, 5, 60],
  ['fewer, with a spare seat', 4, 3, 36],
  ['fewer, with two seats each and a spare', 5, 2, 20],
])('every even line-up is equally likely, and no other occurs: %s', (_, players, listed, kinds) => {
  const counts = new Map();
  for (const lineup of lineups(players, listed, range(kinds * 200, players))) {
    counts.set(lineup, (counts.get(lineup) ?? 0) + 1);
  }
  expect(counts.size).toBe(kinds);
  const chiSquared = [...counts.values()].reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0);
  expect(chiSquared).toBeLessThan(kinds + 4 * Math.sqrt(2 * kinds));
});
