// Sees a plugin's module variables, which JavaScript offers no way to do but the inspector.
import { createHash, type Hash } from 'node:crypto';
import { Session } from 'node:inspector/promises';
import { createRequire } from 'node:module';
import { ownPartOf } from '../../player/forms.js';
import type { ReadyStrategy } from '../../player/strategy.js';

const HATCH = Symbol.for('go-boom.module-state');
const HATCH_CODE = `globalThis[Symbol.for('${HATCH.description}')]`;
/** These bound the time spent on a plugin with large tables or a large library. */
const MAX_FUNCTIONS = 300;
const MAX_VALUES_PER_VARIABLE = 200_000;

const NODE_STATE = [globalThis, console, process, process.stdout, process.stderr, createRequire(import.meta.url).cache];

const hatch: { value?: unknown } = {};
const builtInGlobals = new Set(Reflect.ownKeys(globalThis));

/** A digest of each value that outlives a game, by the name under which the plugin knows it. */
export async function moduleState({ strategy, shared }: ReadyStrategy): Promise<Map<string, string>> {
  const variables: [string, unknown][] = [['shared', shared]];
  for (const [key, value] of ownValues(strategy)) variables.push([`this.${key}`, value]);
  for (const [key, value] of ownValues(globalThis)) {
    if (!builtInGlobals.has(key)) variables.push([`globalThis.${key}`, value]);
  }
  const roots = [
    ownPartOf(strategy.choose),
    strategy.memory,
    strategy.setup,
    strategy.onRoundEnd,
    strategy.onGameEnd,
  ].filter((root) => typeof root === 'function');
  variables.push(...(await closureVariables(roots)));

  const state = new Map<string, string>();
  // One set for all variables: a value that several of them reach is charged to the first alone.
  const seen = new Set<unknown>([strategy, ...NODE_STATE]);
  for (const [name, value] of variables) {
    const hash = createHash('sha256').update(state.get(name) ?? '');
    addValue(hash, value, seen);
    state.set(name, hash.digest('hex'));
  }
  return state;
}

export function changedVariables(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] {
  return [...after.keys()].filter((name) => before.get(name) !== after.get(name));
}

/** The variables that `roots` can reach, through the functions of their own script too. */
async function closureVariables(roots: readonly unknown[]): Promise<[string, unknown][]> {
  Object.assign(globalThis, { [HATCH]: hatch });
  const session = new Session();
  session.connect();
  const propertiesOf = (objectId = '') => session.post('Runtime.getProperties', { objectId, ownProperties: true });
  const variables: [string, unknown][] = [];
  const scripts = new Set<string>();
  const functions = new Set(roots);
  try {
    for (const candidate of functions) {
      hatch.value = candidate;
      const { result } = await session.post('Runtime.evaluate', { expression: `${HATCH_CODE}.value` });
      const { internalProperties = [] } = await propertiesOf(result.objectId);
      const internal = (name: string) => internalProperties.find((property) => property.name === name)?.value;
      const script: string | undefined = internal('[[FunctionLocation]]')?.value.scriptId;
      if (script !== undefined && roots.includes(candidate)) scripts.add(script);
      if (script === undefined || !scripts.has(script) || !internal('[[Scopes]]')) continue;
      for (const { value: scope } of (await propertiesOf(internal('[[Scopes]]')?.objectId)).result) {
        if (!scope?.objectId || scope.description === 'Global') continue;
        const functionDeclaration = `function () { ${HATCH_CODE}.value = this.object; }`;
        await session.post('Runtime.callFunctionOn', { objectId: scope.objectId, functionDeclaration });
        for (const [name, value] of ownValues(hatch.value as object)) {
          if (variables.some(([known, same]) => known === name && Object.is(same, value))) continue;
          variables.push([name, value]);
          for (const reached of functionsIn(value)) if (functions.size < MAX_FUNCTIONS) functions.add(reached);
        }
      }
    }
  } finally {
    session.disconnect();
  }
  return variables;
}

/** A function, or the methods of a plain object such as a CommonJS module's exports. */
function functionsIn(value: unknown): unknown[] {
  const isPlain = typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
  return (isPlain ? ownValues(value).map(([, member]) => member) : [value]).filter(
    (item) => typeof item === 'function',
  );
}

/** Getters are left out, since reading one would run the plugin's code. */
function ownValues(object: object): [string, unknown][] {
  return Object.keys(object).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)?.value]);
}

function addValue(hash: Hash, root: unknown, seen: Set<unknown>): void {
  const queue = [root];
  const add = (values: Iterable<unknown>): void => {
    for (const value of values) if (queue.push(value) > MAX_VALUES_PER_VARIABLE) return;
  };
  for (const value of queue) {
    if (Object(value) !== value) hash.update(`${String(value)},`);
    if (Object(value) !== value || seen.has(value)) continue;
    seen.add(value);
    if (ArrayBuffer.isView(value)) hash.update(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    else if (value instanceof Map || value instanceof Set) add([value.size, ...value]);
    else if (Array.isArray(value)) add([value.length, ...value]);
    else if (value instanceof Date) add([value.getTime()]);
    else add(ownValues(value as object).flat());
  }
}
