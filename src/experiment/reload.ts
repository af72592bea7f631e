// A stored run taken up again: a cell or a strategy picked out, and its strategies loaded as they are now.

import { isAbsolute } from 'node:path';
import { MAX_PLAYERS } from '../engine/constants.js';
import { MIN_PLAYERS } from '../engine/rules.js';
import { anyText, type Values, whole } from '../options/option.js';
import type { RESUME_OPTIONS } from '../options/table.js';
import { withAnyCompilerOptions } from '../plugins/fingerprint.js';
import { allStrategies, labelsOf, listedAs, matchLabel, unrepeatableLabels } from '../plugins/participants.js';
import { type FilePlace, reloadStrategies } from '../plugins/resolve.js';
import type { StrategyRef } from '../plugins/strategy-ref.js';
import { type Match, matchOf, seatsOf } from '../run/batch.js';
import { playsOtherwise, withMoves } from '../run/moves.js';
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

/** A stored plan's strategies, with their files from one place. */
interface Reloaded {
  readonly now: StrategyRef[];
  /** By strategy: what has changed, if anything. */
  readonly changes: ('code' | 'play' | undefined)[];
  readonly notices: string[];
}

async function reloadFrom(place: FilePlace, stored: Plan, session: Session): Promise<Reloaded> {
  const before = allStrategies(stored);
  const notices: string[] = [];
  const loaded = await reloadStrategies(before, { ...session.loading(), notify: (text) => notices.push(text) }, place);
  const now = await withMoves(loaded, stored.cells[0], session);
  const changes = now.map((one, index) => {
    if (![one.fingerprint, withAnyCompilerOptions(one.fingerprint)].includes(before[index].fingerprint)) return 'code';
    return playsOtherwise(before[index], one) ? 'play' : undefined;
  });
  return { now, changes, notices };
}

/** It tells the session how its workers are to run. In a copy of a project, it takes the files that still match. */
async function reloadPlan(stored: Plan, given: Changes, session: Session, output?: PrintTarget) {
  const moveTimeout = given.moveTimeout ?? stored.moveTimeout;
  const pluginOutput = given.pluginOutput ?? stored.pluginOutput;
  session.useWorkers({ workers: given.workers, moveTimeout, output });
  const changesIn = (one: Reloaded | Error): number =>
    one instanceof Error ? Infinity : one.changes.filter(Boolean).length;
  const tryAt = (place: FilePlace): Promise<Reloaded | Error> =>
    reloadFrom(place, stored, session).catch((error) => (error instanceof InputError ? error : Promise.reject(error)));
  let best = await tryAt('as stored');
  const mayBeCopy = allStrategies(stored).some(({ source }) => 'path' in source && isAbsolute(shortPath(source.path)));
  const near = changesIn(best) > 0 && mayBeCopy ? await tryAt('nearest') : best;
  if (changesIn(near) < changesIn(best)) best = near;
  if (best instanceof Error) throw best;
  for (const text of best.notices) session.notifyOnce(text);
  return { plan: { ...stored, ...listedAs(stored, best.now), moveTimeout, pluginOutput }, changes: best.changes };
}

/** Throws if a strategy has changed, since its new games must not be mixed with the old. */
export async function reloadUnchanged(
  { plan: stored, version }: { plan: Plan; version: string },
  given: Changes,
  session: Session,
): Promise<PlayablePlan> {
  const { plan, changes } = await reloadPlan(stored, given, session);
  const index = changes.findIndex(Boolean);
  if (index < 0) return plan;
  const { label, source } = allStrategies(plan)[index];
  const [how, files] = changes[index] === 'play' ? [': it plays other cards', 'whatever it reads'] : ['', 'its files'];
  const fix = source.kind === 'built-in' ? `Use go-boom ${version}` : `Restore ${shortPath(source.path)} and ${files}`;
  throw new InputError(`The strategy ${label} has changed since the run began${how}. ${fix}, or start a new run.`);
}

export interface ReloadedMatch {
  readonly match: Match;
  /** One for each of these labels whose strategy may now play other games than in the run. */
  warningsFor(seated: readonly string[]): string[];
}

/** One cell of a run, to be played again. */
export async function reloadMatch(
  run: StoredRun,
  cell: Cell,
  given: Changes,
  session: Session,
  output: PrintTarget,
): Promise<ReloadedMatch> {
  const { plan, changes } = await reloadPlan(run.plan, given, session, output);
  const unrepeatable = unrepeatableLabels(plan);
  const warningsFor = (seated: readonly string[]): string[] =>
    labelsOf(plan).flatMap((label, index) => {
      const how = changes[index] === 'code' ? 'its code or its files' : 'it plays other cards';
      const cause = changes[index]
        ? `has changed since the run (${how})`
        : unrepeatable.includes(label) && 'does not repeat its games';
      return cause && seated.includes(label)
        ? `Warning: ${label} ${cause}, so its games may differ from the run's.`
        : [];
    });
  return { match: matchOf(cell, plan), warningsFor };
}
