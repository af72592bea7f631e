// Standings, ratings and match-ups on made-up games whose truth is known, through the real seating and tallier.
import { describe, expect, test } from 'vitest';
import { keysOf, Stream } from '../../../src/engine/random.js';
import { STANDARD_RULES } from '../../../src/engine/rules.js';
import { plainText } from '../../../src/report/document.js';
import { runDocument } from '../../../src/report/run/document.js';
import { ratingNotes } from '../../../src/report/run/ranking-notes.js';
import { documentText } from '../../../src/report/terminal.js';
import { CellFigures } from '../../../src/results/cell-figures.js';
import { comparePairs, headToHeadRow, winRateRows } from '../../../src/results/cell-rows.js';
import { rankingRows } from '../../../src/results/ranking-rows.js';
import { Seating } from '../../../src/run/seating.js';
import { chanceOf, fitStrengths } from '../../../src/stats/bradley-terry.js';
import { equilibriumOf } from '../../../src/stats/equilibrium.js';
import { sum } from '../../../src/stats/sums.js';
import { Tallier } from '../../../src/tally/tallier.js';
import { TallyTotal } from '../../../src/tally/tally.js';
import { gameEndingIn } from '../../support/matches.js';
import { madeUpInput } from '../../support/report-input.js';

const keys = keysOf('ranking');
const rng = new Stream().seed(keys.cards, 0);
const LABELS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
let nextDeal = 0;

/** `dealOf` gives a deal's luck, as the function from a line-up to its totals. */
function ranking({ strategies, players, deals, fields = 0, dealGroups = 32, anchor = null }, dealOf) {
  const cell = { variant: 'standard', players, rules: STANDARD_RULES, metric: 'loss' };
  const seating = new Seating({ players, listed: strategies - fields, fields }, keys.lineups);
  const tallier = new Tallier({ ...cell, dealGroups, isPaired: false }, strategies);
  for (const end = nextDeal + deals; nextDeal < end; nextDeal++) {
    const totalsOf = dealOf();
    for (let game = 0; game < seating.gamesPerDeal; game++) {
      seating.seat(nextDeal * seating.gamesPerDeal + game);
      tallier.addGames(gameEndingIn(totalsOf([...seating.lineup]), seating.lineup), 1);
    }
    tallier.endDeal(nextDeal);
  }
  const total = new TallyTotal().add(tallier.takeTally(Array(strategies).fill(0), []));
  const [figures, labels] = [new CellFigures(cell, total), LABELS.slice(0, strategies)];
  const headToHead = comparePairs(figures, labels).map((pair) => headToHeadRow(figures, labels, pair));
  const winRates = winRateRows(figures, labels, strategies - fields, headToHead);
  return { ...cell, winRates, headToHead, ...rankingRows(figures, labels, anchor) };
}

/**
 * With Gumbel's luck added to each strength, every pair follows the model exactly. A seat mostly keeps its luck through
 * the rotations, and a strategy sometimes does, so that the meetings of a deal are far from independent.
 */
const withRatings = (ratings) => () => {
  const luck = () => -Math.log(-Math.log(rng.float() || 0.5));
  const [bySeat, byPlace] = [0, 1].map(() => Array.from({ length: Math.max(12, ratings.length) }, luck));
  const kind = rng.float();
  return (lineup) =>
    lineup.map((strategy, seat) => {
      const own =
        kind < 0.5 ? bySeat[seat] : kind < 0.7 && new Set(lineup).size === lineup.length ? byPlace[strategy] : luck();
      return Math.round(1e5 - 1e3 * ((ratings[strategy] * Math.LN10) / 400 + own));
    });
};

const shareOf = (items, holds) => items.filter(holds).length / items.length;
const spread = (count, step) => Array.from({ length: count }, (_, place) => ((count - 1) / 2 - place) * step);

test("the fit is BradleyTerry2's for Stigler's citations between four journals", () => {
  // Turner and Firth, "Bradley-Terry Models in R": Biometrika, Comm Statist, JASA and JRSS-B.
  const counts = [
    [0, 1, 730, 33],
    [0, 2, 498, 320],
    [0, 3, 221, 284],
    [1, 2, 68, 813],
    [1, 3, 17, 276],
    [2, 3, 142, 325],
  ];
  const strengths = fitStrengths(
    4,
    counts.map(([first, second, ahead, behind]) => ({ first, second, ahead, behind })),
  );
  expect(strengths.map((strength) => (strength - strengths[0]).toFixed(4))).toEqual([
    '0.0000',
    '-2.9491',
    '-0.4796',
    '0.2690',
  ]);
});

