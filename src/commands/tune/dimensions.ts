// Which of a strategy's parameters are fitted, and how each maps to an axis of the search.
import type { ParamSpec } from '../../player/strategy.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import type { Axis } from '../../stats/evolution.js';
import { InputError } from '../../support/errors.js';
import { fitsWildcards, matchName, nameKey } from '../../support/names.js';
import { splitList } from '../../support/notation.js';
import { quoted } from '../../support/text.js';

export interface Dimension extends Axis {
  readonly name: string;
  /** The parameter's value at a place from `min` to `max`. */
  valueAt(place: number): number;
}

/** Narrower than this, a whole number's candidates would nearly all round to its start. */
const WHOLE_SPREAD = 0.5;
/** Values keep this many decimal places below their first spread, so that they are short enough to paste. */
const EXTRA_DECIMALS = 3;

/** `patterns` are names, several with commas between them, in which `*` stands for any text. None means all. */
export function dimensionsOf({ name, paramSpecs, params }: StrategyRef, patterns: readonly string[]): Dimension[] {
  const names = Object.keys(paramSpecs);
  const all = names.flatMap((key) => dimensionOf(key, paramSpecs[key], params[key]) ?? []);
  if (all.length === 0) {
    const reason = names.length === 0 ? 'it has no parameters' : 'none of its parameters is a number that can vary';
    const example = 'params: { weight: { default: 1, min: 0, max: 5 } }';
    throw new InputError(`${name} has nothing to tune: ${reason}. A plugin declares one as ${example}.`);
  }
  if (patterns.length === 0) return all;
  const fittable = all.map((dimension) => dimension.name);
  const chosen = patterns.flatMap(splitList).flatMap((pattern) => {
    const named = pattern.includes('*')
      ? names.filter((key) => fitsWildcards(nameKey(key), nameKey(pattern)))
      : [matchName(pattern, names, `${name} parameter`)];
    if (named.some((key) => fittable.includes(key))) return named;
    throw new InputError(
      `--fit ${quoted(pattern)} names no number that can vary. Choose from: ${fittable.join(', ')}.`,
    );
  });
  return all.filter((dimension) => chosen.includes(dimension.name));
}

function dimensionOf(name: string, spec: ParamSpec, start: unknown): Dimension | undefined {
  if (typeof start !== 'number') return undefined;
  const { choices, integer, min = -Infinity, max = Infinity } = spec;
  if (choices) {
    const values = [...new Set(choices.filter((choice) => typeof choice === 'number'))].sort((a, b) => a - b);
    const places = wholeDimension(name, values.indexOf(start), 0, values.length - 1);
    return places && { ...places, valueAt: (place) => values[places.valueAt(place)] };
  }
  return integer ? wholeDimension(name, start, Math.ceil(min), Math.floor(max)) : realDimension(name, start, min, max);
}

function wholeDimension(name: string, start: number, min: number, max: number): Dimension | undefined {
  if (min >= max) return undefined;
  const [spread, maxSpread] = spreadsOf(start, max - min).map((value) => Math.max(value, WHOLE_SPREAD));
  return { name, start, min, max, spread, maxSpread, valueAt: (place) => Math.round(place) + 0 };
}

function realDimension(name: string, start: number, min: number, max: number): Dimension | undefined {
  if (min >= max) return undefined;
  const [spread, maxSpread] = spreadsOf(start, max - min);
  const decimals = Math.min(100, Math.max(0, EXTRA_DECIMALS - Math.round(Math.log10(spread))));
  const rounded = (place: number): number => Math.min(max, Math.max(min, Number(place.toFixed(decimals)) + 0));
  return { name, start, min, max, spread, maxSpread, valueAt: (place) => (place === start ? start : rounded(place)) };
}

/** A range may be missing, or far wider than the values that make sense, so the start's own size counts too. */
function spreadsOf(start: number, range: number): [first: number, widest: number] {
  const size = Math.abs(start);
  if (range === Infinity) return [(size || 1) / 2, 10 * Math.max(size, 1)];
  return [Math.min(range / 8, Math.max(size, 1)), range / 8];
}
