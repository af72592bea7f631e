// A training's steps, and the measurements between them.

import { pathToFileURL } from 'node:url';
import { MAX_STEP_GAMES } from '../../engine/learning.js';
import { packWeights, WEIGHT_COUNT, type WeightsFile } from '../../engine/weights-file.js';
import { localExecutor, measureMatch } from '../../experiment/executor.js';
import type { Fault } from '../../player/fault.js';
import { isPlugin, type StrategyRef } from '../../plugins/strategy-ref.js';
import { levelColumns } from '../../results/cell-rows.js';
import { type Interval, withIntervals } from '../../results/tables.js';
import { matchOf } from '../../run/batch.js';
import { UnconfirmedFault } from '../../run/blame.js';
import { dealsFor } from '../../run/seating.js';
import { markerText } from '../../store/stored-json.js';
import type { Task, TaskResult } from '../../store/task.js';
import type { Files } from '../../store/write.js';
import { csvTable } from '../../support/csv.js';
import { InputError } from '../../support/errors.js';
import { indexes } from '../../support/lists.js';
import { builtFile, shortPath } from '../../support/paths.js';
import { shellCommand } from '../../support/shell.js';
import { counted } from '../../support/text.js';
import type { Job } from '../../workers/job.js';
import type { Session } from '../../workers/session.js';
import { errorOfFault, StrategyError } from '../../workers/strategy-error.js';
import learnJob, { FIELD } from './learn-job.js';
import { momentumAfter, stepSizeAt, takeStep } from './optimiser.js';
import orthogonaliseJob from './orthogonalise-job.js';
import {
  fieldOf,
  formatTrainingCheckpoint,
  type Strength,
  TRAINING_CHECKPOINT_FILE,
  type TrainingPlan,
  type TrainingState,
} from './plan.js';
import { pluginPaths, writePlugin } from './plugin-files.js';
import { CURVE_CHART_FILE, levelWords, type Training, trainingDocument, trainingOf } from './training.js';

/** A step has about so many decisions. A new network gains most from many steps, and a trained one from sure steps. */
const STEP_DECISIONS = { least: 600, most: 2_500, growth: 0.0005 };
const FIRST_STEP_GAMES = 8;
/** So many games without a decision show that the rules leave none. */
const MOST_IDLE_GAMES = 64;
/** Full steps would undo what a trained network knows. */
const STEP_SHARE_WHEN_TRAINED = 0.5;
const CURVE_POINTS = 20;
// Training games for each game that is measured. They keep measuring to about a tenth of the time.
const GAMES_PER_CURVE_GAME = 64;
const GAMES_PER_GAME_AGAINST_FIELD = 10;
const GAMES_PER_CHAMPION_SEAT = 64;
const MEASURED_GAMES = { least: 40, most: 20_000 };

const TRAINING_FILE = 'training.json';
const CURVE_FILE = 'learning-curve.csv';
const CURVE_COLUMNS = [
  'variant',
  'players',
  'training_games',
  'decisions',
  'opponent',
  'games',
  ...withIntervals('win_rate', 'loss_rate'),
];

/** A training under way. Its state changes only between waits, so it can be saved during any. */
export class Trainer implements Task<Training> {
  readonly names = [TRAINING_CHECKPOINT_FILE, TRAINING_FILE, CURVE_FILE, CURVE_CHART_FILE];
  readonly hasReport = true;

  constructor(
    private readonly out: string,
    private readonly plan: TrainingPlan,
    private readonly progress: TrainingState,
    private readonly session: Session,
  ) {}

  async work(keep: () => Promise<void>): Promise<void> {
    const { plan, progress, session } = this;
    while (!progress.comparison) {
      if (progress.decisions > 0) await keep();
      await this.advance().catch((error) => {
        if (error instanceof StrategyError && progress.games > 0)
          session.notify(`The training so far is kept. Go on with: ${shellCommand('resume', [this.out])}`);
        throw error;
      });
    }
    writePlugin(plan, weightsFileOf(plan, progress));
    session.notify(
      `Wrote ${pluginPaths(plan)
        .map((path) => shortPath(path))
        .join(' and ')}. ${plan.name} now plays in any command.`,
    );
  }

  state(): Files {
    const { learningCurve, out, files, ...training } = this.standing();
    return new Map([
      [TRAINING_CHECKPOINT_FILE, formatTrainingCheckpoint(this.out, this.plan, this.progress)],
      [CURVE_FILE, csvTable(CURVE_COLUMNS, learningCurve)],
      [TRAINING_FILE, markerText(training)],
    ]);
  }

  result(): TaskResult<Training> {
    const json = this.standing();
    return { json, document: trainingDocument(json), isPartial: json.partial };
  }

  private standing(): Training {
    return trainingOf(this.plan, this.progress, this.out);
  }

