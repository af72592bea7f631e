import { describe, expect, test } from 'vitest';
import { note, partsIn, plainText } from '../../../src/report/document.js';
import { runDocument } from '../../../src/report/run/document.js';
import { SORTING_SCRIPT } from '../../../src/report/sorting.js';
import { documentText } from '../../../src/report/terminal.js';
import { reportFilesOf } from '../../../test/support/report-input.js';
import { madeUpInput, spread } from '../../support/report-input.js';

const textOf = async (input) => (await reportFilesOf(input)).get('report.html');
const findingOf = (input) => plainText(runDocument(input).finding);
const filesIn = (block) => partsIn(block).flatMap((part) => part.file ?? filesIn(part.body));
function chartsOf(input) {
  const { sections, details } = runDocument(input);
  return filesIn([sections, details()]).map((file) => /^charts\/(.*)\.svg$/.exec(file)[1]);
}

const duel = (verdict, edges) => madeUpInput({ edges }, { margin: 0.005, results: { verdict } });
const versusField = (edges) => madeUpInput({ edges, players: [4] }, { fields: ['random'] });
const compare = (change, shape = {}) =>
  madeUpInput({ variants: ['standard', 'double-deck'], players: [2, 3, 4, 5, 6], change, ...shape });

describe('the finding', () => {
  test.each([
    [madeUpInput(), 'good did better than bad: it lost 45.0% of its games, against 55.0%.'],
    [
      madeUpInput({ edges: { a: -0.05, b: 0.01, c: 0.011 } }),
      'a did best of 3 strategies: it lost 45.0% of its games, against 51.0% for the next, b.',
    ],
    [
      madeUpInput({ edges: { a: -0.002, b: 0.002 } }),
      'No strategy was clearly best: a lost 49.8% of its games, against 50.2% for b, but that gap may be noise.',
    ],
    [
      madeUpInput({ edges: { a: -0.002, b: 0.002, c: 0.1 }, isRated: true }),
      'No strategy was clearly best: a and b could each be the first.',
    ],
    [
      madeUpInput({ noise: null }),
      'No strategy was clearly best: good lost 45.0% of its games, against 55.0% for bad, but that gap has too few deals to be tested.',
    ],
    [madeUpInput({ edges: { alone: 0 } }), 'A round lasted 8.800 tricks on average (95% interval 8.796 to 8.804).'],
    [
      versusField({ 'field:random': -0.01, mine: 0.03 }),
      'mine did worse than a field of random: it lost 28.0% of its games, against 24.0% for each seat of the field.',
    ],
    [
      versusField({ mine: -0.003, 'field:random': 0.001 }),
      'mine was not clearly better or worse than a field of random: it lost 24.7% of its games, against 25.1% for each seat of the field, but that gap may be noise.',
    ],
    [
      versusField({ 'field:random': -0.02, a: 0.03, b: 0.09 }),
      'a did better than b against a field of random: it lost 28.0% of its games, against 34.0%.',
    ],
    [
      duel('worse', { a: 0.05, b: -0.05 }),
      'a is worse than b: it lost 55.0% of its games, against 45.0%, a difference of +10.0 percentage points (95% interval +9.6 to +10.4).',
    ],
    [
      duel('equal', { a: 0, b: 0 }),
      'a and b are equal to within 0.5 percentage points: the first lost 50.0% of its games, against 50.0%, a difference of 0.0 percentage points (95% interval −0.4 to +0.4).',
    ],
    [
      compare((players) => (players - 3) / 4),
      'Compared with standard, double-deck makes games shorter with 2 players (by 0.25 moves) and longer with 4 to 6 players (by 0.25 to 0.75 moves).',
    ],
    // Each interval excludes 0, but no p-value survives the correction.
    [compare(() => 0.006), 'No difference between the variants stands out from the noise.'],
    [compare(() => 1, { noise: null }), 'There are too few deals to test a difference between the variants.'],
    [madeUpInput({ players: [2, 3, 4, 7] }), 'good did best with 2 to 4 and 7 players.'],
    [
      madeUpInput({}, { results: { partial: true, summary: [] } }),
      'Partial results. No deal was finished, so there is nothing to show yet.',
    ],
  ])('%#', (input, sentence) => {
    expect(findingOf(input)).toBe(sentence);
  });

  test('shows a clear gap in its digits, however small', () => {
    const input = madeUpInput({ edges: { a: -0.0001, b: 0.0001 } });
    Object.assign(input.results.headToHead[0], { difference_low: -0.0003, difference_high: -0.0001, better: 'a' });
    expect(findingOf(input)).toBe('a did better than b: it lost 49.990% of its games, against 50.010%.');
  });

  test('does not crown a leader for one narrow lead among many cells', () => {
    const input = madeUpInput({ players: [2, 3, 4, 5, 6, 7], edges: { a: -0.001, b: 0.001 } });
    Object.assign(input.results.headToHead[0], { p_value: 0.03, better: 'a' });
    expect(findingOf(input)).toBe("No strategy's lead stands out from the noise across the 6 cells.");
    input.results.headToHead[0].p_value = 0.001;
    expect(findingOf(input)).toBe('a did best with 2 players; elsewhere the lead may be noise.');
  });

  test("claims a first leader's edge only where its interval excludes an even share", async () => {
    expect(await textOf(madeUpInput())).toContain('more than an even share of 50.0%');
    expect(await textOf(madeUpInput({ noise: 0.02 }))).toContain('cannot be told from an even share of 50.0%');
  });
});

