import { deepStrictEqual, notDeepStrictEqual, ok } from 'node:assert';
import { newGame, trainedPolicy } from 'go-boom';
import { expect, test } from 'vitest';
import { ASKED_SLOT } from '../../../src/engine/constants.js';
import { engine } from '../../../src/engine/module.js';
import { Policy } from '../../../src/engine/policy.js';
import { MATRICES, packWeights, unpackWeights, WEIGHT_COUNT } from '../../../src/engine/weights-file.js';
import { STANDARD } from '../../model/cards.js';
import { forAnySetting, someTurnsOf } from '../../support/any-game.js';
import { randomTrainedWeights } from '../../support/any-policy.js';
import { mirror, randomOf, randomPosition, rngOf } from '../../support/mirror.js';

const weights = randomTrainedWeights(1);
const policy = new Policy(weights);

test('under any rules, a network gives finite ratings, whatever the hidden cards', () => {
  forAnySetting(60, (setting) => {
    for (const { view } of someTurnsOf(setting, 15)) {
      const ratings = view.rateCards(policy);
      ok(ratings.every(Number.isFinite));
      deepStrictEqual(view.sample(rngOf(1)).view().rateCards(policy), ratings);
    }
  });
});

test('no suit is special to it', () => {
  const ratingsWith = (suits: string) => {
    const text = (cards) => cards.replace(/[CDHS]/g, (suit) => suits['CDHS'.indexOf(suit)]);
    const game = newGame({ hands: ['2C 9C KD 4H 7H AS', '3C 5D QH'].map(text), stock: text('8S 6D') });
    return game
      .view()
      .rateCards(policy)
      .sort((a, b) => a - b);
  };
  expect(new Set(ratingsWith('CDHS')).size).toBe(6);
  expect(ratingsWith('SCDH')).toEqual(ratingsWith('CDHS').map((rating) => expect.closeTo(rating, 4)));
});

test("in playouts, one card's play leaves no trace in the next one's", () => {
  forAnySetting(15, ({ rules, players, seed }) => {
    const { view } = mirror(randomPosition(rules, players, randomOf(seed)));
    const cards = view.legal.slice(0, 3);
    const scoresOf = (cards) => view.scoreCards(rngOf(seed), { samples: 2, policy, cards });
    deepStrictEqual(
      scoresOf(cards),
      cards.flatMap((card) => scoresOf([card])),
    );
  });
});

test('a policy keeps its play however many others are used between', () => {
  const view = newGame().view();
  const before = view.rateCards(policy);
  for (let seed = 2; seed < 20; seed++)
    notDeepStrictEqual(view.rateCards(new Policy(randomTrainedWeights(seed))), before);
  deepStrictEqual(view.rateCards(policy), before);
});

test('the gradient of each matrix is how the outputs change with its weights', () => {
  const { round } = [1, 2, 3, 4, 5, 6]
    .map((seed) => mirror(randomPosition(STANDARD, 4, randomOf(seed))))
    .find(({ view }) => view.legalCount > 2);
  const slopes = round.legal().map((_, index) => (index === 1 ? 0 : 1 - index));
  const outputOf = (weights) => {
    const value = engine.study(round.at, Policy.install(new Policy(weights), ASKED_SLOT));
    return slopes.reduce(
      (sum, slope, index) => sum + (slope * engine.floats[(engine.ratings >> 2) + index]) / 5,
      value / 10,
    );
  };
  outputOf(weights);
  engine.floats.set(slopes, engine.ratingSlopes >> 2);
  engine.addGradient(Policy.install(policy, ASKED_SLOT), 1);
  engine.roundGradient(2 ** 20, 2 ** 30);
  const gradient = Float32Array.from(engine.words.subarray(engine.wholeGradient >> 2).subarray(0, WEIGHT_COUNT));
  for (const { start, end } of MATRICES) {
    const length = Math.hypot(...gradient.subarray(start, end));
    const moved = (step) =>
      weights.map((weight, at) => weight + (at >= start && at < end ? (step * gradient[at]) / length : 0));
    const change = (outputOf(moved(1e-3)) - outputOf(moved(-1e-3))) / 2e-3;
    expect(change / (length / 2 ** 20)).toBeCloseTo(1, 1);
  }
});

test('a weights file keeps each weight to 16 bits', () => {
  const stored = unpackWeights(JSON.parse(JSON.stringify(packWeights(weights, {}))), 'a');
  expect(stored.reduce((most, weight, at) => Math.max(most, Math.abs(weight - weights[at])), 0)).toBeLessThan(1e-5);
});

test.each([
  [{ format: 2 }, 'has a newer format (2)'],
  [{ format: undefined }, 'is damaged: it does not hold the weights of a network'],
  [{ weights: 'AAAA' }, 'is damaged: its checksum does not match'],
])('a weights file with %o is refused by name', (change, reason) => {
  expect(() => trainedPolicy({ ...packWeights(weights, {}), ...change }, 'mine.json')).toThrow(`"mine.json" ${reason}`);
});

test('weights that are not numbers are refused, though their checksum matches', () => {
  expect(() => trainedPolicy(packWeights(weights.with(7, Number.NaN), {}))).toThrow(
    'some of its weights are not numbers',
  );
});
