// What a reader must know about ratings: where there are none, where they are only limits, and where they mislead.

import type { MatchupRow } from '../../results/tables.js';
import { componentsOf, shortestCycle } from '../../stats/graph.js';
import { isSignificant } from '../../stats/inference.js';
import { Digits } from '../digits.js';
import { listed, type Note, plainText, warning } from '../document.js';
import type { CellRows } from './cells.js';

const MAX_NAMED = 5;

function names(labels: readonly string[]): string {
  const shown =
    labels.length > MAX_NAMED ? [...labels.slice(0, MAX_NAMED - 1), `${labels.length - MAX_NAMED + 1} more`] : labels;
  return plainText(listed(shown));
}

/** An edge from each rated strategy to the opponents for which `hasEdge` holds. Nodes are places in `ratings`. */
function graphOf({ ratings, matchups }: CellRows, hasEdge: (row: MatchupRow) => boolean): number[][] {
  const places = new Map(ratings.map(({ strategy }, place) => [strategy, place]));
  const graph = ratings.map((): number[] => []);
  for (const row of matchups)
    if (hasEdge(row)) graph[places.get(row.strategy) as number].push(places.get(row.opponent) as number);
  return graph;
}

export function ratingNotes(cell: CellRows): Note[] {
  return [unratedWarning, oneSidedWarning, cycleWarning].flatMap((textOf) => textOf(cell) ?? []).map(warning);
}

function unratedWarning({ ratings }: CellRows): string | undefined {
  const unrated = ratings.filter(({ rating }) => rating === null).map(({ strategy }) => strategy);
  if (unrated.length === 0) return undefined;
  const who =
    unrated.length === ratings.length
      ? 'the anchor met no other strategy'
      : `${names(unrated)} never met the rated strategies, even through others`;
  return `${who}, so there is no common rating. Play more games.`;
}

function oneSidedWarning(cell: CellRows): string | undefined {
  const { ratings } = cell;
  // With so few deals that no rating has an interval, it would only be noise.
  if (ratings.every(({ rating_low }) => rating_low === null)) return undefined;
  const sets = componentsOf(graphOf(cell, ({ ahead_rate }) => Number(ahead_rate) > 0)).filter(
    ([place]) => ratings[place].rating !== null,
  );
  if (sets.length < 2) return undefined;
  const largest = sets.reduce((most, set) => (set.length >= most.length ? set : most));
  const apart = sets.filter((set) => set !== largest).flatMap((set) => set.map((place) => ratings[place].strategy));
  return `the meetings of ${names(apart)} with the others all ended the same way. The true gap in rating may be any amount greater, also than its interval.`;
}

/** A cycle of strategies in which each is ahead of the next by more than noise. */
function cycleWarning(cell: CellRows): string | undefined {
  const graph = graphOf(cell, ({ ahead_rate, p_value }) => Number(ahead_rate) > 0.5 && isSignificant(p_value));
  const cycle = shortestCycle(graph)?.map((place) => cell.ratings[place].strategy);
  if (!cycle) return undefined;
  const steps = cycle.map((label, index) => {
    const next = cycle[(index + 1) % cycle.length];
    const rate = Number(
      cell.matchups.find(({ strategy, opponent }) => strategy === label && opponent === next)?.ahead_rate,
    );
    return `${label} is ahead of ${next} (${new Digits('ahead_rate', []).value(rate)})`;
  });
  return `there is a cycle: ${plainText(listed(steps))}, each by more than noise. One rating cannot describe that, so read the match-ups.`;
}
