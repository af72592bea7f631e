// A seat's rough chance of reaching the rules' goal once a round has added its points: exact if the game then ends,
// and otherwise a softmax of the totals that is flatter the more rounds are left.

import { MAX_PLAYERS } from '../constants';
import { Numbers } from './memory';
import { Round } from './round';
import { adjustsTotals, fixedRounds, players, playsToWin, target, totalWith, winnerCollects } from './rules';

/** About what the highest total gains in a round. */
const POINTS_PER_ROUND = 22;
/** How far a round moves one total against another, on the scale of a logistic curve. */
const SWING_PER_ROUND = 15;
/** So sharp that one point decides. */
const FINAL_SHARPNESS = 100;
/** Keeps a player trying for points when the game looks won or lost whatever it does. */
export const WORTH_OF_A_POINT = 0.0005;

/** By seat: the points that it adds, with a lane for each way that the round might end. */
export const addedPoints = changetype<Numbers<v128>>(memory.data(16 * MAX_PLAYERS, 16));

/** The outlook in each lane of `addedPoints`. It uses them up. `F` is the type of the lanes: f32 in bulk, f64 for one. */
export function outlooks<F>(round: Round, seat: i32): v128 {
  if (adjustsTotals()) adjustAddedPoints<F>(round);
  const zero = v128.splat<F>(0);
  const one = v128.splat<F>(1);
  const better = <F>(winnerCollects ? 1 : -1);
  // Winning means having the best total; not losing means not having the worst.
  const aim = <F>(playsToWin ? 1 : -1);
  let highest = totalsAfter<F>(round, 0);
  let margin = zero;
  for (let other = 0; other < players; other++) {
    highest = v128.pmax<F>(highest, totalsAfter<F>(round, other));
    margin = v128.add<F>(margin, v128.sub<F>(addedPoints[seat], addedPoints[other]));
  }
  const toGo = v128.sub<F>(v128.splat<F>(<F>target), highest);
  const roundsLeft = fixedRounds
    ? v128.splat<F>(<F>max(0, fixedRounds - round.index - 1))
    : v128.and(v128.add<F>(one, v128.div<F>(toGo, v128.splat<F>(<F>POINTS_PER_ROUND))), v128.gt<F>(toGo, zero));
  const sharpness = v128.pmin<F>(
    v128.div<F>(v128.splat<F>(<F>1 / <F>SWING_PER_ROUND), v128.sqrt<F>(roundsLeft)),
    v128.splat<F>(<F>FINAL_SHARPNESS),
  );
  const slope = v128.mul<F>(sharpness, v128.splat<F>(aim * better));
  let contenders = zero;
  const own = totalsAfter<F>(round, seat);
  // V8 moves constants out of a loop only if its test comes last.
  let rival = 0;
  do
    contenders = v128.add<F>(
      contenders,
      roughExp<F>(v128.mul<F>(v128.sub<F>(totalsAfter<F>(round, rival), own), slope)),
    );
  while (++rival < players);
  const chance = v128.add<F>(playsToWin ? zero : one, v128.div<F>(v128.splat<F>(aim), contenders));
  return v128.add<F>(chance, v128.mul<F>(margin, v128.splat<F>((<F>WORTH_OF_A_POINT * better) / <F>(players - 1))));
}

/** For the points that `setAddedPoints` was given. */
export function outlookOf(round: Round, seat: i32): f64 {
  return f64x2.extract_lane(outlooks<f64>(round, seat), 0);
}

export function setAddedPoints(seat: i32, points: f64): void {
  addedPoints[seat] = f64x2.splat(points);
}

/** Makes `addedPoints` what each total changes by. Who went out shows in who adds points; several share the bonus. */
function adjustAddedPoints<F>(round: Round): void {
  const lanes = <i32>(16 / sizeof<F>());
  const added = changetype<Numbers<F>>(addedPoints);
  for (let lane = 0; lane < lanes; lane++) {
    let winners = 0;
    for (let seat = 0; seat < players; seat++) winners += i32(added[seat * lanes + lane] > 0 === winnerCollects);
    for (let seat = 0; seat < players; seat++) {
      const before = <f64>round.totals[seat];
      const points = <f64>added[seat * lanes + lane];
      const share = points > 0 === winnerCollects ? 1.0 / winners : 0;
      const total = share * totalWith<f64>(before, points, true) + (1 - share) * totalWith<f64>(before, points, false);
      added[seat * lanes + lane] = <F>(total - before);
    }
  }
}

function totalsAfter<F>(round: Round, seat: i32): v128 {
  return v128.add<F>(v128.splat<F>(<F>round.totals[seat]), addedPoints[seat]);
}

export function roughExpOf(exponent: f32): f32 {
  return f32x4.extract_lane(roughExp<f32>(f32x4.splat(exponent)), 0);
}

/** (1 + exponent / 32) to the 32nd: close to exp where it matters, and rounded alike on every platform. */
function roughExp<F>(exponent: v128): v128 {
  const base = v128.add<F>(v128.splat<F>(1), v128.mul<F>(exponent, v128.splat<F>(0.03125)));
  // A base under the floor would give a subnormal number, which is slow.
  const power = v128.pmin<F>(v128.pmax<F>(base, v128.splat<F>(0.125)), v128.splat<F>(2));
  return squared<F>(squared<F>(squared<F>(squared<F>(squared<F>(power)))));
}

function squared<F>(numbers: v128): v128 {
  return v128.mul<F>(numbers, numbers);
}
