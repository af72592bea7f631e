// An analysis as a document.

import { cellName } from '../../engine/rules.js';
import { intervalChart } from '../../report/charts/plots.js';
import { type BoundedValue, boundedValueOf, Digits, figureColumn } from '../../report/digits.js';
import {
  type Block,
  type Chart,
  columnsFor,
  commandLine,
  type Document,
  folded,
  named,
  note,
  section,
  sentence,
  styled,
  table,
  tableKey,
  type Words,
  words,
} from '../../report/document.js';
import { isSignificant, MIN_UNITS } from '../../stats/inference.js';
import { groupBy } from '../../support/lists.js';
import { counted, formatWhole } from '../../support/text.js';
import { MOST_GAMES } from '../../table/document.js';
import type { Analysis, MistakeRow, SituationRow } from './analysis.js';
import { SPLITS, situationWords } from './situations.js';

export const WORST_FILE = 'table.html';
const chartFile = (by: string): string => `charts/cost-by-${by}.svg`;
/** All that its page may come with. */
export const CHART_FILES = Object.keys(SPLITS).map(chartFile);

const MISTAKES_SHOWN_FIRST = 10;
const COSTLIEST_LISTED = 8;

const costOf = (row: SituationRow | MistakeRow): BoundedValue => boundedValueOf(row, 'cost');

const costDigits = (costs: readonly BoundedValue[]): Digits => new Digits('margin_mean', costs);

const percent = (share: number | null): string => (share === null ? '–' : new Digits('win_rate', []).value(share));

/** `commandFor` gives the command that shows a mistake. */
export function analysisDocument(analysis: Analysis, commandFor: (row: MistakeRow) => string): Document {
  const { strategy, judge, games, deals, decisions, seed, situations, mistakes } = analysis;
  const counts = `${counted(decisions, 'decision')} in ${counted(games, 'game')} of ${counted(deals, 'deal')}`;
  const costliest = costliestSituations(analysis);
  const entries = mistakes.map((row, rank) => mistakeEntry(row, rank, commandFor(row)));
  const splits = [...groupBy(situations, ({ by }) => by)].filter(([by]) => by !== 'all');
  const hasMistakes = mistakes.length > 0;
  return {
    kind: 'analysis',
    finding: verdictOf(analysis),
    facts: words`${named(strategy)}, judged by ${named(judge)}; ${cellName(analysis)}: ${counts}`,
    seed,
    notes: [...analysis.warnings, ...(analysis.faults > 0 ? [faultsSentence(analysis)] : [])].map((text) =>
      note(text, 'warning'),
    ),
    sections: hasMistakes && [
      section(
        'Where the cost arises',
        sentence(decisionsSentences(analysis)),
        situationsTable(
          analysis,
          situations.filter(({ by }) => by === 'all'),
        ),
        costliest.length > 0
          ? section(
              'The situations that cost most',
              situationsTable(analysis, costliest),
              tableKey('They overlap, so their shares do not add up.'),
            )
          : situations.some(isTested) && sentence('In no situation that was tested is the cost clearly above 0.'),
        sentence(untestedSentence(analysis)),
        sentence(leakSentence(analysis)),
      ),
      section(
        'The worst decisions',
        sentence(
          'Each was picked in some worlds and measured in others, so its cost and 95% interval owe nothing to the luck that picked it.',
        ),
        entries.slice(0, MISTAKES_SHOWN_FIRST),
      ),
    ],
    details: () => [
      mistakes.length > MISTAKES_SHOWN_FIRST && section('The next worst', entries.slice(MISTAKES_SHOWN_FIRST)),
      hasMistakes &&
        section(
          'Every situation',
          splits.map(([by, rows]) => splitChart(analysis, by, rows)),
          splits.map(([by, rows]) => folded(SPLITS[by].title, situationsTable(analysis, rows))),
        ),
    ],
  };
}

function verdictOf(analysis: Analysis): Words {
  const [strategy, judge] = [analysis.strategy, analysis.judge].map(named);
  if (analysis.decisions === 0) return words`${strategy} never had a choice of cards.`;
  if (analysis.agreement === 1) return words`${strategy} played the same card as ${judge} at every decision.`;
  const cost = boundedValueOf(analysis, 'cost_per_round');
  const size = costDigits([cost]).phrase(cost, ' points a round');
  if (cost.low === null || cost.high === null) {
    return words`Against ${judge}, ${strategy} shows a cost of ${size}, which may be noise: an interval needs ${MIN_UNITS} deals.`;
  }
  if (cost.low > 0) return words`Against ${judge}, ${strategy} gives up ${size}.`;
  return cost.high < 0
    ? words`${strategy} chose better than its judge, ${judge}: its cost is ${size}.`
    : words`Against ${judge}, ${strategy} shows no cost beyond noise: ${size}.`;
}

