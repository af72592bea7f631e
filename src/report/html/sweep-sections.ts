// The sections on a run of several cells: the overview first, then each cell.
import { FEW_VARIANTS, nameBy } from '../../results/factors.js';
import type { DifferenceRow } from '../../results/row-types.js';
import { type CellRows, pairOf, unclearWords } from '../cells.js';
import { MAX_STRATEGY_CHARTS, measureChart, strategyCharts } from '../charts/sweep-charts.js';
import { column, FIGURE_TITLES } from '../digits.js';
import { cellFinding } from '../findings.js';
import type { ReportInput } from '../input.js';
import { type Content, folded, gallery, type Html, html, named, type Section, table } from '../markup.js';
import { type Measure, measuresOf, settingGroups } from '../measures.js';
import { cycleWarnings } from '../ranking-notes.js';
import { leaderFinding } from '../sweep-findings.js';
import { cellSections } from './cell-sections.js';
import { differencesBody } from './differences.js';
import { effectChartsBody, effectsBody, standoutsBody } from './option-sections.js';

// These keep the report's time and size bounded in a large sweep.
const MAX_CELLS_WITH_CHARTS = 12;
const MAX_CELLS_IN_FULL = 300;
const MAX_MATRIX_PAIRS = 1500;
export const MAX_LISTED_PAIRS = 5000;
const MAX_ROWS_UNFOLDED = 6;
/** Charts of more cells than this are tall, so only the first measures are open. */
const MAX_CELLS_UNFOLDED = 100;

const setting = ({ variant, players }: CellRows): Html => html`${named(variant)} <small>${players} players</small>`;

export function sweepSections(cells: readonly CellRows[], input: ReportInput): Section[] {
  const { effects, standouts, variants, results } = input;
  const { differences = [] } = results;
  const hasEffects = effects.length > 0;
  const leaders = leaderFinding(cells);
  const isFew = variants.length <= FEW_VARIANTS && !hasEffects;
  const sections: (Section | false)[] = [
    hasEffects && { title: 'What each option does', body: effectsBody(cells, input) },
    isFew &&
      differences.length > 0 && { title: 'What the variants change', body: differencesBody(cells, differences, true) },
    !isFew &&
      standouts.length > 0 && { title: 'Shortest, fairest, richest in choices', body: standoutsBody(cells, input) },
    hasEffects && { title: 'Value by value', body: effectChartsBody(cells, input) },
    { title: 'Every setting', body: everySetting(cells, input) },
    leaders !== undefined && {
      title: 'Standings',
      body: [
        differences.length > 0 && html`<p>${leaders}</p>`,
        cycleWarnings(cells).map((warning) => html`<p class="notice">${warning}</p>`),
        gallery(strategyCharts(cells, input)),
        differences.length > 0 &&
          input.strategies.length > MAX_STRATEGY_CHARTS &&
          html`<p>The best ${MAX_STRATEGY_CHARTS} strategies of the first setting are drawn.</p>`,
        folded('The first two in each setting', leadersTable(cells), cells.length <= MAX_ROWS_UNFOLDED),
      ],
    },
    { title: 'In full', body: inFull(cells, input, isFew ? [] : differences) },
  ];
  return sections.filter((section) => section !== false);
}

function everySetting(cells: readonly CellRows[], input: ReportInput): Content {
  const { factors, effects } = input;
  const { main, more } = measuresOf(cells[0], input);
  const groups = settingGroups(cells, input, main[0]);
  const tables = groups.map(({ title, players, rows }) => {
    const columns = main.map(({ of, digits }) => {
      const written = digits(rows.map(of));
      return rows.map((cell) => written.cell(of(cell)));
    });
    const nameOf = (cell: CellRows): Content =>
      players ? html`<bdi>${nameBy(factors, cell.variant)}</bdi>` : `${cell.players} players`;
    const body = table(
      [players ? 'Variant' : 'Table', ...main.map(({ title }) => title)],
      rows.map((cell, row) => [nameOf(cell), ...columns.map((figures) => figures[row])]),
    );
    return folded(title, body, groups.length === 1 && rows.length <= 2 * MAX_ROWS_UNFOLDED);
  });
  // The charts of a lone option at one table size are already above.
  if (effects.length > 0 && factors.length === 1 && groups.length === 1) return tables;
  const charts = (measures: readonly Measure[]): Html =>
    gallery(measures.map((measure) => measureChart(measure, cells, input)));
  const open = cells.length > MAX_CELLS_UNFOLDED ? 3 : main.length;
  const rest = [...main.slice(open), ...more];
  return [charts(main.slice(0, open)), rest.length > 0 && folded('More measures', charts(rest)), tables];
}

function leadersTable(cells: readonly CellRows[]): Html {
  const rows = cells.map((cell) => {
    const [first, second] = cell.contenders.length > 1 ? cell.contenders : cell.standings;
    const shown = second ? [first, second] : [first];
    const figures = column(shown, cell.figure);
    const places = [0, 1].map((place) => shown[place] && html`${named(shown[place].strategy)} ${figures[place]}`);
    const pair = second && pairOf(cell, first.strategy, second.strategy);
    return [
      setting(cell),
      ...places,
      pair?.better === first.strategy ? html`<b>clear</b>` : unclearWords(pair),
      FIGURE_TITLES[cell.figure],
    ];
  });
  return table(['Setting', 'First', 'Second', 'The gap', 'Ranked by'], rows);
}

function inFull(cells: readonly CellRows[], input: ReportInput, differences: readonly DifferenceRow[]): Content {
  if (cells.length > MAX_CELLS_IN_FULL) return html`<p>With so many settings, the rest is left to the CSV files.</p>`;
  const each = eachCell(cells, input);
  return [
    differences.length > 0 && folded('Each variant against the first', differencesBody(cells, differences, false)),
    cells.length > MAX_ROWS_UNFOLDED ? folded(`Each of the ${cells.length} settings`, each) : each,
  ];
}

function eachCell(cells: readonly CellRows[], input: ReportInput): Html[] {
  const pairs = input.results.headToHead.length;
  const hasCharts = cells.length <= MAX_CELLS_WITH_CHARTS && pairs <= MAX_MATRIX_PAIRS;
  const layout = { hasCharts, listsPairs: pairs <= MAX_LISTED_PAIRS };
  return cells.map((cell) => {
    const sections = cellSections(cell, { ...layout, suffix: `-${cell.slug}-${cell.players}-players` }, input);
    const body = sections.map(({ title, body }) => html`<h3>${title}</h3>\n${body}`);
    return folded(
      html`${named(cell.variant)}, ${cell.players} players`,
      html`<p>${cellFinding(cell, input)}</p>\n${body}`,
    );
  });
}
