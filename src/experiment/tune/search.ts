// The stages of a tuning: the generations, a play-off between their outcomes, and the final comparison.
import { keysOf } from '../../engine/keys.js';
import { Stream } from '../../engine/random.js';
import { directionOf, figureOf } from '../../output/figures.js';
import type { Interval } from '../../output/results.js';
import type { Comparison, Generation, Tuning } from '../../output/tuning.js';
import type { Estimate } from '../../stats/estimate.js';
import { Evolution, type Point } from '../../stats/evolution.js';
import { confidenceInterval } from '../../stats/inference.js';
import type { CellFigures } from '../analysis/cell-figures.js';
import { intervalColumns, levelColumns } from '../analysis/rows.js';
import type { Arena } from './arena.js';
import type { Task } from './task.js';

/** Candidates may be this much worse than their centre, in standard deviations of one game's result. */
const MAX_COST = 0.1;

export class Search {
  readonly history: Generation[] = [];
  /** The best guess so far. */
  private best: Point;
  /** Once the search has run to its end. */
  private comparison: Comparison | null = null;
  private readonly evolution: Evolution;

  constructor(
    private readonly task: Task,
    private readonly arena: Arena,
  ) {
    const { settings, candidates, budget } = task;
    const rng = new Stream().seed(keysOf(`${settings.seed}/search`).strategies, 0);
    this.evolution = new Evolution(candidates.dimensions, budget, rng);
    this.best = candidates.start;
  }

  standing(): Omit<Tuning, 'out'> {
    const { settings, cell, candidates, field, budget } = this.task;
    const { best, comparison, history } = this;
    const keepsStart = comparison !== null && Number(comparison.gain) <= 0;
    return {
      seed: settings.seed,
      partial: comparison === null,
      variant: cell.variant,
      players: cell.players,
      metric: cell.metric,
      name: candidates.name,
      field: field.label,
      games: this.arena.games,
      faults: this.arena.faults,
      generations: budget.generations,
      start: candidates.valuesAt(candidates.start),
      tuned: candidates.valuesAt(best),
      strategy: candidates.textAt(keepsStart ? candidates.start : best),
      comparison,
      history,
    };
  }

  async run(onGeneration: () => void): Promise<void> {
    while (this.history.length < this.task.budget.generations) {
      await this.playGeneration();
      onGeneration();
    }
    await this.playOff();
    await this.compare();
  }

  private async playGeneration(): Promise<void> {
    const generation = this.history.length + 1;
    const points = this.evolution.ask();
    const figures = await this.arena.play(String(generation), points, this.task.budget.generationDeals);
    const estimates = points.map((_, index) => levelOf(figures, index));
    const levels = estimates.map(({ value }) => value as number);
    const variance = mean(estimates.map((estimate) => estimate.variance));
    const scores = levels.map((level) => level * signOf(figures));
    this.evolution.tell(scores, variance, MAX_COST * Math.sqrt(variance * figures.seatsHeld(0)));
    this.best = this.evolution.best;
    this.history.push({
      generation,
      games: this.arena.games,
      ...columnsOf('centre', figures, 0),
      candidates_mean: mean(levels.slice(1)),
      values: this.task.candidates.valuesAt(this.best),
    });
  }

  /**
   * The mean of the centres lags if the search was still on its way, and overshoots from a start that was already
   * good. It yields to the last centre, or to half the way from the start, only if that leads by a standard error.
   */
  private async playOff(): Promise<void> {
    const halfway = this.best.map((value, axis) => (value + this.task.candidates.start[axis]) / 2);
    const finalists = [this.best, this.evolution.centre, halfway];
    const figures = await this.arena.play('play-off', finalists, this.task.budget.playOffDeals);
    const leads = finalists.map((_, index) => {
      if (index === 0) return 0;
      const { value, variance } = gainOf(figures, index, 0);
      return (value as number) - Math.sqrt(variance);
    });
    this.best = finalists[leads.indexOf(Math.max(...leads))];
  }

  private async compare(): Promise<void> {
    const figures = await this.arena.play(
      'final',
      [this.best, this.task.candidates.start],
      this.task.budget.finalDeals,
    );
    const gain = gainOf(figures, 0, 1);
    const bounds = confidenceInterval(gain);
    const [low, high] = bounds ?? [0, 0];
    this.comparison = {
      games: figures.seatsHeld(0),
      ...columnsOf('tuned', figures, 0),
      ...columnsOf('start', figures, 1),
      ...intervalColumns('gain', gain.value, bounds),
      verdict: low > 0 ? 'better' : high < 0 ? 'worse' : 'inconclusive',
    };
  }
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length;

const signOf = ({ cell }: CellFigures): number => directionOf(cell.metric, cell.rules);

function levelOf(figures: CellFigures, candidate: number): Estimate {
  return figures.strategy(candidate, figureOf(figures.cell.metric));
}

function columnsOf<Name extends string>(name: Name, figures: CellFigures, candidate: number): Interval<Name> {
  return levelColumns(name, figureOf(figures.cell.metric), levelOf(figures, candidate));
}

/** Positive if `candidate` did better, whichever way the metric runs. */
function gainOf(figures: CellFigures, candidate: number, other: number): Estimate {
  return signOf(figures) > 0 ? figures.difference(candidate, other) : figures.difference(other, candidate);
}
