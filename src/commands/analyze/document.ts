// An analysis as a document.

import { cellName, goalWords, type Rules } from '../../engine/rules.js';
import { intervalChart } from '../../report/charts/plots.js';
import { type BoundedValue, boundedValueOf, Digits, inPercentagePoints } from '../../report/digits.js';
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
import type { Interval } from '../../results/tables.js';
import { isSignificant, MIN_UNITS } from '../../stats/inference.js';
import { groupBy } from '../../support/lists.js';
import { counted, formatWhole } from '../../support/text.js';
import { MOST_GAMES } from '../../table/document.js';
import type { Analysis, MistakeRow, SituationRow } from './analysis.js';
import { type HabitRow, habitWords } from './habits.js';
import { SPLITS, situationWords } from './situations.js';

export const WORST_FILE = 'table.html';
const chartFile = (by: string): string => `charts/cost-by-${by}.svg`;
/** All that its page may come with. */
export const CHART_FILES = Object.keys(SPLITS).map(chartFile);

const MISTAKES_SHOWN_FIRST = 10;
const COSTLIEST_LISTED = 8;
const HABITS_LISTED = 5;

const costOf = (row: SituationRow | MistakeRow): BoundedValue => inPercentagePoints(boundedValueOf(row, 'chance_cost'));

const gamesOf = (row: Interval<'chance_cost_per_game'>): BoundedValue =>
  inPercentagePoints(boundedValueOf(row, 'chance_cost_per_game'));

const costDigits = (costs: readonly BoundedValue[]): Digits => new Digits('margin_mean', costs);

const gamesWords = (cost: BoundedValue): string => costDigits([cost]).phrase(cost, ' games in 100');

const percent = (share: number | null): string => (share === null ? '–' : new Digits('win_rate', []).value(share));

