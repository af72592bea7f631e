// What a run is, once its settings are valid and its strategies are found.

import type { Rules } from '../engine/rules.js';
import { repeatedFlags, type Values } from '../options/option.js';
import { type Sweep, sweepText } from '../options/sweep.js';
import { KEPT_OPTIONS } from '../options/table.js';
import type { Params } from '../player/strategy.js';
import { labelsOf, type Participants } from '../plugins/participants.js';
import type { StoredStrategy, StrategyRef } from '../plugins/strategy-ref.js';
import { distinct } from '../support/lists.js';
import { shellCommand } from '../support/shell.js';
import type { Metric } from '../tally/figures.js';

export interface Cell {
  /** The variant's label. */
  readonly variant: string;
  readonly players: number;
  readonly rules: Rules;
  readonly metric: Metric;
}

export interface StoredVariant {
  readonly label: string;
  /** As a command would name it. */
  readonly text: string;
  /** At the smallest table of the run, and at any other where they differ. */
  readonly rules: Rules;
  readonly rulesByPlayers?: Readonly<Record<string, Rules>>;
  /** Those of its files, if they have any. */
  readonly params?: Params;
  /** In a sweep: the variant that was listed, to which the swept values were added. */
  readonly base?: { readonly label: string; readonly text: string };
}

export function rulesAt({ rules, rulesByPlayers }: StoredVariant, players: number): Rules {
  return rulesByPlayers?.[players] ?? rules;
}

/** What the user asked for, with the defaults filled in. */
export interface Settings extends Values<typeof KEPT_OPTIONS> {
  readonly command: NonNullable<Values<typeof KEPT_OPTIONS>['command']>;
  readonly seed: string;
  readonly games: number;
  /** Those listed, or in a sweep each of them with each combination of values. */
  readonly variants: readonly StoredVariant[];
  readonly sweeps: readonly Sweep[];
  /** null: it follows from the strategies. */
  readonly players: readonly number[] | null;
  readonly report: boolean;
}

export interface Exclusion {
  readonly strategy: string;
  readonly reason: string;
}

/** All that decides a run's results. */
export interface Plan<Strategy extends StoredStrategy = StoredStrategy>
  extends Settings,
    Omit<Participants<Strategy>, 'judge'> {
  readonly cells: readonly Cell[];
  readonly excluded: readonly Exclusion[];
  /** Into how many groups the deals are dealt, for the errors that span cells or pairs. An old run may have none. */
  readonly dealGroups: number;
  /** What a reader must know of games that an earlier release played, a sentence each. */
  readonly caveats?: readonly string[];
  /** The format in which the run began, once it is stored. */
  readonly firstFormat?: number;
}

export type PlayablePlan = Plan<StrategyRef>;

export function defaultMetric(rules: Rules): 'win' | 'loss' {
  return rules.goal === 'win' ? 'win' : 'loss';
}

/** 1 if more of the metric is better, -1 if less is. */
export function directionOf(metric: Metric, rules: Rules): 1 | -1 {
  return metric === 'loss' || (metric === 'points' && rules.scoring === 'penalty') ? -1 : 1;
}

/** The command that plays the same games again, into a new folder. */
export function repeatCommand(plan: Plan): string {
  const { command, strategies, fields, variants, sweeps, players, cells } = plan;
  // Those that were excluded are no longer listed.
  const anchor = labelsOf(plan).find((label) => label === plan.anchor) ?? null;
  const settings = { ...plan, anchor, onFault: plan.onFault === 'play-on' ? plan.onFault : 'stop' };
  return shellCommand(
    command,
    strategies.map(({ relativeText }) => relativeText),
    {
      field: fields.map(({ relativeText }) => relativeText),
      variant: distinct(variants.map(({ text, base }) => base?.text ?? text)),
      sweep: sweeps.map(sweepText),
      players: (players ?? [cells[0].players]).join(','),
      ...repeatedFlags(KEPT_OPTIONS, settings),
    },
  );
}
