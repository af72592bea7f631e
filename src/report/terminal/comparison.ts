// The cells of a comparison: a few side by side, or many with a row each.

import { FEW_VARIANTS } from '../../results/factors.js';
import { MIN_UNITS } from '../../stats/inference.js';
import { distinct } from '../../support/lists.js';
import { formatWhole } from '../../support/text.js';
import { type Figure, figureOf, isRate, type StrategyFigure } from '../../tally/figures.js';
import { byTableSize, type CellRows, standingOf } from '../cells.js';
import { Digits, FIGURE_TITLES } from '../digits.js';
import { clearWins } from '../findings.js';
import type { ReportInput } from '../input.js';
import { plainText } from '../markup.js';
import { type Measure, measuresOf, settingGroups } from '../measures.js';
import { effectFinding, standoutWords, VIRTUE_WORDS } from '../option-findings.js';
import { isClear } from '../sweep-findings.js';
import { fittingColumns, type TextColumn, textTable, wrapped } from './layout.js';

/** With more strategies than this, a row names only the one that ranked first. */
const MAX_STRATEGY_COLUMNS = 3;
const LEFT_TO_FILES: readonly Figure[] = ['passes_mean', 'plays_mean'];
const EDGE_KEY = 'An edge is in percentage points above an even share.';

interface Line extends Pick<Measure, 'title' | 'of' | 'digits'> {
  readonly figure: Figure;
  readonly strategy?: string;
}

export function comparisonParts(cells: readonly CellRows[], input: ReportInput): string[] {
  const hasRows =
    input.variants.length > FEW_VARIANTS || input.rankBy || input.factors.some(({ isOption }) => isOption);
  return hasRows ? rowTables(cells, input) : columnTables(cells, input);
}

/** A table for each number of players with the variants as columns, or with one variant a table over player counts. */
function columnTables(cells: readonly CellRows[], input: ReportInput): string[] {
  const { results, variants } = input;
  const { main, more } = measuresOf(cells[0], input);
  const figures = distinct<StrategyFigure>([...cells.map(({ figure }) => figure), 'win_rate', 'loss_rate']);
  // A strategy that plays only itself has an even share, whatever the rules.
  const telling = figures.filter((figure) => input.labels.length > 1 || !isRate(figure));
  const lines: Line[] = [
    ...[...main, ...more].filter(({ figure }) => !LEFT_TO_FILES.includes(figure)),
    ...telling.flatMap((figure) => input.labels.map((label) => strategyLine(label, figure))),
  ];
  const clear = results.differences?.filter(isClear) ?? [];
  const markOf = ({ figure, strategy }: Line, { variant, players }: CellRows): string => {
    const row = clear.find(
      (row) =>
        row.figure === figure &&
        row.strategy === (strategy ?? null) &&
        row.variant === variant &&
        row.players === players,
    );
    return row === undefined ? '  ' : (row.difference as number) > 0 ? ' ▲' : ' ▼';
  };
  const seats = ({ players }: CellRows): string => `${players} players`;
  const rules = ({ variant }: CellRows): string => variant;
  const [titleOf, headingOf] = variants.length > 1 ? [seats, rules] : [rules, seats];
  const groups = variants.length > 1 ? byTableSize(cells).map(([, group]) => group) : [cells];

  const tables = groups.map((group) => {
    const digits = lines.map((line) => line.digits(group.map(line.of)));
    const columns = group.map((cell) => ({
      heading: headingOf(cell),
      cells: [
        `${formatWhole(cell.summary.games)}  `,
        ...lines.map((line, index) => digits[index].value(line.of(cell).value) + markOf(line, cell)),
      ],
    }));
    return textTable(
      [{ heading: titleOf(group[0]), cells: ['Games', ...lines.map(({ title }) => title)], isText: true }],
      columns,
    );
  });
  const key = cells.some(({ summary }) => summary.deals >= MIN_UNITS)
    ? '▲ and ▼ mark a difference from the first variant with as many players that is more than noise.'
    : 'There are too few deals to test a difference between the variants.';
  return [...tables, wrapped(`${results.differences?.length ? `${key} ` : ''}${EDGE_KEY}`)];
}

function strategyLine(strategy: string, figure: StrategyFigure): Line {
  return {
    title: `${FIGURE_TITLES[figure]}: ${strategy}`,
    figure,
    strategy,
    of: (cell) => standingOf(cell, strategy, figure),
    digits: (estimates) => new Digits(figure, estimates),
  };
}

/** A table for each number of players, or with one variant a single table. A row is never split. */
function rowTables(cells: readonly CellRows[], input: ReportInput): string[] {
  const [ranking, ...others] = measuresOf(cells[0], input).main;
  const hasIntervals = cells.some(({ summary }) => summary.deals >= MIN_UNITS);
  const tables = settingGroups(cells, input, ranking).map((group) => ({
    ...group,
    ...columnsOf(group.rows, [ranking, ...others], input),
  }));
  const count = Math.min(...tables.map(({ keys, columns }) => fittingColumns(keys, columns)));
  const parts = tables.flatMap(({ title, players, keys, columns }) => {
    const best = input.standouts
      .filter((standout) => standout.players === players)
      .map((standout) => {
        const { name, detail } = standoutWords(standout, cells, input);
        return wrapped(`${VIRTUE_WORDS[standout.virtue].title}: ${name} (${detail})`);
      });
    return [wrapped(title), textTable(keys, columns.slice(0, count)), best.join('\n')];
  });
  const missing = tables[0].columns.slice(count).map(({ heading }) => heading.toLowerCase());
  const key = [
    hasIntervals ? "± is a column's widest 95% interval." : 'There are too few deals for intervals.',
    EDGE_KEY,
    ...(missing.length > 0 ? [`With no room here, left to the files: ${missing.join('; ')}.`] : []),
  ];
  const finding = effectFinding(cells, input);
  return [...parts, wrapped(key.join(' ')), finding ? wrapped(plainText(finding)) : ''];
}

/** Each ends in a row for the widest intervals. */
function columnsOf(
  rows: readonly CellRows[],
  [ranking, ...others]: readonly Measure[],
  { factors, labels, strategies: listed, variants }: ReportInput,
): Record<'keys' | 'columns', TextColumn[]> {
  const text = (heading: string, textOf: (cell: CellRows) => unknown): TextColumn => ({
    heading,
    cells: [...rows.map((cell) => String(textOf(cell))), ''],
    isText: true,
  });
  const numbers = ({ title, of, digits }: Line): TextColumn => {
    const estimates = rows.map(of);
    const written = digits(estimates);
    return {
      heading: title,
      cells: [...estimates.map(({ value }) => written.value(value)), written.widest(estimates)],
    };
  };
  const strategies =
    listed.length > MAX_STRATEGY_COLUMNS
      ? [text('Did best', (cell) => clearWins(cell)?.[0].better ?? '(not clear)')]
      : listed.map((label) => numbers(strategyLine(label, figureOf(variants[0].metric))));
  const keys = factors.map(({ name, byVariant }) => text(name, ({ variant }) => byVariant.get(variant)));
  return {
    keys: keys.length > 0 ? keys : [text('players', ({ players }) => players)],
    columns: [numbers(ranking), ...(labels.length > 1 ? strategies : []), ...others.map(numbers)],
  };
}
