// The sections on one cell: standings, head to head, round lengths and positions.

import type { HeadToHeadRow, MatchupRow, WinRateRow } from '../../results/tables.js';
import { distinct } from '../../support/lists.js';
import { counted, formatWhole } from '../../support/text.js';
import { isRate, isSummaryFigure, POSITION_FIGURES, STRATEGY_FIGURES, titleOf } from '../../tally/figures.js';
import { boundedValueOf, Digits, figureColumn, formatP, isKnown, phrase } from '../digits.js';
import {
  type Block,
  type Column,
  columnsFor,
  figuresTable,
  folded,
  listed,
  named,
  type Section,
  section,
  sentence,
  sideBySide,
  styled,
  table,
  tableKey,
  words,
} from '../document.js';
import {
  direction,
  headToHeadChart,
  lengthsChart,
  matchupsChart,
  positionsChart,
  ratingsChart,
  standingsChart,
} from './cell-charts.js';
import { type CellRows, type ReportInput, unclearWords } from './cells.js';
import { measuresOf } from './measures.js';
import { ratingNotes } from './ranking-notes.js';
import { recordDetails } from './record-sections.js';

export interface CellLayout {
  /** What tells this cell's chart files from those of other cells. */
  readonly suffix: string;
  readonly hasCharts: boolean;
}

/** Of a run. It keeps the report's time and size bounded. */
const MAX_LISTED_PAIRS = 5000;
const MAX_PAIRS_UNFOLDED = 6;
const MAX_CHART_ROWS_UNFOLDED = 20;
/** Beyond this many rows, a second table for the columns that do not fit a terminal would be too long. */
const MAX_ROWS_SPLIT = 4;

const rankRange = ({ best_rank, worst_rank }: WinRateRow): string =>
  distinct([best_rank ?? '–', worst_rank ?? '–']).join('–');

export function standingsSection(cell: CellRows, input: ReportInput): Section {
  const rows = cell.standings.toSorted((a, b) => Number(a.rank === null) - Number(b.rank === null));
  const isRanked = cell.contenders.length > 1;
  const { numbers, text, counts } = columnsFor(rows);
  const standings = table(
    [isRanked && numbers('Rank', ({ rank }) => rank ?? '–'), text('Strategy', ({ strategy }) => named(strategy))],
    [
      isRanked && numbers('Possible ranks', rankRange),
      figureColumn(titleOf(cell.figure), rows, cell.figure, { shown: 'column' }),
      rows.some(({ faults }) => faults > 0) && counts('Faults', ({ faults }) => faults),
      ...STRATEGY_FIGURES.filter((name) => name !== cell.figure).map((name) => figureColumn(titleOf(name), rows, name)),
      distinct(cell.contenders.map(({ games }) => games)).length > 1 && counts('Seats held', ({ games }) => games),
    ],
    rows.length > MAX_ROWS_SPLIT ? 1 : undefined,
  );
  const method = [
    isRanked && 'The possible ranks are those that the games do not rule out.',
    'Rates are per seat held.',
    input.fields.length > 0 &&
      isRanked &&
      'A field is not ranked, and its rates pool its games against all the strategies.',
  ];
  const even = `An even share is ${new Digits('win_rate', []).value(1 / cell.players)}.`;
  const stopping =
    input.results.verdict &&
    " The verdict's interval is wider than these, since it allows for stopping as soon as the answer is known.";
  const key = `In the order of ${titleOf(cell.figure).toLowerCase()}. ${direction(cell)} ${even}`;
  return section('Standings', standings, tableKey([key, stopping, styled('aside', method.filter(Boolean).join(' '))]));
}

/** Those that follow the standings. */
export function cellSections(cell: CellRows, layout: CellLayout, input: ReportInput): Block {
  const hasPairs = cell.pairs.some((pair) => isKnown(boundedValueOf(pair, 'difference')));
  return [
    layout.hasCharts && section('Standings, drawn', foldedIfMany(cell, standingsChart(cell, layout.suffix))),
    hasPairs && section('Who is better', headToHead(cell, layout, input)),
    cell.matchups.length > 0 &&
      section('Match-ups and ratings', matchups(cell, layout, input), ratings(cell, layout, input)),
    recordDetails(cell.records, layout, input.results.records.length),
    section('The course of a game', lengths(cell, layout)),
    section('The edge by position', positions(cell, layout)),
  ];
}

function foldedIfMany({ standings }: CellRows, block: Block): Block {
  return standings.length > MAX_CHART_ROWS_UNFOLDED ? folded(`All ${standings.length} strategies`, block) : block;
}

/** A row for each pair, with the columns that `columnsOf` gives; or in a large run, the file that has them. */
function pairList(
  pairs: readonly (MatchupRow | HeadToHeadRow)[],
  file: string,
  { results }: ReportInput,
  columnsOf: () => Column[],
): Block {
  if (results.headToHead.length > MAX_LISTED_PAIRS) return sentence(words`Every pair is in ${styled('code', file)}.`);
  const names = columnsFor(pairs).text('Pair', ({ strategy, opponent }) => [
    named(strategy),
    styled('small', words`against ${named(opponent)}`),
  ]);
  const list = table([names], columnsOf());
  return pairs.length > MAX_PAIRS_UNFOLDED ? folded(`All ${counted(pairs.length, 'pair')}`, list) : list;
}

