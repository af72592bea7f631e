import { boundedValueOf, Digits, FIGURE_TITLES } from '../../report/digits.js';
import { textTable } from '../../report/terminal/layout.js';
import { cellName } from '../../run/plan.js';
import { counted, harmless } from '../../support/text.js';
import type { Strength } from './measure.js';
import type { Training } from './training.js';

export function formatTraining(training: Training): string {
  const { name, field, games, seed, out, files, comparison } = training;
  const method = field === null ? 'by self-play' : `against ${field}`;
  const heading = `${name}, trained ${method}: ${counted(games, 'game')}\nSeed: ${seed}\nFiles: ${out}`;
  const ending = comparison
    ? [...compared(training, comparison), `Wrote ${files.join(' and ')}. ${name} now plays in any command.`]
    : ['Stopped early, so no strategy is written yet.'];
  return `${harmless([heading, ...ending].join('\n\n'))}\n`;
}

function compared(training: Training, comparison: Strength): string[] {
  const figures = ['win_rate', 'loss_rate'] as const;
  const estimates = figures.map((figure) => boundedValueOf(comparison, figure));
  const digits = new Digits('win_rate', estimates);
  const table = textTable(
    [{ heading: 'Figure', cells: figures.map((figure) => FIGURE_TITLES[figure]), isText: true }],
    [
      { heading: training.name, cells: estimates.map(({ value }) => digits.value(value)) },
      { heading: '95% interval', cells: estimates.map((estimate) => digits.interval(estimate)) },
      { heading: 'Even share', cells: figures.map(() => digits.value(1 / training.players)) },
    ],
  );
  const games = counted(comparison.games, 'game');
  return [`Alone against ${comparison.opponent} on fresh deals; ${cellName(training)}, ${games}:`, table];
}

/** A line on the newest point of the learning curve. */
export function trainingProgress({ learningCurve, metric }: Training): string {
  const figure = `${metric}_rate` as const;
  const point = learningCurve[learningCurve.length - 1];
  const estimate = boundedValueOf(point, figure);
  const level = `${FIGURE_TITLES[figure].toLowerCase()} ${new Digits(figure, [estimate]).phrase(estimate, '')}`;
  return `After ${counted(point.training_games, 'game')}, against ${point.opponent}: ${level}`;
}
