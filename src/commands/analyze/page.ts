// An analysis as a report.
import type { Chart } from '../../report/charts/frame.js';
import { intervalPlot } from '../../report/charts/plots.js';
import { framed } from '../../report/html/frame.js';
import { folded, gallery, type Html, html, table } from '../../report/markup.js';
import { groupBy } from '../../support/lists.js';
import { formatWhole } from '../../support/text.js';
import type { Analysis, SituationRow } from './analysis.js';
import {
  costDigits,
  costliestSituations,
  costOf,
  decisionsSentences,
  type Findings,
  factsOf,
  faultsSentence,
  leakSentence,
  mistakeWords,
  NO_LEAK,
  percent,
  placeWords,
  positionWords,
  shareText,
  verdictOf,
} from './findings.js';
import { SPLITS, situationWords } from './situations.js';
import { linkToTable } from './worst-on-table.js';

const chartName = (by: string): string => `cost-by-${by}`;

/** All that a page may come with. */
export const CHART_FILES = Object.keys(SPLITS).map((by) => `charts/${chartName(by)}.svg`);

export function analysisPage(findings: Findings): Html {
  const { analysis } = findings;
  const sections = [
    { title: 'Where the cost arises', body: summary(analysis) },
    { title: 'The worst decisions', body: worstDecisions(findings) },
    { title: 'Every situation', body: everySituation(analysis) },
  ];
  return framed({
    kind: 'analysis',
    finding: verdictOf(analysis),
    facts: factsOf(analysis),
    notices: analysis.faults > 0 ? [faultsSentence(analysis)] : [],
    sections: analysis.mistakes.length > 0 ? sections : [],
  });
}

function summary(analysis: Analysis): Html {
  const costliest = costliestSituations(analysis);
  const turns = analysis.situations.filter(({ by }) => by === 'all');
  const leak = leakSentence(analysis);
  return html`<p>${decisionsSentences(analysis)}</p>
${leak && html`<p><b>${leak}</b></p>`}${situationsTable(analysis, turns)}
<h3>The situations that cost most</h3>
${costliest.length > 0 ? html`<p>They overlap, so their shares do not add up.</p>${situationsTable(analysis, costliest)}` : html`<p>${NO_LEAK}</p>`}`;
}

function worstDecisions({ analysis, worst }: Findings): Html {
  const entries = analysis.mistakes.map((row, index) => {
    const link = linkToTable(worst[index], index);
    return html`<h3>${index + 1}. ${mistakeWords(row)}</h3>
<p>${placeWords(row)}. ${positionWords(row)} ${link && html`<a href="${link}">See it on the table.</a>`}</p>
<pre>${worst[index].command}</pre>\n`;
  });
  return html`<p>Each was picked in some worlds and measured in others, so its cost and 95% interval owe nothing to the luck that picked it.</p>
${entries}`;
}

function everySituation(analysis: Analysis): Html {
  const splits = [...groupBy(analysis.situations, ({ by }) => by)].filter(([by]) => by !== 'all');
  const charts = splits.map(([by, rows]) => splitChart(analysis, by, rows));
  return html`${gallery(charts)}${splits.map(([by, rows]) => folded(SPLITS[by].title, situationsTable(analysis, rows)))}`;
}

function splitChart({ strategy, judge }: Analysis, by: string, rows: readonly SituationRow[]): Chart {
  const digits = costDigits(rows.map(costOf));
  const lines = rows.map((row) => ({
    label: situationWords(row),
    estimate: costOf(row),
    text: digits.value(costOf(row).value),
  }));
  return {
    name: chartName(by),
    title: SPLITS[by].title,
    subtitle: `The cost of a decision by ${strategy} against ${judge}, in points, with its 95% interval. A hollow dot has none.`,
    plot: intervalPlot(lines, { reference: 0 }),
  };
}

function situationsTable(analysis: Analysis, rows: readonly SituationRow[]): Html {
  const digits = costDigits(rows.map(costOf));
  return table(
    ['Situation', 'Decisions', 'As the judge', html`Cost of each <small>95% interval</small>`, 'Share of cost'],
    rows.map((row) => [
      situationWords(row),
      formatWhole(row.decisions),
      percent(row.agreement),
      digits.cell(costOf(row)),
      shareText(analysis, row),
    ]),
  );
}
