// Holds bulk playouts to worlds that are stepped through, which other tests hold to the plain model.
import { deepStrictEqual, ok } from 'node:assert';
import { definePolicy, newGame, type Policy, parseCard, pointsOf, strengthOf } from 'go-boom';
import { describe, expect, test } from 'vitest';
import { STANDARD } from '../../model/cards.js';
import { forAnySetting, type Setting, someTurnsOf } from '../../support/any-game.js';
import { randomNetworks } from '../../support/any-policy.js';
import { rngOf } from '../../support/mirror.js';

function expectSamePlayouts(setting: Setting, gap: number, samples: number, policy: Policy) {
  const seats = [...Array(setting.players).keys()];
  let playouts = 0;
  for (const { view } of someTurnsOf(setting, gap)) {
    const cards = view.legal.reverse().slice(0, 3);
    const worlds = [...view.sampleSeries(rngOf(setting.seed), samples)];
    const outlooks = view.scoreCards(rngOf(setting.seed), { cards, samples, policy });
    cards.forEach((card, index) => {
      const ends = worlds.map((world) => world.clone());
      for (const end of ends) for (end.play(card); !end.over; ) end.play(end.view().bestCard(policy));
      const outcomes: number[][] = [];
      const value = (points, winner) => outcomes.push([winner, ...points]);
      view.scoreCards(rngOf(setting.seed), { cards: [card], samples, policy, value });
      deepStrictEqual(
        outcomes,
        ends.map((end) => [end.winner, ...seats.map((seat) => end.points(seat))]),
      );
      expect(outlooks[index]).toBeCloseTo(ends.reduce((sum, end) => sum + end.outlook(view.seat), 0) / samples, 4);
      playouts += samples;
    });
  }
  return playouts;
}

describe('playouts by a policy give the winner, the points and the outlook that stepping does', () => {
  test.each([
    ['a linear policy', 120, 25, 3, 0],
    ['a network', 120, 25, 3, 20],
    ['more than one series', 15, 50, 67, 0],
  ])('with %s, under any options', (_, runs, gap, samples, units) => {
    const policy = definePolicy(randomNetworks(units, units));
    let playouts = 0;
    forAnySetting(runs, (setting) => {
      playouts += expectSamePlayouts(setting, gap, samples, policy);
    });
    expect(playouts).toBeGreaterThan(1000);
  });

  test.each([
    ['a whole deck each', { decks: 2, handSize: 52, rounds: 1, scoring: 'collect', acePoints: 50 }, 2],
    ['the fullest table', { decks: 2, handSize: 8, rounds: 1 }, 12],
  ])('with %s', (_, options, players) => {
    const setting = { rules: { ...STANDARD, ...options }, players, seed: 3 };
    expect(expectSamePlayouts(setting, 6, 3, definePolicy(randomNetworks(3, 8)))).toBeGreaterThan(0);
  });
});

test('random playouts give each card the mean that worlds played out at random do, under any options', () => {
  const SAMPLES = 256;
  const errors: number[] = [];
  forAnySetting(60, (setting) => {
    for (const { view } of someTurnsOf(setting, 40)) {
      const rng = rngOf(errors.length);
      const card = view.legalAt(rng.below(view.legalCount));
      const [bulk] = view.scoreCards(rng, { cards: [card], samples: SAMPLES });
      const values = Array.from(view.sampleSeries(rng, SAMPLES), (world) => {
        world.play(card);
        world.playOut(rng);
        return world.outlook(view.seat);
      });
      const mean = values.reduce((a, b) => a + b) / SAMPLES;
      const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / SAMPLES;
      if (variance > 1e-3) errors.push((bulk - mean) / Math.sqrt((2 * variance) / SAMPLES));
    }
  });
  expect(errors.length).toBeGreaterThan(80);
  expect(Math.sqrt(errors.reduce((sum, error) => sum + error ** 2, 0) / errors.length)).toBeLessThan(1.25);
});

test("a world plays out alike from the engine's copy of a stream and from any other rng", () => {
  forAnySetting(40, (setting) => {
    for (const { view } of someTurnsOf(setting, 40)) {
      const [lent, wrapped] = [rngOf(1), rngOf(1)];
      const [one, other] = [lent, { below: (limit) => wrapped.below(limit) }].map((rng) => {
        const world = view.sample(rngOf(2));
        world.playOut(rng);
        return world.view().history;
      });
      deepStrictEqual([one, lent.float()], [other, wrapped.float()]);
    }
  });
});

