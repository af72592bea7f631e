import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { playRanges } from '../../../src/run/scheduler.js';
import { matchOf } from '../../support/matches.js';

const match = await matchOf(['random', 'greedy-shed'], 'standard', 2);

/** Plays nothing. Batches come back out of order, and claim a millisecond for each deal. */
function executorOf(capacity: number, failingDeals: number[] = []) {
  const batches: { firstDeal: number; deals: number }[] = [];
  return {
    capacity,
    batches,
    async play({ firstDeal, deals }) {
      await setTimeout((batches.push({ firstDeal, deals }) * 7) % 5);
      const failing = failingDeals.find((deal) => deal >= firstDeal && deal < firstDeal + deals);
      if (failing !== undefined) return { fault: { kind: 'threw', strategy: 0, detail: `deal ${failing}` } };
      return {
        tally: { sections: {}, deals },
        gameRows: String(firstDeal),
        logs: [],
        recordCalls: [],
        seconds: deals / 1000,
        timings: [],
      };
    },
    async close() {},
  };
}

test('hands back every deal once, in order, in batches sized by time that shrink toward the end', async () => {
  const executor = executorOf(3);
  const next = [5, 0, 0];
  const ranges = [100, 0, 5000].map((endDeal, index) => ({ match, firstDeal: next[index], endDeal }));
  await playRanges(executor, ranges, {
    onPlayed(range, { tally, gameRows }) {
      expect(Number(gameRows)).toBe(next[range]);
      next[range] += tally.deals;
    },
  });
  expect(next).toEqual([100, 0, 5000]);
  const sizes = executor.batches.map(({ deals }) => deals);
  expect(sizes[0]).toBe(1);
  expect(Math.max(...sizes)).toBeOneOf([199, 200]);
  expect(sizes.at(-2)).toBeLessThanOrEqual(5);
});

test('a sweep of short ranges takes about one batch for each', async () => {
  const executor = executorOf(2);
  await playRanges(executor, Array(50).fill({ match, firstDeal: 0, endDeal: 4 }), { onPlayed() {} });
  expect(executor.batches.length).toBeLessThan(60);
});

test.each([1, 2, 16])('reports the first fault in deal order with %d workers', async (workers) => {
  const ranges = [{ match, firstDeal: 0, endDeal: 100 }];
  const played = playRanges(executorOf(workers, [6, 7, 9]), ranges, { onPlayed() {} });
  await expect(played).rejects.toThrow('deal 6');
});

test('runs only so far ahead of a stuck batch, and stops at once when told to', async () => {
  const executor = executorOf(2);
  const stuck = {
    ...executor,
    play: (batch) => (batch.firstDeal === 0 ? new Promise(() => {}) : executor.play(batch)),
  };
  const ranges = [{ match, firstDeal: 0, endDeal: 1e9 }];
  await playRanges(stuck, ranges, { onPlayed: () => expect.unreachable(), signal: AbortSignal.timeout(300) });
  expect(executor.batches.length).toBeGreaterThan(0);
  expect(executor.batches.length).toBeLessThan(24);
});
