// What a run is, once its settings are valid and its strategies are found.
import type { Rules } from '../engine/rules.js';
import type { LabelSource } from '../plugins/labels.js';
import type { StoredStrategy, StrategyRef } from '../plugins/strategy-ref.js';
import type { Metric, SummaryFigure } from '../tally/figures.js';

/** Of run.json and checkpoint.json. store/stored-run.ts reads the earlier formats too. */
export const RUN_FORMAT = 2;

export const RUN_COMMANDS = ['tournament', 'compare', 'duel'] as const;

export const FAULT_POLICIES = ['stop', 'play-on', 'exclude'] as const;

export const PLUGIN_OUTPUTS = ['stderr', 'files', 'off'] as const;

export interface StoredVariant {
  readonly label: string;
  /** As the user wrote it. */
  readonly text: string;
  readonly rules: Rules;
  /** In a sweep: the variant that was listed, to which the swept values were added. */
  readonly base?: { readonly label: string; readonly text: string };
}

export interface Sweep {
  readonly option: string;
  /** Each in its usual spelling. */
  readonly values: readonly string[];
}

export interface Cell {
  /** The variant's label. */
  readonly variant: string;
  readonly players: number;
  readonly rules: Rules;
  readonly metric: Metric;
}

/** What the user asked for, with the defaults filled in. */
export interface Settings {
  readonly command: (typeof RUN_COMMANDS)[number];
  readonly description: string | null;
  readonly seed: string;
  readonly games: number;
  /** Those listed, or in a sweep each of them with each combination of values. */
  readonly variants: readonly StoredVariant[];
  readonly sweeps: readonly Sweep[];
  /** What a comparison's variants are shown in the order of. */
  readonly rankBy: SummaryFigure | null;
  /** null: it follows from the strategies. */
  readonly players: readonly number[] | null;
  /** null: it follows from each variant's goal. */
  readonly metric: Metric | null;
  /** The label of the strategy whose rating is 0. null: their mean is. */
  readonly anchor: string | null;
  /** null but for a duel. */
  readonly margin: number | null;
  readonly gamesCsv: boolean;
  readonly report: boolean;
  readonly moveTimeout: number;
  readonly onFault: (typeof FAULT_POLICIES)[number];
  readonly pluginOutput: (typeof PLUGIN_OUTPUTS)[number];
  readonly labelBy: LabelSource;
  /** The format in which the run began. Its tallies lack whatever later formats count. */
  readonly firstFormat: number;
}

export interface Exclusion {
  readonly strategy: string;
  readonly reason: string;
}

/** All that decides a run's results. A strategy's index is its place in `strategies`; those of `fields` come next. */
export interface Plan<Strategy extends StoredStrategy = StoredStrategy> extends Settings {
  readonly cells: readonly Cell[];
  readonly strategies: readonly Strategy[];
  /** The pool that the other seats are drawn from. Without one, the listed strategies play each other. */
  readonly fields: readonly Strategy[];
  readonly excluded: readonly Exclusion[];
  /** Into how many groups the deals are dealt, for the errors that span cells or pairs. 0 in a run of format 1. */
  readonly dealGroups: number;
}

export type PlayablePlan = Plan<StrategyRef>;

export type Participants<Item> = { readonly strategies: readonly Item[]; readonly fields: readonly Item[] };

/** By strategy index. */
export function allStrategies<Item>({ strategies, fields }: Participants<Item>): Item[] {
  return [...strategies, ...fields];
}

/** Undoes `allStrategies`, for items that stand for those of `listing`. */
export function listedAs<Item>(listing: Participants<unknown>, items: readonly Item[]): Participants<Item> {
  const listed = listing.strategies.length;
  return { strategies: items.slice(0, listed), fields: items.slice(listed) };
}

/** The labels that results use, by strategy index. */
export function labelsOf({ strategies, fields }: Pick<Plan, 'strategies' | 'fields'>): string[] {
  return [...strategies.map(({ label }) => label), ...fields.map(({ label }) => `field:${label}`)];
}

export function defaultMetric(rules: Rules): Metric {
  return rules.goal === 'win' ? 'win' : 'loss';
}

/** 1 if more of the metric is better, -1 if less is. */
export function directionOf(metric: Metric, rules: Rules): 1 | -1 {
  return metric === 'loss' || (metric === 'points' && rules.scoring === 'penalty') ? -1 : 1;
}

/** The seconds that a strategy may take to load. A short limit on moves must not fail a plugin that reads weights. */
export function loadTimeout(moveTimeout: number): number {
  return Math.max(moveTimeout, 5);
}

export function cellName({ variant, players }: Pick<Cell, 'variant' | 'players'>): string {
  return `${variant}, ${players} players`;
}