  /** Takes a step or a measurement. */
  private async advance(): Promise<void> {
    const { plan, progress: state, session } = this;
    const { games, strategies, seed, cells } = plan.run;
    const partOf = (played: number): number => Math.floor((CURVE_POINTS * played) / games);
    if (partOf(state.games) > partOf(state.curve.at(-1)?.training_games ?? 0)) {
      const strength = await this.measure(strategies[strategies.length - 1], `${seed}/curve`, GAMES_PER_CURVE_GAME);
      state.curve.push({ training_games: state.games, decisions: state.decisions, ...strength });
      session.notify(
        `After ${counted(state.games, 'game')}, against ${strength.opponent}: ${levelWords(strength, this.standing().metric)}`,
      );
    } else if (state.games < games) {
      session.progress(state.games, games);
      await this.step();
    } else {
      session.notify(`Measuring against ${strategies[0].label}.`);
      const ratio = plan.isSelfPlay ? GAMES_PER_CHAMPION_SEAT * (cells[0].players - 1) : GAMES_PER_GAME_AGAINST_FIELD;
      state.comparison = await this.measure(strategies[0], `${seed}/result`, ratio);
    }
  }

  private async step(): Promise<void> {
    const { plan, progress: state, session } = this;
    const { seed, cells, games: allGames } = plan.run;
    const { optimiser } = state;
    const games = Math.min(this.wantedGames(), MAX_STEP_GAMES, allGames - state.games);
    const jobs = Math.min(games, session.threads);
    const border = (job: number): number => state.games + Math.floor((job * games) / jobs);
    const lesson = { seed, cells, field: fieldOf(plan), weights: optimiser.weights };
    const parts = await Promise.all(
      indexes(jobs).map((job) =>
        this.run(learnJob, { ...lesson, firstGame: border(job), games: border(job + 1) - border(job) }),
      ),
    );
    const played = state.games + games;
    if (played >= Math.min(allGames, MOST_IDLE_GAMES) && [state, ...parts].every(({ decisions }) => decisions === 0)) {
      throw new InputError(
        `In ${counted(played, 'game')} the network never had two legal cards, so it has nothing to learn from. Use rules that leave a choice.`,
      );
    }
    const gradient = new Int32Array(WEIGHT_COUNT);
    for (const part of parts)
      for (let index = 0; index < WEIGHT_COUNT; index++) gradient[index] += part.gradient[index];
    const { momentum, ahead } = momentumAfter(optimiser.momentum, gradient);
    const direction = await this.run(orthogonaliseJob, ahead);

    state.steps++;
    const size = stepSizeAt(state.steps, state.games, allGames) * (plan.from === null ? 1 : STEP_SHARE_WHEN_TRAINED);
    optimiser.momentum.set(momentum);
    takeStep(optimiser, direction, state.steps, size);
    state.games += games;
    for (const part of parts) state.decisions += part.decisions;
  }

  private wantedGames(): number {
    const { games, decisions } = this.progress;
    if (games === 0) return FIRST_STEP_GAMES;
    const { least, most, growth } = STEP_DECISIONS;
    const wanted = this.plan.from === null ? Math.min(least + growth * decisions, most) : most;
    return Math.ceil((wanted * games) / decisions);
  }

  private async run<Input, Output extends object>(job: Job<Input, Output>, input: Input): Promise<Output> {
    const outcome = await this.session.attempt(job, input);
    if (!('fault' in outcome)) return outcome;
    throw this.errorOf(outcome.fault, (outcome.fault.position?.game ?? 0) % this.plan.run.cells.length);
  }

  /** By an ordinary tournament against a field, in the first cell. */
  private async measure(opponent: StrategyRef, seed: string, trainingGamesForEach: number): Promise<Strength> {
    const { plan, progress, session } = this;
    const wanted = Math.max(
      MEASURED_GAMES.least,
      Math.min(Math.ceil(plan.run.games / trainingGamesForEach), MEASURED_GAMES.most),
    );
    const listing = { ...plan.run, seed, strategies: [traineeWith(weightsFileOf(plan, progress))], fields: [opponent] };
    const match = matchOf(plan.run.cells[0], listing);
    const figures = await measureMatch(
      localExecutor(session),
      match,
      dealsFor(wanted, match.players),
      session.signal,
    ).catch((error) => {
      throw error instanceof UnconfirmedFault ? this.errorOf(error.fault, 0) : error;
    });
    const columnsOf = <Name extends string>(name: Name): Interval<Name> =>
      levelColumns(name, name, figures.estimate('strategy', name));
    return { opponent: opponent.label, games: figures.games, ...columnsOf('win_rate'), ...columnsOf('loss_rate') };
  }

  /** Only the field can be at fault, whichever seat was playing. */
  private errorOf(fault: Fault, cell: number): Error {
    const field = fieldOf(this.plan);
    const isFields = field !== null && (isPlugin(field) || fault.strategy === FIELD);
    const cast = { ...this.plan.run.cells[cell], strategies: [], fields: field ? [field] : [] };
    return errorOfFault(cast, { ...fault, strategy: isFields ? 0 : undefined });
  }
}

function traineeWith(weights: WeightsFile): StrategyRef {
  const path = builtFile('src/commands/train/trainee.js');
  return {
    label: 'trainee',
    text: path,
    relativeText: path,
    name: 'trainee',
    params: { weights: JSON.stringify(weights) },
    paramSpecs: {},
    fingerprint: weights.checksum,
    source: { kind: 'module', path, bundleUrl: pathToFileURL(path).href },
  };
}

/** The weights that play. */
function weightsFileOf(plan: TrainingPlan, { optimiser, games }: TrainingState): WeightsFile {
  const { run, from } = plan;
  return packWeights(optimiser.average, {
    variants: run.variants.map(({ text }) => text),
    players: run.players,
    field: fieldOf(plan)?.label ?? null,
    from,
    games,
    seed: run.seed,
  });
}
