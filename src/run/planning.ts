// From valid settings to a plan: the strategies found and loaded, and the cells to play.

import { isDeepStrictEqual } from 'node:util';
import { MAX_PLAYERS } from '../engine/constants.js';
import { MIN_PLAYERS, maxPlayers, STANDARD_RULES, seatingProblem } from '../engine/rules.js';
import { blaming, SpecError } from '../options/option.js';
import { faultLine } from '../plugins/fault-text.js';
import { expandWildcards } from '../plugins/find.js';
import type { LoadOptions } from '../plugins/load.js';
import { allStrategies, labelsOf, matchLabel } from '../plugins/participants.js';
import { resolveStrategies, StrategyTextError } from '../plugins/resolve.js';
import type { StrategyRef } from '../plugins/strategy-ref.js';
import { InputError } from '../support/errors.js';
import { distinct, groupBy, indexes } from '../support/lists.js';
import { findName } from '../support/names.js';
import type { Item } from '../support/notation.js';
import { shellCommand } from '../support/shell.js';
import { counted, formatWhole, quoted } from '../support/text.js';
import type { Session } from '../workers/session.js';
import {
  type Cell,
  defaultMetric,
  type Exclusion,
  type Plan,
  type PlayablePlan,
  rulesAt,
  type Settings,
} from './plan.js';
import { checkDistinct, type Experiment, withinLimit } from './settings.js';
import { loadVariants } from './variants.js';

/** Pairs of strategies, over all cells. Each takes room in every checkpoint, and rows in the results. */
const MAX_PAIRS = 200_000;
const DEAL_GROUPS = [256, 128, 64, 32];
const MAX_GROUP_SUMS = 2_000_000;
/** Less, since every worker holds one cell's too, and sends them with each batch. */
const MAX_CELL_GROUP_SUMS = 1_000_000;
export const USUAL_PLAYERS = 4;

/** Where plugins' relative paths start, and where ./strategies/ is. The others differ where a flag replaces a file's key. */
export interface Directories {
  readonly directory?: string;
  readonly fieldDirectory?: string;
  readonly variantDirectory?: string;
}

/** With the variants' rules at every table that may be played. It also tells the session how its workers are to run. */
export async function settingsOf(
  { settings, variants: items, strategies, fields, options }: Experiment,
  session: Session,
  directory?: string,
): Promise<Settings> {
  session.useWorkers(options);
  // See `planCells`. An exclusion lists fewer strategies.
  const listed = mayExclude(settings) ? indexes(strategies.length).map((index) => index + 1) : [strategies.length];
  const counts = listed.flatMap((count) => [
    ...(count >= MIN_PLAYERS && count <= MAX_PLAYERS && fields.length === 0 ? [count] : []),
    ...(count < MIN_PLAYERS || count > maxPlayers(STANDARD_RULES) || fields.length > 0 ? [USUAL_PLAYERS] : []),
  ]);
  const players = settings.players ?? distinct(counts).sort((a, b) => a - b);
  const request = { sweeps: options.sweep, players, tableSizes: settings.players?.length ?? 1 };
  const { variants, sweeps } = await loadVariants(items, request, session, directory);
  return { ...settings, variants, sweeps };
}

export async function planExperiment(
  experiment: Experiment,
  session: Session,
  { directory, fieldDirectory = directory, variantDirectory = directory }: Directories = {},
): Promise<PlayablePlan> {
  const { strategies: items, fields: fieldItems } = experiment;
  const settings = await settingsOf(experiment, session, variantDirectory);
  // First, since loading may take a while.
  const cells = planCells(settings, items.length, fieldItems.length > 0);
  checkSize(cells.length, items.length + fieldItems.length);
  const { strategies: fields } = await load('field', fieldItems, session.loading(fieldDirectory), settings);
  const { strategies, excluded } = await load('strategies', items, session.loading(directory), settings);
  const labels = labelsOf({ strategies, fields });
  checkDistinct('strategies', labels);
  const known = [...labels, ...excluded.map(({ strategy }) => strategy)];
  const anchor = blaming('anchor', () =>
    settings.anchor === null ? null : matchLabel(settings.anchor, known, '--anchor label'),
  );
  return withStrategies({ ...settings, anchor, fields, excluded }, strategies);
}

/** A run like this one, of those of `items` that it does not list yet. It may be left with none. */
export async function planLatecomers(
  run: PlayablePlan,
  items: readonly Item[],
  session: Session,
): Promise<PlayablePlan> {
  if (run.command === 'duel') throw new InputError('A duel is between two strategies, so none can be added.');
  if (run.fields.length === 0) {
    throw new InputError(
      'Only a run with --field takes latecomers. In this one the listed strategies play each other, so one more would change every game. Start a new run with them all.',
    );
  }
  const listed = withinLimit(
    'strategies',
    items.flatMap((item) => expandWildcards(item, '.')),
  );
  const { strategies: loaded, excluded } = await load('strategies', listed, session.loading(), run);
  const identity = ({ source, fingerprint, params }: StrategyRef): unknown => [
    'path' in source && source.path,
    fingerprint,
    params,
  ];
  // A label that was not given may depend on who else is listed.
  const isSame = (one: StrategyRef, other: StrategyRef): boolean =>
    isDeepStrictEqual(identity(one), identity(other)) &&
    (one.label === other.label || !one.text.startsWith(`${one.label}=`));
  const strategies = loaded.filter((one) => !run.strategies.some((other) => isSame(one, other)));
  const taken = strategies.find(({ label }) => findName(label, labelsOf(run)));
  if (taken) {
    const fix = `Give it another: ${shellCommand('resume', ['RUN_DIR'], { add: `LABEL=${taken.relativeText.replace(`${taken.label}=`, '')}` })}`;
    throw new InputError(`The run has another strategy with the label ${quoted(taken.label)}. ${fix}`);
  }
  checkSize(run.cells.length, withinLimit('strategies', [...run.strategies, ...strategies]).length + run.fields.length);
  return withStrategies({ ...run, excluded, anchor: null, report: false, caveats: undefined }, strategies);
}

