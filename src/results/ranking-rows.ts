// One cell's rows of matchups.csv and ratings.csv.

import type { PairResult } from '../stats/bradley-terry.js';
import { equilibriumOf } from '../stats/equilibrium.js';
import { type Bounds, estimateRatio } from '../stats/estimate.js';
import { confidenceInterval, holm, pValue } from '../stats/inference.js';
import { asRate } from '../stats/rare-rates.js';
import { ratingsOf } from '../stats/ratings.js';
import type { Sums } from '../stats/sums.js';
import { indexes } from '../support/lists.js';
import { meetingsWidth, pairIndex } from '../tally/tally.js';
import type { CellFigures } from './cell-figures.js';
import { cellColumns, intervalColumns } from './cell-rows.js';
import type { MatchupRow, RatingRow } from './tables.js';

interface Matchup extends PairResult {
  /** Of the first's rate. */
  readonly bounds: Bounds | null;
  readonly pValue: number | null;
}

/** Both are in the order of the ratings, and empty if the run lacks the meetings. */
export function rankingRows(
  figures: CellFigures,
  labels: readonly string[],
  anchor: string | null,
): { matchups: MatchupRow[]; ratings: RatingRow[] } {
  const [meetings, byGroup] = ['meetings', 'meetingsByGroup'].map((name) => figures.tally.sections.get(name));
  if (!meetings || !byGroup?.length) return { matchups: [], ratings: [] };
  const pairs = matchupsIn(meetings, labels.length);
  const width = meetingsWidth(labels.length);
  const ratings = ratingsOf(
    {
      pairs,
      units: labels.map((_, strategy) => figures.metric(strategy).units),
      groups: byGroup.length / width,
      meetingsIn: (group, { first, second }) => byGroup.at(group * width + labels.length + pairIndex(first, second)),
      aheadIn: (group, strategy) => byGroup.at(group * width + strategy) / 2,
    },
    anchor !== null && labels.includes(anchor) ? labels.indexOf(anchor) : undefined,
  );
  const shares = equilibriumOf(labels.length, pairs);
  const order = indexes(labels.length).sort(
    (a, b) => (ratings[a].rank ?? labels.length + 1) - (ratings[b].rank ?? labels.length + 1),
  );
  const byIndex = new Map(pairs.map((pair) => [pairIndex(pair.first, pair.second), pair]));
  const { variant, players } = figures.cell;
  return {
    matchups: order.flatMap((strategy) =>
      order.flatMap((opponent) => {
        const pair =
          strategy !== opponent && byIndex.get(pairIndex(Math.min(strategy, opponent), Math.max(strategy, opponent)));
        if (!pair) return [];
        const { first, ahead, behind, bounds } = pair;
        const isFirst = strategy === first;
        // Written out, since there may be 400,000 of these.
        return {
          variant,
          players,
          strategy: labels[strategy],
          opponent: labels[opponent],
          meetings: ahead + behind,
          ahead_rate: (isFirst ? ahead : behind) / (ahead + behind),
          ahead_rate_low: bounds && (isFirst ? bounds[0] : 1 - bounds[1]),
          ahead_rate_high: bounds && (isFirst ? bounds[1] : 1 - bounds[0]),
          p_value: pair.pValue,
        };
      }),
    ),
    ratings: order.map((strategy) => {
      const { rank, value, bounds, bestRank, worstRank } = ratings[strategy];
      const rating = intervalColumns('rating', value, bounds);
      return {
        ...cellColumns(figures),
        strategy: labels[strategy],
        rank,
        ...rating,
        best_rank: bestRank,
        worst_rank: worstRank,
        equilibrium_share: shares?.[strategy] ?? null,
      };
    }),
  };
}

function matchupsIn(meetings: Sums, strategies: number): Matchup[] {
  const pairs = indexes(strategies).flatMap((second) =>
    indexes(second).flatMap((first) => {
      const sums = meetings.ratioAt(pairIndex(first, second));
      if (sums.units === 0) return [];
      const { value, variance, units, rareBounds } = asRate(estimateRatio(sums));
      const rate = { value, variance, units, degrees: units - 1, rareBounds };
      const bounds = confidenceInterval(rate);
      const lead = {
        ...rate,
        value: Number(value) - 0.5,
        rareBounds: rareBounds && ([rareBounds[0] - 0.5, rareBounds[1] - 0.5] as const),
      };
      return {
        first,
        second,
        ahead: Number(sums.y) / 2,
        behind: Number(sums.x - sums.y) / 2,
        bounds: bounds && ([Math.max(0, bounds[0]), Math.min(1, bounds[1])] as const),
        pValue: pValue(lead),
      };
    }),
  );
  const adjusted = holm(pairs.map((pair) => pair.pValue));
  for (const [index, pair] of pairs.entries()) pair.pValue = adjusted[index];
  return pairs;
}
