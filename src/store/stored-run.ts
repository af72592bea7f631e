// A run's run.json, which says what it is and how far it got, and checkpoint.json, which has all that was played.

import { hash } from 'node:crypto';
import { join } from 'node:path';
import * as v from 'valibot';
import { changedOptions } from '../engine/rules.js';
import { withoutCompilerOptions } from '../plugins/fingerprint.js';
import { allStrategies } from '../plugins/participants.js';
import type { Look } from '../results/duel.js';
import type { Played } from '../run/batch.js';
import type { Plan } from '../run/plan.js';
import { TallySchema, TimingSchema } from '../run/schemas.js';
import { InputError } from '../support/errors.js';
import { CountSchema, parseWith } from '../support/schemas.js';
import { quoted } from '../support/text.js';
import { TallyTotal } from '../tally/tally.js';
import { storedKinds } from './folder.js';
import type { SpoolState } from './games-file.js';
import { migratedState } from './migrate.js';
import { checkpointText, damaged, readCheckpointState, readStoredJson } from './stored-json.js';
import { planSchema } from './stored-plan.js';
import { STATUSES, type Status } from './task.js';

export const RUN_FILE = 'run.json';
export const CHECKPOINT_FILE = 'checkpoint.json';

export interface StoredRun {
  readonly plan: Plan;
  /** Of the package that last played. */
  readonly version: string;
  readonly status: Status;
}

const StandingSchema = v.object({
  version: v.string(),
  status: v.picklist(STATUSES),
});

export function readRun(folder: string): StoredRun {
  const kinds = storedKinds(folder);
  if (!kinds.includes('run')) throw new InputError(`${quoted(folder)} holds a ${kinds[0]}. Give the folder of a run.`);
  const stored = readStoredJson(folder, RUN_FILE);
  const refuse = (problem: string): Error => damaged(join(folder, RUN_FILE), problem);
  return { plan: parseWith(planSchema(stored.format), stored, refuse), ...parseWith(StandingSchema, stored, refuse) };
}

export interface Checkpoint {
  /** By cell. Each holds the deals from 0 up to its count. */
  readonly tallies: readonly TallyTotal[];
  readonly spool: SpoolState | null;
  /** On the clock, however often the run was resumed. */
  readonly seconds: number;
  readonly timings: Played['timings'];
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
    logBytes: [],
    looks: [],
  };
}

export function formatCheckpoint(plan: Plan, { tallies, ...rest }: Checkpoint): string {
  const state = `{"tallies":[${tallies.map(({ json }) => json).join()}],${JSON.stringify(rest).slice(1)}`;
  return checkpointText(state, { plan: planDigest(plan) });
}

const CheckpointSchema = v.object({
  tallies: v.array(
    v.pipe(
      TallySchema,
      v.transform((tally) => new TallyTotal().add(tally)),
    ),
  ),
  spool: v.nullable(v.object({ segments: v.array(v.tuple([v.number(), CountSchema])), crc: CountSchema })),
  seconds: v.number(),
  timings: v.array(TimingSchema),
  logBytes: v.array(CountSchema),
  looks: v.array(v.object({ games: CountSchema, value: v.number(), low: v.number(), high: v.number() })),
});

export function readCheckpoint(folder: string, plan: Plan): Checkpoint {
  const players = plan.cells.map((cell) => cell.players);
  return readCheckpointState(folder, CHECKPOINT_FILE, ({ format, plan: digest }) => {
    if (digest !== planDigest(plan))
      throw damaged(join(folder, CHECKPOINT_FILE), `it belongs to another run than ${RUN_FILE} describes`);
    return v.pipe(
      v.unknown(),
      v.transform((state) => migratedState(state, format, players)),
      CheckpointSchema,
    );
  });
}

/** Of all that must stay the same for new tallies to be added to the stored ones. Every stored run depends on its form. */
function planDigest(plan: Plan): string {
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
    ...(rules.overrides ? [rules.overrides] : []),
  ]);
  const field = fields.length > 1 ? fields.length : fields.length === 1;
  return hash('sha256', JSON.stringify([command, seed, tables, margin, gamesCsv, onFault, field, strategies]));
}
