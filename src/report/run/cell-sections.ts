// The sections on one cell: standings, head to head, round lengths and positions.

import type { HeadToHeadRow, MatchupRow, RatingRow, WinRateRow } from '../../results/tables.js';
import { isSignificant } from '../../stats/inference.js';
import { distinct } from '../../support/lists.js';
import { counted, formatWhole } from '../../support/text.js';
import { isRate, isSummaryFigure, POSITION_FIGURES, STRATEGY_FIGURES, titleOf } from '../../tally/figures.js';
import { boundedValueOf, Digits, figureColumn, formatP, isKnown, phrase } from '../digits.js';
import {
  type Block,
  type Column,
  columnsFor,
  folded,
  named,
  type Section,
  section,
  sentence,
  sideBySide,
  styled,
  table,
  tableKey,
  type Words,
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

/** A duel shows none, since its verdict alone allows for its stopping. */
const ratingsShown = (cell: CellRows, { results }: ReportInput): readonly RatingRow[] =>
  results.verdict ? [] : cell.ratings;

export function standingsSection(cell: CellRows, input: ReportInput): Section {
  const { anchor, isMetricChosen, results } = input;
  const ratings = new Map(ratingsShown(cell, input).map((row) => [row.strategy, row]));
  const isRated = ratings.size > 0;
  const order = isRated && !isMetricChosen ? [...ratings.keys()] : [];
  const rows = cell.standings.toSorted((a, b) => order.indexOf(a.strategy) - order.indexOf(b.strategy));
  const ratingOf = ({ strategy }: WinRateRow): RatingRow => ratings.get(strategy) as RatingRow;
  const { numbers, text, counts } = columnsFor(rows);
  const standings = table(
    [
      isRated && numbers('Rank', (row) => ratingOf(row).rank ?? '–'),
      text('Strategy', ({ strategy }) => named(strategy)),
    ],
    [
      isRated &&
        numbers('Possible ranks', (row) => distinct([ratingOf(row).best_rank, ratingOf(row).worst_rank]).join('–')),
      isRated && figureColumn('Rating', rows.map(ratingOf), 'rating', { kind: 'change', shown: 'column' }),
      figureColumn(titleOf(cell.figure), rows, cell.figure, { shown: 'column' }),
      rows.some(({ faults }) => faults > 0) && counts('Faults', ({ faults }) => faults),
      ...STRATEGY_FIGURES.filter((name) => name !== cell.figure).map((name) => figureColumn(titleOf(name), rows, name)),
      counts('Seats held', ({ games }) => games),
    ],
    rows.length > MAX_ROWS_SPLIT,
  );
  const key = [
    order.length === 0 && `In the order of ${titleOf(cell.figure).toLowerCase()}. ${direction(cell)}`,
    isRated &&
      `Ratings are from how often each strategy ends ahead of another at its table. ${anchor === undefined ? 'Their mean is 0' : `That of ${anchor} is 0`}, and a lead of 100 is being ahead 64% of the time. The possible ranks are those that the games do not rule out.`,
    `Rates are per seat held, so an even share is ${new Digits('win_rate', []).value(1 / cell.players)}.`,
    input.fields.length > 0 &&
      cell.contenders.length > 1 &&
      "A field's rates pool its games against all the strategies, so judge each of those by the even share.",
    results.verdict && "Unlike the verdict's interval, these do not allow for stopping as soon as the answer is known.",
  ];
  return section('Standings', standings, tableKey(key.filter(Boolean).join(' ')));
}

/** Those that follow the standings. */
export function cellSections(cell: CellRows, layout: CellLayout, input: ReportInput): Block {
  const hasPairs = cell.pairs.some((pair) => isKnown(boundedValueOf(pair, 'difference')));
  return [
    cell.matchups.length > 0 && section('Match-ups', matchups(cell, layout, input)),
    layout.hasCharts && section('Standings, drawn', standingsCharts(cell, layout, input)),
    hasPairs && section('Differences in overall results', headToHead(cell, layout, input)),
    recordDetails(cell.records, layout, input.results.records.length),
    section('The course of a game', lengths(cell, layout)),
    section('The edge by position', positions(cell, layout)),
  ];
}

function standingsCharts(cell: CellRows, { suffix }: CellLayout, input: ReportInput): Block {
  const hasRatings = ratingsShown(cell, input).some(({ rating }) => rating !== null);
  const charts = [hasRatings && ratingsChart(cell, suffix), standingsChart(cell, suffix)];
  return cell.standings.length > MAX_CHART_ROWS_UNFOLDED
    ? folded(`All ${cell.standings.length} strategies`, charts)
    : charts;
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

function matchups(cell: CellRows, { suffix, hasCharts }: CellLayout, input: ReportInput): Block {
  const { verdict } = input.results;
  const places = new Map(cell.ratings.map(({ strategy }, place) => [strategy, place]));
  const pairs = cell.matchups.filter(
    ({ strategy, opponent }) => Number(places.get(strategy)) < Number(places.get(opponent)),
  );
  const { numbers, counts } = columnsFor(pairs);
  const outcomeOf = ({ ahead_rate, p_value }: MatchupRow): Words =>
    isSignificant(p_value)
      ? styled('strong', Number(ahead_rate) > 0.5 ? '▲ ahead' : '▼ behind')
      : `the gap ${unclearWords({ p_value, difference: Number(ahead_rate) - 0.5 })}`;
  return [
    sentence(
      'Two strategies meet whenever each has a seat in one game. The one with the better total ends ahead, and a tie counts half.',
    ),
    hasCharts && pairs.length > 1 && !verdict && matchupsChart(cell, suffix, input),
    pairList(pairs, 'matchups.csv', input, () => [
      numbers('Outcome', verdict ? () => 'see the verdict' : outcomeOf),
      figureColumn('Ended ahead', pairs, 'ahead_rate'),
      counts('Meetings', ({ meetings }) => meetings),
    ]),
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
  const averages = table(
    [text('Figure', ({ title }) => title)],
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
