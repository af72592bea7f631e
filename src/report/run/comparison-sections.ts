// The sections that lead a run of several cells: a few side by side, or many with a row each.

import { FEW_VARIANTS } from '../../results/factors.js';
import { MIN_UNITS } from '../../stats/inference.js';
import { distinct, groupBy } from '../../support/lists.js';
import { formatWhole } from '../../support/text.js';
import { type Figure, isRate, type StrategyFigure, titleOf } from '../../tally/figures.js';
import { Digits } from '../digits.js';
import {
  type Block,
  type Column,
  columnsFor,
  figuresTable,
  folded,
  named,
  section,
  styled,
  table,
  tableKey,
  type Words,
} from '../document.js';
import { byTableSize, type CellRows, type ReportInput, standingOf } from './cells.js';
import { clearWins } from './findings.js';
import { type Measure, measuresOf } from './measures.js';
import { standoutSection } from './standout-section.js';
import { effectWords, isClear } from './sweep-findings.js';

/** With more strategies than this, a row names only the one that ranked first. */
const MAX_STRATEGY_COLUMNS = 3;
const MAX_ROWS_UNFOLDED = 12;
const EDGE_KEY = 'An edge is in percentage points above an even share.';

interface Line extends Pick<Measure, 'title' | 'of' | 'digits'> {
  readonly figure: Figure;
  readonly strategy?: string;
}

export function comparisonSections(cells: readonly CellRows[], input: ReportInput): Block {
  const { variants, factors, effects, rankBy } = input;
  if (variants.length <= FEW_VARIANTS && !rankBy && !factors.some(({ isOption }) => isOption)) {
    return [section('Side by side', columnTables(cells, input)), standoutSection(cells, input)];
  }
  return [
    effects.length > 0 && section('What each option does', effectsBody(cells, input)),
    standoutSection(cells, input),
    section('Every cell', rowTables(cells, input)),
  ];
}

function strategyLine(strategy: string, figure: StrategyFigure): Line {
  return {
    ...{ figure, strategy },
    title: `${titleOf(figure)}: ${strategy}`,
    of: (cell) => standingOf(cell, strategy, figure),
    digits: (estimates) => new Digits(figure, estimates),
  };
}

/** A table for each number of players with the variants as columns, or with one variant a table over player counts. */
function columnTables(cells: readonly CellRows[], { differences, variants, labels }: ReportInput): Block {
  const { main, more } = measuresOf(cells[0]);
  const figures = distinct<StrategyFigure>([...cells.map(({ figure }) => figure), 'win_rate', 'loss_rate']);
  // A strategy that plays only itself has an even share, whatever the rules.
  const telling = figures.filter((figure) => labels.length > 1 || !isRate(figure));
  const lines: Line[] = [
    ...main,
    ...more,
    ...telling.flatMap((figure) => labels.map((label) => strategyLine(label, figure))),
  ];
  const keyOf = (...parts: unknown[]): string => JSON.stringify(parts);
  const clear = new Map(
    differences
      .filter(isClear)
      .map((row) => [keyOf(row.variant, row.players, row.figure, row.strategy), row.difference]),
  );
  const markOf = ({ figure, strategy }: Line, { variant, players }: CellRows): Words => {
    const difference = clear.get(keyOf(variant, players, figure, strategy));
    return difference && styled('strong', difference > 0 ? '▲ ' : '▼ ');
  };
  const seats = ({ players }: CellRows): Words => `${players} players`;
  const rules = ({ variant }: CellRows): Words => named(variant);
  const [cornerOf, headingOf] = variants.length > 1 ? [seats, rules] : [rules, seats];
  const groups = variants.length > 1 ? byTableSize(cells).map(([, group]) => group) : [cells];
  const tables = groups.map((group) => {
    const digits = lines.map((line) => line.digits(group.map(line.of)));
    const columns = group.map((cell) => ({
      heading: headingOf(cell),
      cells: [
        formatWhole(cell.summary.games),
        ...lines.map((line, index) => [markOf(line, cell), digits[index].cell(line.of(cell))]),
      ],
    }));
    const titles = ['Games', ...lines.map(({ title }) => title)];
    const heading = groups.length > 1 ? 'Figure' : cornerOf(group[0]);
    const figures = figuresTable({ heading, cells: titles, isText: true }, columns);
    return groups.length > 1 ? folded(cornerOf(group[0]), figures, group === groups[0]) : figures;
  });
  const key = cells.some(({ summary }) => summary.deals >= MIN_UNITS)
    ? '▲ and ▼ mark a difference from the first variant with as many players that is more than noise.'
    : 'There are too few deals to test a difference between the variants.';
  return [tables, tableKey(`${differences.length > 0 ? `${key} ` : ''}${EDGE_KEY}`)];
}

