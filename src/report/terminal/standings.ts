import { cellName } from '../../run/plan.js';
import { groupBy } from '../../support/lists.js';
import { counted, formatWhole } from '../../support/text.js';
import { isRate } from '../../tally/figures.js';
import { type CellRows, POOLED_FIELD } from '../cells.js';
import { type BoundedValue, boundedValueOf, Digits, FIGURE_TITLES, phrase } from '../digits.js';
import type { ReportInput } from '../input.js';
import { rankRange, ratingKey, standingsOf } from '../standings.js';
import { fittingColumns, type TextColumn, terminalWidth, textTable, wrapped } from './layout.js';

/** Beyond this many rows, columns that do not fit are left out, and do not go on in a second table. */
const MAX_ROWS_SPLIT = 4;
const MAX_BARS = 12;
const BAR_WIDTH = 30;
const BAR_INDENT = 16;

export function standings(cell: CellRows, input: ReportInput): string[] {
  const { summary, players } = cell;
  const { rows, ratings, figures } = standingsOf(cell, input);
  const numbers = (heading: string, cells: readonly string[], last = ''): TextColumn => ({
    heading,
    cells: [...cells, last],
  });
  const withInterval = (heading: string, figure: string, estimates: readonly BoundedValue[]): TextColumn[] => {
    const digits = new Digits(figure, estimates, figure === 'rating' ? 'change' : 'level');
    const values = estimates.map(({ value }) => digits.value(value));
    const intervals = estimates.map((estimate) => (estimate.low === null ? '–' : digits.interval(estimate)));
    return [
      numbers(heading, values, isRate(figure) ? digits.value(1 / players) : ''),
      numbers('95% interval', intervals),
    ];
  };
  const [[metric, interval], ...others] = figures.map((figure) =>
    withInterval(
      FIGURE_TITLES[figure],
      figure,
      rows.map((row) => boundedValueOf(row, figure)),
    ),
  );
  const hasRatings = ratings.length > 0;
  const keys = [
    ...(hasRatings
      ? [
          numbers(
            'Rank',
            ratings.map(({ rank }) => String(rank ?? '–')),
          ),
        ]
      : []),
    { heading: 'Strategy', cells: [...rows.map(({ strategy }) => strategy), '(an even share)'], isText: true },
  ];
  const columns = [
    ...(hasRatings
      ? [
          numbers('Possible ranks', ratings.map(rankRange)),
          ...withInterval(
            'Rating',
            'rating',
            ratings.map((row) => boundedValueOf(row, 'rating')),
          ),
        ]
      : []),
    metric,
    interval,
    ...(rows.some(({ faults }) => faults > 0)
      ? [
          numbers(
            'Faults',
            rows.map(({ faults }) => formatWhole(faults)),
          ),
        ]
      : []),
    ...others.map(([values]) => values),
  ];
  const count = rows.length > MAX_ROWS_SPLIT ? fittingColumns(keys, columns) : columns.length;
  const key = [
    hasRatings && ratingKey(input),
    input.fields.length > 0 && cell.contenders.length > 1 && POOLED_FIELD,
    count < columns.length && 'More columns are in win-rates.csv.',
  ];
  return [
    wrapped(`${cellName(cell)}: ${counted(summary.games, 'game')} on ${counted(summary.deals, 'deal')}`),
    textTable(keys, columns.slice(0, count)),
    wrapped(key.filter((sentence) => sentence !== false).join(' ')),
  ];
}

export function verdict(cell: CellRows, { results, strategies: [a, b], fields, margin = 0 }: ReportInput): string {
  const finding = {
    better: `${a} is better than ${b}`,
    worse: `${a} is worse than ${b}`,
    equal: `${a} and ${b} are equal to within ${Number((margin * 100).toPrecision(6))} percentage points`,
    inconclusive: `the duel of ${a} and ${b} is inconclusive`,
  }[results.verdict ?? 'inconclusive'];
  const gap = boundedValueOf(cell.pairs[0], 'difference');
  const size = new Digits(cell.figure, [gap], 'change').phrase(gap, ' percentage points');
  return [
    `Verdict after ${counted(results.games ?? 0, 'game')}${fields.length > 0 ? ' each' : ''}: ${finding}.`,
    `${FIGURE_TITLES[cell.figure]}, ${a} minus ${b}: ${size}.`,
    'This interval, unlike those in the table, allows for stopping as soon as the answer is known.',
  ].join('\n');
}

export function roundLengths({ lengths, summary }: CellRows): string {
  // The rare long rounds share the last bar.
  const [first, last] = [lengths[0].tricks, summary.tricks_p99];
  const width = Math.ceil((last - first + 1) / MAX_BARS);
  const lastBar = Math.floor((last - first) / width);
  const groups = groupBy(lengths, ({ tricks }) => Math.min(lastBar, Math.floor((tricks - first) / width)));
  const shares = Array.from({ length: lastBar + 1 }, (_, bar) =>
    (groups.get(bar) ?? []).reduce((sum, { share }) => sum + share, 0),
  );
  const bars = shares.map((share, bar) => {
    const from = first + bar * width;
    const to = bar === lastBar ? summary.tricks_max : from + width - 1;
    const blocks = '█'.repeat(
      Math.round((share / Math.max(...shares)) * Math.min(BAR_WIDTH, terminalWidth() - BAR_INDENT)),
    );
    return `${(to > from ? `${from}-${to}` : `${from}`).padStart(8)} ${(share * 100).toFixed(1).padStart(5)}% ${blocks}`.trimEnd();
  });
  return [wrapped(`Tricks per round: ${phrase('tricks_mean', boundedValueOf(summary, 'tricks_mean'))}`), ...bars].join(
    '\n',
  );
}
