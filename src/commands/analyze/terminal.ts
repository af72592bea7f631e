import { plainText } from '../../report/markup.js';
import { textTable, wrapped } from '../../report/terminal/layout.js';
import { formatWhole, harmless } from '../../support/text.js';
import type { Analysis, SituationRow } from './analysis.js';
import {
  costDigits,
  costliestSituations,
  costOf,
  decisionsSentences,
  type Findings,
  factsOf,
  leakSentence,
  mistakeWords,
  NO_LEAK,
  placeWords,
  positionWords,
  shareText,
  verdictOf,
} from './findings.js';
import { situationWords } from './situations.js';

const MISTAKES_SHOWN = 10;

export function formatAnalysis({ analysis, worst }: Findings): string {
  const { strategy, judge, situations, mistakes, out } = analysis;
  const parts = [
    `${wrapped(`${strategy}, judged by ${judge}: ${factsOf(analysis)}`)}\nFiles: ${out}`,
    wrapped(plainText(verdictOf(analysis))),
  ];
  if (mistakes.length > 0) {
    const turns = situations.filter(({ by }) => by === 'all');
    const costliest = costliestSituations(analysis);
    const shown = mistakes.slice(0, MISTAKES_SHOWN).map((row, index) => {
      const lines = [`${placeWords(row)}: ${mistakeWords(row)}`, positionWords(row), worst[index].command];
      return `${String(index + 1).padStart(3)}. ${lines.join('\n     ')}`;
    });
    parts.push(
      wrapped(decisionsSentences(analysis)),
      situationsTable(analysis, 'Turn', turns),
      costliest.length > 0 ? situationsTable(analysis, 'Situations that cost most (they overlap)', costliest) : NO_LEAK,
      wrapped(leakSentence(analysis) ?? ''),
      `The worst decisions, measured again in new worlds:\n${shown.join('\n')}`,
    );
  }
  return `${harmless(parts.filter(Boolean).join('\n\n'))}\n`;
}

function situationsTable(analysis: Analysis, heading: string, rows: readonly SituationRow[]): string {
  const costs = rows.map(costOf);
  const digits = costDigits(costs);
  return textTable(
    [{ heading, cells: rows.map(situationWords), isText: true }],
    [
      { heading: 'Decisions', cells: rows.map(({ decisions }) => formatWhole(decisions)) },
      { heading: 'Cost of each', cells: costs.map(({ value }) => digits.value(value)) },
      { heading: '95% interval', cells: costs.map((cost) => digits.interval(cost)) },
      { heading: 'Share of cost', cells: rows.map((row) => shareText(analysis, row)) },
    ],
  );
}
