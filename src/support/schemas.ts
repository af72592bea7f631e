// The shapes of a plan's parts, for reading them back from a file or from another machine.
import * as v from 'valibot';
import { isRules, STANDARD_RULES, seatingProblem } from '../engine/rules.js';
import { LIMITS } from '../run/settings.js';
import { METRICS } from '../tally/figures.js';
import { quoted } from './text.js';

export const CountSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** An option that was added after a run was stored has its default there, which plays as the game did before. */
export const RulesSchema = v.pipe(
  v.record(v.string(), v.unknown()),
  v.transform((rules): unknown => ({ ...STANDARD_RULES, ...rules })),
  v.guard(isRules),
);

export const CellSchema = v.pipe(
  v.object({ variant: v.string(), players: CountSchema, rules: RulesSchema, metric: v.picklist(METRICS) }),
  v.forward(
    v.check(({ rules, players }) => seatingProblem(rules, players) === undefined),
    ['players'],
  ),
);

/** For names that a plugin chooses: `v.record` would silently drop `constructor` and `prototype`. */
export function byName<Value>(schema: v.GenericSchema<Value>): v.GenericSchema<Record<string, Value>> {
  const isRecord = (input: unknown): input is object => input === Object(input) && !Array.isArray(input);
  return v.custom<Record<string, Value>>(
    (input) => isRecord(input) && Object.values(input).every((value) => v.is(schema, value)),
  );
}

export const ParamsSchema = byName(v.union([v.string(), v.number(), v.boolean()]));

export const SourceSchema = v.variant('kind', [
  v.object({ kind: v.literal('built-in') }),
  v.object({ kind: v.picklist(['module', 'program']), path: v.string() }),
]);

export const MoveTimeoutSchema = v.pipe(v.number(), v.gtValue(0), v.maxValue(LIMITS.moveTimeout));

/** `value` as the schema reads it. Otherwise throws what `refuse` makes of a clause such as `"seed" is missing or wrong`. */
export function parseWith<Output>(
  schema: v.GenericSchema<unknown, Output>,
  value: unknown,
  refuse: (problem: string) => Error,
): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw refuse(problemOf(result.issues));
}

export function problemOf([issue]: readonly v.BaseIssue<unknown>[]): string {
  const path = v.getDotPath(issue);
  return path === null ? 'it has the wrong form' : `${quoted(path)} is missing or wrong`;
}
