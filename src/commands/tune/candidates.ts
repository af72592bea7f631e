import type { StrategyText } from '../../plugins/find.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Point } from '../../stats/evolution.js';
import { findName } from '../../support/names.js';
import { type Setting, withSettings } from '../../support/notation.js';
import type { Dimension } from './dimensions.js';
import type { Fitted, OnBound } from './tuning.js';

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
