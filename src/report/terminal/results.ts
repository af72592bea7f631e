import { harmless } from '../../support/text.js';
import { cellsOf } from '../cells.js';
import { cellFinding } from '../findings.js';
import type { ReportInput } from '../input.js';
import { plainText } from '../markup.js';
import { cycleWarnings } from '../ranking-notes.js';
import { comparisonParts } from './comparison.js';
import { wrapped } from './layout.js';
import { recordsTable } from './records.js';
import { roundLengths, standings, verdict } from './standings.js';

/** A run's results for the terminal. */
export function formatResults(input: ReportInput): string {
  const { results, notes = [], reportPath } = input;
  const cells = cellsOf(input);
  const parts = [
    results.partial ? wrapped('Partial results: the run was stopped before its last game.') : '',
    ...(cells.length === 0 ? ['No deal was finished.'] : findings(cells, input)),
    recordsTable(results.records),
    notes.map(wrappedNote).join('\n'),
    [`Seed:    ${results.seed}`, `Files:   ${results.out}`, ...(reportPath ? [`Report:  ${reportPath}`] : [])].join(
      '\n',
    ),
  ];
  return `${harmless(parts.filter((part) => part !== '').join('\n\n'))}\n`;
}

function findings(cells: ReturnType<typeof cellsOf>, input: ReportInput): string[] {
  const cycles = cycleWarnings(cells).map((warning) => wrapped(warning));
  if (input.results.differences) return [...comparisonParts(cells, input), ...cycles];
  const [cell] = cells;
  if (input.results.verdict) return [...standings(cell, input), wrapped(verdict(cell, input))];
  const finding = cell.standings.length > 1 ? wrapped(plainText(cellFinding(cell, input))) : '';
  return [...standings(cell, input), finding, ...cycles, roundLengths(cell)];
}

/** A command at its end stays on one line, to be pasted. */
function wrappedNote(note: string): string {
  const [words, ...command] = note.split(/(?<=: )(?=go-boom )/);
  return [wrapped(words), ...(command.length > 0 ? [`  ${command.join('')}`] : [])].join('\n');
}
