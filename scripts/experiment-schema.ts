// Makes experiment.schema.json, which lists the usual spellings; the reader takes more.
// After a change to the keys, rewrite it with: npx vitest run test/unit/options --update
import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { KEY_ALIASES } from '../src/options/normalise.js';
import { helpOf, hyphenated, type Option } from '../src/options/option.js';
import { OPTIONS } from '../src/options/table.js';

const scalar = v.union([v.string(), v.number()]);
const settings = v.union([v.string(), v.record(v.string(), v.union([...scalar.options, v.boolean()]))]);
const nameWithSettings = v.union([v.string(), v.pipe(v.record(v.string(), settings), v.entries(1))]);

function schemaOf(option: Option): v.GenericSchema {
  const { kind, choices, hasSettings } = option;
  const item = choices ? v.picklist(choices) : hasSettings ? nameWithSettings : scalar;
  const forms = { switch: [v.boolean()], text: [item], list: [item, v.array(item)] }[kind];
  return v.optional(v.pipe(v.union(forms), v.description(helpOf(option))));
}

export function experimentSchema(): object {
  const aliases = Object.entries(KEY_ALIASES).map(([alias, key]): [string, Option] => [
    alias,
    { ...OPTIONS[key], description: `The ${key === `no-${alias}` ? 'opposite of' : 'same as'} ${key}.` },
  ]);
  const entries = [...Object.entries(OPTIONS), ...aliases].map(([name, option]) => [
    hyphenated(name),
    schemaOf(option),
  ]);
  const experiment = v.strictObject({ $schema: v.optional(v.string()), ...Object.fromEntries(entries) });
  return {
    ...toJsonSchema(v.pipe(experiment, v.title('A go-boom experiment')), { definitions: { scalar, nameWithSettings } }),
    anyOf: [{ required: ['strategies'] }, { required: ['strategy'] }],
  };
}
