import { expect, test } from 'vitest';
import { heatMap } from '../../../src/report/charts/grid.js';
import { wrapApart } from '../../../src/report/charts/look.js';

test.each([
  [['200', '400', '800']],
  [['a', 'ab', 'abb']],
  [
    [
      `1${'-'.repeat(60)}1${'-'.repeat(60)}1`,
      `1${'-'.repeat(60)}2${'-'.repeat(60)}1`,
      `2${'-'.repeat(60)}1${'-'.repeat(60)}2`,
    ],
  ],
])('labels that differ only in their middle keep what differs: %j', (middles) => {
  const labels = middles.map(
    (middle) => `monte-carlo:${'rollout=x,'.repeat(9)}samples=${middle},${'weights=y,'.repeat(9)}`,
  );
  for (const [width, lines] of [
    [90, 2],
    [300, 1],
    [260, 3],
  ])
    expect(new Set(wrapApart(labels, width, 11, lines).map(String)).size).toBe(labels.length);
});

test('a heat map of edges has no colour at 0, and opposite colours on its two sides', () => {
  const dimensions = ['a', 'b'].map((name) => ({ name, isOption: true, values: ['1', '2'] }));
  const points = [0, 0.04, -0.02, 0.02].map((value, index) => ({
    at: [String(1 + (index % 2)), String(1 + (index >> 1))],
    estimate: { value, low: value - 0.001, high: value + 0.001 },
  }));
  const { plot } = heatMap(
    { title: '', subtitle: '' },
    { figure: 'win_rate', kind: 'change', reference: 0 },
    dimensions,
    points,
  );
  expect(plot.data.values.map(({ shade }) => shade)).toEqual([0, 1, -0.5, 0.5]);
});

test('labels that differ in two settings keep both', () => {
  const labels = ['true', 'false'].flatMap((first) =>
    ['true', 'false'].map(
      (second) => `rules-of-thumb:leadVoid=${first},leadScarce=true,duckEarly=${second},playHigh=false`,
    ),
  );
  expect(wrapApart(labels, 90, 11, 1).flat()).toEqual(['…true,true', '…true,false', '…false,true', '…false,false']);
});
