// For reading back what comes from a file or from another machine.
import * as v from 'valibot';
import { quoted } from './text.js';

export const CountSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** The entries of a schema for a figure with its interval. */
export function intervalEntries<Name extends string>(name: Name) {
  const level = v.nullable(v.number());
  const entries = { [name]: level, [`${name}_low`]: level, [`${name}_high`]: level };
  return entries as Record<Name | `${Name}_low` | `${Name}_high`, typeof level>;
}

/** For names that a plugin chooses: `v.record` would silently drop `constructor` and `prototype`. */
export function byName<Value>(schema: v.GenericSchema<Value>): v.GenericSchema<Record<string, Value>> {
  const isRecord = (input: unknown): input is object => input === Object(input) && !Array.isArray(input);
  return v.custom<Record<string, Value>>(
    (input) => isRecord(input) && Object.values(input).every((value) => v.is(schema, value)),
  );
}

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
  return path === null ? 'it has the wrong shape' : `${quoted(path)} is missing or wrong`;
}
