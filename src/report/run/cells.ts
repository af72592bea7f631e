// A run's results as a report reads them: regrouped by cell.

import { createHash } from 'node:crypto';
import type { Look } from '../../results/duel.js';
import type { Effect } from '../../results/effects.js';
import type { Factor } from '../../results/factors.js';
import type { Standout } from '../../results/standouts.js';
import type {
  CellColumns,
  DifferenceRow,
  HeadToHeadRow,
  MatchupRow,
  RatingRow,
  RecordRow,
  Results,
  RoundLengthRow,
  SeatRow,
  SummaryRow,
  WinRateRow,
} from '../../results/tables.js';
import { type Cell, directionOf } from '../../run/plan.js';
import { groupBy } from '../../support/lists.js';
import { figureOf, type RankingColumn, type StrategyFigure } from '../../tally/figures.js';
import { type BoundedValue, boundedValueOf } from '../digits.js';
import type { Note } from '../document.js';

/** All that is said of a run follows from this. */
export interface ReportInput {
  /** Its `out` is never shown, so that equal runs in different folders give equal bytes. */
  readonly results: Results;
  readonly description: string | null;
  /** The shell command that repeats the run. */
  readonly command: string;
  /** In the order listed, each with its cells. */
  readonly variants: readonly { readonly label: string; readonly cells: readonly Cell[] }[];
  readonly factors: readonly Factor[];
  /** Those of the results, and those that only a report has. */
  readonly differences: readonly DifferenceRow[];
  readonly effects: readonly Effect[];
  readonly standouts: readonly Standout[];
  readonly rankBy: RankingColumn | null;
  /** Whether its variants are compared deal by deal. */
  readonly isPaired: boolean;
  /** The labels in the order listed, without the field. A duel's verdict is said of the first. */
  readonly strategies: readonly string[];
  /** The same as the rows have them, with the field. */
  readonly labels: readonly string[];
  /** The labels of the field's pool, without `field:`. */
  readonly fields: readonly string[];
  /** The label of the strategy whose rating is 0, if one's is. */
  readonly anchor?: string;
  /** A duel's interval at each look, and at its end. */
  readonly looks: readonly Look[];
  /** A duel's. */
  readonly margin: number | null;
  /** Cells that were skipped, strategies that were excluded, faults. */
  readonly notes: readonly Note[];
}

export interface CellRows extends CellColumns {
  /** The variant's part of a file name. */
  readonly slug: string;
  /** The figure that ranks the strategies. */
  readonly figure: StrategyFigure;
  readonly lowerIsBetter: boolean;
  readonly summary: SummaryRow;
  /** Best first, with the field. */
  readonly standings: readonly WinRateRow[];
  /** Best first: those who have played, without the field. */
  readonly contenders: readonly WinRateRow[];
  readonly pairs: readonly HeadToHeadRow[];
  /** Best first. None if the run lacks them, or there is nobody to rank. */
  readonly ratings: readonly RatingRow[];
  readonly matchups: readonly MatchupRow[];
  readonly lengths: readonly RoundLengthRow[];
  readonly seats: readonly SeatRow[];
  readonly records: readonly RecordRow[];
}

/** Gives the rows of a cell. */
function byCell<Row extends CellColumns>(rows: readonly Row[]): (cell: CellColumns) => Row[] {
  const variants = new Map(
    [...groupBy(rows, (row) => row.variant)].map(([variant, own]) => [variant, groupBy(own, (row) => row.players)]),
  );
  return ({ variant, players }) => variants.get(variant)?.get(players) ?? [];
}

/** The cells in which a game was finished. */
export function cellsOf({ results, variants }: ReportInput): CellRows[] {
  const winRates = byCell(results.winRates);
  const pairs = byCell(results.headToHead);
  const ratings = byCell(results.ratings);
  const matchups = byCell(results.matchups);
  const lengths = byCell(results.roundLengths);
  const seats = byCell(results.seats);
  const records = byCell(results.records);
  const summaries = groupBy(results.summary, ({ variant }) => variant);
  const slugs = slugsOf(variants.map(({ label }) => label));
  return variants.flatMap(({ label, cells }, index) =>
    (summaries.get(label) ?? []).map((summary) => {
      const { metric, rules } = cells.find(({ players }) => players === summary.players) as Cell;
      const figure = figureOf(metric);
      const standings = winRates(summary);
      return {
        variant: label,
        players: summary.players,
        slug: slugs[index],
        figure,
        lowerIsBetter: directionOf(metric, rules) < 0,
        summary,
        standings,
        contenders: standings.filter(({ rank }) => rank !== null),
        pairs: pairs(summary).map((pair) => (results.verdict === 'equal' ? { ...pair, isWithinMargin: true } : pair)),
        ratings: standings.length > 1 ? ratings(summary) : [],
        matchups: matchups(summary),
        lengths: lengths(summary),
        seats: seats(summary),
        records: records(summary),
      };
    }),
  );
}

/** Names that any file system and URL takes. A hash of the label tells apart those that would be the same. */
export function slugsOf(labels: readonly string[]): string[] {
  const plain = labels.map((label) =>
    (
      label
        .normalize('NFKD')
        .toLowerCase()
        .replace(/\p{M}/gu, '')
        .match(/[a-z0-9]+/g) ?? ['variant']
    )
      .join('-')
      .slice(0, 60),
  );
  return plain.map((slug, index) =>
    slug === labels[index] || plain.indexOf(slug) === plain.lastIndexOf(slug)
      ? slug
      : `${slug}-${createHash('sha256').update(labels[index]).digest('hex').slice(0, 8)}`,
  );
}

export function pairOf({ pairs }: CellRows, one: string, other: string): HeadToHeadRow | undefined {
  return pairs.find(
    ({ strategy, opponent }) => (strategy === one && opponent === other) || (strategy === other && opponent === one),
  );
}

/** The cells of each table size, the smallest first. */
export function byTableSize(cells: readonly CellRows[]): [players: number, cells: CellRows[]][] {
  return [...groupBy(cells, (cell) => cell.players)].sort(([a], [b]) => a - b);
}

/** A strategy's figure in a cell. */
export function standingOf({ standings }: CellRows, label: string, figure: StrategyFigure): BoundedValue {
  return boundedValueOf(standings.find(({ strategy }) => strategy === label) as WinRateRow, figure);
}

/** Of a gap that is not clear. Noise is named only where there is a test that could have told the gap from it. */
export function unclearWords(
  pair?: Pick<HeadToHeadRow, 'p_value' | 'difference'> & { isWithinMargin?: boolean },
): string {
  if (pair?.isWithinMargin) return "is within the duel's tolerance";
  if (typeof pair?.p_value === 'number') return 'may be noise';
  return pair?.difference === 0 ? 'is nil in these deals' : 'has too few deals to be tested';
}
