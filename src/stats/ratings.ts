// Ratings on the Elo scale, with their intervals and the ranks that those leave possible.
import { indexes } from '../support/lists.js';
import { chanceOf, covariancesOf, fitStrengths, type PairResult } from './bradley-terry.js';
import type { Bounds, Estimate } from './estimate.js';
import { componentsOf } from './graph.js';
import { confidenceInterval, holm, isSignificant, pValue } from './inference.js';
import { sum } from './sums.js';

export interface Meetings {
  /** Those that met. */
  readonly pairs: readonly PairResult[];
  /** By player: the independent units in which it met another. */
  readonly units: readonly number[];
  /** The units are dealt into so many groups. */
  readonly groups: number;
  meetingsIn(group: number, pair: PairResult): number;
  /** Over all the player's opponents. */
  aheadIn(group: number, player: number): number;
}

export interface Rating {
  /** Both null for a player that never met the rated ones, even through others. Equal ratings share a rank. */
  readonly rank: number | null;
  readonly value: number | null;
  readonly bounds: Bounds | null;
  readonly bestRank: number;
  readonly worstRank: number;
}

/** A difference of strengths. */
interface Gap {
  readonly estimate: Estimate;
  /** Its value had each player tied every meeting of one more unit. For one that was never behind, that may be next. */
  readonly cautious: number;
}

/** 400 points are odds of ten to one. */
const POINTS = 400 / Math.LN10;
/** Two strengths, or a variance and those that it was computed from, that differ by a smaller share are the same. */
const ROUNDING = 1e-10;

/** By player. The mean is 0, or the `anchor`'s rating is. */
export function ratingsOf(meetings: Meetings, anchor?: number): Rating[] {
  const players = meetings.units.length;
  const linked = componentsOf(graphOf(players, meetings.pairs, () => true));
  const rated =
    linked.find((members) => anchor !== undefined && members.includes(anchor)) ??
    linked.reduce((most, members) => (members.length > most.length ? members : most));
  const unrated: Rating = { rank: null, value: null, bounds: null, bestRank: 1, worstRank: players };
  const ratings = new Array<Rating>(players).fill(unrated);
  if (rated.length === 1) return players === 1 ? [{ ...unrated, rank: 1, value: 0 }] : ratings;

  const gapOf = fitted(meetings, rated);
  const members = indexes(rated.length);
  const gaps = members.flatMap((one) => members.slice(0, one).map((other) => ({ one, other, gap: gapOf(one, other) })));
  const pValues = holm(gaps.map(({ gap }) => pValueOf(gap)));
  const places = members.map(() => ({ rank: 1, bestRank: 1, worstRank: players }));
  for (const [index, { one, other, gap }] of gaps.entries()) {
    const { estimate } = gap;
    if (estimate.value === 0) continue;
    const [higher, lower] = Number(estimate.value) > 0 ? [one, other] : [other, one];
    places[lower].rank++;
    if (!isSignificant(pValues[index])) continue;
    places[lower].bestRank++;
    places[higher].worstRank--;
  }
  for (const member of members) {
    const { estimate, cautious } = gapOf(member, anchor === undefined ? undefined : rated.indexOf(anchor));
    const [own, other] = [estimate, { ...estimate, value: cautious }].map(confidenceInterval);
    const bounds =
      own && other && ([POINTS * Math.min(own[0], other[0]), POINTS * Math.max(own[1], other[1])] as const);
    ratings[rated[member]] = { ...places[member], value: POINTS * Number(estimate.value), bounds };
  }
  return ratings;
}

/** Of whichever of its two values is nearer to 0. */
function pValueOf({ estimate, cautious }: Gap): number | null {
  const value = Number(estimate.value);
  return value * cautious < 0 ? 1 : pValue({ ...estimate, value: Math.min(Math.abs(value), Math.abs(cautious)) });
}

/** An edge from each player to each opponent for which `hasEdge` holds of its meetings ahead of that one. */
function graphOf(players: number, pairs: readonly PairResult[], hasEdge: (ahead: number) => boolean): number[][] {
  const graph = Array.from({ length: players }, (): number[] => []);
  for (const { first, second, ahead, behind } of pairs) {
    if (hasEdge(ahead)) graph[first].push(second);
    if (hasEdge(behind)) graph[second].push(first);
  }
  return graph;
}