test('tells of faults, notes and changed rules', async () => {
  const input = madeUpInput({ variants: ['short=standard:hand-size=5'] }, { notes: [note('Excluded x: it hung.')] });
  input.results.winRates[1].faults = 3;
  const text = await textOf(input);
  for (const part of ['>Faults</button></th>', 'Excluded x: it hung.', 'with <code>hand-size=5</code>']) {
    expect(text).toContain(part);
  }
});

test.each([madeUpInput({ isRated: true }), duel('worse', { a: 0.05, b: -0.05 }), compare((players) => players / 4)])(
  'the terminal has the finding of the page, and no number that the page lacks: %#',
  async (input) => {
    const text = documentText(runDocument(input), {});
    const page = await textOf(input);
    const spaced = (words) => words.replace(/\s+/g, ' ');
    expect(spaced(text)).toContain(/<h1>(.*)<\/h1>/.exec(page)[1].replace(/<[^>]*>/g, ''));
    const numbers = text.match(/(?<![±\d.])\d+\.\d+%?/g);
    expect(numbers.length).toBeGreaterThan(5);
    expect(numbers.filter((number) => !page.includes(number))).toEqual([]);
  },
);

describe('the files', () => {
  test('of one cell have plain names, and the same bytes in any folder', async () => {
    const files = await reportFilesOf(madeUpInput());
    const charts = ['standings', 'head-to-head', 'round-lengths', 'positions'].map((name) => `charts/${name}.svg`);
    expect([...files.keys()]).toEqual([...charts, 'report.html']);
    expect(await reportFilesOf(madeUpInput({}, { results: { out: 'elsewhere' } }))).toEqual(files);
    expect(files.get('charts/standings.svg')).toMatch(/<title>Games lost: standard, 2 players<\/title>.*fill="white"/);
  });

  test('show no NaN where there are no intervals, or a strategy never had a seat', async () => {
    const input = madeUpInput({ edges: spread(3), noise: null });
    const { winRates, headToHead } = input.results;
    Object.assign(winRates[2], {
      games: 0,
      win_rate: null,
      loss_rate: null,
      round_win_rate: null,
      points_per_round: null,
    });
    for (const pair of headToHead.slice(1)) pair.difference = null;
    for (const text of (await reportFilesOf(input)).values())
      expect(text.replace(SORTING_SCRIPT, '')).not.toMatch(/NaN|null|undefined|Infinity/);
  });

  test('get safe and distinct names from any labels', () => {
    const labels = ['../../up', 'a b', 'A/B', 'a-b', '牌', '🂡', 'x'.repeat(300), `${'x'.repeat(300)}y`];
    const names = chartsOf(madeUpInput({ variants: labels.map((label) => `${label}=standard`) }));
    expect(new Set(names).size).toBe(names.length);
    for (const name of names) expect(name).toMatch(/^[a-z0-9-]{1,120}$/);
    expect(names).toContain('standings-a-b-2-players');
  });

  test('show each strategy under each variant where there is one player count', async () => {
    const files = await reportFilesOf(madeUpInput({ variants: ['standard', 'double-deck'] }));
    expect(files.get('charts/variants-strategy-good.svg')).toMatch(/>standard<.*>double-deck<.*>45\.0%<.*>45\.0%</s);
    expect(files.get('charts/variants-strategy-bad.svg')).toContain('>55.0%<');
  });

  test('stay few in a large comparison, and each draws every variant', async () => {
    const variants = Array.from({ length: 30 }, (_, index) => `v${index}=double-deck`);
    const input = madeUpInput({ variants, players: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] });
    const charts = [...(await reportFilesOf(input))].filter(([name]) => name.endsWith('.svg'));
    expect(charts).toHaveLength(15);
    for (const [name, svg] of charts) expect(svg.match(/>v\d+</g), name).toHaveLength(30);
  });
});
