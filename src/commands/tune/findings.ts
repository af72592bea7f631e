// What a tuning shows, in words, for the terminal and the report.

import { boundedValueOf, Digits } from '../../report/digits.js';
import { listed, plainText } from '../../report/markup.js';
import { figureOf, isRate } from '../../tally/figures.js';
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

/** One for all the parameters, or none. */
export function boundWarnings({ onBound, partial }: Tuning): string[] {
  if (onBound.length === 0) return [];
  const bounds = onBound.map(({ name, bound, value }) => `${name} (${bound} ${value})`);
  return [
    `Warning: ${plainText(listed(bounds))} ${partial ? 'stopped' : 'ended'} at or next to a bound. If a value beyond it makes sense, widen the range and tune again.`,
  ];
}
