// checkpoint.json: all that has been played. Results, `resume` and `report` need nothing else but run.json.
import { hash } from 'node:crypto';
import { changedOptions } from '../engine/rules.js';
import { withoutCompilerOptions } from '../plugins/fingerprint.js';
import type { Look } from '../results/duel.js';
import type { Played } from '../run/batch.js';
import { allStrategies, type Plan, RUN_FORMAT } from '../run/plan.js';
import { TallyTotal } from '../tally/tally.js';
import type { SpoolState } from './games-file.js';
import { checkedJson } from './stored-json.js';

export interface Checkpoint {
  /** By cell. Each holds the deals from 0 up to its count. */
  readonly tallies: readonly TallyTotal[];
  readonly spool: SpoolState | null;
  /** On the clock, however often the run was resumed. */
  readonly seconds: number;
  readonly timings: Played['timings'];
  readonly unrepeatable: Played['unrepeatable'];
  /** By strategy: the length of its log. */
  readonly logBytes: readonly number[];
  /** A duel's, so far. */
  readonly looks: readonly Look[];
}

export function emptyCheckpoint(plan: Plan): Checkpoint {
  return {
    tallies: plan.cells.map(() => new TallyTotal()),
    spool: null,
    seconds: 0,
    timings: allStrategies(plan).map(() => ({ decisions: 0, seconds: 0 })),
    unrepeatable: [],
    logBytes: [],
    looks: [],
  };
}

export function formatCheckpoint(plan: Plan, { tallies, ...rest }: Checkpoint): string {
  const state = `{"tallies":[${tallies.map(({ json }) => json).join()}],${JSON.stringify(rest).slice(1)}`;
  return checkedJson({ format: RUN_FORMAT, plan: planDigest(plan) }, state);
}

/** Of all that must stay the same for new tallies to be added to the stored ones. */
export function planDigest(plan: Plan): string {
  const { command, seed, cells, margin, gamesCsv, onFault, fields } = plan;
  const strategies = allStrategies(plan).map(({ label, fingerprint, params }) => [
    label,
    withoutCompilerOptions(fingerprint),
    params,
  ]);
  // Without the options that are at their defaults, so that adding an option to the game spoils no stored run.
  const tables = cells.map(({ variant, players, metric, rules }) => [
    variant,
    players,
    metric,
    changedOptions(rules).sort(),
  ]);
  // Format 1 had only whether there is a field.
  const field = fields.length > 1 ? fields.length : fields.length === 1;
  return hash('sha256', JSON.stringify([command, seed, tables, margin, gamesCsv, onFault, field, strategies]));
}
