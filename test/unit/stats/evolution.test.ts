import { describe, expect, test } from 'vitest';
import { dimensionsOf } from '../../../src/commands/tune/dimensions.js';
import { planBudget } from '../../../src/commands/tune/plan.js';
import { Stream } from '../../../src/engine/random.js';
import { Evolution, normal } from '../../../src/stats/evolution.js';

const GAME_SD = 0.5;

function dimensions(paramSpecs, fit = []) {
  const params = Object.fromEntries(Object.entries(paramSpecs).map(([name, spec]) => [name, spec.default]));
  return dimensionsOf({ name: 'mine', paramSpecs, params }, fit);
}

/** The values found for `score`, measured with the noise of a win rate over the games that a tuning would play. */
function fit(paramSpecs, score, games, seed) {
  const axes = dimensions(paramSpecs);
  const budget = planBudget(games, 4, axes.length);
  const rng = new Stream().seed([1, 2, 3, 4], seed);
  const evolution = new Evolution(axes, budget, rng);
  const error = GAME_SD / Math.sqrt(budget.generationDeals * 4);
  const valuesAt = (point) => axes.map(({ valueAt }, axis) => valueAt(point[axis]));
  for (let generation = 0; generation < budget.generations; generation++) {
    const scores = evolution.ask().map((point) => score(valuesAt(point)) + error * normal(rng));
    evolution.tell(scores, error ** 2, GAME_SD / 10);
  }
  return valuesAt(evolution.best);
}

describe('one parameter, on a hill of 10 points', () => {
  test.each([
    ['in a range', { default: 0.1, min: 0, max: 1 }, 0.7, 0.3],
    ['with no range', { default: 0 }, -25, 20],
    ['with half a range', { default: 1, min: 0 }, 12, 8],
    ['that is tiny', { default: 0.001, min: 0 }, 0.003, 0.002],
    ['in a range that is far too wide', { default: 64, min: 1, max: 100_000 }, 200, 100],
    ['on a narrow hill in a wide range', { default: 9.9, min: -100, max: 100 }, 10, 0.2],
  ])('%s', (_, spec, best, width) => {
    for (const seed of [1, 2, 3]) {
      const [found] = fit({ a: spec }, ([a]) => 0.1 / (1 + ((a - best) / width) ** 2), 1e6, seed);
      expect(Math.abs(found - best) / width).toBeLessThan(0.2);
    }
  });

  test.each([
    ['a bound', { default: 0.5, min: 0, max: 1 }, ([a]) => -0.1 * a, 0],
    ['a whole number', { default: 2, min: 0, max: 9, integer: true }, ([a]) => -0.02 * Math.abs(a - 6), 6],
    ['a switch', { default: 0, min: 0, max: 1, integer: true }, ([a]) => 0.02 * a, 1],
    [
      'one of some numbers',
      { default: 1, choices: [100, 1, 1000, 10] },
      ([a]) => -0.02 * Math.abs(Math.log(a / 100)),
      100,
    ],
  ])('%s is found exactly', (_, spec, score, best) => {
    for (const seed of [1, 2, 3]) expect(fit({ a: spec }, score, 1e6, seed)).toEqual([best]);
  });
});

describe('40 weights, some 100 times as telling as others', () => {
  const best = Array.from({ length: 40 }, (_, index) => 8 * Math.sin(index));
  const regret = (values) =>
    values.reduce((sum, value, index) => sum + 1e-4 * 10 ** ((index % 5) / 2) * (value - best[index]) ** 2, 0);
  const regretFrom = (start) => {
    const specs = Object.fromEntries(start.map((value, index) => [`w${index}`, { default: value, min: -20, max: 20 }]));
    return regret(fit(specs, (values) => -regret(values), 1e7, 1));
  };

  test('a fair start loses nine tenths of its regret', () => {
    const start = best.map((value, index) => value + (index % 2 ? 0.5 : -0.5));
    expect(regretFrom(start)).toBeLessThan(regret(start) / 10);
  });

  // Noise alone is expected to cost half of this.
  test('a perfect start stays within 0.3 points', () => {
    expect(regretFrom(best)).toBeLessThan(0.003);
  });
});

test('a budget is never passed, is used to within two deals, and leaves enough for an interval', () => {
  for (const games of [6000, 6001, 9999, 123_457, 1e6, 1e10]) {
    for (const players of [2, 7, 12]) {
      for (const count of [1, 10, 45]) {
        const budget = planBudget(games, players, count);
        expect(budget.games).toBeLessThanOrEqual(games);
        expect(budget.games).toBeGreaterThan(games - 2 * players);
        expect(budget.generations).toBeGreaterThan(0);
        expect(budget.finalDeals).toBeGreaterThanOrEqual(30);
      }
    }
  }
});

describe('which parameters are fitted', () => {
  const specs = {
    leadHigh: { default: 1 },
    leadLow: { default: 1 },
    leadStyle: { default: 'bold' },
    depth: { default: 2, integer: true },
    fixed: { default: 3, min: 3, max: 3 },
    careful: { default: true },
  };

  test.each([
    [[], ['leadHigh', 'leadLow', 'depth']],
    [['lead*'], ['leadHigh', 'leadLow']],
    [
      ['depth, lead-low', 'DEPTH'],
      ['leadLow', 'depth'],
    ],
  ])('%j', (patterns, names) => {
    expect(dimensions(specs, patterns).map(({ name }) => name)).toEqual(names);
  });

  test.each([
    ['dept', 'Did you mean "depth"?'],
    ['careful', 'names no number that can vary. Choose from: leadHigh, leadLow, depth.'],
    ['(*', 'names no number'],
  ])('%s is refused', (pattern, message) => {
    expect(() => dimensions(specs, [pattern])).toThrow(message);
  });
});