describe('known strengths are recovered, and intervals cover them 92 to 98% of the time', {
  tags: 'statistical',
}, () => {
  test.each([
    ['two at a table of three', spread(2, 100), { players: 3, deals: 60 }, 600],
    ['six heads-up, far apart', spread(6, 120), { players: 2, deals: 400 }, 200],
    ['fifteen at tables of four', spread(15, 25), { players: 4, deals: 300, dealGroups: 256 }, 80],
    [
      'three against a pool of two, with an anchor',
      [80, 30, -50, 0, -90],
      { players: 3, deals: 60, fields: 2, anchor: 'D' },
      300,
    ],
  ])('%s', (_, truth, shape, runs) => {
    const cells = Array.from({ length: runs }, () =>
      ranking({ strategies: truth.length, ...shape }, withRatings(truth)),
    );
    const truthOf = (label) => truth[LABELS.indexOf(label)];
    const rows = cells.flatMap(({ ratings }) => ratings).filter(({ strategy }) => strategy !== shape.anchor);
    const coverage = shareOf(
      rows,
      (row) => row.rating_low <= truthOf(row.strategy) && truthOf(row.strategy) <= row.rating_high,
    );
    const matchups = cells.flatMap(({ matchups }) => matchups).filter(({ ahead_rate_low }) => ahead_rate_low !== null);
    const rateCoverage = shareOf(matchups, ({ strategy, opponent, ahead_rate_low, ahead_rate_high }) => {
      const rate = 1 / (1 + 10 ** ((truthOf(opponent) - truthOf(strategy)) / 400));
      return ahead_rate_low <= rate && rate <= ahead_rate_high;
    });
    expect(Math.abs(coverage - 0.95)).toBeLessThan(0.03);
    expect(Math.abs(rateCoverage - 0.95)).toBeLessThan(0.03);
    const best = rows.filter(({ strategy }) => strategy === 'A');
    expect(Math.abs(sum(best.map(({ rating }) => rating)) / runs / truth[0] - 1)).toBeLessThan(0.05);
    const holdsRank = ({ strategy, best_rank, worst_rank }) => {
      const rank = 1 + truth.filter((rating) => rating > truthOf(strategy)).length;
      return best_rank <= rank && rank <= worst_rank;
    };
    expect(shareOf(cells, ({ ratings }) => ratings.every(holdsRank))).toBeGreaterThanOrEqual(0.95);
  });
});

test('equals are seldom ranked apart, and make no cycle', () => {
  const cells = Array.from({ length: 200 }, () =>
    ranking({ strategies: 5, players: 3, deals: 120 }, withRatings([0, 0, 0, 0, 0])),
  );
  expect(shareOf(cells, ({ ratings }) => ratings.some(({ best_rank }) => best_rank > 1))).toBeLessThan(0.08);
  expect(cells.flatMap(ratingNotes)).toEqual([]);
});

test.each([
  [3, /A is ahead of B \(.+\), B is ahead of C \(.+\) and C is ahead of A|cycle: [BC] is ahead/],
  [4, /(?:[A-D] is ahead of [A-D] [^A-D]+){4}each/],
])('a planted cycle of %d is named', (length, words) => {
  // Each beats the next round the circle 70% of the time, and the last strategy stands outside it.
  const chance = (a, b) =>
    Math.max(a, b) >= length ? 0.5 : (a + 1) % length === b ? 0.7 : (b + 1) % length === a ? 0.3 : 0.5;
  const cell = ranking(
    { strategies: length + 1, players: 2, deals: 2000 },
    () =>
      ([a, b]) =>
        rng.float() < chance(a, b) ? [0, 1] : [1, 0],
  );
  const [{ text: warning }] = ratingNotes(cell);
  expect(warning).toMatch(words);
  expect(warning).toContain('One rating cannot describe that');
  for (const [, a, b] of warning.matchAll(/(\w) is ahead of (\w)/g))
    expect(chance(LABELS.indexOf(a), LABELS.indexOf(b))).toBe(0.7);
});

