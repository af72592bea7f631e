// One cell's rows of the result tables.

import { RULE_OPTIONS } from '../engine/rules.js';
import { directionOf, type StoredVariant } from '../run/plan.js';
import { type Bounds, type Estimate, estimateRatio, percentile, standardDeviation } from '../stats/estimate.js';
import { confidenceInterval, holm, isSignificant, pValue } from '../stats/inference.js';
import { asRate } from '../stats/rare-rates.js';
import { sum } from '../stats/sums.js';
import {
  EDGE_COLUMN,
  type Figure,
  isRate,
  POSITION_FIGURES,
  STRATEGY_FIGURES,
  SUMMARY_FIGURES,
  type SummaryFigure,
} from '../tally/figures.js';
import { recordKeyOf, recordSumsOf } from '../tally/record-tally.js';
import type { CellFigures } from './cell-figures.js';
import {
  type CellColumns,
  type HeadToHeadRow,
  type Interval,
  type RecordRow,
  type RoundLengthRow,
  RULE_COLUMNS,
  type RuleRow,
  type SeatRow,
  type SummaryRow,
  type WinRateRow,
} from './tables.js';

export function cellColumns({ cell }: CellFigures): CellColumns {
  return { variant: cell.variant, players: cell.players };
}

export function intervalColumns<Name extends string>(
  name: Name,
  value: number | null,
  bounds: Bounds | null,
): Interval<Name> {
  return {
    [name]: value,
    [`${name}_low`]: bounds?.[0] ?? null,
    [`${name}_high`]: bounds?.[1] ?? null,
  } as Interval<Name>;
}

/** The columns of one figure, its interval cut to the values that the figure can take. */
export function levelColumns<Name extends string>(name: Name, figure: string, estimate: Estimate): Interval<Name> {
  const bounds = confidenceInterval(estimate);
  const max = isRate(figure) ? 1 : Infinity;
  return intervalColumns(name, estimate.value, bounds && [Math.max(0, bounds[0]), Math.min(max, bounds[1])]);
}

function figureColumns<Name extends Figure>(
  names: readonly Name[],
  estimateOf: (name: Name) => Estimate,
): Interval<Name> {
  return Object.assign({}, ...names.map((name) => levelColumns(name, name, estimateOf(name))));
}

/** Strategy indexes, best first. Ties keep the order listed, and those who never had a seat come last. */
function ranking(figures: CellFigures, labels: readonly string[]): number[] {
  const { metric, rules } = figures.cell;
  const merits = labels.map((_, strategy) => {
    const { value } = figures.metric(strategy);
    return value === null ? -Number.MAX_VALUE : value * directionOf(metric, rules);
  });
  return [...labels.keys()].sort((a, b) => merits[b] - merits[a]);
}

/** The first `listed` of the labels are ranked, by the tests in `pairs` alone. */
export function winRateRows(
  figures: CellFigures,
  labels: readonly string[],
  listed: number,
  pairs: readonly HeadToHeadRow[],
): WinRateRow[] {
  const order = ranking(figures, labels);
  const valueAt = (strategy: number): number | null => figures.metric(strategy).value;
  const ranked = order.filter((strategy) => strategy < listed && valueAt(strategy) !== null);
  const ranks = new Map(
    ranked.map((strategy) => {
      const rank = 1 + ranked.findIndex((other) => valueAt(other) === valueAt(strategy));
      return [labels[strategy], { rank, best_rank: 1, worst_rank: ranked.length }];
    }),
  );
  for (const { strategy, opponent, better } of pairs) {
    const [above, below] = [better, better === strategy ? opponent : strategy].map((label) => ranks.get(label ?? ''));
    if (!above || !below) continue;
    above.worst_rank--;
    below.best_rank++;
  }
  return order.map((strategy) => ({
    ...cellColumns(figures),
    strategy: labels[strategy],
    games: figures.seatsHeld(strategy),
    ...figureColumns(STRATEGY_FIGURES, (figure) => figures.estimate('strategy', figure, strategy)),
    faults: figures.counts('faults')[strategy],
    ...(ranks.get(labels[strategy]) ?? { rank: null, best_rank: null, worst_rank: null }),
  }));
}

export function roundLengthRows(figures: CellFigures): RoundLengthRow[] {
  const lengths = figures.counts('lengths');
  const total = sum(lengths);
  return lengths.flatMap((rounds, tricks) =>
    rounds > 0 ? [{ ...cellColumns(figures), tricks, rounds, share: rounds / total }] : [],
  );
}