test('a card scores the same whichever others are scored with it', () => {
  const view = newGame({ variant: 'double-deck:hand-size=52', players: 2 }).view();
  const alone = view.legal.map((card) => view.scoreCards(rngOf(1), { cards: [card] })[0]);
  expect(view.scoreCards(rngOf(1))).toEqual(alone);
});

describe('a policy', () => {
  const weigh = (weights, features) => Object.keys(weights).reduce((sum, key) => sum + weights[key] * features[key], 0);
  const rate = ({ weights, hidden }, features) =>
    hidden.reduce(
      (sum, unit) => sum + unit.output * Math.max(0, unit.bias + weigh(unit.weights, features)),
      weigh(weights, features),
    );

  test.each([
    [0, 0],
    [1, 16],
    [17, 3],
    [64, 64],
  ])('with %i hidden units to lead and %i to follow rates cards by their features', (leadUnits, followUnits) => {
    const networks = randomNetworks(4, leadUnits, followUnits);
    const policy = definePolicy(networks);
    forAnySetting(15, (setting) => {
      for (const { view } of someTurnsOf(setting, 20)) {
        const ratings = view.rateCards(policy);
        const network = view.ledCard === undefined ? networks.lead : networks.follow;
        // Ratings may leave out what all the cards share.
        const gaps = view.features.map((features, index) => ratings[index] - rate(network, features));
        for (const gap of gaps) expect(gap).toBeCloseTo(gaps[0], 3);
        expect(view.bestCard(policy)).toBe(view.legal[ratings.indexOf(Math.max(...ratings))]);
      }
    });
  });

  test('sees finite features, and the plain ones agree with the view', () => {
    forAnySetting(150, (setting) => {
      for (const { view, position } of someTurnsOf(setting, 10)) {
        const mayReshuffle = position.finished.length > 0 && position.count('reshuffle') < view.rules.reshuffles;
        const { legal, hand, rules, handSizes, seat } = view;
        const fewest = Math.min(...handSizes.filter((_, other) => other !== seat));
        view.features.forEach((features, index) => {
          const card = legal[index];
          ok(
            Object.values(features).every((value) => value > -0.01 && value < 30),
            JSON.stringify(features),
          );
          const plain = {
            points: pointsOf(card, rules) / 10,
            strength: strengthOf(card, rules) / 16,
            tops: +view.wouldTop(card),
            lastOfSuit: +(hand.filter((other) => other >> 4 === card >> 4).length === 1),
            twoCards: +(hand.length === 2),
            danger: 1 / fewest,
            ahead: +(hand.length < fewest),
            noDraws: +((view.stockSize === 0 && !mayReshuffle) || rules.maxDraws === 0),
            seatsAfter: view.seatsAfter / (view.players - 1),
          };
          for (const [name, value] of Object.entries(plain)) ok(Math.abs(features[name] - value) < 1e-6, name);
        });
      }
    });
  });
});

test.each([
  [{ samples: 0 }, /samples must be a whole number/],
  [{ samples: 1.5 }, /samples must be a whole number/],
  [{ cards: [parseCard('AS')] }, /AS, which is not legal/],
  [{ cards: [parseCard('2C'), parseCard('2C')] }, /twice/],
  [{ policy: {} }, /definePolicy/],
  [{ value: () => undefined }, /must return a number/],
])('scoreCards refuses %o, and works afterwards', (options, message) => {
  const view = newGame({ hands: ['2C 3C', '4C 5D'] }).view();
  const before = view.scoreCards(rngOf(1));
  expect(() => view.scoreCards(rngOf(1), options)).toThrow(message);
  expect(view.scoreCards(rngOf(1))).toEqual(before);
});

test('seats that add nothing share one bonus in the outlook', () => {
  const outlookUnder = (variant, totals, points) => newGame({ variant, totals }).view().outlook(points);
  expect(outlookUnder('standard:boom-bonus=30', [40, 60, 60, 60], [10, 0, 0, 0])).toBeCloseTo(
    outlookUnder('standard', [50, 50, 50, 50], [0, 0, 0, 0]),
    1,
  );
});
