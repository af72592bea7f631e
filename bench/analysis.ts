// How well the cost a round that `analyze` finds foretells the real gap in points to the judge.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { type Estimate, estimateIndependentDifference } from '../src/stats/estimate.js';
import { confidenceInterval } from '../src/stats/inference.js';
import { sum } from '../src/stats/sums.js';
import { groupBy } from '../src/support/lists.js';
import { MAIN, run } from './measure.js';
import { printTable } from './table.js';

const STRATEGIES = ['random', 'greedy-shed', 'rules-of-thumb', 'monte-carlo', 'ismcts', 'card-counter'];
const TABLES = [2, 4];

const scratch = mkdtempSync(join(tmpdir(), 'go-boom-bench-'));
const folder = join(scratch, 'run');
const goBoom = (...words: string[]): string => run([process.execPath, MAIN, ...words]).stdout;

/** Plays the strategy into `folder`, and gives its mean margin for a round. */
function marginOf(strategy: string, players: number): Estimate {
  const flags = `--field rules-of-thumb --players ${players} --games 2k --seed gap --games-csv --no-report --force`;
  goBoom('tournament', strategy, ...flags.split(' '), '--out', folder);
  const rows: Record<string, string>[] = parse(readFileSync(join(folder, 'games.csv')), { columns: true });
  const deals = [...groupBy(rows, ({ deal }) => deal).values()].map((seats) => ({
    margin: sum(seats.map((seat) => Number(seat.total) * (seat.strategy === strategy ? -1 : 1 / (players - 1)))),
    rounds: sum(seats.map((seat) => (seat.strategy === strategy ? Number(seat.rounds) : 0))),
  }));
  const rounds = sum(deals.map((deal) => deal.rounds));
  const value = sum(deals.map(({ margin }) => margin)) / rounds;
  const variance = sum(deals.map((deal) => (deal.margin - value * deal.rounds) ** 2)) / rounds ** 2;
  return { value, variance, units: deals.length };
}

const plusMinus = (value: number, high: number): string => `${value.toFixed(1)} ± ${(high - value).toFixed(1)}`;

try {
  const columns = TABLES.map((players) => {
    const ofJudge = marginOf('champion', players);
    return STRATEGIES.map((strategy) => {
      const gap = estimateIndependentDifference(ofJudge, marginOf(strategy, players));
      const flags = ['--strategy', strategy, '--mistakes', '1', '--json', '--out', join(scratch, 'analysis')];
      const { cost_per_round: cost, cost_per_round_high: high } = JSON.parse(goBoom('analyze', folder, ...flags));
      return [plusMinus(cost, high), plusMinus(Number(gap.value), Number(confidenceInterval(gap)?.[1]))];
    });
  });
  printTable(
    'Points of margin a round, behind champion',
    ['Strategy', ...TABLES.flatMap((players) => [`Cost, ${players} players`, 'Real gap'])],
    STRATEGIES.map((strategy, index) => [`\`${strategy}\``, ...columns.flatMap((cells) => cells[index])]),
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