/** A table for each number of players, or with one variant a single table, in the order of a measure. */
function rowTables(cells: readonly CellRows[], input: ReportInput): Block {
  const { factors, labels, strategies } = input;
  const { main } = measuresOf(cells[0], input.rankBy);
  const [ranking] = main;
  // Length and fairness come first, and a terminal never leaves them out.
  const needed = main.findLastIndex(({ figure }) => figure === 'moves_per_game' || figure === 'win_rate') + 1 || 1;
  const groups = factors.length > 0 ? byTableSize(cells).map(([, group]) => group) : [cells];
  const tables = groups.map((group) => {
    const rows = group.toSorted((a, b) => Math.abs(ranking.of(a).value) - Math.abs(ranking.of(b).value));
    const { text } = columnsFor(rows);
    const columnOf = ({ title, of, digits }: Line): Column =>
      digits(rows.map(of)).column(title, rows.map(of), 'widest');
    const results =
      strategies.length > MAX_STRATEGY_COLUMNS
        ? [text('Did best', (cell) => named(clearWins(cell)?.[0].better ?? '(not clear)'))]
        : strategies.map((label) => columnOf(strategyLine(label, cells[0].figure)));
    const keys = factors.map(({ name, byVariant }) =>
      text(name, ({ variant }) => named(byVariant.get(variant) as string)),
    );
    const columns = main.map(columnOf).toSpliced(needed, 0, ...(labels.length > 1 ? results : []));
    const title = `${factors.length > 0 ? `${rows[0].players} players` : rows[0].variant}, by ${ranking.title.toLowerCase()}, ${ranking.axis.kind ? 'nearest to 0' : 'lowest'} first`;
    const body = table(keys.length > 0 ? keys : [text('players', ({ players }) => players)], columns, needed);
    return folded(title, body, groups.length === 1 && rows.length <= MAX_ROWS_UNFOLDED);
  });
  const hasIntervals = cells.some(({ summary }) => summary.deals >= MIN_UNITS);
  return [tables, tableKey(`${hasIntervals ? '' : 'There are too few deals for intervals. '}${EDGE_KEY}`)];
}

export function effectsTable(measures: readonly Measure[], { effects }: ReportInput): Block {
  const { text } = columnsFor(measures);
  return figuresTable(
    text('Measure', ({ title, meaning }) => [title, meaning && styled('aside', meaning)]),
    [...groupBy(effects, ({ option }) => option)].map(([option, own]) =>
      text(`The effect of ${option}`, ({ figure }) => effectWords(own.filter((effect) => effect.figure === figure))),
    ),
  );
}

function effectsBody(cells: readonly CellRows[], input: ReportInput): Block {
  const isAveraged = input.factors.length > 1 || cells.some(({ players }) => players !== cells[0].players);
  const key = [
    'For each option, the values that give the least and the most of a measure, where that change is more than noise.',
    isAveraged && ' Each figure is an average over whatever else the run varies.',
    input.effects.some(({ isNarrowed }) => isNarrowed) &&
      " It leaves out the cells that lack some of the option's values.",
  ];
  return [effectsTable(measuresOf(cells[0], input.rankBy).main, input), tableKey(key)];
}
