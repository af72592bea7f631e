// The model of Bradley and Terry (Biometrika 39, 1952): the log odds that one player ends ahead of another are the
// difference of their strengths.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { exp, log } from './portable-math.js';

export interface PairResult {
  readonly first: number;
  readonly second: number;
  /** The meetings that each ended ahead in, a tie counting half. */
  readonly ahead: number;
  readonly behind: number;
}

const MAX_STEPS = 1000;
/** In log odds. Far from the best fit, a full step may overshoot to where chances round to 0 and 1. */
const LONGEST_MOVE = 4;
/** A step as short as this cannot make the fit worse. */
const SURE_MOVE = 0.25;
/** Each step squares the error, so after one as short as this there is none to speak of. */
const TOLERANCE = 1e-6;

/** That `first` ends ahead. */
export function chanceOf(strengths: readonly number[], first: number, second: number): number {
  return 1 / (1 + exp(strengths[second] - strengths[first]));
}

/**
 * The likeliest strengths, whose mean is 0, by Newton's method. They exist only if no set of players was always ahead
 * of all the rest (Ford, Amer. Math. Monthly 64, 1957).
 */
export function fitStrengths(players: number, pairs: readonly PairResult[]): number[] {
  let strengths = new Array<number>(players).fill(0);
  for (let step = 0; step < MAX_STEPS; step++) {
    const chances = pairs.map(({ first, second }) => chanceOf(strengths, first, second));
    const slopes = new Array<number>(players).fill(0);
    for (const [index, { first, second, ahead, behind }] of pairs.entries()) {
      const surplus = ahead * (1 - chances[index]) - behind * chances[index];
      slopes[first] += surplus;
      slopes[second] -= surplus;
    }
    const moves = informationOf(players, pairs, chances).solve(Matrix.columnVector(slopes)).to1DArray();
    const longest = Math.max(...moves.map(Math.abs));
    const movedBy = (share: number): number[] => strengths.map((strength, player) => strength + share * moves[player]);
    let share = Math.min(1, LONGEST_MOVE / longest);
    const misfit = longest > SURE_MOVE ? misfitOf(strengths, pairs) : 0;
    while (share * longest > SURE_MOVE && misfitOf(movedBy(share), pairs) > misfit) share /= 2;
    strengths = movedBy(share);
    if (longest < TOLERANCE) break;
  }
  return strengths;
}

/** The negative log likelihood. */
function misfitOf(strengths: readonly number[], pairs: readonly PairResult[]): number {
  return pairs.reduce((total, { first, second, ahead, behind }) => {
    const gap = strengths[first] - strengths[second];
    return total + (ahead + behind) * log(1 + exp(-Math.abs(gap))) + (gap > 0 ? behind * gap : -ahead * gap);
  }, 0);
}

/**
 * The covariances of fitted strengths, by Huber's sandwich, which does not take the meetings to be independent nor the
 * model to be true. Each of `surpluses` is from an independent source of error: by player, its meetings ahead less
 * those that the fit expects. `moreVariances` are by pair, of counts that those do not hold.
 */
export function covariancesOf(
  strengths: readonly number[],
  pairs: readonly PairResult[],
  surpluses: number[][],
  moreVariances: readonly number[],
): number[][] {
  const chances = pairs.map(({ first, second }) => chanceOf(strengths, first, second));
  const information = informationOf(strengths.length, pairs, chances);
  const errors = information.solve(new Matrix(surpluses).transpose());
  const covariances = errors.mmul(errors.transpose());
  if (moreVariances.some((variance) => variance > 0)) {
    covariances.add(
      information.solve(information.solve(byPlayers(strengths.length, pairs, moreVariances)).transpose()),
    );
  }
  return covariances.to2DArray();
}

function informationOf(
  players: number,
  pairs: readonly PairResult[],
  chances: readonly number[],
): CholeskyDecomposition {
  const variances = pairs.map(({ ahead, behind }, index) => (ahead + behind) * chances[index] * (1 - chances[index]));
  const information = byPlayers(players, pairs, variances);
  // Only differences of strengths show in results. The same amount in every entry pins their mean.
  return new CholeskyDecomposition(information.add(information.trace() / (players * players)));
}

/** The covariances of the players' counts, where each pair's count has its own variance and what one gains the other loses. */
function byPlayers(players: number, pairs: readonly PairResult[], variances: readonly number[]): Matrix {
  const rows = Array.from({ length: players }, () => new Float64Array(players));
  for (const [index, { first, second }] of pairs.entries()) {
    rows[first][first] += variances[index];
    rows[second][second] += variances[index];
    rows[first][second] -= variances[index];
    rows[second][first] -= variances[index];
  }
  return new Matrix(rows);
}
