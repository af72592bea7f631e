// The section on differences.csv: what each variant changes against its baseline.

import type { DifferenceRow } from '../../results/row-types.js';
import { groupBy } from '../../support/lists.js';
import { isRate, isSummaryFigure } from '../../tally/figures.js';
import type { CellRows } from '../cells.js';
import { boundedValueOf, Digits, FIGURE_TITLES } from '../digits.js';
import { type Content, folded, type Html, html, named, table } from '../markup.js';
import { changePhrase, clearChanges, comparisonsOf, isClear } from '../sweep-findings.js';

const MAX_UNFOLDED = 2;

export function differencesBody(
  cells: readonly CellRows[],
  differences: readonly DifferenceRow[],
  isLeading: boolean,
): Html {
  const comparisons = comparisonsOf(differences).map((rows, index) => {
    const [{ variant, baseline }] = rows;
    const changes = clearChanges(rows);
    const sentences = changes
      .filter(([row]) => row.strategy === null)
      .map((change) => html`<li>It ${changePhrase(change)}.</li>`);
    const tested = rows.filter((row) => row.p_value !== null).length;
    const tally = html`<small>${tested > 0 ? `${rows.filter(isClear).length} of the ${tested} differences that could be tested are more than noise` : 'no difference could be tested'}</small>`;
    const ranking = cells.find((cell) => cell.variant === variant)?.figure;
    const body = html`${sentences.length > 0 && html`<ul>${sentences}</ul>`}${differencesTable(rows, ranking)}`;
    return folded(html`${named(variant)} against ${named(baseline)} ${tally}`, body, isLeading && index < MAX_UNFOLDED);
  });
  return html`<p>The variant's figure minus the baseline's. ▲ and ▼ mark a rise or fall that is more than noise, allowing for the number of comparisons. Of a strategy's figures, those that neither rank it nor changed are left to <code>differences.csv</code>.</p>
${comparisons}`;
}

function differencesTable(comparison: readonly DifferenceRow[], ranking: string | undefined): Html {
  const counts = [...new Set(comparison.map((row) => row.players))].sort((a, b) => a - b);
  const lines = [...groupBy(comparison, (row) => `${row.figure} ${row.strategy ?? ''}`).values()]
    .filter((rows) => rows[0].strategy === null || rows[0].figure === ranking || rows.some(isClear))
    .map((rows): Content[] => {
      const [{ figure, strategy }] = rows;
      const estimates = rows.map((row) => boundedValueOf(row, 'difference'));
      const digits = new Digits(figure, estimates, 'change');
      const cells = counts.map((players) => {
        const index = rows.findIndex((row) => row.players === players);
        if (index < 0) return '–';
        const cell = digits.cell(estimates[index]);
        return isClear(rows[index]) ? html`<b>${estimates[index].value > 0 ? '▲' : '▼'} ${cell}</b>` : cell;
      });
      const unit = isRate(figure) && html` <small>percentage points</small>`;
      const whose = strategy === null ? !isSummaryFigure(figure) && ' by the first leader' : html`: ${named(strategy)}`;
      return [html`${FIGURE_TITLES[figure]}${whose}${unit}`, ...cells];
    });
  return table(['Figure', ...counts.map((players) => `${players} players`)], lines);
}
