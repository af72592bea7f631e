// The sections on one cell: standings, head to head, round lengths and positions.

import { isSignificant } from '../../stats/inference.js';
import { counted, formatWhole } from '../../support/text.js';
import { isRate, POSITION_FIGURES } from '../../tally/figures.js';
import { type CellRows, POOLED_FIELD, unclearWords } from '../cells.js';
import {
  direction,
  headToHeadChart,
  lengthsChart,
  matchupsChart,
  positionsChart,
  ratingsChart,
  standingsChart,
} from '../charts/cell-charts.js';
import { boundedValueOf, column, Digits, FIGURE_TITLES, formatP, isKnown, phrase } from '../digits.js';
import type { ReportInput } from '../input.js';
import {
  type Content,
  figure,
  folded,
  gallery,
  type Html,
  html,
  named,
  type Section,
  sideBySide,
  table,
} from '../markup.js';
import { measuresOf } from '../measures.js';
import { cycleWarnings } from '../ranking-notes.js';
import { rankRange, ratingKey, standingsOf } from '../standings.js';
import { recordSection } from './record-section.js';

export interface CellLayout {
  /** What tells this cell's chart files from those of other cells. */
  readonly suffix: string;
  readonly hasCharts: boolean;
  readonly listsPairs: boolean;
}

const MAX_PAIRS_UNFOLDED = 6;
const MAX_CHART_ROWS_UNFOLDED = 20;

export function cellSections(cell: CellRows, layout: CellLayout, input: ReportInput): Section[] {
  const hasPairs = cell.pairs.some((pair) => isKnown(boundedValueOf(pair, 'difference')));
  const sections: (Section | false)[] = [
    { title: 'Standings', body: standings(cell, input) },
    cell.matchups.length > 0 && { title: 'Match-ups', body: matchups(cell, layout, input) },
    layout.hasCharts && { title: 'Standings, drawn', body: standingsCharts(cell, layout, input) },
    hasPairs && { title: 'Differences in overall results', body: headToHead(cell, layout) },
    cell.records.length > 0 && recordSection(cell.records, layout, input.results.records.length),
    { title: 'The course of a game', body: lengths(cell, layout) },
    { title: 'The edge by position', body: positions(cell, layout) },
  ];
  return sections.filter((section) => section !== false);
}

function standings(cell: CellRows, input: ReportInput): Html {
  const { rows, ratings, figures } = standingsOf(cell, input);
  const estimates = ratings.map((row) => boundedValueOf(row, 'rating'));
  const digits = new Digits('rating', estimates, 'change');
  const hasRatings = ratings.length > 0;
  const columns: (readonly [heading: string, cells: readonly Content[]] | false)[] = [
    [
      hasRatings ? 'Rank and strategy' : 'Strategy',
      rows.map(
        ({ strategy }, index) =>
          html`${hasRatings && html`<span class="rank">${ratings[index].rank ?? '–'}</span> `}${named(strategy)}`,
      ),
    ],
    hasRatings && ['Possible ranks', ratings.map(rankRange)],
    hasRatings && [
      'Rating',
      estimates.map((estimate, index) =>
        ratings[index].strategy === input.anchor ? html`0 <small>the anchor</small>` : digits.cell(estimate),
      ),
    ],
    ...figures.map((name) => [FIGURE_TITLES[name], column(rows, name)] as const),
    ['Seats held', rows.map(({ games }) => formatWhole(games))],
    rows.some(({ faults }) => faults > 0) && ['Faults', rows.map(({ faults }) => formatWhole(faults))],
  ];
  const shown = columns.filter((one) => one !== false);
  const order =
    hasRatings && !input.isMetricChosen
      ? ''
      : `In the order of ${FIGURE_TITLES[cell.figure].toLowerCase()}. ${direction(cell)} `;
  const even = new Digits('win_rate', []).value(1 / cell.players);
  const pooled = input.fields.length > 0 && cell.contenders.length > 1;
  return html`${cycleWarnings([cell]).map((warning) => html`<p class="notice">${warning}</p>`)}
${table(
  shown.map(([heading]) => heading),
  rows.map((_, index) => shown.map(([, cells]) => cells[index])),
)}<p class="key">${order}${hasRatings && `${ratingKey(input)} The possible ranks are those that the games do not rule out. `}Rates are per seat held, so an even share is ${even}.${pooled && ` ${POOLED_FIELD}`}</p>\n`;
}

function standingsCharts(cell: CellRows, { suffix }: CellLayout, input: ReportInput): Html {
  const hasRatings = standingsOf(cell, input).ratings.some(({ rating }) => rating !== null);
  const charts = gallery([...(hasRatings ? [ratingsChart(cell, suffix)] : []), standingsChart(cell, suffix)]);
  return cell.standings.length > MAX_CHART_ROWS_UNFOLDED
    ? folded(`All ${cell.standings.length} strategies`, charts)
    : charts;
}

