// A seat's chance of reaching the rules' goal once a round has added its points: exact if the game then ends, and
// otherwise a softmax of the totals that is flatter the more rounds are left.

import { MAX_PLAYERS } from '../constants';
import { Numbers } from './memory';
import { Round } from './round';
import { adjustsTotals, decks, fixedRounds, players, playsToWin, target, totalWith, winnerCollects } from './rules';

/** About what the highest total gains in a round. */
const POINTS_PER_ROUND = 22;
/**
 * How far a round moves one total against another, on the scale of a logistic curve, with 2 to 7 players for each deck.
 * Fitted to games among card-counter: `npm run bench:analysis` has how well.
 */
// biome-ignore format: a row for each way to score and each goal.
const SWINGS = changetype<Numbers<f32>>(memory.data<f32>([
  20, 16, 13.9, 12.8, 11, 7.4, // penalty, lose
  20, 15, 12.5, 10.3, 8.3, 6.6, // penalty, win
  20, 19.7, 18, 14, 14, 14, // collect, lose
  20, 30, 40, 55, 52, 45, // collect, win
]));
/** Stored networks have learned their inputs and values with this one, whatever the table. */
const NETWORK_SWING = 15;
/** So sharp that one point decides. */
const FINAL_SHARPNESS = 100;
/** Keeps a player trying for points when the game looks won or lost whatever it does. */
export const WORTH_OF_A_POINT = 0.0005;

/** By seat: the points that it adds, with a lane for each way that the round might end. */
export const addedPoints = changetype<Numbers<v128>>(memory.data(16 * MAX_PLAYERS, 16));

/**
 * The chance in each lane of `addedPoints`, which it uses up. `F` is the type of the lanes: f32 in bulk, f64 for one.
 * Only what a network reads is not `isFitted`.
 */
export function chances<F>(round: Round, seat: i32, isFitted: bool): v128 {
  if (adjustsTotals()) adjustAddedPoints<F>(round);
  // Winning means having the best total; not losing means not having the worst.
  const aim = <F>(playsToWin ? 1 : -1);
  const sign = v128.splat<F>(winnerCollects ? aim : -aim);
  const row = 2 * i32(winnerCollects) + i32(playsToWin);
  const swing = isFitted ? <F>SWINGS[6 * row + min(max(players / decks, 2), 7) - 2] : <F>NETWORK_SWING;
  // Where the highest total decides, two seats race to the target, and each has its own rounds left.
  const isRace = isFitted && (winnerCollects === playsToWin || players === 2);
  let highest = totalsAfter<F>(round, 0);
  for (let other = 1; other < players; other++) highest = v128.pmax<F>(highest, totalsAfter<F>(round, other));
  const own = totalsAfter<F>(round, seat);
  const ownSpread = spread<F>(round, isRace ? own : highest, highest);
  let contenders = v128.splat<F>(0);
  // V8 moves constants out of a loop only if its test comes last.
  let rival = 0;
  do {
    const total = totalsAfter<F>(round, rival);
    const spreads = v128.add<F>(ownSpread, isRace ? spread<F>(round, total, highest) : ownSpread);
    const sharpness = v128.pmin<F>(
      v128.div<F>(v128.splat<F>(<F>2 / swing), spreads),
      v128.splat<F>(<F>FINAL_SHARPNESS),
    );
    const exponent = v128.mul<F>(v128.sub<F>(total, own), v128.mul<F>(sharpness, sign));
    contenders = v128.add<F>(contenders, roughExp<F>(exponent));
  } while (++rival < players);
  return v128.add<F>(v128.splat<F>(playsToWin ? 0 : 1), v128.div<F>(v128.splat<F>(aim), contenders));
}

/** The root of the rounds left for a total: 0 once the game is over. */
function spread<F>(round: Round, total: v128, highest: v128): v128 {
  if (fixedRounds) return v128.sqrt<F>(v128.splat<F>(<F>max(0, fixedRounds - round.index - 1)));
  const goal = v128.splat<F>(<F>target);
  const rounds = v128.div<F>(v128.sub<F>(goal, total), v128.splat<F>(<F>POINTS_PER_ROUND));
  return v128.sqrt<F>(v128.and(v128.add<F>(v128.splat<F>(1), rounds), v128.gt<F>(goal, highest)));
}

/** The same, and a little for each point of margin. */
export function outlooks<F>(round: Round, seat: i32, isFitted: bool): v128 {
  const chance = chances<F>(round, seat, isFitted);
  let margin = v128.splat<F>(0);
  for (let other = 0; other < players; other++) {
    margin = v128.add<F>(margin, v128.sub<F>(addedPoints[seat], addedPoints[other]));
  }
  const worth = (<F>WORTH_OF_A_POINT * <F>(winnerCollects ? 1 : -1)) / <F>(players - 1);
  return v128.add<F>(chance, v128.mul<F>(margin, v128.splat<F>(worth)));
}

/** These two are for the points that `setAddedPoints` was given. */
export function outlookOf(round: Round, seat: i32): f64 {
  return f64x2.extract_lane(outlooks<f64>(round, seat, true), 0);
}

export function chanceOf(round: Round, seat: i32): f64 {
  return f64x2.extract_lane(chances<f64>(round, seat, true), 0);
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
