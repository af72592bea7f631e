import type { Rules } from './rules.js';

/** About what the highest total gains in a round. */
const POINTS_PER_ROUND = 22;
/** How far a round moves one total against another, on the scale of a logistic curve. */
const SWING_PER_ROUND = 15;
/** So sharp that one point decides. */
const FINAL_SHARPNESS = 100;
/** Keeps a player trying for points when the game looks won or lost whatever it does. */
const WORTH_OF_A_POINT = 0.0005;

/** Close to `Math.exp` where it matters, and made of operations that the kernel has. */
const roughExp = (exponent: number): number => (1 + Math.max(-32, Math.min(exponent, 32)) / 32) ** 32;

/**
 * The seat's rough chance of reaching the rules' goal once round `round` has added `points` to `totals`: exact if
 * the game then ends, and otherwise a softmax of the totals that is flatter the more rounds are left. The kernel
 * mirrors it.
 */
export function outlook(
  rules: Rules,
  round: number,
  totals: ArrayLike<number>,
  points: readonly number[],
  seat: number,
): number {
  const after = points.map((added, other) => totals[other] + added);
  const toGo = rules.target - Math.max(...after);
  const roundsLeft = rules.rounds !== null ? rules.rounds - round - 1 : toGo > 0 ? 1 + toGo / POINTS_PER_ROUND : 0;
  const sharpness = roundsLeft > 0 ? 1 / (SWING_PER_ROUND * Math.sqrt(roundsLeft)) : FINAL_SHARPNESS;
  const better = rules.scoring === 'collect' ? 1 : -1;
  // Winning means having the best total; not losing means not having the worst.
  const aim = rules.goal === 'win' ? 1 : -1;
  let contenders = 0;
  let margin = 0;
  for (let other = 0; other < points.length; other++) {
    contenders += roughExp((after[other] - after[seat]) * sharpness * aim * better);
    margin += points[seat] - points[other];
  }
  return (1 - aim) / 2 + aim / contenders + (WORTH_OF_A_POINT * better * margin) / (points.length - 1);
}
