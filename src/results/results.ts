// From a plan and its tallies to results.
import { labelsOf, unrepeatableLabels } from '../plugins/participants.js';
import type { Plan } from '../run/plan.js';
import { dealsFor } from '../run/seating.js';
import type { TallyTotal } from '../tally/tally.js';
import { CellFigures } from './cell-figures.js';
import {
  comparePairs,
  headToHeadRow,
  recordRows,
  roundLengthRows,
  ruleRow,
  seatRows,
  summaryRow,
  winRateRows,
} from './cell-rows.js';
import { differenceRows } from './differences.js';
import { Duel } from './duel.js';
import { rankingRows } from './ranking-rows.js';
import type { Results } from './tables.js';

/** Whether nothing is left to play. `tallies` has one for each cell. */
export function isComplete(plan: Plan, tallies: readonly TallyTotal[]): boolean {
  if (plan.cells.every(({ players }, index) => tallies[index].deals >= dealsFor(plan.games, players))) return true;
  return Duel.of(plan)?.stopsAt(tallies[0]) ?? false;
}

export function playedCells({ cells }: Plan, tallies: readonly TallyTotal[]): CellFigures[] {
  return cells.map((cell, index) => new CellFigures(cell, tallies[index])).filter(({ tally }) => tally.deals > 0);
}

export function resultsOf(plan: Plan, tallies: readonly TallyTotal[], out: string): Results {
  const labels = labelsOf(plan);
  const unrepeatable = unrepeatableLabels(plan);
  const cells = playedCells(plan, tallies);
  const duel = Duel.of(plan)?.stateAt(tallies[0]);
  const rankings = cells.map((figures) => rankingRows(figures, labels, plan.anchor));
  const pairs = cells.map((figures) => {
    const comparisons = duel
      ? [{ strategy: 0, opponent: 1, difference: figures.difference(0, 1).value, ...duel }]
      : comparePairs(figures, labels);
    return comparisons.map((comparison) => headToHeadRow(figures, labels, comparison));
  });
  return {
    seed: plan.seed,
    out,
    partial: !isComplete(plan, tallies),
    ...(duel && { games: tallies[0].deals * plan.cells[0].players, verdict: duel.verdict }),
    ...(plan.onFault === 'exclude' && { excluded: [...plan.excluded] }),
    ...(unrepeatable.length > 0 && { unrepeatable }),
    cells: cells.map((figures) => ruleRow(figures, plan.variants)),
    winRates: cells.flatMap((figures, cell) => winRateRows(figures, labels, plan.strategies.length, pairs[cell])),
    roundLengths: cells.flatMap(roundLengthRows),
    summary: cells.map(summaryRow),
    seats: cells.flatMap(seatRows),
    headToHead: pairs.flat(),
    matchups: rankings.flatMap(({ matchups }) => matchups),
    ratings: rankings.flatMap(({ ratings }) => ratings),
    records: cells.flatMap((figures) => recordRows(figures, labels)),
    ...(plan.command === 'compare' && { differences: differenceRows(cells, labels) }),
  };
}
