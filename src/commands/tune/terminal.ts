import { boundedValueOf, Digits, FIGURE_TITLES } from '../../report/digits.js';
import { textTable, wrapped } from '../../report/terminal/layout.js';
import { shellWord } from '../../support/shell.js';
import { counted, harmless } from '../../support/text.js';
import { figureOf } from '../../tally/figures.js';
import { boundWarnings, gainWords, verdictWords } from './findings.js';
import type { FinalComparison, Tuning } from './tuning.js';

/** Its last line is the strategy to go on with. */
export function formatTuning(tuning: Tuning): string {
  const { name, field, variant, players, games, seed, start, tuned, comparison, history, generations } = tuning;
  const names = Object.keys(start);
  const values = Object.entries({ Start: start, Tuned: tuned }).map(([heading, values]) => ({
    heading,
    cells: names.map((key) => String(values[key])),
  }));
  const ending = comparison
    ? compared(tuning, comparison)
    : [`Stopped after ${history.length} of ${counted(generations, 'generation')}. The best so far, not yet tested:`];
  const parts = [
    `${wrapped(`${name} against ${field}; ${variant}, ${players} players: ${counted(games, 'game')}`)}\nSeed: ${seed}\nFiles: ${tuning.out}`,
    textTable([{ heading: 'Parameter', cells: names, isText: true }], values),
    ...boundWarnings(tuning).map((warning) => wrapped(warning)),
    ...ending,
    shellWord(tuning.strategy),
  ];
  return `${harmless(parts.join('\n\n'))}\n`;
}

function compared(tuning: Tuning, comparison: FinalComparison): string[] {
  const figure = figureOf(tuning.metric);
  const [start, tuned] = (['start', 'tuned'] as const).map((name) => boundedValueOf(comparison, name));
  const digits = new Digits(figure, [start, tuned]);
  const table = textTable(
    [{ heading: 'Values', cells: ['start', 'tuned'], isText: true }],
    [
      { heading: FIGURE_TITLES[figure], cells: [start, tuned].map(({ value }) => digits.value(value)) },
      { heading: '95% interval', cells: [start, tuned].map((estimate) => digits.interval(estimate)) },
    ],
  );
  const verdict = `${wrapped(`Gain: ${gainWords(tuning, comparison)}.`)}\n${wrapped(verdictWords(comparison).join(' '))}`;
  return [`On fresh deals, ${counted(comparison.games, 'game')} each:`, table, verdict];
}

/** A line on how the last `count` generations did. */
export function tuningProgress({ history, generations, metric }: Tuning, count: number): string {
  const figure = figureOf(metric);
  const mean = history.slice(-count).reduce((sum, { centre }) => sum + Number(centre), 0) / count;
  const level = `${FIGURE_TITLES[figure].toLowerCase()} about ${new Digits(figure, []).value(mean)}`;
  return `Generation ${history.length} of ${generations}: ${level}`;
}
