// What a tuning is: its request, its candidates, and how its games are shared out.

import { parseStrategy, type StrategyText } from '../../plugins/find.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Cell, PlayablePlan } from '../../run/plan.js';
import type { EvolutionPlan, Point } from '../../stats/evolution.js';
import { InputError } from '../../support/errors.js';
import { findName } from '../../support/names.js';
import { type Setting, withSettings } from '../../support/notation.js';
import { formatWhole } from '../../support/text.js';
import { type Dimension, dimensionsOf } from './dimensions.js';
import type { Fitted, OnBound } from './tuning.js';

/** What the user typed, for the commands that a tuning prints and for resuming it. */
export interface TuningRequest {
  readonly strategyText: string;
  readonly fieldTexts: readonly string[];
  /** The parameters to fit; none means all. */
  readonly fit: readonly string[];
}

/** A tuning whose settings are valid and whose strategies load. */
export interface TuningPlan {
  /** Its one strategy has the starting values. */
  readonly run: PlayablePlan;
  readonly request: TuningRequest;
  readonly cell: Cell;
  readonly candidates: Candidates;
  readonly budget: Budget;
}

export function planTuning(run: PlayablePlan, request: TuningRequest): TuningPlan {
  if (run.command === 'compare') {
    throw new InputError('Tuning takes one variant and one number of players. Tune for each in turn.');
  }
  if (run.pluginOutput === 'files') {
    throw new InputError('Tuning writes no logs, since its games have no numbers. Use --plugin-output stderr or off.');
  }
  const [strategy, ...others] = run.strategies;
  if (others.length > 0) throw new InputError(`Tuning takes one strategy, not ${run.strategies.length}.`);
  const dimensions = dimensionsOf(strategy, request.fit);
  if (run.fields.length === 0) {
    throw new InputError('Tuning needs opponents. Name them with --field, such as --field greedy-shed.');
  }
  const [cell] = run.cells;
  const candidates = new Candidates(strategy, parseStrategy(request.strategyText, process.cwd()), dimensions);
  return { run, request, cell, candidates, budget: planBudget(run.games, cell.players, dimensions.length) };
}

/** Deals are for each candidate of the stage. */
export interface Budget extends EvolutionPlan {
  readonly generationDeals: number;
  readonly playOffDeals: number;
  readonly finalDeals: number;
  /** Of all stages: never more than was allowed. */
  readonly games: number;
}

const FINALISTS = 3;
const SEARCH_SHARE = 0.8;
const PLAY_OFF_SHARE = 0.06;
/** Enough for one generation of the largest size, and for an interval at the end. */
const MIN_DEALS = 500;
const MIN_GENERATION_DEALS = 8;
const MAX_GENERATIONS = 160;
const MIN_PAIRS = 6;
const MAX_PAIRS = 24;

export function planBudget(games: number, players: number, dimensions: number): Budget {
  const deals = Math.floor(games / players);
  if (deals < MIN_DEALS) {
    const least = formatWhole(MIN_DEALS * players);
    throw new InputError(`Tuning with ${players} players takes at least ${least} games. Raise --games.`);
  }
  const pairs = Math.min(MAX_PAIRS, Math.max(MIN_PAIRS, dimensions));
  const candidates = 2 * pairs + 1;
  const searchDeals = Math.floor((SEARCH_SHARE * deals) / candidates);
  const generationDeals = Math.max(MIN_GENERATION_DEALS, Math.ceil(searchDeals / MAX_GENERATIONS));
  const generations = Math.floor(searchDeals / generationDeals);
  const playOffDeals = Math.floor((PLAY_OFF_SHARE * deals) / FINALISTS);
  const spent = generations * generationDeals * candidates + playOffDeals * FINALISTS;
  const finalDeals = Math.floor((deals - spent) / 2);
  return { generations, pairs, generationDeals, playOffDeals, finalDeals, games: (spent + 2 * finalDeals) * players };
}

/** In first spreads, which are at most an eighth of the range. The mean of noisy centres may stop this short. */
const NEAR = 0.15;

/** The strategy that is being tuned, at any point of the search. */
export class Candidates {
  readonly name: string;
  readonly start: Point;
  readonly #strategy: StrategyRef;
  readonly #target: string;
  /** The settings that the user gave for parameters that are not fitted. */
  readonly #kept: readonly Setting[];

  constructor(
    strategy: StrategyRef,
    { target, settings }: StrategyText,
    readonly dimensions: readonly Dimension[],
  ) {
    const fitted = dimensions.map(({ name }) => name);
    const declared = Object.keys(strategy.paramSpecs);
    this.name = strategy.name;
    this.start = dimensions.map(({ start }) => start);
    this.#strategy = strategy;
    this.#target = target;
    this.#kept = settings.filter(([name]) => !fitted.includes(findName(name, declared) ?? name));
  }

  valuesAt(point: Point): Fitted {
    return Object.fromEntries(this.dimensions.map(({ name, valueAt }, axis) => [name, valueAt(point[axis])]));
  }

  /** A parameter with only two values is always on a bound, so it is left out. */
  onBoundAt(point: Point): OnBound[] {
    return this.dimensions.flatMap(({ name, valueAt, spread, min, max }, axis) => {
      const value = valueAt(point[axis]);
      const isAt = (end: number): boolean =>
        Number.isFinite(end) && (value === valueAt(end) || Math.abs(point[axis] - end) <= NEAR * spread);
      const hasInside = !Number.isFinite(max - min) || ![valueAt(min), valueAt(max)].includes(valueAt((min + max) / 2));
      if (!hasInside || !(isAt(min) || isAt(max))) return [];
      return isAt(min) ? { name, bound: 'min', value: valueAt(min) } : { name, bound: 'max', value: valueAt(max) };
    });
  }

  /** As the user would write it, from the same folder. */
  textAt(point: Point): string {
    const fitted = Object.entries(this.valuesAt(point)).map(([name, value]): Setting => [name, String(value)]);
    return withSettings(this.#target, [...this.#kept, ...fitted]);
  }

  strategyAt(point: Point): StrategyRef {
    return { ...this.#strategy, label: this.name, params: { ...this.#strategy.params, ...this.valuesAt(point) } };
  }
}
