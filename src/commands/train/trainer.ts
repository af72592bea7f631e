// A training's steps, and the measurements between them.

import { packWeights, WEIGHT_COUNT, type WeightsFile } from '../../engine/weights-file.js';
import type { Fault } from '../../player/fault.js';
import { isPlugin, type StrategyRef } from '../../plugins/strategy-ref.js';
import { matchOf } from '../../run/batch.js';
import { UnconfirmedFault } from '../../run/blame.js';
import { executorOn } from '../../run/local-executor.js';
import { indexes } from '../../support/lists.js';
import { unlessAborted } from '../../support/stopping.js';
import type { Job } from '../../workers/job.js';
import { errorOfFault } from '../../workers/strategy-error.js';
import type { WorkerPool } from '../../workers/worker-pool.js';
import learnJob, { FIELD, MAX_STEP_GAMES } from './learn-job.js';
import { measure, type Strength } from './measure.js';
import { momentumAfter, type Optimiser, stepSizeAt, takeStep } from './optimiser.js';
import orthogonaliseJob from './orthogonalise-job.js';
import { fieldOf, type TrainingPlan } from './plan.js';

/** A step has about so many decisions. A new network gains most from many steps, and a trained one from sure steps. */
const STEP_DECISIONS = { least: 600, most: 2_500, growth: 0.0005 };
const FIRST_STEP_GAMES = 8;
/** Full steps would undo what a trained network knows. */
const STEP_SHARE_WHEN_TRAINED = 0.5;
const CURVE_POINTS = 20;
// Training games for each game that is measured. They keep measuring to about a tenth of the time.
const GAMES_PER_CURVE_GAME = 64;
const GAMES_PER_GAME_AGAINST_FIELD = 10;
const GAMES_PER_CHAMPION_SEAT = 64;
const MEASURED_GAMES = { least: 40, most: 20_000 };

export interface CurvePoint extends Strength {
  readonly training_games: number;
  readonly decisions: number;
}

/** With the plan, all that the rest of a training follows from. */
export interface TrainingState {
  readonly optimiser: Optimiser;
  steps: number;
  games: number;
  decisions: number;
  readonly curve: CurvePoint[];
  comparison: Strength | null;
}

/** The state changes only between waits, so it can be saved whenever `advance` has returned or thrown. */
export class Trainer {
  constructor(
    private readonly plan: TrainingPlan,
    private readonly state: TrainingState,
    private readonly pool: WorkerPool,
    private readonly signal?: AbortSignal,
  ) {}

  /** Takes a step or a measurement. Call it until the state has a comparison. Throws when aborted. */
  async advance(): Promise<void> {
    const { plan, state } = this;
    const { games, strategies, seed, cells } = plan.run;
    const partOf = (played: number): number => Math.floor((CURVE_POINTS * played) / games);
    if (partOf(state.games) > partOf(state.curve.at(-1)?.training_games ?? 0)) {
      const strength = await this.measure(strategies[strategies.length - 1], `${seed}/curve`, GAMES_PER_CURVE_GAME);
      state.curve.push({ training_games: state.games, decisions: state.decisions, ...strength });
    } else if (state.games < games) {
      await this.step();
    } else {
      const ratio = plan.isSelfPlay ? GAMES_PER_CHAMPION_SEAT * (cells[0].players - 1) : GAMES_PER_GAME_AGAINST_FIELD;
      state.comparison = await this.measure(strategies[0], `${seed}/result`, ratio);
    }
  }

  private async step(): Promise<void> {
    const { plan, state, pool } = this;
    const { seed, cells, games: allGames } = plan.run;
    const { optimiser } = state;
    const games = Math.min(this.wantedGames(), MAX_STEP_GAMES, allGames - state.games);
    const jobs = Math.min(games, pool.options.threads);
    const border = (job: number): number => state.games + Math.floor((job * games) / jobs);
    const lesson = { seed, cells, field: fieldOf(plan), weights: optimiser.weights };
    const parts = await Promise.all(
      indexes(jobs).map((job) =>
        this.run(learnJob, { ...lesson, firstGame: border(job), games: border(job + 1) - border(job) }),
      ),
    );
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
    const { games, decisions } = this.state;
    if (games === 0) return FIRST_STEP_GAMES;
    const { least, most, growth } = STEP_DECISIONS;
    const wanted = this.plan.from === null ? Math.min(least + growth * decisions, most) : most;
    return Math.ceil((wanted * games) / decisions);
  }

  private async run<Input, Output extends object>(job: Job<Input, Output>, input: Input): Promise<Output> {
    const outcome = await unlessAborted(this.pool.run(job, input), this.signal);
    return 'fault' in outcome ? this.stopAt(outcome.fault) : outcome;
  }

  private async measure(opponent: StrategyRef, seed: string, trainingGamesForEach: number): Promise<Strength> {
    const { run } = this.plan;
    const wanted = Math.ceil(run.games / trainingGamesForEach);
    const games = Math.max(MEASURED_GAMES.least, Math.min(wanted, MEASURED_GAMES.most));
    const trial = { weights: weightsFileOf(this.plan, this.state), opponent, seed, games };
    return measure(executorOn(this.pool), run, trial, this.signal).catch((error) => {
      if (error instanceof UnconfirmedFault) this.stopAt(error.fault, 0);
      throw error;
    });
  }

  /** Only the field can be at fault, whichever seat was playing. */
  private stopAt(fault: Fault, cell = (fault.position?.game ?? 0) % this.plan.run.cells.length): never {
    const { run } = this.plan;
    const field = fieldOf(this.plan);
    const isFields = field !== null && (isPlugin(field) || fault.strategy === FIELD);
    const match = {
      ...matchOf(run.cells[cell], run),
      strategies: run.strategies.slice(0, 1),
      fields: field ? [field] : [],
    };
    throw errorOfFault(match, { ...fault, strategy: isFields ? FIELD : undefined });
  }
}

/** The weights that play. */
export function weightsFileOf(plan: TrainingPlan, { optimiser, games }: TrainingState): WeightsFile {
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
