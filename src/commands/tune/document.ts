// A tuning as a document.

import { type LinePoint, linePlot } from '../../report/charts/plots.js';
import { boundedValueOf, Digits } from '../../report/digits.js';
import {
  type Block,
  type Chart,
  columnsFor,
  commandLine,
  type Document,
  folded,
  listed,
  type Note,
  named,
  plainText,
  type Section,
  section,
  sentence,
  table,
  tableKey,
  warning,
  words,
} from '../../report/document.js';
import { fieldWords } from '../../report/run/findings.js';
import { directionOf, type Plan } from '../../run/plan.js';
import { mean } from '../../stats/sums.js';
import { groupBy } from '../../support/lists.js';
import { shellCommand, shellWord } from '../../support/shell.js';
import { counted } from '../../support/text.js';
import { figureOf, isRate, titleOf } from '../../tally/figures.js';
import type { FinalComparison, Tuning } from './tuning.js';

/** One generation alone is mostly noise. */
const MAX_PROGRESS_POINTS = 16;
const MAX_PARAMETERS_UNFOLDED = 6;
const MAX_PARAMETER_CHARTS = 60;

export function tuningDocument(tuning: Tuning, { cells: [{ metric, rules }], fields }: Plan): Document {
  const { name, games, seed, start, tuned, faults, comparison, history, generations } = tuning;
  const names = Object.keys(start);
  const { text, numbers } = columnsFor(names);
  const [verdict, advice] = comparison ? verdictWords(comparison) : ['', 'The best so far, not yet tested:'];
  const aim = `${directionOf(metric, rules) > 0 ? 'more' : 'fewer'} ${titleOf(figureOf(metric)).toLowerCase()}`;
  const paths = (): Block => names.slice(0, MAX_PARAMETER_CHARTS).map((key) => parameterChart(tuning, key));
  return {
    kind: 'tuning',
    finding: comparison
      ? words`On fresh deals, the gain from tuning ${named(name)}, in ${aim}, was ${gainWords(tuning, comparison)}. ${verdict}`
      : words`Partial results. The tuning of ${named(name)} was stopped after ${history.length} of ${counted(generations, 'generation')}.`,
    facts: words`${named(name)}, tuned for ${aim} against ${fieldWords({ fields: fields.map(({ label }) => label) })}, under the variant ${named(tuning.variant)} with ${tuning.players} players: ${counted(games, 'game')}`,
    seed,
    notes: [
      ...boundWarnings(tuning),
      ...(faults > 0 ? [warning(`play went on after ${counted(faults, 'fault')}, with a random legal card.`)] : []),
    ],
    sections: [
      section(
        'Parameters',
        table(
          [text('Parameter', named)],
          [numbers('Start', (key) => start[key]), numbers('Tuned', (key) => tuned[key])],
        ),
      ),
      comparison !== null && comparisonSection(tuning, comparison),
    ],
    details: () =>
      section(
        'Progress',
        progressChart(tuning),
        names.length > MAX_PARAMETERS_UNFOLDED ? folded('How the parameters moved', paths()) : paths(),
      ),
    closing: (folder) =>
      section(
        'Go on with it',
        sentence(`To save the values as a strategy: ${shellCommand('resume', [folder], { save: 'NAME' })}`),
        sentence(advice),
        commandLine(shellWord(tuning.strategy)),
      ),
  };
}

function comparisonSection({ metric }: Tuning, comparison: FinalComparison): Section {
  const figure = figureOf(metric);
  const rows = (['start', 'tuned'] as const).map((label) => ({ label, estimate: boundedValueOf(comparison, label) }));
  const estimates = rows.map(({ estimate }) => estimate);
  return section(
    `On fresh deals, ${counted(comparison.games, 'game')} each`,
    table(
      [columnsFor(rows).text('Values', ({ label }) => label)],
      [new Digits(figure, estimates).column(titleOf(figure), estimates, 'column')],
    ),
    tableKey(
      'The two may overlap where the gain, paired by deal, is clear. It holds for this field, variant and table size.',
    ),
  );
}

function gainWords({ metric }: Tuning, comparison: FinalComparison): string {
  const figure = figureOf(metric);
  const gain = boundedValueOf(comparison, 'gain');
  return new Digits(figure, [gain], 'change').phrase(gain, isRate(figure) ? ' percentage points' : ' points per round');
}

/** What was found, and then what to do. */
function verdictWords({ verdict, gain, gain_low }: FinalComparison): [finding: string, advice: string] {
  if (verdict === 'better') return ['The tuned values are better.', 'Use:'];
  if (verdict === 'worse') return ['The tuned values are worse.', 'Keep the starting ones:'];
  if (Number(gain) <= 0) return ['No gain was found.', 'Keep the starting values, or try more --games:'];
  const finding =
    gain_low === null
      ? 'That gain has no interval, so it is untested.'
      : 'That gain may be noise: more --games would tell.';
  return [finding, 'The tuned values:'];
}

/** One for all the parameters, or none. */
function boundWarnings({ onBound, partial }: Tuning): Note[] {
  if (onBound.length === 0) return [];
  const bounds = onBound.map(({ name, bound, value }) => `${name} (${bound} ${value})`);
  return [
    warning(
      `${plainText(listed(bounds))} ${partial ? 'stopped' : 'ended'} at or next to a bound. If a value beyond it makes sense, widen the range and tune again.`,
    ),
  ];
}

function progressChart({ history, metric }: Tuning): Chart {
  const figure = figureOf(metric);
  const size = Math.ceil(history.length / MAX_PROGRESS_POINTS);
  // From the back, so that only the first point may rest on fewer generations.
  const blocks = [...groupBy(history, ({ generation }) => Math.floor((history.length - generation) / size)).values()];
  const points = blocks.map((block) =>
    pointAt(block[block.length - 1].generation, mean(block.map(({ centre }) => Number(centre)))),
  );
  return {
    type: 'chart',
    title: `${titleOf(figure)} during the search`,
    subtitle: `Of the search's centre${size > 1 ? `; each point is the mean of ${size} generations` : ''}. It is noisy, and no test.`,
    plot: linePlot(points, 'Generation', { figure }),
  };
}

function parameterChart({ history, start, tuned, onBound, partial }: Tuning, name: string): Chart {
  const path = [start, ...history.map(({ values }) => values)].map((values, generation) =>
    pointAt(generation, values[name]),
  );
  const chosen = partial ? [] : [{ ...pointAt(history.length, tuned[name]), series: 1 }];
  const reference = onBound.find((one) => one.name === name)?.value;
  const subtitle = [
    'The best guess after each generation.',
    !partial &&
      "A play-off on other deals then chose among the last guess, the search's last centre, and half the way from the start.",
    reference !== undefined && 'The dashes mark its bound.',
  ];
  const points = [...path.map((point) => ({ ...point, series: 0 })), ...chosen];
  const keys = partial ? [] : ['best guess', `chosen: ${tuned[name]}`];
  const plot = linePlot(points, 'Generation', { figure: 'parameter', reference }, keys);
  return { type: 'chart', title: name, subtitle: subtitle.filter(Boolean).join(' '), plot };
}

const pointAt = (x: number, value: number): LinePoint => ({ x, value, low: null, high: null });

/** A line on how the last `count` generations did. */
export function tuningProgress({ history, generations, metric }: Tuning, count: number): string {
  const figure = figureOf(metric);
  const recent = mean(history.slice(-count).map(({ centre }) => Number(centre)));
  const level = `${titleOf(figure).toLowerCase()} about ${new Digits(figure, []).value(recent)}`;
  return `Generation ${history.length} of ${generations}: ${level}`;
}
