import type { MatchupRow, RatingRow } from '../../results/row-types.js';
import { cellName } from '../../run/plan.js';
import { isSignificant } from '../../stats/inference.js';
import { groupBy } from '../../support/lists.js';
import { counted } from '../../support/text.js';
import { isRate } from '../../tally/figures.js';
import { type CellRows, unclearWords } from '../cells.js';
import { type BoundedValue, boundedValueOf, Digits, FIGURE_TITLES, isKnown } from '../digits.js';
import type { ReportInput } from '../input.js';
import { behind, GRID, GROUND, inkOn, MUTED, more } from './colours.js';
import type { Chart } from './frame.js';
import { gridPlot, hasRoomFor, type Square } from './grid.js';
import { intervalPlot, linePlot, sharePlot } from './plots.js';

const MAX_GRID_SIZE = 40;
const MAX_NAMED_COLUMNS = 4;
const AHEAD = 'triangle-up';
const BEHIND = 'triangle-down';

const POSITION_AXIS = 'Seats after the first leader';
const LENGTH_AXIS = 'Tricks in the round';

export function direction({ lowerIsBetter }: CellRows): string {
  return lowerIsBetter ? 'Lower is better.' : 'Higher is better.';
}

/** Says what the whiskers are, or that there are none. */
export function intervalNote(estimates: readonly BoundedValue[]): string {
  return estimates.some(({ low }) => low !== null) ? 'Whiskers are 95% intervals.' : 'There are no intervals.';
}

/** A chart of labelled estimates of one figure; `note` goes before the words on the whiskers. */
export function intervalChart(
  heading: { name: string; title: string; note: string },
  figure: string,
  rows: readonly { label: string; estimate: BoundedValue }[],
  { kind = 'level', reference }: { kind?: 'level' | 'change'; reference?: number } = {},
): Chart {
  const known = rows.filter(({ estimate }) => isKnown(estimate));
  const estimates = known.map((row) => row.estimate);
  const digits = new Digits(figure, estimates, kind);
  return {
    name: heading.name,
    title: heading.title,
    subtitle: `${heading.note} ${intervalNote(estimates)}`,
    plot: intervalPlot(
      known.map((row) => ({ ...row, text: digits.value(row.estimate.value) })),
      { reference, percent: isRate(figure) ? (kind === 'level' ? '%' : '') : undefined },
    ),
  };
}

export function standingsChart(cell: CellRows, suffix: string): Chart {
  const { figure, players, standings, summary } = cell;
  const even = isRate(figure) ? ' The dashes mark an even share.' : '';
  return intervalChart(
    {
      name: `standings${suffix}`,
      title: `${FIGURE_TITLES[figure]}: ${cellName(cell)}`,
      note: `${counted(summary.games, 'game')}. ${direction(cell)}${even}`,
    },
    figure,
    standings.map((row) => ({ label: row.strategy, estimate: boundedValueOf(row, figure) })),
    { reference: isRate(figure) ? 1 / players : undefined },
  );
}

export function ratingsChart(cell: CellRows, suffix: string): Chart {
  const rows = cell.ratings.map((row) => ({ label: row.strategy, estimate: boundedValueOf(row, 'rating') }));
  const heading = { name: `ratings${suffix}`, title: `Ratings: ${cellName(cell)}`, note: 'Higher is better.' };
  return intervalChart(heading, 'rating', rows, { kind: 'change', reference: 0 });
}

export function headToHeadChart(cell: CellRows, suffix: string): Chart {
  const { figure, pairs } = cell;
  const unit = isRate(figure) ? ', in percentage points' : '';
  const sign = cell.lowerIsBetter ? 'Below' : 'Above';
  const note = `${FIGURE_TITLES[figure]}: the first minus the second${unit}. ${sign} 0 favours the first.`;
  const rows = pairs.map((pair) => ({
    label: `${pair.strategy} − ${pair.opponent}${pair.better === null ? ` (${unclearWords(pair)})` : ''}`,
    estimate: boundedValueOf(pair, 'difference'),
  }));
  const heading = { name: `head-to-head${suffix}`, title: `Differences in overall results: ${cellName(cell)}`, note };
  return intervalChart(heading, figure, rows, { kind: 'change', reference: 0 });
}

