// One tally of two runs that played the same deals against the same field, each with its own listed strategies.

import type { Match } from '../run/batch.js';
import { cautiousCorrelation } from '../stats/groups.js';
import { pairWithCorrelation, pooledRatio } from '../stats/joined-sums.js';
import { PAIR_SUMS, RATIO_SUMS, Sums } from '../stats/sums.js';
import { indexes } from '../support/lists.js';
import { figureOf } from '../tally/figures.js';
import { recordKeyOf, recordSection } from '../tally/record-tally.js';
import { meetingsWidth, pairIndex, sectionLengths, TallyTotal } from '../tally/tally.js';
import { CellFigures } from './cell-figures.js';

export interface Cohort {
  readonly tally: TallyTotal;
  /** By its own index: each strategy's index among all. */
  readonly places: readonly number[];
}

/** Counts are exact. So are the sums behind an interval, unless it rests on games of both, and then they err wide. */
export function joinedTally(match: Match, early: Cohort, late: Cohort): TallyTotal {
  const count = match.strategies.length + match.fields.length;
  const joined = new TallyTotal();
  joined.deals = early.tally.deals;
  const [ofEarly, ofLate] = [early, late].map((cohort) => spread(cohort, match, count));
  for (const name of new Set([...ofEarly.keys(), ...[...ofLate.keys()].filter(recordKeyOf)]))
    joined.sections.set(name, merged(name, ofEarly.get(name) ?? new Sums(), ofLate.get(name) ?? new Sums()));

  const figures = new CellFigures(match, joined);
  const errors = indexes(count).map((strategy) => figures.grouped('strategy', figureOf(match.metric), strategy));
  const pairs = new Sums(pairIndex(0, count) * PAIR_SUMS);
  for (const second of indexes(count)) {
    for (const first of indexes(second)) {
      const isField = second >= match.strategies.length;
      const isMeasured = !isField && early.places.includes(first) === early.places.includes(second);
      const correlation = isField ? -1 : cautiousCorrelation(errors[first], errors[second]);
      const { y1y2, y1x2, x1y2, x1x2 } = isMeasured
        ? figures.pairSums(first, second)
        : pairWithCorrelation(figures.strategySums(first), figures.strategySums(second), correlation);
      for (const [offset, value] of [y1y2, y1x2, x1y2, x1x2].entries())
        pairs.addExact(pairIndex(first, second) * PAIR_SUMS + offset, value);
    }
  }
  joined.sections.set('pairs', pairs);
  return joined;
}

/** A cohort's sections, laid out for all `count` strategies and for the match's groups, which may be fewer. */
function spread({ tally, places }: Cohort, match: Match, count: number): Map<string, Sums> {
  const lengths = sectionLengths(match, count);
  const pairs = places.flatMap((second, index) => places.slice(0, index).map((first) => pairIndex(first, second)));
  const within = (slots: readonly number[], width: number): number[] =>
    slots.flatMap((slot) => indexes(width).map((offset) => slot * width + offset));
  /** Where the sums of one row go, and the length of the row that they go to. Only groups make several rows. */
  function rowOf(name: string, length: number): readonly [targets: readonly number[], width: number] {
    if (name === 'meetingsByGroup') return [[...places, ...pairs.map((pair) => count + pair)], meetingsWidth(count)];
    if (name.startsWith('groups/strategy/') || name === 'faults') return [places, count];
    if (name.startsWith('groups/')) return [[0], 1];
    if (name.startsWith('strategy/')) return [within(places, RATIO_SUMS), 0];
    if (name === 'pairs' || name === 'meetings') return [within(pairs, name === 'pairs' ? PAIR_SUMS : RATIO_SUMS), 0];
    return [indexes(length), 0];
  }
  const sections = [...tally.sections].map(([name, sums]) => {
    const [targets, width] = rowOf(name, sums.length);
    const moved = new Sums(lengths[name] ?? sums.length);
    for (let index = 0; index < sums.length && moved.length > 0; index++) {
      const target = Math.floor(index / targets.length) * width + targets[index % targets.length];
      moved.addExact(target % moved.length, sums.exactAt(index));
    }
    const key = recordKeyOf(name);
    return [key ? recordSection({ ...key, strategy: places[key.strategy] }) : name, moved] as const;
  });
  return new Map(sections);
}

function merged(name: string, a: Sums, b: Sums): Sums {
  const all = new Sums(Math.max(a.length, b.length));
  const hasRatios = /^(?:table\/|position\/|strategy\/|meetings$)/.test(name) || recordKeyOf(name);
  const ratios = hasRatios && a.length === b.length ? Math.floor(all.length / RATIO_SUMS) : 0;
  for (const index of indexes(ratios)) {
    const { units, y, x, yy, xy, xx } = pooledRatio(a.ratioAt(index), b.ratioAt(index));
    for (const [offset, value] of [BigInt(units), y, x, yy, xy, xx].entries())
      all.addExact(index * RATIO_SUMS + offset, value);
  }
  for (const part of [a, b])
    for (let index = ratios * RATIO_SUMS; index < part.length; index++) all.addExact(index, part.exactAt(index));
  return all;
}
