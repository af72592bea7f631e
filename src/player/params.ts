import { InputError } from '../support/errors.js';
import { matchName } from '../support/names.js';
import { parseBoolean, parseNumber } from '../support/notation.js';
import { quoted } from '../support/text.js';
import type { ParamSpec, ParamSpecs, Params, ParamValue, Strategy } from './strategy.js';

/** Every parameter's value: the one given, as text or as a value, or else the default. */
export function resolveParams(
  strategy: Pick<Strategy, 'name' | 'params'>,
  given: Readonly<Record<string, ParamValue | undefined>> = {},
): Params {
  const specs = strategy.params ?? {};
  const values = Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, spec.default]));
  for (const [nameText, value] of Object.entries(given)) {
    const name = matchName(nameText, Object.keys(specs), `${strategy.name} parameter`);
    if (value !== undefined) values[name] = convert(value, specs[name], `${strategy.name}'s parameter ${name}`);
  }
  return Object.freeze(values);
}

function convert(given: ParamValue, spec: ParamSpec, subject: string): ParamValue {
  const text = String(given);
  const value = readAs(typeof spec.default, given);
  if (spec.choices) {
    if (value !== undefined && spec.choices.includes(value)) return value;
    const names = spec.choices.map(String);
    return spec.choices[names.indexOf(matchName(text, names, `value of ${subject}:`))];
  }
  if (value === undefined || (typeof value === 'number' && !fits(value, spec))) {
    const hint = / [\w-]+=/.test(text) ? ' Put commas between parameters, and in PowerShell quotes around it all.' : '';
    throw new InputError(`${subject} must be ${describeValues(spec)}, not ${quoted(text)}.${hint}`);
  }
  return value;
}

function readAs(type: string, given: ParamValue): ParamValue | undefined {
  if (type === 'number') return parseNumber(String(given));
  if (type === 'boolean') return parseBoolean(String(given));
  return String(given);
}

function fits(value: number, { min = -Infinity, max = Infinity, integer }: ParamSpec): boolean {
  return value >= min && value <= max && (!integer || Number.isInteger(value));
}

/** What a parameter takes, in words: "a whole number from 1 to 10". */
export function describeValues({ default: value, min, max, integer, choices, file }: ParamSpec): string {
  if (choices) return `one of ${choices.join(', ')}`;
  if (typeof value === 'boolean') return 'true or false';
  if (typeof value === 'string') return file ? 'a path' : 'text';
  const kind = integer ? 'a whole number' : 'a number';
  if (min !== undefined) return max === undefined ? `${kind} from ${min} up` : `${kind} from ${min} to ${max}`;
  return max === undefined ? kind : `${kind} up to ${max}`;
}

const FUNCTIONS = ['setup', 'memory', 'choose', 'rate', 'onRoundEnd', 'onGameEnd', 'teardown'] as const;

/** The same strategy under another name, with other defaults for some of its parameters. */
export function deriveStrategy<Specs extends ParamSpecs, Memory, Shared>(
  base: Strategy<Specs, Memory, Shared>,
  { defaults, ...names }: { name: string; description?: string; defaults: Partial<Params<Specs>> },
): Strategy<Specs, Memory, Shared> {
  const values = resolveParams(base, defaults);
  const params = Object.entries(base.params ?? {}).map(([key, spec]) => [key, { ...spec, default: values[key] }]);
  // A copy of a class's instance would lack its methods and its private fields.
  const bound = base.constructor === Object ? [] : FUNCTIONS.map((key) => [key, base[key]?.bind(base)]);
  return { ...base, ...Object.fromEntries(bound), ...names, params: Object.fromEntries(params) };
}