/** It marks no pair, since only the standings say who is better. */
function matchups(cell: CellRows, { suffix, hasCharts }: CellLayout, input: ReportInput): Block {
  const places = new Map(cell.ratings.map(({ strategy }, place) => [strategy, place]));
  const pairs = cell.matchups.filter(
    ({ strategy, opponent }) => Number(places.get(strategy)) < Number(places.get(opponent)),
  );
  return [
    sentence(
      'Two strategies meet whenever each has a seat in one game. The one with the better total ends ahead, and a tie counts half. This describes the games; the standings say who is better.',
    ),
    hasCharts && pairs.length > 1 && !input.results.verdict && matchupsChart(cell, suffix, input),
    pairList(pairs, 'matchups.csv', input, () => [
      figureColumn('Ended ahead', pairs, 'ahead_rate'),
      columnsFor(pairs).counts('Meetings', ({ meetings }) => meetings),
    ]),
  ];
}

/** A duel shows none, since its verdict alone allows for its stopping. */
function ratings(cell: CellRows, { suffix, hasCharts }: CellLayout, { anchor, results }: ReportInput): Block {
  if (results.verdict) return undefined;
  const rows = cell.ratings;
  const list = table(
    [columnsFor(rows).text('Strategy', ({ strategy }) => named(strategy))],
    [figureColumn('Rating', rows, 'rating', { kind: 'change' })],
  );
  const mixed = rows.filter(({ equilibrium_share }) => Number(equilibrium_share) > 0);
  const shares = mixed.map(
    (row) => words`${named(row.strategy)} (${new Digits('win_rate', []).value(Number(row.equilibrium_share))})`,
  );
  return [
    sentence(
      `A rating sums up how often a strategy ends ahead. ${anchor === undefined ? 'Their mean is 0' : `That of ${anchor} is 0`}, and a lead of 100 is being ahead 64% of the time.`,
    ),
    rows.some(({ rating }) => rating !== null) && foldedIfMany(cell, hasCharts ? ratingsChart(cell, suffix) : list),
    mixed.length > 1 &&
      sentence(
        words`By the measured rates, which may be noise, no one strategy is ahead of all others, and none is ahead of this mixture: ${listed(shares)}.`,
      ),
    ratingNotes(cell),
  ];
}

function headToHead(cell: CellRows, { suffix, hasCharts }: CellLayout, input: ReportInput): Block {
  const { pairs, figure } = cell;
  const clear = pairs.filter((pair) => pair.better !== null).length;
  const untested = pairs.filter((pair) => pair.p_value === null).length;
  const verdict =
    pairs.length === 1
      ? `The gap ${clear ? 'is more than noise' : unclearWords(pairs[0])}.`
      : `The gap is more than noise in ${formatWhole(clear)} of the ${formatWhole(pairs.length)} pairs${untested > 0 ? `; ${formatWhole(untested)} could not be tested` : ''}.`;
  const { numbers } = columnsFor(pairs);
  const list = pairList(pairs, 'head-to-head.csv', input, () => [
    numbers('Outcome', (pair) =>
      pair.better === null
        ? `the gap ${unclearWords(pair)}`
        : styled('strong', pair.better === pair.strategy ? '▲ better' : '▼ worse'),
    ),
    figureColumn(['Difference', isRate(figure) && styled('small', 'percentage points')], pairs, 'difference', {
      figure,
      kind: 'change',
    }),
    numbers('Adjusted p', ({ p_value }) => formatP(p_value)),
  ]);
  const limit = cell.standings.length > 2 && ' It does not say how the two did against each other.';
  return [
    sentence(
      words`Each strategy's ${titleOf(figure).toLowerCase()} against all its opponents, minus another's, as in ${styled('code', 'head-to-head.csv')}.${limit} ${verdict}`,
    ),
    sideBySide(hasCharts && pairs.length <= MAX_PAIRS_UNFOLDED && headToHeadChart(cell, suffix), list),
  ];
}

function lengths(cell: CellRows, { suffix, hasCharts }: CellLayout): Block {
  const { summary } = cell;
  const { main, more } = measuresOf(cell);
  const { numbers, text } = columnsFor([...main, ...more].filter(({ figure }) => isSummaryFigure(figure)));
  const averages = figuresTable(
    text('Figure', ({ title }) => title),
    [numbers('Average', ({ of, digits }) => digits([of(cell)]).cell(of(cell)))],
  );
  return [
    sentence(
      `At least half of the rounds were over within ${counted(summary.tricks_p50, 'trick')}, 90% within ${summary.tricks_p90} and 99% within ${summary.tricks_p99}. The longest took ${summary.tricks_max}.`,
    ),
    sideBySide(hasCharts && lengthsChart(cell, suffix), averages),
  ];
}

function positions(cell: CellRows, { suffix, hasCharts }: CellLayout): Block {
  const { players, seats } = cell;
  const rate = boundedValueOf(seats[0], 'round_win_rate');
  const even = `an even share of ${new Digits('round_win_rate', [rate]).value(1 / players)}`;
  const side =
    Number(rate.low) > 1 / players
      ? 'more than'
      : Number(rate.high) < 1 / players
        ? 'less than'
        : 'which cannot be told from';
  const verdict = `${rate.low === null ? 'with no interval to compare it with' : side} ${even}`;
  const figures = POSITION_FIGURES.filter((name) => seats[0][name] !== null);
  const places = columnsFor(seats).text('Position', ({ position }) => (position === 0 ? '0 (leads first)' : position));
  return [
    sentence(
      words`Whoever led a round's first trick won ${phrase('round_win_rate', rate, ' of rounds')}, ${verdict}.${figures.length > 1 && ' Games won and lost go by the position in the first round.'}`,
    ),
    sideBySide(
      hasCharts && positionsChart(cell, suffix),
      table(
        [places],
        figures.map((name) => figureColumn(titleOf(name), seats, name)),
      ),
    ),
  ];
}
