// A stored run taken up again: a cell or a strategy picked out, and its strategies loaded as they are now.

import { MAX_PLAYERS } from '../engine/constants.js';
import { MIN_PLAYERS } from '../engine/rules.js';
import { anyText, type Values, whole } from '../options/option.js';
import type { RESUME_OPTIONS } from '../options/table.js';
import { withAnyCompilerOptions } from '../plugins/fingerprint.js';
import { allStrategies, labelsOf, listedAs, matchLabel } from '../plugins/participants.js';
import { reloadStrategies } from '../plugins/resolve.js';
import { type Match, matchOf, seatsOf } from '../run/batch.js';
import type { Cell, Plan, PlayablePlan } from '../run/plan.js';
import { dealsFor, gamesPerDeal } from '../run/seating.js';
import { readCheckpoint, type StoredRun } from '../store/stored-run.js';
import { InputError } from '../support/errors.js';
import { distinct } from '../support/lists.js';
import { findName, matchName } from '../support/names.js';
import { shortPath } from '../support/paths.js';
import type { PrintTarget } from '../workers/job.js';
import type { Session } from '../workers/session.js';

export const CELL_OPTIONS = {
  variant: anyText('Picks the cell, if the run has several variants.'),
  players: whole('Picks the cell, if the run has several numbers of players.', MIN_PLAYERS, MAX_PLAYERS),
};

/** The index of the strategy with this label. */
export function selectStrategy({ plan }: StoredRun, text: string): number {
  return labelsOf(plan).indexOf(matchLabel(text, labelsOf(plan), 'strategy of this run'));
}

export function selectCell({ plan }: StoredRun, { variant: text, players }: Values<typeof CELL_OPTIONS>): Cell {
  const valuesOf = <Key extends 'variant' | 'players'>(cells: readonly Cell[], key: Key): Cell[Key][] =>
    distinct(cells.map((cell) => cell[key]));
  let { cells } = plan;
  if (text !== null) {
    const labels = valuesOf(cells, 'variant');
    const byText = plan.variants.find((variant) => findName(text, [variant.text]))?.label;
    const label = findName(text, labels) ?? byText ?? matchName(text, labels, 'variant of this run');
    cells = cells.filter(({ variant }) => variant === label);
  }
  const picked = cells.filter((cell) => cell.players === (players ?? cell.players));
  if (picked.length === 1) return picked[0];
  if (picked.length === 0)
    throw new InputError(
      `The run has no such cell. Give --players as one of: ${valuesOf(cells, 'players').join(', ')}.`,
    );
  const open = (['variant', 'players'] as const).flatMap((key) => {
    const values = valuesOf(picked, key);
    return values.length > 1 ? `--${key} (${values.join(', ')})` : [];
  });
  throw new InputError(`The run has several cells. Pick one with ${open.join(' and ')}.`);
}

export function gamesIn(folder: string, { plan, status }: StoredRun, { players }: Cell): number {
  // A duel stops once it knows. Any other run's games all belong to it, whether or not it has reached them.
  const isDecided = plan.command === 'duel' && status === 'finished';
  const deals = isDecided ? readCheckpoint(folder, plan).tallies[0].deals : dealsFor(plan.games, players);
  return deals * gamesPerDeal(seatsOf({ ...plan, players }));
}

/** What may differ from the time before. */
type Changes = Partial<Pick<Values<typeof RESUME_OPTIONS>, 'workers' | 'moveTimeout' | 'pluginOutput'>>;

/** It tells the session how its workers are to run. `changed` are the strategies whose code or files have. */
async function reloadPlan(stored: Plan, changes: Changes, session: Session, output?: PrintTarget) {
  const moveTimeout = changes.moveTimeout ?? stored.moveTimeout;
  const pluginOutput = changes.pluginOutput ?? stored.pluginOutput;
  session.useWorkers({ workers: changes.workers, moveTimeout, output });
  const before = allStrategies(stored);
  const now = await reloadStrategies(before, session.loading());
  const changed = now.filter(
    ({ fingerprint }, index) => ![fingerprint, withAnyCompilerOptions(fingerprint)].includes(before[index].fingerprint),
  );
  return { plan: { ...stored, ...listedAs(stored, now), moveTimeout, pluginOutput }, changed };
}

/** Throws if a strategy has changed, since its new games must not be mixed with the old. */
export async function reloadUnchanged(
  { plan: stored, version }: { plan: Plan; version: string },
  changes: Changes,
  session: Session,
): Promise<PlayablePlan> {
  const { plan, changed } = await reloadPlan(stored, changes, session);
  if (changed.length === 0) return plan;
  const [{ label, source }] = changed;
  const fix = source.kind === 'built-in' ? `Use go-boom ${version}` : `Restore ${shortPath(source.path)} and its files`;
  throw new InputError(`The strategy ${label} has changed since the run began. ${fix}, or start a new run.`);
}

/** One cell of a run, to be played again, with a warning for each strategy that may now play other games. */
export async function reloadMatch(
  run: StoredRun,
  cell: Cell,
  changes: Changes,
  session: Session,
  output: PrintTarget,
): Promise<{ match: Match; hasChanged: boolean }> {
  const { plan, changed } = await reloadPlan(run.plan, changes, session, output);
  for (const { label } of changed) {
    session.notify(`Warning: ${label} has changed since the run (its code or its files), so its games may differ.`);
  }
  for (const label of run.unrepeatable) {
    session.notify(`Warning: ${label} did not repeat its games in the run, so these may differ from the ones played.`);
  }
  return { match: matchOf(cell, plan), hasChanged: changed.length > 0 };
}
