// From a run's plan and tallies to what is said of it.

import { labelsOf } from '../../plugins/participants.js';
import { laterDifferences } from '../../results/differences.js';
import { Duel, type Look } from '../../results/duel.js';
import { effectsOf } from '../../results/effects.js';
import { factorsOf } from '../../results/factors.js';
import { playedCells, resultsOf } from '../../results/results.js';
import { standoutsOf } from '../../results/standouts.js';
import type { Results } from '../../results/tables.js';
import { type Exclusion, type Plan, repeatCommand } from '../../run/plan.js';
import { skippedCells } from '../../run/planning.js';
import { sum } from '../../stats/sums.js';
import { groupBy } from '../../support/lists.js';
import { counted } from '../../support/text.js';
import { FIGURES } from '../../tally/figures.js';
import { ratioSection, SCOPES, type TallyTotal } from '../../tally/tally.js';
import { type Note, note, warning } from '../document.js';
import type { ReportInput } from './cells.js';

/** `warnings` are those of its notes that the games showed. */
export function reportInputOf(
  plan: Plan,
  played: { tallies: readonly TallyTotal[]; looks: readonly Look[] },
  out: string,
): ReportInput & { warnings: Note[] } {
  const results = resultsOf(plan, played.tallies, out);
  const cells = playedCells(plan, played.tallies);
  const isPaired = plan.dealGroups > 0;
  const factors = factorsOf(plan);
  const labels = labelsOf(plan);
  const strategies = plan.strategies.map(({ label }) => label);
  const variants = [...groupBy(plan.cells, ({ variant }) => variant)].map(([label, cells]) => ({ label, cells }));
  const warnings = faultWarnings(results);
  const last = Duel.of(plan)?.lookAt(played.tallies[0]);
  return {
    ...{ results, variants, factors, isPaired, strategies, labels, warnings },
    description: plan.description,
    command: repeatCommand(plan),
    differences: results.differences ? [...laterDifferences(cells, results.differences), ...results.differences] : [],
    effects: isPaired && cells.length > 0 ? effectsOf(cells, factors) : [],
    standouts: isPaired ? standoutsOf(cells) : [],
    rankBy: plan.rankBy,
    fields: plan.fields.map(({ label }) => label),
    anchor: labels.find((label) => label === plan.anchor),
    looks: last ? [...played.looks.filter(({ games }) => games < last.games), last] : [],
    margin: plan.margin,
    notes: [...planNotes(plan), ...lackingNotes(played.tallies[0]), ...warnings],
  };
}

/** What is known before play. */
export function planNotes(plan: Plan): Note[] {
  const isAnchorGone = plan.excluded.some(({ strategy }) => strategy === plan.anchor);
  return [
    ...(plan.caveats ?? []).map(warning),
    ...skippedCells(plan).map((text) => note(text)),
    ...plan.excluded.map(exclusionNote),
    ...(isAnchorGone ? [warning(`the anchor ${plan.anchor} was excluded, so the mean rating is 0.`)] : []),
  ];
}

export function exclusionNote({ strategy, reason }: Exclusion): Note {
  return note(`Excluded ${strategy}. ${reason}`, 'exclusion');
}

function lackingNotes({ deals, sections }: TallyTotal): Note[] {
  const titles = SCOPES.flatMap((scope) =>
    Object.entries(FIGURES[scope]).flatMap(([figure, { title }]) =>
      sections.has(ratioSection(scope, figure)) ? [] : title.toLowerCase(),
    ),
  );
  return deals > 0 && titles.length > 0
    ? [note(`This run began before go-boom counted these, which a new run has: ${titles.join('; ')}.`)]
    : [];
}

function faultWarnings({ winRates, unrepeatable = [] }: Results): Note[] {
  const faulted = groupBy(
    winRates.filter(({ faults }) => faults > 0),
    ({ strategy }) => strategy,
  );
  const playedOn = [...faulted].map(
    ([strategy, rows]) =>
      `${strategy} had ${counted(sum(rows.map(({ faults }) => faults)), 'fault')}, and a random legal card was played for each.`,
  );
  const unrepeated = unrepeatable.map(
    (strategy) =>
      `${strategy} does not repeat its games: it chose other cards when one was played again. The seed will not give these results again, and replay may show other games. "go-boom check" looks for the cause.`,
  );
  return [...playedOn, ...unrepeated].map(warning);
}
