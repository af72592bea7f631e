// What a tuning shows, in words, for the terminal and the report.
import { figureOf, isRate } from '../../config/figures.js';
import { boundedValueOf, Digits } from '../../report/digits.js';
import type { FinalComparison, Tuning } from './tuning.js';

export function gainWords({ metric }: Tuning, comparison: FinalComparison): string {
  const figure = figureOf(metric);
  const gain = boundedValueOf(comparison, 'gain');
  return new Digits(figure, [gain], 'change').phrase(gain, isRate(figure) ? ' percentage points' : ' points per round');
}

/** What was found, and then what to do. */
export function verdictWords({ verdict, gain, gain_low }: FinalComparison): [finding: string, advice: string] {
  if (verdict === 'better') return ['The tuned values are better.', 'Use:'];
  if (verdict === 'worse') return ['The tuned values are worse.', 'Keep the starting ones:'];
  if (Number(gain) <= 0) return ['No gain was found.', 'Keep the starting values, or try more --games:'];
  const finding =
    gain_low === null
      ? 'That gain has no interval, so it is untested.'
      : 'That gain may be noise: more --games would tell.';
  return [finding, 'The tuned values:'];
}

export function boundWarnings({ onBound, partial }: Tuning): string[] {
  return onBound.map(
    ({ name, bound, value }) =>
      `Warning: ${name} ${partial ? 'is' : 'ended'} at or next to its ${bound === 'min' ? 'lower' : 'upper'} bound, ${value}. If a value beyond that makes sense, widen its range and tune again.`,
  );
}