/** A duel cannot do without either side. */
export function mayExclude({ onFault, command }: Experiment['settings']): boolean {
  return onFault === 'exclude' && command !== 'duel';
}

/** The plan as if only these had been listed, which may change the number of players. */
export function withStrategies(
  plan: Omit<PlayablePlan, 'strategies' | 'cells' | 'dealGroups'>,
  strategies: readonly StrategyRef[],
): PlayablePlan {
  const cells = planCells(plan, strategies.length, plan.fields.length > 0);
  const all = allStrategies({ ...plan, strategies }).length;
  return { ...plan, cells, strategies, dealGroups: dealGroupsFor(cells.length, all) };
}

/** The error of an interval's width is about 1 / √(2 × groups), but each group takes room for every strategy and pair. */
export function dealGroupsFor(cells: number, strategies: number): number {
  const sumsPerGroup = 16 + 7 * strategies + pairsOf(strategies);
  const most = Math.min(MAX_GROUP_SUMS / cells, MAX_CELL_GROUP_SUMS);
  return DEAL_GROUPS.find((groups) => groups * sumsPerGroup <= most) ?? Math.min(...DEAL_GROUPS);
}

function pairsOf(strategies: number): number {
  return (strategies * (strategies - 1)) / 2;
}

/** Of the cells that the plan lacks, since they cannot be played: a sentence for each reason. */
export function skippedCells({ variants, players, cells }: Plan): string[] {
  const skipped = (players ?? [cells[0].players]).flatMap((count) =>
    variants.flatMap((variant) => {
      const problem = seatingProblem(rulesAt(variant, count), count);
      return problem ? { label: variant.label, count, problem } : [];
    }),
  );
  return [...groupBy(skipped, ({ problem }) => problem).values()].map(([{ label, count, problem }, ...more]) => {
    const others =
      more.length > 1 ? `${more.length} more cells` : more.map((cell) => `${cell.label} with ${cell.count} players`);
    return `Skipped ${label} with ${count} players. ${problem}${more.length > 0 ? ` Likewise ${others}.` : ''}`;
  });
}

/** Variants × player counts, less those that cannot be seated. Throws if that leaves none. */
export function planCells({ variants, players, metric }: Settings, listed: number, hasField: boolean): Cell[] {
  const seatsAll = listed >= MIN_PLAYERS && variants.every((variant) => listed <= maxPlayers(rulesAt(variant, listed)));
  const counts = players ?? [seatsAll && !hasField ? listed : USUAL_PLAYERS];
  const cells = variants.flatMap((variant) =>
    counts.flatMap((count) => {
      const rules = rulesAt(variant, count);
      const cell = { variant: variant.label, players: count, rules, metric: metric ?? defaultMetric(rules) };
      return seatingProblem(rules, count) ? [] : cell;
    }),
  );
  if (cells.length > 0) return cells;
  throw new SpecError(
    seatingProblem(rulesAt(variants[0], counts[0]), counts[0]) as string,
    players ? 'players' : 'variants',
  );
}

function checkSize(cells: number, strategies: number): void {
  const pairs = cells * pairsOf(strategies);
  if (pairs <= MAX_PAIRS) return;
  const size = `${strategies} strategies in ${counted(cells, 'cell')} make ${formatWhole(pairs)}`;
  const limit = `A run compares at most ${formatWhole(MAX_PAIRS)} pairs of strategies over all its cells`;
  throw new SpecError(`${limit}, but ${size}. Split it into several.`, 'strategies');
}

async function load(
  key: 'strategies' | 'field',
  items: readonly Item[],
  options: LoadOptions,
  settings: Settings,
): Promise<{ strategies: StrategyRef[]; excluded: Exclusion[] }> {
  const outcomes = await resolveStrategies(items, options, settings.labelBy).catch((error) => {
    throw error instanceof StrategyTextError ? new SpecError(error.message, key, error.index) : error;
  });
  const strategies = outcomes.filter((outcome): outcome is StrategyRef => !('fault' in outcome));
  const excluded = outcomes.flatMap((outcome, index) => {
    if (!('fault' in outcome)) return [];
    const reason = faultLine(outcome.fault, outcome.source);
    if (key === 'strategies' && mayExclude(settings) && strategies.length > 0)
      return { strategy: outcome.label, reason };
    throw new SpecError(reason, key, index);
  });
  return { strategies, excluded };
}
