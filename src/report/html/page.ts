import { changedOptions } from '../../engine/rules.js';
import { FEW_VARIANTS } from '../../results/factors.js';
import { groupBy } from '../../support/lists.js';
import { counted } from '../../support/text.js';
import { type CellRows, cellsOf } from '../cells.js';
import { duelChart } from '../charts/duel-chart.js';
import { cellFinding, duelFinding, fieldWords } from '../findings.js';
import type { ReportInput } from '../input.js';
import { figure, folded, type Html, html, listed, named, type Section } from '../markup.js';
import { sweepFinding } from '../sweep-findings.js';
import { cellSections } from './cell-sections.js';
import { framed } from './frame.js';
import { MAX_LISTED_PAIRS, sweepSections } from './sweep-sections.js';

const STOPPED = html`The run was stopped early, and these are the deals that it had finished; a setting that it had not reached is left out. <code>go-boom resume</code> on its folder plays the rest.`;

export function pageOf(input: ReportInput): Html {
  const { results, description, fields } = input;
  const cells = cellsOf(input);
  return framed({
    kind: results.verdict ? 'duel' : results.differences ? 'comparison' : 'tournament',
    finding: [results.partial && 'Partial results. ', findingOf(cells, input)],
    description,
    facts: html`${factsOf(cells)}${fields.length > 0 && html`against ${fieldWords(input)}, `}seed <code>${results.seed}</code>.`,
    notices: results.partial ? [STOPPED] : [],
    sections: [
      ...duelSections(cells, input),
      ...withNotes(resultSections(cells, input), input),
      methodSection(input),
      repeatSection(input),
    ],
  });
}

function findingOf(cells: readonly CellRows[], input: ReportInput): Html {
  if (cells.length === 0) return html`No deal was finished, so there is nothing to show yet.`;
  if (input.results.verdict) return duelFinding(cells[0], input);
  return cells.length > 1 ? sweepFinding(cells, input) : cellFinding(cells[0], input);
}

function resultSections(cells: readonly CellRows[], input: ReportInput): Section[] {
  if (cells.length > 1) return sweepSections(cells, input);
  const listsPairs = input.results.headToHead.length <= MAX_LISTED_PAIRS;
  const layout = { suffix: '', hasCharts: true, listsPairs };
  return cells.flatMap((cell) => cellSections(cell, layout, input));
}

function duelSections([cell]: readonly CellRows[], input: ReportInput): Section[] {
  if (input.looks.length < 2) return [];
  const body = html`<p>The duel stops once the whole band is on one side of 0, or within its margin of it. The band is wide enough to be looked at after every game.</p>
${figure(duelChart(cell, input))}`;
  return [{ title: 'How the interval narrowed', body }];
}

function factsOf(cells: readonly CellRows[]): Html {
  const total = (key: 'games' | 'deals'): number => cells.reduce((sum, { summary }) => sum + summary[key], 0);
  const games = counted(total('games'), 'game');
  if (cells.length !== 1) return html`${games} in ${cells.length} settings (a variant at a player count), `;
  return html`${named(cells[0].variant)}, ${cells[0].players} players, ${games} on ${counted(total('deals'), 'deal')}, `;
}

/** Many would push the results out of sight, so they share one box, which ends the first section. */
function withNotes([first, ...rest]: readonly Section[], { notes = [] }: ReportInput): Section[] {
  if (notes.length === 0) return first ? [first, ...rest] : [];
  const kinds = groupBy(notes, (note) =>
    /^Excluded /.test(note) ? 'exclusion' : /^Warning/.test(note) ? 'warning' : 'note',
  );
  const summary = [...kinds].map(([kind, { length }]) => counted(length, kind));
  const list = html`<ul>${notes.map((note) => html`<li>${note}</li>\n`)}</ul>`;
  const box = html`<details class="notes"${notes.length === 1 && ' open'}><summary>${listed(summary)}</summary>\n${list}</details>\n`;
  return [{ title: first?.title ?? 'Notes', body: [first?.body, box] }, ...rest];
}

function methodSection({ results, isFirstFormat }: ReportInput): Section {
  const test = results.verdict
    ? 'The duel stopped when it knew, so the interval of its difference is one that stays valid under such stopping. The other intervals do not allow for it.'
    : "A gap counts as more than noise when its p-value is under 0.05 after Holm's correction for the number of comparisons. Intervals are not so corrected, and one may exclude 0 where the gap may still be noise.";
  return {
    title: 'How to read this',
    body: html`<p>Each deal is played once per rotation of its line-up, so everyone in it meets the same cards from every seat. The range under a figure is its 95% interval, with the deal as the independent unit. There is none with under 30 deals, or where a figure other than a rate of 0 or 100% never varied.</p>
<p>${test} “May be noise” does not mean equal: more games may show a difference.</p>
${results.differences?.length && !isFirstFormat ? html`<p>All variants play the same deals, and are compared deal by deal. So a difference can be surer than the two figures are.</p>\n` : ''}<p>A strategy's figures depend on whom it played against.</p>\n`,
  };
}

function repeatSection({ command, variants }: ReportInput): Section {
  const rules = variants.map(({ label, rules }) => {
    const options = changedOptions(rules).map((option) => html`<code>${option}</code>`);
    return html`<li>${named(label)}: the standard rules${options.length > 0 && html` with ${listed(options)}`}.</li>`;
  });
  const list = html`<ul>${rules}</ul>\n`;
  const body = html`<pre>${command}</pre>\n${variants.length > FEW_VARIANTS ? folded('The rules of each variant', list) : list}`;
  return { title: 'Repeat this run', body };
}
