// run.json: what a run is, and how far it got.

import { join } from 'node:path';
import { isRules, type Rules, STANDARD_RULES, seatingProblem } from '../engine/rules.js';
import type { StoredEntrant } from '../plugins/entrant.js';
import { firstFailed, isListOf, isText } from './checks.js';
import { type Exclusion, METRICS, type Metric } from './results.js';
import { damaged, readStoredJson } from './stored-json.js';

export const RUN_FILE = 'run.json';
export const RUN_FORMAT = 1;

export const RUN_COMMANDS = ['tournament', 'compare', 'duel'] as const;
export const FAULT_POLICIES = ['stop', 'play-on', 'exclude'] as const;

export interface StoredVariant {
  readonly label: string;
  /** As the user wrote it. */
  readonly text: string;
  readonly rules: Rules;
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
  readonly variants: readonly StoredVariant[];
  /** null: it follows from the strategies. */
  readonly players: readonly number[] | null;
  /** null: it follows from each variant's goal. */
  readonly metric: Metric | null;
  /** null but for a duel. */
  readonly margin: number | null;
  readonly gamesCsv: boolean;
  readonly report: boolean;
  readonly moveTimeout: number;
  readonly onFault: (typeof FAULT_POLICIES)[number];
}

/** All that decides a run's results. A strategy's index is its place in `strategies`; the field's is the next. */
export interface Plan extends Settings {
  readonly cells: readonly Cell[];
  readonly strategies: readonly StoredEntrant[];
  readonly field: StoredEntrant | null;
  readonly excluded: readonly Exclusion[];
}

export interface Timings {
  readonly seconds: number;
  readonly gamesPerSecond: number | null;
  readonly strategies: readonly { strategy: string; decisions: number; secondsPerDecision: number | null }[];
}

export interface RunFile extends Plan {
  readonly format: number;
  /** Of the package that last played. */
  readonly version: string;
  /** `running` is also what a killed process leaves behind. */
  readonly status: 'running' | 'finished' | 'interrupted' | 'faulted';
  readonly partial: boolean;
  readonly timings: Timings;
  /** The result files that the run wrote, which are all that a later run in its folder may remove. */
  readonly files: readonly string[];
}

/** The labels that results use, by strategy index. */
export function labelsOf({ strategies, field }: Pick<Plan, 'strategies' | 'field'>): string[] {
  return [...strategies.map(({ label }) => label), ...(field ? [`field:${field.label}`] : [])];
}

export function formatRunFile(run: RunFile): string {
  return `${JSON.stringify(run, null, 2)}\n`;
}

export function readRunFile(folder: string): RunFile {
  const run = readStoredJson(folder, RUN_FILE, RUN_FORMAT) as RunFile;
  const areAll = <Item>(list: readonly Item[], isItem: (item: Item) => boolean, min = 0): boolean =>
    isListOf(list, (item) => item !== null && isItem(item as Item), min, Infinity);
  const isStrategy = ({ label, text, fingerprint }: StoredEntrant): boolean => [label, text, fingerprint].every(isText);
  const isCell = ({ variant, players, rules, metric }: Cell): boolean =>
    isText(variant) && METRICS.includes(metric) && isRules(rules) && !seatingProblem(rules, players);
  for (const list of [run.variants, run.cells]) if (Array.isArray(list)) list.forEach(addNewOptions);
  const key = firstFailed({
    command: RUN_COMMANDS.includes(run.command),
    seed: isText(run.seed),
    games: Number.isSafeInteger(run.games) && run.games > 0,
    moveTimeout: run.moveTimeout > 0,
    onFault: FAULT_POLICIES.includes(run.onFault),
    variants: areAll(run.variants, ({ label, text, rules }) => isText(label) && isText(text) && isRules(rules)),
    cells: areAll(run.cells, isCell, 1),
    strategies: areAll(run.strategies, isStrategy),
    field: run.field === null || (run.field !== undefined && isStrategy(run.field)),
    excluded: areAll(run.excluded, ({ strategy, reason }) => isText(strategy) && isText(reason)),
    files: areAll(run.files, isText),
  });
  if (key !== undefined) throw damaged(join(folder, RUN_FILE), `"${key}" is missing or wrong`);
  return run;
}

/** An option that was added after a run was stored has its default there, which plays as the game did before. */
function addNewOptions(holder: { rules?: Rules } | null): void {
  if (holder?.rules) holder.rules = { ...STANDARD_RULES, ...holder.rules };
}