/**
 * Fits the `rated` players, and gives one's strength less another's or less the mean; both go by their place in `rated`.
 */
function fitted(meetings: Meetings, rated: readonly number[]): (one: number, other?: number) => Gap {
  const places = new Map(rated.map((player, place) => [player, place]));
  const original = meetings.pairs.filter(({ first }) => places.has(first));
  const played = original.map((pair) => ({
    ahead: pair.ahead,
    behind: pair.behind,
    first: places.get(pair.first) as number,
    second: places.get(pair.second) as number,
  }));
  const units = rated.map((player) => meetings.units[player]);
  const withTies = (ties: readonly number[]): PairResult[] =>
    played.map(({ first, second, ahead, behind }, index) => ({
      first,
      second,
      ahead: ahead + ties[index] / 2,
      behind: behind + ties[index] / 2,
    }));
  const ties = tiesAcrossGaps(rated.length, played);
  const pairs = withTies(ties);
  const strengths = fitStrengths(rated.length, pairs);
  const oneUnit = played.map(
    ({ first, second, ahead, behind }) => (ahead + behind) / Math.min(units[first], units[second]),
  );
  const cautious = fitStrengths(rated.length, withTies(oneUnit));

  const chances = played.map(({ first, second }) => chanceOf(strengths, first, second));
  const groupsMet = rated.map(() => 0);
  const surpluses = indexes(meetings.groups).map((group) => {
    const expected = new Float64Array(rated.length);
    for (let index = 0; index < played.length; index++) {
      const { first, second } = played[index];
      const count = meetings.meetingsIn(group, original[index]);
      expected[first] += count * chances[index];
      expected[second] += count * (1 - chances[index]);
    }
    return rated.map((player, place) => {
      if (expected[place] > 0) groupsMet[place]++;
      return meetings.aheadIn(group, player) - expected[place];
    });
  });
  // A tie that was added stands for half a meeting behind, and has the variance of such a count.
  const covariances = covariancesOf(
    strengths,
    pairs,
    surpluses,
    ties.map((tie) => tie / 2),
  );

  return (one, other) => {
    const both = other === undefined ? [one] : [one, other];
    const less = (values: readonly number[]): number => {
      const gap = values[one] - (other === undefined ? 0 : values[other]);
      return Math.abs(gap) < ROUNDING ? 0 : gap;
    };
    const own = sum(both.map((member) => covariances[member][member]));
    const variance = own - (other === undefined ? 0 : 2 * covariances[one][other]);
    const groups = Math.min(...both.map((member) => groupsMet[member]));
    const hasVaried = groups > 1 && variance > Math.max(ROUNDING * own, ROUNDING ** 2);
    const estimate = {
      value: less(strengths),
      variance: hasVaried ? (variance * groups) / (groups - 1) : 0,
      units: Math.min(...both.map((member) => units[member])),
      degrees: groups - 1,
    };
    return { estimate, cautious: less(cautious) };
  };
}

/**
 * Where some players were always ahead of others, no finite strengths fit best. Each such set then gets about one tied
 * meeting, spread over its pairs with the others.
 */
function tiesAcrossGaps(players: number, pairs: readonly PairResult[]): number[] {
  const sets = componentsOf(graphOf(players, pairs, (ahead) => ahead > 0));
  if (sets.length === 1) return pairs.map(() => 0);
  const setOf = new Map(sets.flatMap((members, set) => members.map((player) => [player, set])));
  const crossings = pairs.map(({ first, second, ahead, behind }) => {
    const ends = [setOf.get(first), setOf.get(second)] as number[];
    return { ends, meetings: ends[0] === ends[1] ? 0 : ahead + behind };
  });
  const totals = sets.map(() => 0);
  for (const { ends, meetings } of crossings) for (const set of ends) totals[set] += meetings;
  return crossings.map(({ ends, meetings }) => meetings / Math.min(totals[ends[0]], totals[ends[1]]));
}
