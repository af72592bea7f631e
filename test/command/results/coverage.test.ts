// The numbers of whole runs, against an independent model's and against the truth.
// @module-tag statistical

import { afterAll, describe, expect, test } from 'vitest';
import { runExperiment } from '../../../src/experiment/index.js';
import { CellFigures } from '../../../src/results/cell-figures.js';
import { playRanges } from '../../../src/run/scheduler.js';
import { pairedDifference } from '../../../src/stats/groups.js';
import { confidenceInterval } from '../../../src/stats/inference.js';
import { asDifferenceOf } from '../../../src/stats/rare-rates.js';
import { groupBy } from '../../../src/support/lists.js';
import { STRATEGY_FIGURES, SUMMARY_FIGURES } from '../../../src/tally/figures.js';
import { TallyTotal } from '../../../src/tally/tally.js';
import { oneWorker } from '../../../test/support/matches.js';
import { workspace } from '../../support/cli.js';
import { figuresIn } from '../../support/figures.js';
import { matchOf } from '../../support/matches.js';

const w = workspace();

describe("runs match the independent model's figures within four combined standard errors", () => {
  const rows = ['figures.csv', 'house-figures.csv', 'variant-figures.csv'].flatMap(figuresIn);
  const groups = [...groupBy(rows, ({ hero, field, players }) => `${hero} among ${field}, ${players} players`)];

  test.each(groups)('%s', async (name, expected) => {
    const [{ hero, field, players }] = expected;
    const variants = [...new Set(expected.map(({ variant }) => variant))];
    const common = { games: 20_000, seed: 'figures', workers: 1, report: false, out: w.path(name) };
    const results = await runExperiment({ strategies: hero, field, players, variants, ...common });
    for (const { variant, figure, value, standard_error } of expected) {
      const isLeaders = figure.startsWith('first_leader_');
      const column = figure.replace('first_leader_', '');
      const table = isLeaders ? results.seats : [...results.summary, ...results.winRates];
      const row = table.find((row) => row.variant === variant && column in row && (row.strategy ?? hero) === hero);
      const error = row[`${column}_low`] === null ? 0 : (row[`${column}_high`] - row[column]) / 1.96;
      const allowed = 4 * Math.hypot(error, Number(standard_error));
      expect.soft(Math.abs(row[column] - Number(value)), `${variant} ${figure}`).toBeLessThanOrEqual(allowed);
    }
  });
});

describe('95% intervals cover the truth about 95% of the time', () => {
  const RUNS = 600;
  const executor = oneWorker();
  afterAll(() => executor.close());

  /** The figures of each run, and of all together: 600 times as many deals are as good as the truth. */
  async function play(match, deals) {
    const tallies = Array.from({ length: RUNS }, () => new TallyTotal());
    const all = new TallyTotal();
    const ranges = tallies.map((_, run) => ({ match, firstDeal: run * deals, endDeal: (run + 1) * deals }));
    await playRanges(executor, ranges, {
      onPlayed(run, { tally }) {
        tallies[run].add(tally);
        all.add(tally);
      },
    });
    return [all, ...tallies].map((tally) => new CellFigures(match, tally));
  }

  function expectCoverage([truth, ...runs], measures) {
    const coverages = Object.entries(measures).map(([name, measure]) => {
      const { value } = measure(truth);
      const intervals = runs.map((run) => confidenceInterval(measure(run)));
      const coverage = intervals.filter((bounds) => bounds?.[0] <= value && value <= bounds[1]).length / RUNS;
      expect.soft(Math.abs(coverage - 0.95), name).toBeLessThan(0.03);
      return coverage;
    });
    expect(Math.abs(coverages.reduce((a, b) => a + b) / coverages.length - 0.95)).toBeLessThan(0.012);
  }

  const each = (figures, measure) =>
    Object.fromEntries(figures.map((figure) => [figure, (run) => measure(run, figure)]));
  const COMMON_FIGURES = SUMMARY_FIGURES.filter((figure) => !['passes_mean', 'stock_out_rate'].includes(figure));

  test.each([
    ['fewer strategies than seats', ['random', 'greedy-shed'], 3, 60],
    ['more strategies than seats', ['random', 'greedy-shed', 'random', 'greedy-shed', 'random'], 2, 150],
  ])('%s', async (_, strategies, players, deals) => {
    expectCoverage(await play(await matchOf(strategies, 'standard:target=40', players), deals), {
      ...each(STRATEGY_FIGURES, (cell, figure) => cell.estimate('strategy', figure, 1)),
      ...each(COMMON_FIGURES, (cell, figure) => cell.estimate('table', figure)),
      leader: (cell) => cell.estimate('position', 'round_win_rate'),
      second: (cell) => cell.estimate('position', 'win_rate', 1),
      difference: (cell) => cell.difference(1, 0),
    });
  });

  test('of the differences between variants, with several deals to a group', async () => {
    const [base, ...others] = await Promise.all(
      ['standard:target=40', 'standard:target=42', 'winner-collects:target=40'].map(async (variant) =>
        play(await matchOf(['random', 'greedy-shed'], variant, 3, { isPaired: true, dealGroups: 64 }), 150),
      ),
    );
    for (const other of others) {
      const paired = (run, of) => {
        const [own, baseline] = [other[run], base[run]].map(of);
        return asDifferenceOf(pairedDifference(own, baseline), own, baseline);
      };
      expectCoverage([...base.keys()], {
        ...each(COMMON_FIGURES, (run, figure) => paired(run, (cell) => cell.grouped('table', figure))),
        ...each(STRATEGY_FIGURES, (run, figure) => paired(run, (cell) => cell.grouped('strategy', figure, 1))),
      });
    }
  });
});
