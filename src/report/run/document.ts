// A run as a document.

import { LIMITS } from '../../options/table.js';
import { FEW_VARIANTS } from '../../results/factors.js';
import { sum } from '../../stats/sums.js';
import { groupBy } from '../../support/lists.js';
import { shellCommand } from '../../support/shell.js';
import { counted } from '../../support/text.js';
import {
  commandLine,
  type Document,
  folded,
  listed,
  named,
  note,
  type Section,
  section,
  sentence,
  type Words,
  words,
} from '../document.js';
import { rulesWords } from '../override-words.js';
import { duelChart } from './cell-charts.js';
import { cellSections, standingsSection } from './cell-sections.js';
import { type CellRows, cellsOf, type ReportInput } from './cells.js';
import { comparisonSections } from './comparison-sections.js';
import { cellFinding, duelFinding, fieldWords, MAX_NAMED } from './findings.js';
import { recordsSection } from './record-sections.js';
import { moreGamesSection } from './standout-section.js';
import { playersPhrase, sweepFinding } from './sweep-findings.js';
import { sweepSections } from './sweep-sections.js';

const STOPPED =
  'The run was stopped early, and these are the deals that it had finished. A cell that it had not reached is left out.';

export function runDocument(input: ReportInput): Document {
  const { results, description, notes } = input;
  const cells = cellsOf(input);
  const [first] = cells;
  const leading = cells.length > 1 ? comparisonSections(cells, input) : first && standingsSection(first, input);
  return {
    kind: results.verdict ? 'duel' : results.differences ? 'comparison' : 'tournament',
    finding: [results.partial && 'Partial results. ', findingOf(cells, input)],
    description,
    facts: [factsOf(cells, input), input.fields.length > 0 && words`, against ${fieldWords(input)}`],
    seed: results.seed,
    notes: [...(results.partial ? [note(STOPPED)] : []), ...notes],
    sections: [leading, recordsSection(results.records)],
    details: () => [
      input.looks.length > 1 && duelSection(first, input),
      cells.length > 1
        ? sweepSections(cells, input)
        : first && cellSections(first, { suffix: '', hasCharts: true }, input),
      methodSection(input),
      repeatSection(input),
    ],
    closing: (folder) =>
      !results.partial &&
      (results.verdict === 'inconclusive'
        ? goOnSection(Number(results.games), folder)
        : moreGamesSection(input.standouts, folder)),
  };
}

function findingOf(cells: readonly CellRows[], input: ReportInput): Words {
  if (cells.length === 0) return 'No deal was finished, so there is nothing to show yet.';
  if (input.results.verdict) return duelFinding(cells[0], input);
  return cells.length > 1 ? sweepFinding(cells, input) : cellFinding(cells[0], input);
}

function factsOf(cells: readonly CellRows[], { strategies }: ReportInput): Words {
  const games = counted(sum(cells.map(({ summary }) => summary.games)), 'game');
  const who = strategies.length > MAX_NAMED ? `${strategies.length} strategies` : listed(strategies.map(named));
  if (cells.length !== 1) return words`${games} in ${cells.length} cells (a variant at a table size), played by ${who}`;
  const [{ variant, players, summary }] = cells;
  return words`${named(variant)}, ${players} players: ${games} on ${counted(summary.deals, 'deal')}`;
}

function goOnSection(games: number, folder: string): Section {
  const command = shellCommand('resume', [folder], { games: Math.min(4 * games, LIMITS.games) });
  return section('Go on with it', sentence('The duel stopped at its limit of games. To go on:'), commandLine(command));
}

function duelSection(cell: CellRows, input: ReportInput): Section {
  const rule =
    'The duel stops once the whole band is on one side of 0, or within its tolerance of it. The band is wide enough to be looked at after every game.';
  return section('How the interval narrowed', sentence(rule), duelChart(cell, input));
}

function methodSection({ results, isPaired }: ReportInput): Section {
  const test = results.verdict
    ? 'A duel may stop early, so the interval of its difference is one that stays valid under such stopping. The other intervals do not allow for it.'
    : "A gap counts as more than noise when its p-value is under 0.05 after Holm's correction for the number of comparisons. Intervals are not so corrected, and one may exclude 0 where the gap may still be noise.";
  const paragraphs = [
    'Each deal is played once per rotation of its line-up, so everyone in it meets the same cards from every seat. The range under a figure is its 95% interval, with the deal as the independent unit. There is none with under 30 deals, or where a figure other than a rate of 0 or 100% never varied.',
    `${test} “May be noise” does not mean equal: more games may show a difference.`,
    isPaired &&
      Boolean(results.differences?.length) &&
      'All variants play the same deals, and are compared deal by deal. So a difference can be surer than the two figures are.',
    "A strategy's figures depend on whom it played against.",
  ];
  return section('How to read this', paragraphs.map(sentence));
}

function repeatSection({ command, variants }: ReportInput): Section {
  const rules = variants.flatMap(({ label, cells }) =>
    [...groupBy(cells, ({ rules }) => JSON.stringify(rules)).values()].map((own) => {
      const where = own.length < cells.length && words`, ${playersPhrase(own)}`;
      return sentence(words`${named(label)}${where}: ${rulesWords(own[0].rules)}`);
    }),
  );
  const list = variants.length > FEW_VARIANTS ? folded('The rules of each variant', rules) : rules;
  return section('Repeat this run', commandLine(command), list);
}
