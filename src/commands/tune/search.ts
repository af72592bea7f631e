// The stages of a tuning: the generations, a play-off between their outcomes, and the final comparison.

import { keysOf, Stream } from '../../engine/random.js';
import type { CellFigures } from '../../results/cell-figures.js';
import { intervalColumns, levelColumns } from '../../results/cell-rows.js';
import type { Interval } from '../../results/tables.js';
import { type Cell, directionOf } from '../../run/plan.js';
import type { Estimate } from '../../stats/estimate.js';
import { Evolution, type Point } from '../../stats/evolution.js';
import { ALPHA, confidenceInterval, pValue } from '../../stats/inference.js';
import { mean, sum } from '../../stats/sums.js';
import { figureOf } from '../../tally/figures.js';
import type { TuningPlan } from './plan.js';
import { type FinalComparison, type Generation, keepsStart, type Measurement, type Tuning } from './tuning.js';

/** Candidates may be this much worse than their centre, in standard deviations of one game's result. */
const MAX_COST = 0.1;

/** All points play the same deals. Each `stage` has a seed, and so deals, of its own. Throws when aborted. */
type Evaluate = (stage: string, points: readonly Point[], deals: number, gamesBefore: number) => Promise<CellFigures>;
type PlayStage = (stage: string, points: readonly Point[], deals: number) => Promise<CellFigures>;

export class Search {
  readonly history: Generation[] = [];
  readonly measurements: Measurement[] = [];
  /** In the stages that were finished. */
  private games = 0;
  private faults = 0;
  /** The best guess so far. */
  private best: Point;
  /** Once the search has run to its end. */
  private comparison: FinalComparison | null = null;
  private readonly evolution: Evolution;

  /** Goes on after the generations that `earlier` measured. */
  constructor(
    readonly plan: TuningPlan,
    earlier: readonly Measurement[] = [],
  ) {
    const { run, candidates, budget } = plan;
    const rng = new Stream().seed(keysOf(`${run.seed}/search`).strategies, 0);
    this.evolution = new Evolution(candidates.dimensions, budget, rng);
    this.best = candidates.start;
    for (const measurement of earlier) {
      this.evolution.ask();
      this.learn(measurement);
    }
  }

  standing(): Omit<Tuning, 'out'> {
    const { run, cell, candidates, budget } = this.plan;
    const { best, comparison, history } = this;
    return {
      seed: run.seed,
      partial: comparison === null,
      variant: cell.variant,
      players: cell.players,
      metric: cell.metric,
      name: candidates.name,
      field: run.fields.map(({ label }) => label).join(', '),
      games: this.games,
      faults: this.faults,
      generations: budget.generations,
      start: candidates.valuesAt(candidates.start),
      tuned: candidates.valuesAt(best),
      onBound: candidates.onBoundAt(best),
      strategy: candidates.textAt(keepsStart({ comparison }) ? candidates.start : best),
      comparison,
      history,
    };
  }

  async run(evaluate: Evaluate, onGeneration: () => Promise<void>): Promise<void> {
    const play: PlayStage = async (stage, points, deals) => {
      const figures = await evaluate(stage, points, deals, this.games);
      this.games += figures.games;
      this.faults += sum(figures.counts('faults'));
      return figures;
    };
    while (this.history.length < this.plan.budget.generations) {
      this.learn(await this.measureGeneration(play));
      await onGeneration();
    }
    await this.playOff(play);
    await this.compare(play);
  }

  private async measureGeneration(play: PlayStage): Promise<Measurement> {
    const points = this.evolution.ask();
    const figures = await play(String(this.history.length + 1), points, this.plan.budget.generationDeals);
    const estimates = points.map((_, index) => figures.metric(index));
    return {
      levels: estimates.map(({ value }) => value as number),
      variance: mean(estimates.map(({ variance }) => variance)),
      seats: figures.seatsHeld(0),
      centre: columnsOf('centre', figures, 0),
      games: this.games,
      faults: this.faults,
    };
  }

  private learn(measurement: Measurement): void {
    const { levels, variance, seats, centre, games, faults } = measurement;
    const scores = levels.map((level) => level * signOf(this.plan));
    this.evolution.tell(scores, variance, MAX_COST * Math.sqrt(variance * seats));
    this.best = this.evolution.best;
    [this.games, this.faults] = [games, faults];
    const generation = this.measurements.push(measurement);
    const values = this.plan.candidates.valuesAt(this.best);
    this.history.push({ generation, games, ...centre, candidates_mean: mean(levels.slice(1)), values });
  }

  /**
   * The mean of the centres lags if the search was still on its way, and overshoots from a start that was already
   * good. It yields to the last centre, or to half the way from the start, only if that leads by a standard error.
   */
  private async playOff(play: PlayStage): Promise<void> {
    const halfway = this.best.map((value, axis) => (value + this.plan.candidates.start[axis]) / 2);
    const finalists = [this.best, this.evolution.centre, halfway];
    const figures = await play('play-off', finalists, this.plan.budget.playOffDeals);
    const leads = finalists.map((_, index) => {
      if (index === 0) return 0;
      const { value, variance } = gainOf(figures, index, 0);
      return (value as number) - Math.sqrt(variance);
    });
    this.best = finalists[leads.indexOf(Math.max(...leads))];
  }

  private async compare(play: PlayStage): Promise<void> {
    const figures = await play('final', [this.best, this.plan.candidates.start], this.plan.budget.finalDeals);
    const gain = gainOf(figures, 0, 1);
    const bounds = confidenceInterval(gain);
    const isClear = (pValue(gain) ?? 1) <= ALPHA;
    this.comparison = {
      games: figures.seatsHeld(0),
      ...columnsOf('tuned', figures, 0),
      ...columnsOf('start', figures, 1),
      ...intervalColumns('gain', gain.value, bounds),
      verdict: isClear ? (Number(gain.value) > 0 ? 'better' : 'worse') : 'inconclusive',
    };
  }
}

const signOf = ({ cell }: { cell: Cell }): number => directionOf(cell.metric, cell.rules);

function columnsOf<Name extends string>(name: Name, figures: CellFigures, candidate: number): Interval<Name> {
  return levelColumns(name, figureOf(figures.cell.metric), figures.metric(candidate));
}

/** Positive if `candidate` did better, whichever way the metric runs. */
function gainOf(figures: CellFigures, candidate: number, other: number): Estimate {
  return signOf(figures) > 0 ? figures.difference(candidate, other) : figures.difference(other, candidate);
}
