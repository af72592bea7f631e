// Reads a run's run.json and checkpoint.json, of any format so far.
import { join, win32 } from 'node:path';
import * as v from 'valibot';
import { RULE_OPTIONS } from '../engine/rules.js';
import { LABEL_SOURCES } from '../plugins/labels.js';
import type { StoredStrategy } from '../plugins/strategy-ref.js';
import { FAULT_POLICIES, PLUGIN_OUTPUTS, type Plan, RUN_COMMANDS, RUN_FORMAT } from '../run/plan.js';
import { PackedSchema, TallySchema, TimingSchema } from '../run/schemas.js';
import { RATIO_SUMS } from '../stats/sums.js';
import {
  CellSchema,
  CountSchema,
  MoveTimeoutSchema,
  ParamsSchema,
  parseWith,
  RulesSchema,
  SourceSchema,
} from '../support/schemas.js';
import { METRICS, SUMMARY_FIGURES } from '../tally/figures.js';
import { type Tally, TallyTotal } from '../tally/tally.js';
import { type Checkpoint, planDigest } from './checkpoint.js';
import { CHECKPOINT_FILE, RUN_FILE, RUN_STATUSES, type RunFile } from './run-file.js';
import { RunFolder } from './run-folder.js';
import { damaged, readCheckedJson, readStoredJson } from './stored-json.js';

/** Format 1 has only a strategy's `path`, which is null for a built-in. */
const StoredStrategySchema = v.pipe(
  v.object({
    label: v.string(),
    text: v.string(),
    relativeText: v.optional(v.string()),
    name: v.string(),
    params: ParamsSchema,
    fingerprint: v.string(),
    source: v.optional(SourceSchema),
    path: v.nullable(v.string()),
  }),
  v.transform(
    ({ path, source, relativeText, ...strategy }): StoredStrategy => ({
      ...strategy,
      relativeText: relativeText ?? withoutFolders(strategy.text, [path, ...Object.values(strategy.params)]),
      source: source ?? (path === null ? { kind: 'built-in' } : { kind: 'module', path }),
    }),
  ),
);

/** Format 1 does not say from where the run began, so its files go by their names. */
function withoutFolders(text: string, values: readonly unknown[]): string {
  const paths = values.filter((value) => typeof value === 'string' && win32.isAbsolute(value)) as string[];
  return paths.reduce((shorter, path) => shorter.replace(path, () => `./${win32.basename(path)}`), text);
}

const NamedSchema = v.object({ label: v.string(), text: v.string() });

export const PlanSchema = v.object({
  command: v.picklist(RUN_COMMANDS),
  description: v.nullable(v.string()),
  seed: v.string(),
  games: v.pipe(CountSchema, v.minValue(1)),
  variants: v.array(v.object({ ...NamedSchema.entries, rules: RulesSchema, base: v.optional(NamedSchema) })),
  sweeps: v.optional(
    v.array(v.object({ option: v.picklist(Object.keys(RULE_OPTIONS)), values: v.array(v.string()) })),
    [],
  ),
  rankBy: v.optional(v.nullable(v.picklist(SUMMARY_FIGURES)), null),
  players: v.nullable(v.array(CountSchema)),
  metric: v.nullable(v.picklist(METRICS)),
  anchor: v.optional(v.nullable(v.string()), null),
  margin: v.nullable(v.number()),
  gamesCsv: v.boolean(),
  report: v.boolean(),
  moveTimeout: MoveTimeoutSchema,
  onFault: v.picklist(FAULT_POLICIES),
  pluginOutput: v.optional(v.picklist(PLUGIN_OUTPUTS), 'stderr'),
  labelBy: v.optional(v.picklist(LABEL_SOURCES), 'name'),
  firstFormat: v.optional(CountSchema, 1),
  cells: v.pipe(v.array(CellSchema), v.nonEmpty()),
  strategies: v.pipe(v.array(StoredStrategySchema), v.nonEmpty()),
  fields: v.array(StoredStrategySchema),
  excluded: v.array(v.object({ strategy: v.string(), reason: v.string() })),
  dealGroups: v.optional(CountSchema, 0),
});

const RunFileSchema = v.object({
  ...PlanSchema.entries,
  format: CountSchema,
  version: v.string(),
  status: v.picklist(RUN_STATUSES),
  files: v.array(v.string()),
  unrepeatable: v.optional(v.array(v.string()), []),
});

/** Format 1 has the first four sections in one list, `sums`, and the other two beside it. */
const FirstTallySchema = v.object({
  deals: CountSchema,
  sums: PackedSchema,
  lengths: PackedSchema,
  faults: PackedSchema,
});

const StateSchema = v.object({
  tallies: v.array(v.union([TallySchema, FirstTallySchema])),
  spool: v.nullable(v.object({ segments: v.array(v.tuple([v.number(), CountSchema])), crc: CountSchema })),
  seconds: v.number(),
  timings: v.array(TimingSchema),
  unrepeatable: v.optional(v.array(CountSchema), []),
  logBytes: v.optional(v.array(CountSchema), []),
  looks: v.optional(
    v.array(v.object({ games: CountSchema, value: v.number(), low: v.number(), high: v.number() })),
    [],
  ),
});

export function readRunFile(folder: string): RunFile {
  const stored = readStoredJson(folder, RUN_FILE, RUN_FORMAT);
  // Format 1 has only `field`.
  const fields = stored.fields ?? (stored.field === null ? [] : [stored.field]);
  return parseWith(RunFileSchema, { ...stored, fields }, (problem) => damaged(join(folder, RUN_FILE), problem));
}

/** A stored run's plan, without what says how far it got. */
export function planOf({ format, version, status, files, unrepeatable, ...plan }: RunFile): Plan {
  return plan;
}

export function readCheckpoint(folder: string, plan: Plan): Checkpoint {
  const stored = readCheckedJson(folder, CHECKPOINT_FILE, RUN_FORMAT);
  const refuse = (problem: string): Error => damaged(join(folder, CHECKPOINT_FILE), problem);
  if (stored.plan !== planDigest(plan)) throw refuse(`it belongs to another run than ${RUN_FILE} describes`);
  const state = parseWith(StateSchema, stored.state, refuse);
  const tallies = state.tallies.map((tally, cell) =>
    new TallyTotal().add('sums' in tally ? inSections(tally, plan.cells[cell].players) : tally),
  );
  return { ...state, tallies };
}

function inSections({ deals, sums, lengths, faults }: v.InferOutput<typeof FirstTallySchema>, players: number): Tally {
  if (deals === 0) return { deals, sections: {} };
  // Six figures of the game, one for each position, and four for each strategy.
  const pairs = [...sums];
  const [summary, positions, strategies] = [6, players, 4 * faults.length].map((ratios) =>
    pairs.splice(0, ratios * RATIO_SUMS),
  );
  return { deals, sections: { summary, positions, strategies, pairs, lengths, faults } };
}

/** Calls `use` with a stored run, whose folder is locked meanwhile. */
export async function withStoredRun<Result>(
  path: string,
  use: (folder: RunFolder, run: RunFile, checkpoint: Checkpoint) => Promise<Result>,
): Promise<Result> {
  // First unlocked, to refuse a folder with no run before touching it.
  readRunFile(path);
  const folder = new RunFolder(path);
  try {
    const run = readRunFile(path);
    return await use(folder, run, readCheckpoint(path, run));
  } finally {
    folder.close();
  }
}
