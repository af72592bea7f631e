import { RULE_OPTIONS } from '../engine/rules.js';
import { loadError } from '../player/fault.js';
import type { ParamSpec, Strategy } from '../player/strategy.js';
import { findName, nameKey, nearestName } from '../support/names.js';
import { shortPath } from '../support/paths.js';
import { quoted } from '../support/text.js';
import { readText } from '../support/text-file.js';
import { isProgram } from './program/files.js';
import type { Declaration } from './strategy-ref.js';

/** What is wrong with a plugin's export, and the property near which its author should look. */
interface ShapeProblem {
  readonly key: string;
  readonly problem: string;
}

/** What sets a kind of plugin apart. */
interface Shape {
  readonly noun: string;
  readonly definer: string;
  readonly members: string;
  problemOf(plugin: Record<string, unknown>): ShapeProblem | undefined;
}

const STRATEGY: Shape = {
  noun: 'strategy',
  definer: 'defineStrategy',
  members: '{ name, choose }',
  problemOf: functionsProblem,
};
/** Its functions are checked as they are asked. */
export const VARIANT: Shape = {
  noun: 'variant',
  definer: 'defineVariant',
  members: '{ name, options }',
  problemOf: clashProblem,
};

const EXPORT_LINES = [
  /\bexport\s+default\b|\bmodule\.exports\b/,
  /\bdefine(?:Strategy|Variant)\s*\(/,
  /\bexports?\b/,
  /\bchoose\b/,
];
const OPTIONAL_FUNCTIONS = {
  memory: 'memory: () => ({ ... })',
  setup: 'setup: () => ({ ... })',
  rate: 'rate(view, context) { ... }',
  onRoundEnd: 'onRoundEnd(round, context) { ... }',
  onGameEnd: 'onGameEnd(game, context) { ... }',
  teardown: 'teardown(shared) { ... }',
};
const MAX_NAME_LENGTH = 100;
const PARAM_NAME = /^[\p{L}_$][\p{L}\p{N}_$.-]*$/u;
const SPEC_TYPES = { description: 'string', min: 'number', max: 'number', integer: 'boolean', file: 'boolean' };
const SPEC_KEYS = ['default', 'choices', ...Object.keys(SPEC_TYPES)];

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What the plugin at `path` declares by its default export. Throws a FaultError if that lacks the shape. */
export function declarationOf(exported: unknown, path: string, shape = STRATEGY): Declaration {
  if (exported === undefined || (exported?.constructor === Object && Object.keys(exported).length === 0)) {
    throw loadError(
      placeMatching(path, EXPORT_LINES),
      `It has no default export. Write export default ${shape.definer}(${shape.members}), or set module.exports in CommonJS.`,
    );
  }
  const wrong = shapeProblem(exported, shape);
  if (wrong) {
    // In Python and in JSON, an example's keys need quotes.
    const problem = isProgram(path) ? wrong.problem.replace(/(?<=\{ )\w+(?=:)/g, '"$&"') : wrong.problem;
    throw loadError(placeOfMember(path, wrong.key), problem);
  }
  const { name, description, params = {} } = exported as Strategy;
  // JSON has no Infinity, and a missing bound means the same.
  const json = JSON.stringify(params, (_, value) => (value === Infinity || value === -Infinity ? undefined : value));
  return { name, description, paramSpecs: JSON.parse(json) };
}

/** `file:line` of where a member of the default export seems to be. */
export function placeOfMember(path: string, name: string): string {
  const key = name.replace(/\W/g, '.');
  // A function first, since a parameter may have its name.
  const endings = [`['"]?\\s*(\\(|:[^{]*(=>|function))`, `['"]?\\s*:`, '\\s*=[^=]'];
  return placeMatching(path, [...endings.map((ending) => new RegExp(`\\b${key}${ending}`)), ...EXPORT_LINES]);
}

/** `file:line` of the first of `patterns` that occurs in the file. */
function placeMatching(path: string, patterns: readonly RegExp[]): string {
  const lines = readText(path)
    .split('\n')
    .map((line) => (/^\s*(\/\/|\/?\*)/.test(line) ? '' : line));
  const line = patterns.map((pattern) => lines.findIndex((line) => pattern.test(line)) + 1).find(Boolean) ?? 1;
  return `${shortPath(path)}:${line}`;
}

function shapeProblem(plugin: unknown, { noun, members, problemOf }: Shape): ShapeProblem | undefined {
  if (!isRecord(plugin)) {
    const kind = plugin === null ? 'null' : Array.isArray(plugin) ? 'an array' : `a ${typeof plugin}`;
    return { key: 'default', problem: `Its default export is ${kind}. Export an object: ${members}.` };
  }
  const { name, description, params } = plugin;
  if (typeof name !== 'string' || name.trim() === '') {
    return { key: 'name', problem: `The ${noun} has no name. Add one: name: 'my-${noun}'.` };
  }
  if (name.length > MAX_NAME_LENGTH || /\p{Cc}/u.test(name)) {
    return { key: 'name', problem: `Its name must be one line of at most ${MAX_NAME_LENGTH} characters.` };
  }
  if (description !== undefined && typeof description !== 'string') {
    return { key: 'description', problem: 'Its description must be a string.' };
  }
  return problemOf(plugin) ?? (params === undefined ? undefined : paramsProblem(params));
}

/** A variant's parameters are set beside its options, and are columns of cells.csv. */
function clashProblem({ params }: Record<string, unknown>): ShapeProblem | undefined {
  const key = Object.keys(Object(params)).find((name) =>
    findName(name, ['variant', 'players', ...Object.keys(RULE_OPTIONS)]),
  );
  return key ? { key, problem: `The parameter ${quoted(key)} has a name that go-boom uses. Rename it.` } : undefined;
}

function functionsProblem(strategy: Record<string, unknown>): ShapeProblem | undefined {
  if (typeof strategy.choose !== 'function') {
    const slip = nearestName('choose', Object.keys(strategy));
    const fix =
      slip && slip !== 'choose' ? `Rename "${slip}" to "choose".` : 'Add choose(view) { return view.legal[0]; }';
    return { key: slip ?? 'choose', problem: `The strategy has no choose function. ${fix}` };
  }
  for (const [key, form] of Object.entries(OPTIONAL_FUNCTIONS)) {
    if (strategy[key] !== undefined && typeof strategy[key] !== 'function') {
      return { key, problem: `${key} must be a function: ${form}.` };
    }
  }
  return undefined;
}

function paramsProblem(params: unknown): ShapeProblem | undefined {
  if (!isRecord(params)) return { key: 'params', problem: 'params must be an object: { noise: { default: 0.1 } }.' };
  const keys = Object.keys(params);
  for (const key of keys) {
    const twin = keys.find((other) => other !== key && nameKey(other) === nameKey(key));
    const problem = twin
      ? `is too like ${quoted(twin)}, as names match in any letter case. Rename one.`
      : PARAM_NAME.test(key)
        ? specProblem(params[key])
        : 'must be named with letters, digits, - and _.';
    if (problem) return { key, problem: `The parameter ${quoted(key)} ${problem}` };
  }
  return undefined;
}

function isValue(value: unknown): boolean {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

function specProblem(spec: unknown): string | undefined {
  if (!isRecord(spec)) return `must be written { default: ${isValue(spec) ? JSON.stringify(spec) : 'VALUE'} }.`;
  for (const key of Object.keys(spec).filter((key) => !SPEC_KEYS.includes(key))) {
    const meant = nearestName(key, SPEC_KEYS) ?? SPEC_KEYS.find((known) => key.startsWith(known));
    if (meant && !(meant in spec)) return `has ${quoted(key)}. Did you mean "${meant}"?`;
  }
  if (!isValue(spec.default)) return 'needs a default: a finite number, a string, true or false.';
  for (const [key, type] of Object.entries(SPEC_TYPES)) {
    if (spec[key] !== undefined && typeof spec[key] !== type) return `must have a ${type} as its ${key}.`;
  }
  const { choices } = spec;
  if (choices !== undefined && !(Array.isArray(choices) && choices.every(isValue) && choices.includes(spec.default))) {
    return 'must have as its choices an array of values that holds its default.';
  }
  return defaultProblem(spec as unknown as ParamSpec);
}

function defaultProblem({ default: value, min, max, integer, file }: ParamSpec): string | undefined {
  if (file && typeof value !== 'string') return "is a file, so its default must be a path, or '' for none.";
  if (typeof value !== 'number') {
    return min === undefined && max === undefined && !integer ? undefined : 'must have a number as its default.';
  }
  if (integer && !Number.isInteger(value)) return `is an integer, but its default is ${value}.`;
  return value >= (min ?? value) && value <= (max ?? value) ? undefined : 'has a default outside its min and max.';
}
