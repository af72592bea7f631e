// run.json: what a run is, and how far it got.

import type { StoredStrategy } from '../plugins/strategy-ref.js';
import { allStrategies, listedAs, type Plan, RUN_FORMAT } from '../run/plan.js';
import { PACKAGE_VERSION } from '../support/paths.js';
import { jsonText } from './stored-json.js';

export const RUN_FILE = 'run.json';
export const CHECKPOINT_FILE = 'checkpoint.json';
/** `running` is also what a killed process leaves behind. */
export const RUN_STATUSES = ['running', 'finished', 'interrupted', 'faulted'] as const;

export interface Timings {
  readonly seconds: number;
  readonly gamesPerSecond: number | null;
  readonly strategies: readonly { strategy: string; decisions: number; secondsPerDecision: number | null }[];
}

export interface RunFile extends Plan {
  readonly format: number;
  /** Of the package that last played. */
  readonly version: string;
  readonly status: (typeof RUN_STATUSES)[number];
  /** The result files that the run wrote, which are all that a later run in its folder may remove. */
  readonly files: readonly string[];
  /** The labels of the strategies that chose other cards when one of their games was played again. */
  readonly unrepeatable: readonly string[];
}

export function formatRunFile(
  plan: Plan,
  state: Pick<RunFile, 'status' | 'files' | 'unrepeatable'> & { timings: Timings },
): string {
  const { status, timings, files, unrepeatable } = state;
  const participants = listedAs(plan, allStrategies(plan).map(storedForm));
  // For programs that read format 1.
  const field = participants.fields[0] ?? null;
  const head = { format: RUN_FORMAT, version: PACKAGE_VERSION, status, partial: status !== 'finished' };
  return jsonText({ ...head, ...plan, ...participants, field, unrepeatable, timings, files });
}

/** Without what lasts only as long as this process. `path` is for programs that read format 1. */
export function storedForm({ label, text, relativeText, name, params, fingerprint, source }: StoredStrategy): object {
  const path = source.kind === 'built-in' ? undefined : source.path;
  return {
    label,
    text,
    relativeText,
    name,
    params,
    fingerprint,
    source: { kind: source.kind, path },
    path: path ?? null,
  };
}
