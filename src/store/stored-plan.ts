// A plan as it is stored, by a run, a tuning or a training.

import * as v from 'valibot';
import { type Option, readOptions } from '../options/option.js';
import { KEPT_OPTIONS } from '../options/table.js';
import { allStrategies, listedAs } from '../plugins/participants.js';
import type { Plan } from '../run/plan.js';
import { CellSchema, MovesSchema, ParamsSchema, RulesSchema, SourceSchema } from '../run/schemas.js';
import { attempt } from '../support/errors.js';
import { CountSchema } from '../support/schemas.js';
import { FORMAT, migratedPlan } from './migrate.js';

/** Without what lasts only as long as this process. */
export function storedPlan(plan: Plan): object {
  const strategies = allStrategies(plan).map(
    ({ label, text, relativeText, name, params, fingerprint, moves, source }) => {
      const path = source.kind === 'built-in' ? undefined : source.path;
      return {
        label,
        text,
        relativeText,
        name,
        params,
        fingerprint,
        moves,
        source: { kind: source.kind, path },
        path: path ?? null,
      };
    },
  );
  const participants = listedAs(plan, strategies);
  return { firstFormat: FORMAT, ...plan, ...participants, field: participants.fields[0] ?? null };
}

const NamedSchema = v.object({ label: v.string(), text: v.string() });
const StrategiesSchema = v.array(
  v.object({
    ...NamedSchema.entries,
    relativeText: v.string(),
    name: v.string(),
    params: ParamsSchema,
    fingerprint: v.string(),
    moves: v.optional(MovesSchema),
    source: SourceSchema,
  }),
);

/** A value is sound if the option reads its text as that value again. */
function keptSchemas(): Record<string, v.GenericSchema> {
  const defaults = readOptions(KEPT_OPTIONS, {});
  const entries = Object.entries<Option>(KEPT_OPTIONS).map(([key, option]) => {
    const usual = defaults[key as keyof typeof defaults];
    const isSound = (value: unknown): boolean =>
      value === usual || attempt(() => option.read(String(value), key)) === value;
    return [key, v.optional(v.custom(isSound), usual)];
  });
  return Object.fromEntries(entries);
}

/** For a file of this format. */
export function planSchema(format: number): v.GenericSchema<unknown, Plan> {
  const plan = v.object({
    ...keptSchemas(),
    command: v.picklist(KEPT_OPTIONS.command.choices),
    seed: v.string(),
    games: v.pipe(CountSchema, v.minValue(1)),
    variants: v.array(
      v.object({
        ...NamedSchema.entries,
        rules: RulesSchema,
        rulesByPlayers: v.optional(v.record(v.string(), RulesSchema)),
        params: v.optional(ParamsSchema),
        base: v.optional(NamedSchema),
      }),
    ),
    sweeps: v.array(v.object({ option: v.string(), values: v.array(v.string()) })),
    players: v.nullable(v.array(CountSchema)),
    report: v.boolean(),
    cells: v.pipe(v.array(CellSchema), v.nonEmpty()),
    strategies: v.pipe(StrategiesSchema, v.nonEmpty()),
    fields: StrategiesSchema,
    excluded: v.array(v.object({ strategy: v.string(), reason: v.string() })),
    dealGroups: CountSchema,
    caveats: v.optional(v.array(v.string())),
    firstFormat: CountSchema,
  } satisfies Record<Exclude<keyof Plan, keyof typeof KEPT_OPTIONS>, unknown> & Record<string, v.GenericSchema>);
  return v.pipe(
    v.unknown(),
    v.transform((stored) => migratedPlan(stored, format)),
    plan,
  ) as v.GenericSchema as v.GenericSchema<unknown, Plan>;
}
