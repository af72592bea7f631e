// What a page adds on a run of several cells: charts, differences, and then each cell.

import type { DifferenceRow, WinRateRow } from '../../results/tables.js';
import { isRate, titleOf } from '../../tally/figures.js';
import { boundedValueOf, Digits } from '../digits.js';
import {
  type Block,
  columnsFor,
  figuresTable,
  folded,
  named,
  section,
  sentence,
  styled,
  table,
  type Words,
  words,
} from '../document.js';
import { cellSections, standingsSection } from './cell-sections.js';
import { byTableSize, type CellRows, pairOf, type ReportInput, unclearWords } from './cells.js';
import { effectsTable } from './comparison-sections.js';
import { cellFinding } from './findings.js';
import { type Measure, measuresOf } from './measures.js';
import { effectChart, MAX_STRATEGY_CHARTS, measureChart, strategyCharts } from './sweep-charts.js';
import { bySubject, comparisonsOf, differenceTitle, isClear, leaderFinding } from './sweep-findings.js';

// These keep the report's time and size bounded in a large sweep.
const MAX_CELLS_WITH_CHARTS = 12;
const MAX_CELLS_IN_FULL = 300;
const MAX_MATRIX_PAIRS = 1500;
const MAX_ROWS_UNFOLDED = 6;
/** Charts of more cells than this are tall, so only the first measures are open. */
const MAX_CELLS_UNFOLDED = 30;

export function sweepSections(cells: readonly CellRows[], input: ReportInput): Block {
  const { effects, factors, differences } = input;
  const { main, more } = measuresOf(cells[0], input.rankBy);
  const effectCharts = (measures: readonly Measure[]): Block => measures.map((measure) => effectChart(measure, input));
  const charts = (measures: readonly Measure[]): Block =>
    measures.map((measure) => measureChart(measure, cells, input));
  const open = cells.length > MAX_CELLS_UNFOLDED ? 3 : main.length;
  const rest = [...main.slice(open), ...more];
  // The charts of a lone option at one table size would come twice.
  const isDrawn = effects.length > 0 && factors.length === 1 && byTableSize(cells).length === 1;
  return [
    effects.length > 0 &&
      section(
        'Value by value',
        effectCharts(main),
        folded('More measures', [effectsTable(more, input), effectCharts(more)]),
      ),
    !isDrawn &&
      section(
        'Each measure, drawn',
        charts(main.slice(0, open)),
        rest.length > 0 && folded('More measures', charts(rest)),
      ),
    leadersSection(cells, input),
    section(
      'In full',
      cells.length > MAX_CELLS_IN_FULL
        ? sentence('With so many cells, the rest is left to the CSV files.')
        : [differencesFold(cells, differences), eachCell(cells, input)],
    ),
  ];
}

function leadersSection(cells: readonly CellRows[], input: ReportInput): Block {
  const leaders = leaderFinding(cells);
  if (!leaders) return undefined;
  const hasVariants = Boolean(input.results.differences?.length);
  const firstTwo = (cell: CellRows): WinRateRow[] =>
    (cell.contenders.length > 1 ? cell.contenders : cell.standings).slice(0, 2);
  const placed =
    (place: number) =>
    (cell: CellRows): Words => {
      const estimates = firstTwo(cell).map((row) => boundedValueOf(row, cell.figure));
      return (
        estimates[place] &&
        words`${named(firstTwo(cell)[place].strategy)} ${new Digits(cell.figure, estimates).cell(estimates[place])}`
      );
    };
  const gapOf = (cell: CellRows): Words => {
    const [first, second] = firstTwo(cell);
    const pair = second && pairOf(cell, first.strategy, second.strategy);
    return pair?.better === first.strategy ? styled('strong', 'clear') : unclearWords(pair);
  };
  const { text, numbers } = columnsFor(cells);
  const list = table(
    [text('Cell', ({ variant, players }) => [named(variant), styled('small', `${players} players`)])],
    [
      numbers('First', placed(0)),
      numbers('Second', placed(1)),
      numbers('The gap', gapOf),
      numbers('Ranked by', ({ figure }) => titleOf(figure)),
    ],
  );
  const isCut = hasVariants && input.strategies.length > MAX_STRATEGY_CHARTS;
  return section(
    'Standings',
    hasVariants && sentence(leaders),
    strategyCharts(cells, input),
    isCut && sentence(`The best ${MAX_STRATEGY_CHARTS} strategies of the first cell are drawn.`),
    folded('The first two in each cell', list, cells.length <= MAX_ROWS_UNFOLDED),
  );
}

function differencesFold(cells: readonly CellRows[], differences: readonly DifferenceRow[]): Block {
  const comparisons = comparisonsOf(differences).map((rows) => {
    const [{ variant, baseline }] = rows;
    const tested = rows.filter((row) => row.p_value !== null).length;
    const tally =
      tested > 0
        ? `${rows.filter(isClear).length} of the ${tested} differences that could be tested are more than noise`
        : 'no difference could be tested';
    const ranking = cells.find((cell) => cell.variant === variant)?.figure;
    const subjects = bySubject(rows).filter(
      (own) => own[0].strategy === null || own[0].figure === ranking || own.some(isClear),
    );
    return folded(
      words`${named(variant)} against ${named(baseline)}${styled('small', tally)}`,
      differencesTable(subjects),
    );
  });
  const key = words`The variant's figure minus the baseline's. ▲ and ▼ mark a rise or fall that is more than noise, allowing for the number of comparisons. Of a strategy's figures, those that neither rank it nor changed are left to ${styled('code', 'differences.csv')}.`;
  return comparisons.length > 0 && folded('Each variant against the first', [sentence(key), comparisons]);
}

/** Each subject has a row for each table size, in one order. */
function differencesTable(subjects: readonly DifferenceRow[][]): Block {
  const { text, numbers } = columnsFor(subjects);
  const columns = subjects[0].map(({ players }, index) =>
    numbers(`${players} players`, (rows) => {
      const estimates = rows.map((row) => boundedValueOf(row, 'difference'));
      const cell = new Digits(rows[0].figure, estimates, 'change').cell(estimates[index]);
      return isClear(rows[index]) ? styled('strong', [estimates[index].value > 0 ? '▲ ' : '▼ ', cell]) : cell;
    }),
  );
  return figuresTable(
    text('Figure', ([row]) => [differenceTitle(row), isRate(row.figure) && styled('small', 'percentage points')]),
    columns,
  );
}

function eachCell(cells: readonly CellRows[], input: ReportInput): Block {
  const hasCharts = cells.length <= MAX_CELLS_WITH_CHARTS && input.results.headToHead.length <= MAX_MATRIX_PAIRS;
  const each = cells.map((cell) =>
    folded(words`${named(cell.variant)}, ${cell.players} players`, [
      sentence(cellFinding(cell, input)),
      standingsSection(cell, input),
      cellSections(cell, { hasCharts, suffix: `-${cell.slug}-${cell.players}-players` }, input),
    ]),
  );
  return cells.length > MAX_ROWS_UNFOLDED ? folded(`Each of the ${cells.length} cells`, each) : each;
}
