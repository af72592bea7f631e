import { cellName } from '../../engine/rules.js';
import type { MatchupRow, RatingRow } from '../../results/tables.js';
import { groupBy } from '../../support/lists.js';
import { counted } from '../../support/text.js';
import { isRate, titleOf } from '../../tally/figures.js';
import { gridPlot, hasRoomFor, type Square } from '../charts/grid.js';
import { bandPlot, barPlot, intervalChart, intervalNote, linePlot } from '../charts/plots.js';
import { boundedValueOf } from '../digits.js';
import type { Chart } from '../document.js';
import { type CellRows, type ReportInput, unclearWords } from './cells.js';

const MAX_GRID_SIZE = 40;
const MAX_NAMED_COLUMNS = 4;
/** A duel's scale reaches this many of the last interval's widths beyond it and 0. The first intervals may run off it. */
const WIDTHS_SHOWN = 4;

export function direction({ lowerIsBetter }: CellRows): string {
  return lowerIsBetter ? 'Lower is better.' : 'Higher is better.';
}

/** `suffix` tells this cell's file from those of other cells. */
function headingOf(name: string, suffix: string, title: string, cell: CellRows) {
  return { type: 'chart', file: `charts/${name}${suffix}.svg`, title: `${title}: ${cellName(cell)}` } as const;
}

export function standingsChart(cell: CellRows, suffix: string): Chart {
  const { figure, players, standings, summary } = cell;
  const subtitle = `${counted(summary.games, 'game')}. ${direction(cell)}${isRate(figure) ? ' The dashes mark an even share.' : ''}`;
  return intervalChart(
    { ...headingOf('standings', suffix, titleOf(figure), cell), subtitle },
    standings.map((row) => ({ label: row.strategy, estimate: boundedValueOf(row, figure) })),
    { figure, reference: isRate(figure) ? 1 / players : undefined },
  );
}

export function ratingsChart(cell: CellRows, suffix: string): Chart {
  const rows = cell.ratings.map((row) => ({ label: row.strategy, estimate: boundedValueOf(row, 'rating') }));
  const heading = { ...headingOf('ratings', suffix, 'Ratings', cell), subtitle: 'Higher ends ahead more often.' };
  return intervalChart(heading, rows, { figure: 'rating', kind: 'change', reference: 0 });
}

export function headToHeadChart(cell: CellRows, suffix: string): Chart {
  const { figure, pairs } = cell;
  const unit = isRate(figure) ? ', in percentage points' : '';
  const subtitle = `${titleOf(figure)}: the first minus the second${unit}. ${cell.lowerIsBetter ? 'Below' : 'Above'} 0 favours the first.`;
  const rows = pairs.map((pair) => ({
    label: `${pair.strategy} − ${pair.opponent}${pair.better === null ? ` (${unclearWords(pair)})` : ''}`,
    estimate: boundedValueOf(pair, 'difference'),
  }));
  const heading = { ...headingOf('head-to-head', suffix, 'Differences in overall results', cell), subtitle };
  return intervalChart(heading, rows, { figure, kind: 'change', reference: 0 });
}

/** Everyone against everyone, or against each of the field. Columns carry only numbers, unless they are few. */
export function matchupsChart(cell: CellRows, suffix: string, { strategies, fields }: ReportInput): Chart {
  const { ratings, matchups } = cell;
  const isListed = ({ strategy }: RatingRow): boolean => strategies.includes(strategy);
  const [all, opponents] =
    fields.length > 0 ? [ratings.filter(isListed), ratings.filter((row) => !isListed(row))] : [ratings, ratings];
  const [down, across] = [all, opponents].map((rows) => rows.slice(0, MAX_GRID_SIZE));
  const byStrategy = groupBy(matchups, ({ strategy }) => strategy);
  const hasNames = across.length <= MAX_NAMED_COLUMNS;
  const numberOf = (row: RatingRow): string => String(ratings.indexOf(row) + 1);
  const rows = down.map((row) => {
    const own = new Map(byStrategy.get(row.strategy)?.map((matchup) => [matchup.opponent, matchup]));
    const squares = across.map(({ strategy }) => own.get(strategy)).map((matchup) => matchup && squareOf(matchup));
    return { label: row.strategy, number: hasNames ? '' : `${numberOf(row)} `, squares };
  });
  const columns = across.map((row) => (hasNames ? row.strategy : numberOf(row)));
  const cut = Math.max(all.length, opponents.length) > MAX_GRID_SIZE ? ` The best ${MAX_GRID_SIZE} are drawn.` : '';
  const hasTexts = hasRoomFor(
    across.length,
    rows.flatMap(({ squares }) => squares.map((square) => square?.text ?? '')),
  );
  return {
    ...headingOf('matchups', suffix, 'Match-ups', cell),
    subtitle: `${hasTexts ? 'The percentage of their meetings in which' : 'How often'} the row ended ahead of the column. Blue is ahead, and red behind.${cut}`,
    plot: gridPlot(hasNames ? 'opponent' : "opponent's number", columns, rows),
  };
}

function squareOf({ ahead_rate }: MatchupRow): Square {
  const lead = Number(ahead_rate) - 0.5;
  return { shade: Math.max(-1, Math.min(1, 3 * lead)), text: (100 * Number(ahead_rate)).toFixed(0) };
}

export function lengthsChart(cell: CellRows, suffix: string): Chart {
  return {
    ...headingOf('round-lengths', suffix, 'Round lengths', cell),
    subtitle: `The share of ${counted(cell.summary.rounds, 'round')} that had each length.`,
    plot: barPlot(
      cell.lengths.map(({ tricks, share }) => ({ x: tricks, value: share })),
      'Tricks in the round',
    ),
  };
}

export function positionsChart(cell: CellRows, suffix: string): Chart {
  const points = cell.seats.map((seat) => ({ x: seat.position, ...boundedValueOf(seat, 'round_win_rate') }));
  return {
    ...headingOf('positions', suffix, 'Rounds won by position', cell),
    subtitle: `The dashes mark an even share. ${intervalNote(points)}`,
    plot: linePlot(points, 'Seats after the first leader', { figure: 'round_win_rate', reference: 1 / cell.players }),
  };
}

/** A duel's interval at each of its looks, of which there must be two or more. */
export function duelChart({ figure, lowerIsBetter }: CellRows, { looks, strategies: [a, b] }: ReportInput): Chart {
  const last = looks[looks.length - 1];
  const room = WIDTHS_SHOWN * (last.high - last.low);
  const [least, most] = [Math.min(0, ...looks.map(({ low }) => low)), Math.max(0, ...looks.map(({ high }) => high))];
  const range = [Math.max(least, Math.min(last.low, 0) - room), Math.min(most, Math.max(last.high, 0) + room)] as const;
  const cut = range[0] > least || range[1] < most ? ', cut off where it is widest' : '';
  const points = looks.map((look) => ({ ...look, x: look.games }));
  return {
    type: 'chart',
    file: 'charts/duel.svg',
    title: `${titleOf(figure)}: ${a} minus ${b}`,
    subtitle: `In percentage points; ${lowerIsBetter ? 'below' : 'above'} 0 favours the first. The band is the 95% interval after so many games${cut}.`,
    plot: bandPlot(points, 'Games', { figure, kind: 'change', reference: 0 }, range),
  };
}