test('one that wins everything and one that loses everything get finite ratings, at the ends, and a warning', () => {
  const cell = ranking({ strategies: 5, players: 4, deals: 500 }, withRatings([9000, 50, 0, -50, -9000]));
  const [first, , , , last] = cell.ratings;
  expect([first, last]).toMatchObject([
    { strategy: 'A', best_rank: 1, worst_rank: 1 },
    { strategy: 'E', best_rank: 5, worst_rank: 5 },
  ]);
  expect(cell.ratings.flatMap((row) => [row.rating_low, row.rating, row.rating_high]).every(Number.isFinite)).toBe(
    true,
  );
  // No defeat in 400 deals leaves odds of about 100 to 1 possible, which is 800 points.
  expect(first.rating_low).toBeLessThan(800);
  expect(cell.matchups[0]).toMatchObject({
    ahead_rate: 1,
    ahead_rate_low: expect.closeTo(0.987, 2),
    p_value: expect.closeTo(0, 9),
  });
  expect(ratingNotes(cell).map(({ text }) => text)).toEqual([
    expect.stringContaining('the meetings of A and E with the others all ended the same way'),
  ]);
});

test('the interval of one that is hardly ever behind covers', () => {
  const rows = Array.from(
    { length: 300 },
    () => ranking({ strategies: 2, players: 2, deals: 100, anchor: 'B' }, withRatings([900, 0])).ratings[0],
  );
  expect(shareOf(rows, ({ rating_low, rating_high }) => rating_low <= 900 && 900 <= rating_high)).toBeGreaterThan(0.93);
});

test('copies share a rank, with no interval between them', () => {
  const { ratings, matchups } = ranking({ strategies: 3, players: 3, deals: 50 }, () => () => [1, 2, 3]);
  for (const row of ratings) expect(row).toMatchObject({ rank: 1, rating: 0, best_rank: 1, worst_rank: 3 });
  expect(matchups.map(({ meetings }) => meetings)).toEqual(Array(6).fill(150));
});

test('those that never met, even through others, get no common rating and are told so', () => {
  const cell = ranking({ strategies: 20, players: 2, deals: 6 }, withRatings(spread(20, 0)));
  const rated = cell.ratings.filter(({ rating }) => rating !== null).map(({ strategy }) => strategy);
  expect(rated.length).toBeOneOf([2, 3, 4, 5, 6]);
  for (const { strategy, opponent } of cell.matchups) expect(rated.includes(strategy)).toBe(rated.includes(opponent));
  expect(cell.ratings.at(-1)).toMatchObject({ rank: null, rating: null, best_rank: 1, worst_rank: 20 });
  expect(ratingNotes(cell).map(({ text }) => text)).toEqual([
    expect.stringContaining('never met the rated strategies, even through others'),
  ]);
});

/** All that a run's report says, and its terminal text. */
function toldOf({ players, winRates, headToHead, matchups, ratings }, fields = []) {
  const edges = Object.fromEntries(winRates.map(({ strategy }) => [strategy, 0]));
  const results = { winRates, headToHead, matchups, ratings };
  const document = runDocument(madeUpInput({ edges, players: [players] }, { results, fields }));
  const all = documentText({ ...document, sections: [document.sections, document.details()] }, 'out');
  return { finding: plainText(document.finding), all };
}

test('the headline, the order, the possible ranks and the marks never disagree', () => {
  const outcomes = { clear: 0, unclear: 0 };
  for (let run = 0; run < 200; run++) {
    const [strategies, fields] = [3 + rng.below(6), rng.below(3) === 0 ? 1 : 0];
    const truth = Array.from({ length: strategies }, () => rng.below(4) ** 2 * 20);
    const cell = ranking(
      { strategies, fields, players: 2 + rng.below(3), deals: 40 + rng.below(160) },
      withRatings(truth),
    );
    const { finding, all } = toldOf(cell, LABELS.slice(strategies - fields, strategies));
    const rows = cell.winRates.filter(({ rank }) => rank !== null);
    expect(rows.map(({ strategy }) => strategy).sort()).toEqual(LABELS.slice(0, strategies - fields));
    const beats = (a, b) =>
      cell.headToHead.some(
        (pair) => pair.better === a.strategy && [pair.strategy, pair.opponent].includes(b.strategy),
      ) && a !== b;
    for (const row of rows) {
      expect(row.rank).toBe(1 + rows.filter(({ loss_rate }) => loss_rate < row.loss_rate).length);
      expect(row.best_rank).toBe(1 + rows.filter((other) => beats(other, row)).length);
      expect(row.worst_rank).toBe(rows.length - rows.filter((other) => beats(row, other)).length);
      expect(row.best_rank <= row.rank && row.rank <= row.worst_rank).toBe(true);
    }
    expect(
      [...all.matchAll(/^ +\d+ +([A-Z]) +\d+(?:–\d+)? +\d+\.\d+%/gm)].map(([, label]) => label).slice(0, rows.length),
    ).toEqual(rows.map(({ strategy }) => strategy));
    const isClear = rows[0].worst_rank === 1;
    outcomes[isClear ? 'clear' : 'unclear']++;
    expect(finding).toMatch(
      isClear ? new RegExp(`^${rows[0].strategy} did (best|better)`) : /^No strategy was clearly best/,
    );
    expect(rows.filter(({ best_rank }) => best_rank === 1).length === 1).toBe(isClear);
    expect(all.match(/[▲▼]/g)?.length ?? 0).toBe(cell.headToHead.filter(({ better }) => better !== null).length);
  }
  expect(Math.min(outcomes.clear, outcomes.unclear)).toBeGreaterThan(20);
});