export function summaryRow(figures: CellFigures): SummaryRow {
  const { deals } = figures.tally;
  const lengths = figures.counts('lengths');
  const estimateOf = (figure: SummaryFigure): Estimate => figures.estimate('table', figure);
  const first = levelColumns(EDGE_COLUMN, 'win_rate', figures.estimate('position', 'win_rate'));
  const edge = Object.entries(first).map(([name, rate]) => [
    name,
    rate === null ? null : rate - 1 / figures.cell.players,
  ]);
  return {
    ...cellColumns(figures),
    deals,
    games: figures.games,
    rounds: sum(lengths),
    ...figureColumns(SUMMARY_FIGURES.slice(0, 2), estimateOf),
    tricks_sd: standardDeviation(lengths),
    tricks_p50: percentile(lengths, 50),
    tricks_p90: percentile(lengths, 90),
    tricks_p99: percentile(lengths, 99),
    tricks_max: percentile(lengths, 100),
    ...(figureColumns(SUMMARY_FIGURES.slice(2), estimateOf) as object),
    ...Object.fromEntries(edge),
  };
}

export function ruleRow(figures: CellFigures, variants: readonly StoredVariant[]): RuleRow {
  const values = Object.values(RULE_OPTIONS).map(({ key }, index) => [RULE_COLUMNS[index], figures.cell.rules[key]]);
  const lacked = variants.flatMap(({ params = {} }) => Object.keys(params).map((name) => [name, null]));
  const own = variants.find(({ label }) => label === figures.cell.variant)?.params;
  return { ...cellColumns(figures), ...Object.fromEntries([...values, ...lacked]), ...own };
}

export function seatRows(figures: CellFigures): SeatRow[] {
  return Array.from({ length: figures.cell.players }, (_, position) => ({
    ...cellColumns(figures),
    position,
    ...figureColumns(POSITION_FIGURES, (figure) => figures.estimate('position', figure, position)),
  }));
}

export interface PairTest {
  readonly strategy: number;
  readonly opponent: number;
  readonly difference: number | null;
  readonly interval: Bounds | null;
  readonly pValue: number | null;
}

/** Each pair once, the better ranked first. */
export function comparePairs(figures: CellFigures, labels: readonly string[]): PairTest[] {
  const ranked = ranking(figures, labels);
  const pairs = ranked.flatMap((strategy, rank) =>
    ranked.slice(rank + 1).map((opponent) => {
      const estimate = figures.difference(strategy, opponent);
      return {
        strategy,
        opponent,
        difference: estimate.value,
        interval: confidenceInterval(estimate),
        pValue: pValue(estimate),
      };
    }),
  );
  const adjusted = holm(pairs.map((pair) => pair.pValue));
  for (const [index, pair] of pairs.entries()) pair.pValue = adjusted[index];
  return pairs;
}

export function headToHeadRow(figures: CellFigures, labels: readonly string[], comparison: PairTest): HeadToHeadRow {
  const { variant, players, metric, rules } = figures.cell;
  const { strategy, opponent, difference: value, interval, pValue } = comparison;
  const leader = (value ?? 0) * directionOf(metric, rules) > 0 ? strategy : opponent;
  // Written out, since there may be 200,000 of these.
  return {
    variant,
    players,
    strategy: labels[strategy],
    opponent: labels[opponent],
    metric,
    difference: value,
    difference_low: interval?.[0] ?? null,
    difference_high: interval?.[1] ?? null,
    p_value: pValue,
    better: isSignificant(pValue) ? labels[leader] : null,
  };
}

type Group = RecordRow['by'];

/** By strategy as listed, then by name, then by group. */
export function recordRows(figures: CellFigures, labels: readonly string[]): RecordRow[] {
  return [...figures.tally.sections]
    .flatMap(([section, sums]) => {
      const key = recordKeyOf(section);
      return key ? { ...key, by: groupOf(key.by), ...recordSumsOf(sums) } : [];
    })
    .sort((a, b) => a.strategy - b.strategy || ascending(a.name, b.name) || compareGroups(a.by, b.by))
    .map(({ strategy, name, by, count, isRate, ratio }) => {
      const estimate = { ...estimateRatio(ratio), degrees: ratio.units - 1 };
      const mean = isRate
        ? levelColumns('mean', 'recorded_rate', asRate(estimate))
        : intervalColumns('mean', estimate.value, confidenceInterval(estimate));
      return { ...cellColumns(figures), strategy: labels[strategy], name, by, count, ...mean };
    });
}

function groupOf(by: string): Group {
  if (by === '') return null;
  return Number.isSafeInteger(Number(by)) && String(Number(by)) === by ? Number(by) : by;
}

/** Not by locale, which differs between machines. */
const ascending = <Value>(a: Value, b: Value): number => +(a > b) - +(a < b);

/** No group, then numbers, then texts. */
function compareGroups(a: Group, b: Group): number {
  const kindOf = (by: Group): number => (by === null ? 0 : typeof by === 'number' ? 1 : 2);
  return kindOf(a) - kindOf(b) || ascending(a, b);
}