/** `commandFor` gives the command that shows a mistake. */
export function analysisDocument(analysis: Analysis, rules: Rules, commandFor: (row: MistakeRow) => string): Document {
  const { strategy, judge, games, deals, decisions, seed, situations, mistakes } = analysis;
  const counts = `${counted(decisions, 'decision')} in ${counted(games, 'game')} of ${counted(deals, 'deal')}`;
  const costliest = costliestSituations(analysis);
  const entries = mistakes.map((row, rank) => mistakeEntry(row, rank, commandFor(row)));
  const splits = [...groupBy(situations, ({ by }) => by)].filter(([by]) => by !== 'all');
  const habits = analysis.habits.filter((row) => Number(row.chance_cost_per_game_low) > 0).slice(0, HABITS_LISTED);
  const hasMistakes = mistakes.length > 0;
  return {
    kind: 'analysis',
    finding: [habits.length > 0 && `${habitSentences(habits[0])} `, verdictOf(analysis)],
    opensWithFinding: true,
    facts: words`${named(strategy)}, judged by ${named(judge)}; ${cellName(analysis)}: ${counts}`,
    seed,
    notes: [...analysis.warnings, ...(analysis.faults > 0 ? [faultsSentence(analysis)] : [])].map((text) =>
      note(text, 'warning'),
    ),
    sections: hasMistakes && [
      habits.length > 0 && habitsSection(habits),
      section(
        'Where the cost arises',
        sentence(decisionsSentences(analysis, rules)),
        situationsTable(
          analysis,
          situations.filter(({ by }) => by === 'all'),
        ),
        costliest.length > 0
          ? section(
              'The dearest situations whose cost is more than noise',
              situationsTable(analysis, costliest),
              tableKey(
                'They overlap, so their shares do not add up. Others may cost more, but need more --games to tell.',
              ),
            )
          : situations.some(isTested) && sentence('In no situation that was tested is the cost clearly above 0.'),
        sentence(untestedSentence(analysis)),
      ),
      section(
        'The worst decisions',
        sentence('Each was measured again once it was picked, so its cost owes nothing to the luck that picked it.'),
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

function habitSentences(habit: HabitRow): string {
  const { by, value } = habit;
  const where = by !== null && value !== null ? ` Most of that is lost ${SPLITS[by].words(value)}.` : '';
  return `${habitWords(habit)}. Not doing so costs ${gamesWords(gamesOf(habit))}.${where}`;
}

function habitsSection(habits: readonly HabitRow[]): Block {
  const { text, counts } = columnsFor(habits);
  const costs = habits.map(gamesOf);
  return section(
    'What to do differently',
    table(
      [text('Advice', habitWords)],
      [costDigits(costs).column('Games in 100', costs, 'widest'), counts('Decisions', ({ decisions }) => decisions)],
    ),
    tableKey(
      "Each has the decisions in which the judge's card differed in that way, and what they cost, if that is more than noise. They overlap. Take each as a direction, not a rule: if its opposite is listed too, look for what tells the two cases apart.",
    ),
  );
}

function verdictOf(analysis: Analysis): Words {
  const [strategy, judge] = [analysis.strategy, analysis.judge].map(named);
  if (analysis.decisions === 0) return words`${strategy} never had a choice of cards.`;
  if (analysis.agreement === 1) return words`${strategy} played the same card as ${judge} at every decision.`;
  const cost = gamesOf(analysis);
  const size = gamesWords(cost);
  if (cost.low === null || cost.high === null) {
    return words`Against ${judge}, ${strategy} shows a cost of ${size}, which may be noise: an interval needs ${MIN_UNITS} deals.`;
  }
  if (cost.low > 0) return words`In all, ${strategy} gives up ${size} against ${judge}'s cards.`;
  return cost.high < 0
    ? words`${strategy} chose better than its judge, ${judge}: its cost is ${size}.`
    : words`Against ${judge}, ${strategy} shows no cost beyond noise: ${size}.`;
}

function decisionsSentences(analysis: Analysis, rules: Rules): string {
  const points = boundedValueOf(analysis, 'cost_per_round');
  return [
    `It plays the judge's card in ${percent(analysis.agreement)} of its decisions, and in margin gives up ${costDigits([points]).phrase(points, ' points a round')}.`,
    `Each cost below is the percentage points that a card takes from the seat's ${goalWords(rules)}, against the judge's card and from what the seat knew.`,
  ].join(' ');
}

const totalOf = ({ chance_cost, decisions }: SituationRow): number => Number(chance_cost) * decisions;

/** Those whose cost is more than noise, by all that they cost. */
export function costliestSituations({ situations }: Analysis): SituationRow[] {
  return situations
    .filter(isLeak)
    .sort((a, b) => totalOf(b) - totalOf(a))
    .slice(0, COSTLIEST_LISTED);
}

const isTested = ({ by, p_value }: SituationRow): boolean => by !== 'all' && p_value !== null;

/** A situation needs enough deals of its own, so a rare one may cost much and still not be among those that do. */
function untestedSentence({ situations }: Analysis): string | undefined {
  const untested = situations.filter((row) => row.by !== 'all' && !isTested(row) && row.agreement < 1);
  if (untested.length === 0) return undefined;
  const dearest = untested.reduce((most, row) => (totalOf(row) > totalOf(most) ? row : most));
  const which = situations.some(isTested) ? counted(untested.length, 'situation') : 'any situation';
  const shown = `${situationWords(dearest)}, at ${costDigits([]).value(costOf(dearest).value)} percentage points in each of ${counted(dearest.decisions, 'decision')}`;
  return `There are too few deals to test ${which}: each needs ${MIN_UNITS}. Give more --games. Untested, the one that cost most is ${shown}.`;
}

function isLeak({ by, chance_cost, p_value }: SituationRow): boolean {
  return by !== 'all' && Number(chance_cost) > 0 && isSignificant(p_value);
}

function situationsTable({ chance_cost_per_game_low: low }: Analysis, rows: readonly SituationRow[]): Block {
  const { text, numbers, counts } = columnsFor(rows);
  return table(
    [text('Situation', situationWords)],
    [
      counts('Decisions', ({ decisions }) => decisions),
      costDigits(rows.map(costOf)).column('Cost of each', rows.map(costOf), 'column'),
      // Shares of a cost that may be none would be noise.
      numbers('Share of cost', ({ share }) => percent(Number(low) > 0 ? share : null)),
      numbers("Played the judge's card", ({ agreement }) => percent(agreement)),
    ],
    1,
  );
}

function splitChart({ strategy, judge }: Analysis, by: string, rows: readonly SituationRow[]): Chart {
  const subtitle = `The cost of a decision by ${strategy} against ${judge}, in percentage points. A hollow dot has no interval.`;
  const lines = rows.map((row) => ({ label: situationWords(row), estimate: costOf(row) }));
  return intervalChart({ file: chartFile(by), title: SPLITS[by].title, subtitle }, lines, {
    figure: 'margin_mean',
    reference: 0,
  });
}

/** Where the table shows a mistake, as its seat saw it. */
export function mistakeFragment({ game, round, trick, seat }: MistakeRow): string {
  return `#game=${game}&round=${round}&trick=${trick}&seat=${seat}&hide`;
}

function mistakeEntry(row: MistakeRow, rank: number, command: string): Block {
  const { game, round, trick, seat, hand, trick_cards, other_hands, stock } = row;
  const [cost, digits] = [costOf(row), costDigits([])];
  const turn = trick_cards === '' ? 'To lead' : `After ${trick_cards},`;
  const address = WORST_FILE + mistakeFragment(row);
  return section(
    styled(
      'cards',
      `${rank + 1}. ${row.played} instead of ${row.better} costs ${digits.phrase(cost, ' games in 100')}`,
    ),
    sentence([
      styled('cards', `Game ${game}, round ${round}, trick ${trick}, seat ${seat}. ${turn} with ${hand}. `),
      `Cards in the other hands: ${other_hands.replaceAll(' ', ', ')}; in the stock: ${stock}. `,
      rank < MOST_GAMES && { ...styled('link', 'See it on the table.'), address },
    ]),
    commandLine(command),
  );
}

export function faultsSentence({ strategy, faults }: Analysis): string {
  return `A random card was played for ${strategy} after each of its faults (${formatWhole(faults)}). Those count as its decisions.`;
}