test.each([
  ['ten that are close', spread(10, 15), { players: 4, deals: 400 }],
  ['six equals', spread(6, 0), { players: 3, deals: 200 }],
  ['two equals', spread(2, 0), { players: 2, deals: 100 }],
  ['three pairs of equals, against a field', [60, 60, 0, 0, -60, -60, 0], { players: 3, deals: 80, fields: 1 }],
])('the possible ranks of %s all hold the true ones 95 times in 100', { tags: 'statistical' }, (_, truth, shape) => {
  const listed = truth.slice(0, truth.length - (shape.fields ?? 0));
  // Of equals, each must be allowed every place that they share.
  const holds = ({ strategy, rank, best_rank, worst_rank }) => {
    const own = truth[LABELS.indexOf(strategy)];
    const [above, level] = [listed.filter((one) => one > own), listed.filter((one) => one >= own)];
    return rank === null || (best_rank <= above.length + 1 && worst_rank >= level.length);
  };
  const runs = 600;
  const cells = Array.from({ length: runs }, () => ranking({ strategies: truth.length, ...shape }, withRatings(truth)));
  const share = shareOf(cells, ({ winRates }) => winRates.every(holds));
  // With equals the true share is just 95%, so the simulation's own error must be allowed for.
  expect(share).toBeGreaterThan(0.95 - 2 * Math.sqrt((0.95 * 0.05) / runs));
});

test('the fit converges on sparse, lopsided meetings', () => {
  for (let run = 0; run < 3000; run++) {
    const players = 3 + rng.below(6);
    const count = () => Math.ceil(10 ** (5 * rng.float() ** 2)) / 2;
    const pairs = Array.from({ length: players }, (_, first) => ({
      first,
      second: (first + 1) % players,
      ahead: count(),
      behind: count(),
    }));
    const strengths = fitStrengths(players, pairs);
    // Round a ring, the best fit leaves every pair the same surplus.
    const surpluses = pairs.map(
      ({ first, second, ahead, behind }) => ahead - (ahead + behind) * chanceOf(strengths, first, second),
    );
    expect(Math.max(...surpluses) - Math.min(...surpluses)).toBeLessThan(1e-4);
  }
});

describe('the equilibrium', () => {
  const pair = (first, second, ahead) => ({ first, second, ahead, behind: 100 - ahead });

  test('of a cycle weighs each by the lead between the other two', () => {
    const shares = equilibriumOf(3, [pair(0, 1, 60), pair(1, 2, 70), pair(0, 2, 20)]);
    expect(shares).toEqual([2 / 6, 3 / 6, 1 / 6].map((share) => expect.closeTo(share, 8)));
  });

  test('is unknown if a pair never met', () => {
    expect(equilibriumOf(3, [pair(0, 1, 60), pair(1, 2, 70)])).toBeUndefined();
  });

  test('is named only where it mixes strategies', () => {
    const cycle = ranking(
      { strategies: 3, players: 2, deals: 600 },
      () =>
        ([a, b]) =>
          rng.float() < ((a + 1) % 3 === b ? 0.7 : 0.3) ? [0, 1] : [1, 0],
    );
    const order = ranking({ strategies: 3, players: 2, deals: 600 }, withRatings(spread(3, 200)));
    expect([cycle, order].map((cell) => /mixture/.test(toldOf(cell).all))).toEqual([true, false]);
    expect(order.ratings.map(({ equilibrium_share }) => equilibrium_share)).toEqual([1, 0, 0]);
  });
});
