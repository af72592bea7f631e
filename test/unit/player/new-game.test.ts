import { deepStrictEqual } from 'node:assert';
import { inspect } from 'node:util';
import { instantiate, newGame, parseCard } from 'go-boom';
import { cardCounter, champion, ismcts, monteCarlo, random } from 'go-boom/strategies';
import { describe, expect, test } from 'vitest';
import { rngOf } from '../../support/mirror.js';

const step = (game) => game.play(game.view().legalAt(game.rng.below(game.view().legalCount)));

function finish(game) {
  while (!game.over) step(game);
  return game.view().toJSON();
}

test('totals are where the game starts from', () => {
  const game = newGame({ hands: ['AC', '3C KC'], totals: [5, 90] });
  expect([game.totals, game.view().totals]).toEqual([
    [5, 90],
    [5, 90],
  ]);
  game.play(parseCard('AC'));
  expect([game.over, game.totals]).toEqual([true, [5, 103]]);
  expect(newGame({ totals: [1, 2, 3] }).view().players).toBe(3);
});

test.each([
  ['standard', 2, [2, 0]],
  ['standard:leader=winner', 1, [1, 1]],
  ['turned-up', undefined, [1]],
  ['turned-up', 2, [2]],
])('under %s with the leader %s, rounds are begun by %j', (variant, leader, expected) => {
  const game = newGame({ variant, hands: ['3C', '4C', '5C'], stock: '2C', leader });
  const leaders = [game.turn];
  step(game);
  expect([...leaders, game.turn].slice(0, expected.length)).toEqual(expected);
});

test.each([
  [{ totals: [0, 100] }, /from 0 to 99, not 100\. A total of 100 ends the game/],
  [{ totals: [0, 1.5] }, /whole number/],
  [{ totals: [0, 1], players: 3 }, /3 players but 2 totals/],
  [{ totals: '0,1' }, /must be a list/],
  [{ leader: 4 }, /a seat from 0 to 3, not 4/],
  [{ variant: 'turned-up', hands: ['2C', '3C'], stock: '' }, /the stock is empty/],
  [{ variant: 'turned-up:hand-size=13' }, /and a turned-up card need 53 cards.*hand-size=12/],
  [{ variant: 'standard:leader=card' }, /needs first-lead=stock/],
  [{ varient: 'double-deck' }, /no option "varient"/],
])('%j is refused', (options, message) => {
  expect(() => newGame(options)).toThrow(message);
});

test('a clone goes on as the game would, and neither changes the other', () => {
  const game = newGame({ seed: 'clone' });
  while (game.view().round === 0) step(game);
  const before = game.view().toJSON();
  const ending = finish(game.clone());
  expect(game.view().toJSON()).toEqual(before);
  expect(finish(game)).toEqual(ending);
});

test('a thousand games under several rules, stepped in turn, end as each does alone', () => {
  const variants = ['single-round', 'turned-up:rounds=2', 'double-deck:draw=one,rounds=1'];
  const start = () => Array.from({ length: 1024 }, (_, deal) => newGame({ variant: variants[(deal >> 5) % 3], deal }));
  const games = start();
  while (games.some(({ over }) => !over)) for (const game of games) if (!game.over) step(game);
  deepStrictEqual(games.map(finish), start().map(finish));
});

test('a series is the same whatever else is played meanwhile, and refuses a count that is none', () => {
  const view = newGame({ seed: 'series' }).view();
  const handsWith = (aside) => Array.from(view.sampleSeries(rngOf(1), 70), (world) => [aside(), world.hand(1)][1]);
  expect(handsWith(() => finish(newGame({ variant: 'single-round' })))).toEqual(handsWith(() => {}));
  const other = newGame({ variant: 'double-deck', players: 9 });
  for (const hand of handsWith(() => other.view().sample(other.rng)))
    expect(view.unseen).toEqual(expect.arrayContaining(hand));
  expect(() => [...view.sampleSeries(rngOf(1), 1.5)]).toThrow(RangeError);
});

test('a view is plain data with cards as text, and prints as that', () => {
  const game = newGame({ variant: 'standard:max-draws=1', hands: ['10C 2D', '4H', 'JC 3D'], stock: '6H 9S' });
  game.play(parseCard('10C'));
  const view = game.view();
  expect(JSON.parse(JSON.stringify(view))).toStrictEqual({
    ...{ seat: 2, players: 3, rules: { ...view.rules }, round: 0, legal: ['JC'], hand: ['JC', '3D'] },
    ...{ trick: [{ seat: 0, card: '10C' }], handSizes: [1, 2, 2], totals: [0, 0, 0], stockSize: 1 },
    unseen: ['2D', '4H', '6H', '9S'],
    history: [
      { type: 'lead', seat: 0, card: '10C' },
      { type: 'draw', seat: 1 },
      { type: 'pass', seat: 1 },
    ],
    pastRounds: [],
  });
  expect(inspect(view)).toBe(`View ${inspect(view.toJSON())}`);
});

describe('rate', () => {
  test.each([cardCounter, monteCarlo, ismcts, champion])(
    'of $name is highest for the card that it chooses',
    (strategy) => {
      const instance = instantiate(strategy);
      const game = newGame({ variant: 'single-round', seed: 'rate' });
      for (const view = game.view(); !game.over; step(game)) {
        const ratings = instance.rate(view, rngOf(1));
        expect(ratings[view.legal.indexOf(instance.choose(view, rngOf(1)))]).toBe(Math.max(...ratings));
        expect(new Set(ratings).size > 1 || view.legalCount < 4).toBe(true);
      }
    },
  );

  test('is there only if the strategy has it, and must rate each legal card', () => {
    expect(instantiate(random).rate).toBeUndefined();
    const game = newGame();
    expect(() => instantiate({ ...random, rate: () => [1] }).rate(game.view(), game.rng)).toThrow(
      /a number for each card/,
    );
  });
});

test('a misspelt option is refused', () => {
  expect(() => newGame({ varaint: 'double-deck' })).toThrow('has no option "varaint"');
});
