// The result of a training, and the files of its folder.
import { join } from 'node:path';
import type { CellColumns } from '../../results/row-types.js';
import { refuseForeign } from '../../store/foreign-files.js';
import { withIntervals } from '../../store/result-files.js';
import { RUN_FILE } from '../../store/run-file.js';
import type { RunFolder } from '../../store/run-folder.js';
import { jsonText, readStoredJson } from '../../store/stored-json.js';
import { csvTable } from '../../support/csv.js';
import { InputError } from '../../support/errors.js';
import { isFile, PACKAGE_VERSION, shortPath } from '../../support/paths.js';
import { shellCommand } from '../../support/shell.js';
import { quoted } from '../../support/text.js';
import { TUNING_FILE } from '../tune/tuning.js';
import type { Strength } from './measure.js';
import { fieldOf, type TrainingPlan } from './plan.js';
import { pluginPaths } from './plugin-files.js';
import type { CurvePoint, TrainingState } from './trainer.js';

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
  readonly learningCurve: readonly (CellColumns & CurvePoint)[];
}

const FORMAT = 1;
const TRAINING_FILE = 'training.json';
export const TRAINING_CHECKPOINT_FILE = 'training-checkpoint.json';
const CURVE_FILE = 'learning-curve.csv';
const CHART_FILE = 'learning-curve.svg';
const OWN_FILES = [TRAINING_CHECKPOINT_FILE, TRAINING_FILE, CURVE_FILE, CHART_FILE];
const CURVE_COLUMNS = [
  ...['variant', 'players', 'training_games', 'decisions', 'opponent', 'games'],
  ...withIntervals('win_rate', 'loss_rate'),
];

/** Throws if the folder holds any results, or a file of the user's that a training would replace. */
export function checkTrainingFolder(folder: RunFolder): void {
  refuseForeign(folder, OWN_FILES, []);
  const clash = [...OWN_FILES, RUN_FILE, TUNING_FILE].find((name) => folder.has(name));
  if (clash === undefined) return;
  const resume =
    clash === TRAINING_CHECKPOINT_FILE ? `, or go on with it: ${shellCommand('resume', [folder.path])}` : '.';
  throw new InputError(`${quoted(folder.path)} already holds a ${clash}. Use another --out${resume}`);
}

/** Whether `resume` should take the folder for a training's. A finished one yields to what was written beside it. */
export function holdsTraining(path: string): boolean {
  const holds = (name: string): boolean => isFile(join(path, name));
  if (!holds(RUN_FILE) && !holds(TUNING_FILE)) return holds(TRAINING_CHECKPOINT_FILE) || holds(TRAINING_FILE);
  return holds(TRAINING_FILE) && readStoredJson(path, TRAINING_FILE, FORMAT).partial === true;
}

export function trainingOf(plan: TrainingPlan, state: TrainingState, out: string): Training {
  const { variant, players, rules } = plan.run.cells[0];
  return {
    variant,
    players,
    seed: plan.run.seed,
    out,
    partial: state.comparison === null,
    name: plan.name,
    field: fieldOf(plan)?.label ?? null,
    metric: rules.goal === 'win' ? 'win' : 'loss',
    games: state.games,
    decisions: state.decisions,
    files: state.comparison ? pluginPaths(plan).map((path) => shortPath(path)) : [],
    comparison: state.comparison,
    learningCurve: state.curve.map((point) => ({ variant, players, ...point })),
  };
}

export function saveTraining(
  folder: RunFolder,
  { learningCurve, out, files, ...training }: Training,
  chart?: string,
): void {
  if (chart) folder.write(CHART_FILE, chart);
  folder.write(CURVE_FILE, csvTable(CURVE_COLUMNS, learningCurve));
  folder.write(TRAINING_FILE, jsonText({ format: FORMAT, version: PACKAGE_VERSION, ...training }));
}
