// The result of a training, and its document.

import { cellName } from '../../engine/rules.js';
import { intervalNote, linePlot } from '../../report/charts/plots.js';
import { boundedValueOf, Digits, phrase } from '../../report/digits.js';
import {
  type Block,
  columnsFor,
  type Document,
  named,
  type Section,
  section,
  table,
  tableKey,
  words,
} from '../../report/document.js';
import type { CellColumns } from '../../results/tables.js';
import type { Plan } from '../../run/plan.js';
import { defaultMetric } from '../../run/plan.js';
import { shortPath } from '../../support/paths.js';
import { counted } from '../../support/text.js';
import { titleOf } from '../../tally/figures.js';
import { fieldOf, type Strength, type TrainingPlan, type TrainingState } from './plan.js';
import { pluginPaths } from './plugin-files.js';

/** Its variant and players are those at which it is measured. */
export interface Training extends CellColumns {
  readonly seed: string;
  readonly out: string;
  /** Stopped early, so there is no comparison and no plugin. */
  readonly partial: boolean;
  readonly name: string;
  /** null in self-play. */
  readonly field: string | null;
  /** The figure that the variant's goal is about. */
  readonly metric: 'win' | 'loss';
  readonly games: number;
  readonly decisions: number;
  /** The plugin's file, and that of its weights. */
  readonly files: readonly string[];
  readonly comparison: Strength | null;
  readonly learningCurve: readonly (CellColumns & TrainingState['curve'][number])[];
}

export function trainingOf(plan: TrainingPlan<Plan>, state: TrainingState, out: string): Training {
  const { variant, players, rules } = plan.run.cells[0];
  return {
    variant,
    players,
    seed: plan.run.seed,
    out,
    partial: state.comparison === null,
    name: plan.name,
    field: fieldOf(plan)?.label ?? null,
    metric: defaultMetric(rules),
    games: state.games,
    decisions: state.decisions,
    files: state.comparison ? pluginPaths(plan).map((path) => shortPath(path)) : [],
    comparison: state.comparison,
    learningCurve: state.curve.map((point) => ({ variant, players, ...point })),
  };
}

export const CURVE_CHART_FILE = 'learning-curve.svg';

export function trainingDocument(training: Training): Document {
  const { name, field, games, seed, comparison, learningCurve, metric, players } = training;
  const figure = `${metric}_rate` as const;
  const points = learningCurve.map((point) => ({ x: point.training_games, ...boundedValueOf(point, figure) }));
  const curve: Block =
    points.length > 0 &&
    section('The learning curve', {
      type: 'chart',
      file: CURVE_CHART_FILE,
      title: `${titleOf(figure)} of ${name} against ${learningCurve[0].opponent}`,
      subtitle: `${cellName(training)}. ${intervalNote(points)} The dashes mark an even share. Every point is measured on the same deals.`,
      plot: linePlot(points, 'Training games', { figure, reference: 1 / players }),
    });
  return {
    kind: 'training',
    finding: comparison
      ? words`${named(name)}, alone against ${named(comparison.opponent)} on fresh deals: ${levelWords(comparison, metric)}.`
      : 'Stopped early, so no strategy is written yet.',
    facts: words`${named(name)}, trained ${field === null ? 'by self-play' : words`against ${named(field)}`}: ${counted(games, 'game')}`,
    seed,
    notes: [],
    sections: [comparison !== null && comparisonSection(training, comparison), curve],
  };
}

function comparisonSection(training: Training, comparison: Strength): Section {
  const figures = ['win_rate', 'loss_rate'] as const;
  const estimates = figures.map((figure) => boundedValueOf(comparison, figure));
  const digits = new Digits('win_rate', estimates);
  const { text, numbers } = columnsFor(figures);
  return section(
    'On fresh deals',
    table(
      [text('Figure', titleOf)],
      [
        digits.column(named(training.name), estimates, 'column'),
        numbers('Even share', () => digits.value(1 / training.players)),
      ],
    ),
    tableKey(`${cellName(training)}, ${counted(comparison.games, 'game')}.`),
  );
}

/** Such as `games lost 20.1% (95% interval 19.0 to 21.2%)`. */
export function levelWords(strength: Strength, metric: Training['metric']): string {
  const figure = `${metric}_rate` as const;
  return `${titleOf(figure).toLowerCase()} ${phrase(figure, boundedValueOf(strength, figure))}`;
}
