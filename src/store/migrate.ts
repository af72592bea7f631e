// All that is known of earlier formats. What is read passes through here, and is then as if it had been written today.

import { win32 } from 'node:path';
import { withAnyCompilerOptions } from '../plugins/fingerprint.js';
import { UNREPEATABLE } from '../plugins/strategy-ref.js';
import { type Packed, RATIO_SUMS, unpackedLength } from '../stats/sums.js';
import { distinct, indexes } from '../support/lists.js';
import type { Scope } from '../tally/figures.js';
import { groupSection, ratioSection } from '../tally/tally.js';

/** Of `KIND.json` and of checkpoints. */
export const FORMAT = 3;

/** Not yet checked, so anything may be missing. */
// biome-ignore lint/suspicious/noExplicitAny: the schema that follows gives it a type.
type Unchecked = any;

export function migratedPlan(plan: Unchecked, format: number): unknown {
  if (format >= 3 || !Array.isArray(plan?.strategies)) return plan;
  const second = format === 1 ? planOfFormat1(plan) : plan;
  const marked = (listed: Unchecked, prefix: string): Unchecked =>
    listed?.map?.((one: Unchecked) =>
      second.unrepeatable?.includes?.(prefix + one?.label) ? { ...one, moves: UNREPEATABLE } : one,
    );
  const caveats = second.firstFormat === 1 ? caveatsOfFormat1(second) : undefined;
  return { ...second, strategies: marked(second.strategies, ''), fields: marked(second.fields, 'field:'), caveats };
}

function planOfFormat1(plan: Unchecked): Unchecked {
  const fields = plan.field ? [plan.field] : [];
  const [strategies, pool] = [plan.strategies, fields].map((listed) => listed.map(strategyOfFormat1));
  return { sweeps: [], dealGroups: 0, firstFormat: 1, ...plan, strategies, fields: pool };
}

/** It has only a `path`, which is null for a built-in. It does not say from where the run began, so files go by their names. */
function strategyOfFormat1(strategy: Unchecked): Unchecked {
  const { path, text, params, fingerprint } = Object(strategy);
  const paths = [path, ...Object.values(params ?? {})].filter(
    (value) => typeof value === 'string' && win32.isAbsolute(value),
  );
  return {
    ...strategy,
    relativeText: paths.reduce((shorter, path) => shorter?.replace(path, () => `./${win32.basename(path)}`), text),
    source: path === null ? { kind: 'built-in' } : { kind: 'module', path },
    fingerprint: fingerprint && withAnyCompilerOptions(fingerprint),
  };
}

function caveatsOfFormat1({ variants = [], strategies, fields = [] }: Unchecked): string[] {
  const paths: string[] = [...strategies, ...fields].flatMap((strategy) => strategy?.source?.path ?? []);
  const repeated = distinct(paths.filter((path, index) => paths.indexOf(path) < index));
  const method = variants.length > 1 ? ', and it compares its variants as if they had not shared their deals' : '';
  return [
    `this run began in format 1, so it has no ratings or match-ups${method}.`,
    ...repeated.map(
      (path) =>
        `this run began under go-boom 0.1.0, where all the entries of ${win32.basename(path)} shared its variables. If it keeps its parameters in them, the games played then are wrong: start a new run.`,
    ),
  ];
}

/** The state in a run's checkpoint.json. `players` are by cell. */
export function migratedState(state: Unchecked, format: number, players: readonly number[]): unknown {
  if (format >= 3) return state;
  const tallies = state.tallies.map((tally: Unchecked, cell: number) =>
    tally.deals === 0
      ? { deals: 0, sections: {} }
      : { deals: tally.deals, sections: underNames(tally.sections ?? inSections(tally, players[cell])) },
  );
  return { logBytes: [], looks: [], ...state, tallies };
}

// Formats 1 and 2 store figures and counts by their places in these lists.
const FIRST_FIGURES = ['rounds_per_game', 'tricks_mean', 'plays_mean', 'draws_mean', 'passes_mean', 'stock_out_rate'];
const LATER_FIGURES = ['tricks_per_game', 'choice_rate', 'comeback_rate', 'margin_mean'];
const OF_STRATEGY = ['win_rate', 'loss_rate', 'round_win_rate', 'points_per_round'];
const TABLE_COUNTS = 'games gameUnits rounds tricks plays draws passes stockOuts turns choices comebacks margins'.split(
  ' ',
);
const LEADER_COUNTS = ['roundsWon', 'wins', 'losses'];
const STRATEGY_COUNTS = ['wins', 'losses', 'roundsWon', 'points', 'seatUnits', 'seatRounds'];

/** Format 1 has four of format 2's sections in one list. */
function inSections({ sums, lengths, faults }: Unchecked, players: number): Record<string, Packed> {
  const pairs = [...sums];
  const ratios = [FIRST_FIGURES.length, players, OF_STRATEGY.length * faults.length];
  const [summary, positions, strategies] = ratios.map((count) => pairs.splice(0, count * RATIO_SUMS));
  return { summary, positions, strategies, pairs, lengths, faults };
}

function underNames(sections: Record<string, Packed>): Record<string, Packed> {
  const { summary, games, positions, positionWins, positionLosses, strategies, countsByGroup, ...named } = sections;
  /** Deals a list out to `names` in turn, so many items at a time. */
  const deal = (packed: Packed | undefined, names: readonly string[], size: number): void => {
    const items = (packed ?? []).flatMap((item) =>
      typeof item === 'number' && item < 0 ? new Array(-item).fill(0) : item,
    );
    for (const [index, item] of items.entries()) {
      const name = names[Math.floor(index / size) % names.length];
      named[name] ??= [];
      (named[name] as unknown[]).push(item);
    }
  };
  const ratios = (scope: Scope, ...figures: string[]): string[] => figures.map((figure) => ratioSection(scope, figure));
  const groups = (scope: Scope, counts: readonly string[]): string[] =>
    counts.map((count) => groupSection(scope, count));
  deal(summary, ratios('table', ...FIRST_FIGURES), RATIO_SUMS);
  deal(games, ratios('table', ...LATER_FIGURES), RATIO_SUMS);
  deal(positions, ratios('position', 'round_win_rate'), 1);
  deal(positionWins, ratios('position', 'win_rate'), 1);
  deal(positionLosses, ratios('position', 'loss_rate'), 1);
  deal(strategies, ratios('strategy', ...OF_STRATEGY), RATIO_SUMS);
  const ofStrategies = indexes(unpackedLength(named.faults)).flatMap(() => groups('strategy', STRATEGY_COUNTS));
  deal(countsByGroup, [...groups('table', TABLE_COUNTS), ...groups('position', LEADER_COUNTS), ...ofStrategies], 1);
  return named;
}
