// Takes a training from its settings to its files.

import { keysOf, Stream } from '../../engine/random.js';
import { unpackWeights, type WeightsFile } from '../../engine/weights-file.js';
import type { Listeners } from '../../experiment/listeners.js';
import { reloadUnchanged } from '../../experiment/resume.js';
import { planOfSpec } from '../../experiment/start.js';
import type { Spec } from '../../options/keys.js';
import { NewStrategyFile } from '../../plugins/new-file.js';
import { RUN_FORMAT } from '../../run/plan.js';
import { skippedCells } from '../../run/planning.js';
import { readExecution, readMoveTimeout } from '../../run/settings.js';
import { RunFolder } from '../../store/run-folder.js';
import { InputError, RunError, systemReason } from '../../support/errors.js';
import { shellCommand } from '../../support/shell.js';
import { quoted } from '../../support/text.js';
import { readText } from '../../support/text-file.js';
import { withPool } from '../../workers/worker-pool.js';
import { learningChart } from './chart.js';
import { readTrainingCheckpoint, saveTrainingCheckpoint } from './checkpoint.js';
import { randomWeights, startFrom } from './optimiser.js';
import { SELF_PLAY_OPPONENTS, type TrainingPlan } from './plan.js';
import { checkPluginPaths, writePlugin } from './plugin-files.js';
import { trainingProgress } from './terminal.js';
import { Trainer, type TrainingState, weightsFileOf } from './trainer.js';
import { checkTrainingFolder, saveTraining, type Training, trainingOf } from './training.js';

/** How often the files are brought up to date, in case the process is killed. */
const SAVE_MS = 2_000;
const DEFAULT_GAMES = '120k';

/** `from` is the path of the weights to start from. When aborted, it gives how far it got. */
export async function train(
  nameText: string,
  spec: Spec,
  from: string | undefined,
  listeners: Listeners,
): Promise<Training> {
  const directory = process.cwd();
  const { name } = new NewStrategyFile(nameText, directory);
  checkPluginPaths({ name, directory });
  const start = from === undefined ? undefined : readWeights(from);
  const { field, ...settings } = spec;
  const strategies = field ?? SELF_PLAY_OPPONENTS;
  const { experiment, plan: run } = await planOfSpec(
    { games: DEFAULT_GAMES, players: ['4'], ...settings, strategies },
    listeners,
  );
  if (field && run.strategies.length > 1)
    throw new InputError(`A training takes one --field, not ${run.strategies.length}.`);
  const plan = { name, run, isSelfPlay: field === undefined, from: start?.checksum ?? null, directory };
  const weights = start?.weights ?? randomWeights(new Stream().seed(keysOf(`${run.seed}/weights`).strategies, 0));
  const state = { optimiser: startFrom(weights), steps: 0, games: 0, decisions: 0, curve: [], comparison: null };
  const folder = experiment.out === null ? RunFolder.fresh('train') : new RunFolder(experiment.out);
  try {
    checkTrainingFolder(folder);
    for (const note of skippedCells(run)) listeners.onNotice?.(note);
    if (spec.seed === undefined) listeners.onNotice?.(`Seed: ${run.seed}`);
    return await trainAndSave(plan, state, folder, experiment.execution.workers, listeners);
  } finally {
    folder.close();
  }
}

/** Goes on to the result that an unbroken training has. */
export async function resumeTraining(path: string, changes: Spec, listeners: Listeners): Promise<Training> {
  if (changes.games !== undefined) {
    throw new InputError(
      'A training slows its steps toward its last game, so it cannot be extended. Leave out --games, or start another with train --from.',
    );
  }
  if (changes.redis !== undefined) throw new InputError('A training runs on one machine. Leave out --redis.');
  const folder = new RunFolder(path);
  try {
    const { version, plan, state } = readTrainingCheckpoint(path);
    const moveTimeout = readMoveTimeout(changes) ?? plan.run.moveTimeout;
    const run = await reloadUnchanged({ ...plan.run, moveTimeout }, { format: RUN_FORMAT, version }, listeners);
    return await trainAndSave({ ...plan, run }, state, folder, readExecution(changes).workers, listeners);
  } finally {
    folder.close();
  }
}

function readWeights(path: string): { weights: Float32Array; checksum: string } {
  let content: WeightsFile;
  try {
    content = JSON.parse(readText(path));
  } catch (error) {
    const reason = error instanceof SyntaxError ? 'it is not JSON' : systemReason(error);
    throw new InputError(`Cannot read ${quoted(path)}: ${reason}. Give --from a .weights.json file that train wrote.`);
  }
  return { weights: unpackWeights(content, path), checksum: content.checksum };
}

async function trainAndSave(
  plan: TrainingPlan,
  state: TrainingState,
  folder: RunFolder,
  threads: number,
  { onNotice, onProgress, signal }: Listeners,
): Promise<Training> {
  const { games: totalGames, moveTimeout, strategies } = plan.run;
  const standing = (): Training => trainingOf(plan, state, folder.path);
  const started = performance.now();
  let savedAt = -Infinity;
  const save = (chart?: string): void => {
    try {
      saveTrainingCheckpoint(folder, plan, state);
      saveTraining(folder, standing(), chart);
      savedAt = performance.now();
    } catch (error) {
      throw new RunError(`Cannot write to ${quoted(folder.path)}: ${systemReason(error)}.`, { cause: error });
    }
  };
  try {
    await withPool({ threads, moveTimeout }, async (pool) => {
      const trainer = new Trainer(plan, state, pool, signal);
      while (!state.comparison) {
        const points = state.curve.length;
        const isLast = state.curve.at(-1)?.training_games === totalGames;
        if (isLast) onNotice?.(`Measuring against ${strategies[0].label}.`);
        else onProgress?.({ games: state.games, totalGames, seconds: (performance.now() - started) / 1000 });
        await trainer.advance();
        if (state.curve.length > points) onNotice?.(trainingProgress(standing()));
        if (isLast || performance.now() - savedAt > SAVE_MS) save();
      }
    });
    writePlugin(plan, weightsFileOf(plan, state));
  } catch (error) {
    if (state.games === 0) throw error;
    if (error !== signal?.reason) {
      save();
      onNotice?.(`The training so far is kept. Go on with: ${shellCommand('resume', [folder.path])}`);
      throw error;
    }
  }
  save(await learningChart(standing()));
  return standing();
}