function decisionsSentences(analysis: Analysis): string {
  const cost = boundedValueOf(analysis, 'cost_per_decision');
  return [
    `It plays the judge's card in ${percent(analysis.agreement)} of its decisions.`,
    `A decision costs ${costDigits([cost]).phrase(cost, ' points')}.`,
    "A cost is the points of margin that a card gives up against the judge's, estimated from what the seat knew.",
  ].join(' ');
}

/** Those whose cost is more than noise, by all that they cost. */
export function costliestSituations({ situations }: Analysis): SituationRow[] {
  const totalOf = ({ cost, decisions }: SituationRow): number => Number(cost) * decisions;
  return situations
    .filter(isLeak)
    .sort((a, b) => totalOf(b) - totalOf(a))
    .slice(0, COSTLIEST_LISTED);
}

/** A common situation costs much by being common, so this names the one that costs most beyond what its turn usually does. */
function leakSentence({ situations, decisions }: Analysis): string | undefined {
  const usualFor = ({ turn }: SituationRow): number =>
    Number(situations.find((row) => row.turn === turn && row.by === 'all')?.cost);
  const excessOf = (row: SituationRow): number => (Number(row.cost) - usualFor(row)) * row.decisions;
  const leaks = situations.filter((row) => isLeak(row) && Number(row.cost_low) > usualFor(row));
  const [leak] = leaks.sort((a, b) => excessOf(b) - excessOf(a));
  if (!leak) return undefined;
  const each = costDigits([costOf(leak)]).phrase(costOf(leak), ' points each');
  return `Look first at ${situationWords(leak)}: ${percent(leak.decisions / decisions)} of the decisions, at ${each}.`;
}

const isTested = ({ by, p_value }: SituationRow): boolean => by !== 'all' && p_value !== null;

/** A situation needs enough deals of its own, so a rare one may cost much and still not be among those that do. */
function untestedSentence({ situations }: Analysis): string | undefined {
  const untested = situations.filter((row) => row.by !== 'all' && !isTested(row) && row.agreement < 1);
  if (untested.length === 0) return undefined;
  const totalOf = ({ cost, decisions }: SituationRow): number => Number(cost) * decisions;
  const dearest = untested.reduce((most, row) => (totalOf(row) > totalOf(most) ? row : most));
  const which = situations.some(isTested) ? counted(untested.length, 'situation') : 'any situation';
  const shown = `${situationWords(dearest)}, at ${costDigits([]).value(Number(dearest.cost))} points in each of ${counted(dearest.decisions, 'decision')}`;
  return `There are too few deals to test ${which}: each needs ${MIN_UNITS}. Give more --games. Untested, the one that cost most is ${shown}.`;
}

function isLeak({ by, cost, p_value }: SituationRow): boolean {
  return by !== 'all' && Number(cost) > 0 && isSignificant(p_value);
}

function situationsTable({ cost_per_decision_low: low }: Analysis, rows: readonly SituationRow[]): Block {
  const { text, numbers, counts } = columnsFor(rows);
  return table(
    [text('Situation', situationWords)],
    [
      counts('Decisions', ({ decisions }) => decisions),
      figureColumn('Cost of each', rows, 'cost', { figure: 'margin_mean', shown: 'column' }),
      // Shares of a cost that may be none would be noise.
      numbers('Share of cost', ({ share }) => percent(Number(low) > 0 ? share : null)),
      numbers('As the judge', ({ agreement }) => percent(agreement)),
    ],
    1,
  );
}

function splitChart({ strategy, judge }: Analysis, by: string, rows: readonly SituationRow[]): Chart {
  const subtitle = `The cost of a decision by ${strategy} against ${judge}, in points. A hollow dot has no interval.`;
  const lines = rows.map((row) => ({ label: situationWords(row), estimate: costOf(row) }));
  return intervalChart({ file: chartFile(by), title: SPLITS[by].title, subtitle }, lines, {
    figure: 'margin_mean',
    reference: 0,
  });
}

function mistakeEntry(row: MistakeRow, rank: number, command: string): Block {
  const { game, round, trick, seat, hand, trick_cards, other_hands, stock } = row;
  const [cost, digits] = [costOf(row), costDigits([])];
  const turn = trick_cards === '' ? 'To lead' : `After ${trick_cards},`;
  const address = `${WORST_FILE}#game=${game}&round=${round}&trick=${trick}&seat=${seat}&hide`;
  return section(
    `${rank + 1}. ${row.played} instead of ${row.better} costs ${digits.value(cost.value)} (${digits.interval(cost)})`,
    sentence([
      `Game ${game}, round ${round}, trick ${trick}, seat ${seat}. ${turn} with ${hand}. Others hold ${other_hands.replaceAll(' ', ', ')}; stock ${stock}. `,
      rank < MOST_GAMES && { ...styled('link', 'See it on the table.'), address },
    ]),
    commandLine(command),
  );
}

export function faultsSentence({ strategy, faults }: Analysis): string {
  return `A random card was played for ${strategy} after each of its faults (${formatWhole(faults)}). Those count as its decisions.`;
}
