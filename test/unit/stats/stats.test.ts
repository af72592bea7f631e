import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Stream } from '../../../src/engine/random.js';
import { Duel } from '../../../src/results/duel.js';
import { estimatePairedDifference, estimateRatio, percentile, standardDeviation } from '../../../src/stats/estimate.js';
import { confidenceInterval, holm, pValue } from '../../../src/stats/inference.js';
import { sequenceInterval, sequencePValue } from '../../../src/stats/sequence.js';
import { Sums } from '../../../src/stats/sums.js';

/** Sums for two ratios and their pair, from units of [y1, x1, y2, x2]. */
function sumsOf(units: number[][]) {
  const sums = new Sums(16);
  for (const [y1, x1, y2, x2] of units) {
    sums.addRatio(0, y1, x1);
    sums.addRatio(1, y2, x2);
    sums.addPair(3, y1, x1, y2, x2);
  }
  const read = new Sums();
  read.addPacked(JSON.parse(JSON.stringify(sums.toPacked())));
  return [read.ratioAt(0), read.ratioAt(1), read.pairAt(3)] as const;
}

describe('sums', () => {
  test('stay exact past 2^53', () => {
    const unit = fc.array(fc.integer({ min: 0, max: 2 ** 31 }), { minLength: 4, maxLength: 4 });
    const property = fc.property(fc.array(unit), (units) => {
      const total = (a, b) => units.reduce((sum, values) => sum + BigInt(values[a]) * BigInt(values[b]), 0n);
      const [first, , pair] = sumsOf(units);
      expect([first.yy, first.xy, pair.x1y2]).toEqual([total(0, 0), total(0, 1), total(1, 2)]);
      const atOnce = new Sums(6);
      atOnce.addRatios(0, Float64Array.from(units.flat()), 4, 0, 1);
      expect(atOnce.ratioAt(0)).toEqual(first);
    });
    fc.assert(property, { seed: 1 });
  });

  test('merge exactly, with runs of zeros kept short', () => {
    const sums = new Sums();
    sums.addPacked([2 ** 53 - 2, 2 ** 53 - 1, '9007199254740993', -3, 1]);
    sums.addPacked([1, 2, 2, 0, 0, 0, 0, -900]);
    expect(sums.toPacked()).toEqual([9007199254740991, '9007199254740993', '9007199254740995', -3, 1, -900]);
  });
});

describe('estimates', () => {
  test('a mean has the textbook variance', () => {
    const [sums] = sumsOf([2, 4, 4, 4, 5, 5, 7, 9].map((y) => [y, 1, 0, 1]));
    expect(estimateRatio(sums)).toEqual({ value: 5, variance: expect.closeTo(32 / 7 / 8, 12), units: 8 });
  });

  test('two copies differ by nothing, with no variance and so no claim', () => {
    const difference = estimatePairedDifference(
      ...sumsOf(Array.from({ length: 99 }, (_, unit) => [unit ** 3, 7 + unit, unit ** 3, 7 + unit])),
    );
    expect(difference).toEqual({ value: 0, variance: 0, units: 99 });
    expect([confidenceInterval(difference), pValue(difference)]).toEqual([null, null]);
  });

  test.each([
    [30, 2.04523, 0.05967],
    [1001, 1.96234, 0.05027],
    [1e6, 1.95997, 0.05],
    [1e10, 1.95996, 0.05],
  ])("Student's t with %d units", (units, quantile, p) => {
    expect(confidenceInterval({ value: 0, variance: 1, units })?.[1]).toBeCloseTo(quantile, 4);
    expect(pValue({ value: -1.96, variance: 1, units })).toBeCloseTo(p, 4);
  });

  test('29 units give no interval', () => {
    expect(confidenceInterval({ value: 1, variance: 1, units: 29 })).toBeNull();
  });

  test("Holm's adjustment", () => {
    expect(holm([0.04, null, 0.01, 0.03, 0.5])).toEqual([0.09, null, 0.04, 0.09, 0.5]);
    expect(holm([0.6, 0.7])).toEqual([1, 1]);
  });

  test('histograms', () => {
    const counts = [0, 0, 1, 0, 3, 2, 0, 1, 0, 1];
    expect([50, 51, 90, 100].map((percent) => percentile(counts, percent))).toEqual([4, 5, 9, 9]);
    expect(standardDeviation(counts)).toBeCloseTo(Math.sqrt(32 / 7), 12);
    expect(standardDeviation([0, 1])).toBeNull();
  });
});

describe('the confidence sequence', () => {
  /** The share of seeded duels in which any look, up to 3,000 deals, misses the true mean. */
  const { nextLook } = Duel.prototype;

  function missRate(mean: number, draw: (chance: number) => number) {
    const duels = 300;
    let misses = 0;
    for (let duel = 0; duel < duels; duel++) {
      const rng = new Stream().seed([1, 2, 3, 4], duel);
      const sample = { count: 0, sum: 0, sumOfSquares: 0, bound: 1 };
      let missed = false;
      for (let look = nextLook(0); look < 3000 && !missed; look = nextLook(look)) {
        for (; sample.count < look; sample.count++) {
          const value = draw(rng.float());
          sample.sum += value;
          sample.sumOfSquares += value ** 2;
        }
        const [low, high] = sequenceInterval(sample);
        missed = mean < low || mean > high;
      }
      if (missed) misses++;
    }
    return misses / duels;
  }

  test.each([
    ['equals', 0, (chance) => (chance < 0.25 ? -1 : chance < 0.75 ? 0 : 1)],
    ['equals, one with rare disasters', 0, (chance) => (chance < 0.01 ? -0.99 : 0.01)],
    ['a clear favourite', 0.6, (chance) => (chance < 0.8 ? 1 : -1)],
  ])('errs in at most 1 duel of 20, however often it looks: %s', (_, mean, draw) => {
    expect(missRate(mean, draw)).toBeLessThanOrEqual(0.05);
  });

  test('is less than twice as wide as a fixed interval', () => {
    const [low, high] = sequenceInterval({ count: 10_000, sum: 0, sumOfSquares: 5_000, bound: 1 });
    const fixed = 1.96 * Math.sqrt(0.5 / 10_000);
    expect(low).toBe(-high);
    expect(high / fixed).toBeGreaterThan(1);
    expect(high / fixed).toBeLessThan(2);
  });

  test('excludes 0 just where its p-value passes 5%', () => {
    for (let sum = 0; sum < 200; sum++) {
      const sample = { count: 1000, sum, sumOfSquares: 500, bound: 1 };
      expect(sequenceInterval(sample)[0] > 0).toBe(sequencePValue(sample) <= 0.05);
    }
  });
});