/** Everyone against everyone, or against each of the field. Columns carry only the ranks, unless they are few. */
export function matchupsChart(cell: CellRows, suffix: string, { strategies, fields }: ReportInput): Chart {
  const { ratings, matchups } = cell;
  const isListed = ({ strategy }: RatingRow): boolean => strategies.includes(strategy);
  const [all, opponents] =
    fields.length > 0 ? [ratings.filter(isListed), ratings.filter((row) => !isListed(row))] : [ratings, ratings];
  const [down, across] = [all, opponents].map((rows) => rows.slice(0, MAX_GRID_SIZE));
  const byStrategy = groupBy(matchups, ({ strategy }) => strategy);
  const hasNames = across.length <= MAX_NAMED_COLUMNS;
  const numberOf = ({ rank }: RatingRow): string => String(rank ?? '–');
  const rows = down.map((row) => {
    const own = new Map(byStrategy.get(row.strategy)?.map((matchup) => [matchup.opponent, matchup]));
    const squares = across.map(({ strategy }) => own.get(strategy)).map((matchup) => matchup && squareOf(matchup));
    return { label: hasNames ? row.strategy : `${numberOf(row)} ${row.strategy}`, squares };
  });
  const columns = across.map((row) => (hasNames ? row.strategy : numberOf(row)));
  const cut = Math.max(all.length, opponents.length) > MAX_GRID_SIZE ? ` The best ${MAX_GRID_SIZE} are drawn.` : '';
  const plot = gridPlot({ rowTitle: '', columnTitle: hasNames ? 'opponent' : "opponent's rank", columns, rows });
  const hasTexts = hasRoomFor(
    across.length,
    rows.flatMap(({ squares }) => squares.map((square) => square?.text ?? '')),
  );
  const legend = [
    { label: 'ahead', shape: hasTexts ? 'square' : AHEAD, colour: more(0.8) },
    { label: 'behind', shape: hasTexts ? 'square' : BEHIND, colour: behind(0.8) },
    { label: 'not clear', shape: 'square', colour: GRID },
  ];
  return {
    name: `matchups${suffix}`,
    title: `Match-ups: ${cellName(cell)}`,
    subtitle: `${hasTexts ? 'The percentage of their meetings in which' : 'Whether'} the row ended ahead of the column.${cut}`,
    plot: { ...plot, legend },
  };
}

function squareOf({ ahead_rate, p_value }: MatchupRow): Square {
  const rate = Number(ahead_rate);
  const text = (100 * rate).toFixed(0);
  if (!isSignificant(p_value)) return { fill: GROUND, ink: MUTED, text };
  const share = Math.min(1, 0.25 + 2 * Math.abs(rate - 0.5));
  return { fill: (rate > 0.5 ? more : behind)(share), ink: inkOn(share), text, shape: rate > 0.5 ? AHEAD : BEHIND };
}

export function lengthsChart(cell: CellRows, suffix: string): Chart {
  return {
    name: `round-lengths${suffix}`,
    title: `Round lengths: ${cellName(cell)}`,
    subtitle: `The share of ${counted(cell.summary.rounds, 'round')} that had each length.`,
    plot: sharePlot(
      cell.lengths.map(({ tricks, share }) => ({ x: tricks, share })),
      LENGTH_AXIS,
    ),
  };
}

export function positionsChart(cell: CellRows, suffix: string): Chart {
  const points = cell.seats.map((seat) => ({ x: seat.position, ...boundedValueOf(seat, 'round_win_rate') }));
  return {
    name: `positions${suffix}`,
    title: `Rounds won by position: ${cellName(cell)}`,
    subtitle: `The dashes mark an even share. ${intervalNote(points)}`,
    plot: linePlot([{ points }], POSITION_AXIS, { percent: '%', reference: 1 / cell.players }),
  };
}