function matchups(cell: CellRows, { suffix, hasCharts, listsPairs }: CellLayout, input: ReportInput): Html {
  const places = new Map(cell.ratings.map(({ strategy }, place) => [strategy, place]));
  const pairs = cell.matchups.filter(
    ({ strategy, opponent }) => Number(places.get(strategy)) < Number(places.get(opponent)),
  );
  const tableOf = (): Html => {
    const rates = column(pairs, 'ahead_rate');
    const rows = pairs.map(({ strategy, opponent, meetings, ahead_rate, p_value }, index) => [
      html`${named(strategy)} <small>against ${named(opponent)}</small>`,
      input.results.verdict
        ? 'see the verdict'
        : isSignificant(p_value)
          ? html`<b>${Number(ahead_rate) > 0.5 ? '▲ ahead' : '▼ behind'}</b>`
          : `the gap ${unclearWords({ p_value, difference: Number(ahead_rate) - 0.5 })}`,
      rates[index],
      formatWhole(meetings),
    ]);
    return table(['Pair', 'Outcome', 'Ended ahead', 'Meetings'], rows);
  };
  const hasGrid = hasCharts && pairs.length > 1 && !input.results.verdict;
  return html`<p>Two strategies meet whenever each has a seat in one game. The one with the better total ends ahead, and a tie counts half.</p>
${hasGrid && figure(matchupsChart(cell, suffix, input))}${pairList(pairs.length, listsPairs, 'matchups.csv', tableOf)}`;
}

function pairList(count: number, listsPairs: boolean, file: string, tableOf: () => Html): Html {
  if (!listsPairs) return html`<p>Every pair is in <code>${file}</code>.</p>`;
  return count > MAX_PAIRS_UNFOLDED ? folded(`All ${counted(count, 'pair')}`, tableOf()) : tableOf();
}

function pairsTable({ figure, pairs }: CellRows): Html {
  const estimates = pairs.map((pair) => boundedValueOf(pair, 'difference'));
  const digits = new Digits(figure, estimates, 'change');
  const rows = pairs.map(({ strategy, opponent, better, p_value, difference }, index) => [
    html`${named(strategy)} <small>against ${named(opponent)}</small>`,
    better === null
      ? `the gap ${unclearWords({ p_value, difference })}`
      : html`<b>${better === strategy ? '▲ better' : '▼ worse'}</b>`,
    digits.cell(estimates[index]),
    formatP(p_value),
  ]);
  const unit = isRate(figure) && html` <small>percentage points</small>`;
  return table(['Pair', 'Outcome', html`Difference${unit}`, 'Adjusted p'], rows);
}

function headToHead(cell: CellRows, { suffix, hasCharts, listsPairs }: CellLayout): Html {
  const { pairs } = cell;
  const clear = pairs.filter((pair) => pair.better !== null).length;
  const untested = pairs.filter((pair) => pair.p_value === null).length;
  const verdict =
    pairs.length === 1
      ? `The gap ${clear ? 'is more than noise' : unclearWords(pairs[0])}.`
      : `The gap is more than noise in ${formatWhole(clear)} of the ${formatWhole(pairs.length)} pairs${untested > 0 ? `; ${formatWhole(untested)} could not be tested` : ''}.`;
  const list = pairList(pairs.length, listsPairs, 'head-to-head.csv', () => pairsTable(cell));
  const hasChart = hasCharts && pairs.length <= MAX_PAIRS_UNFOLDED;
  return html`<p>Each strategy's ${FIGURE_TITLES[cell.figure].toLowerCase()} against all its opponents, minus another's, as in <code>head-to-head.csv</code>.${cell.standings.length > 2 && ' It does not say how the two did against each other.'} ${verdict}</p>
${sideBySide(hasChart && figure(headToHeadChart(cell, suffix)), list)}`;
}

function lengths(cell: CellRows, { suffix, hasCharts }: CellLayout): Html {
  const { summary } = cell;
  const { main, more } = measuresOf(cell, {});
  const rows = [...main, ...more]
    .filter(({ isEdge }) => !isEdge)
    .map(({ title, of, digits }) => [title, digits([of(cell)]).cell(of(cell))]);
  return html`<p>At least half of the rounds were over within ${counted(summary.tricks_p50, 'trick')}, 90% within ${summary.tricks_p90} and 99% within ${summary.tricks_p99}. The longest took ${summary.tricks_max}.</p>
${sideBySide(hasCharts && figure(lengthsChart(cell, suffix)), table(['Figure', 'Average'], rows))}`;
}

function positions(cell: CellRows, { suffix, hasCharts }: CellLayout): Html {
  const { players, seats } = cell;
  const rate = boundedValueOf(seats[0], 'round_win_rate');
  const even = `an even share of ${new Digits('round_win_rate', [rate]).value(1 / players)}`;
  const verdict =
    rate.low !== null && rate.low > 1 / players
      ? `more than ${even}`
      : rate.high !== null && rate.high < 1 / players
        ? `less than ${even}`
        : rate.low === null
          ? `with no interval to compare it with ${even}`
          : `which cannot be told from ${even}`;
  const figures = POSITION_FIGURES.filter((name) => seats[0][name] !== null);
  const columns = figures.map((name) => column(seats, name));
  const rows = seats.map(({ position }, index) => [
    position === 0 ? '0 (leads first)' : position,
    ...columns.map((cells) => cells[index]),
  ]);
  return html`<p>Whoever led a round's first trick won ${phrase('round_win_rate', rate, ' of rounds')}, ${verdict}.${figures.length > 1 && ' Games won and lost go by the position in the first round.'}</p>
${sideBySide(hasCharts && figure(positionsChart(cell, suffix)), table(['Position', ...figures.map((name) => FIGURE_TITLES[name])], rows))}`;
}
