// The WebAssembly that is built from assembly/. A thread starts it on first use, never on import: a process that only
// plans or reports a run may lack the address space for it.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Exports } from '#engine';
import { RunError } from '../support/errors.js';
import { formatWhole } from '../support/text.js';
import type { Card } from './cards.js';
import { type CompiledRules, compileRules } from './compile.js';
import type { Address } from './constants.js';
import type { TableRules } from './rules.js';
import { EndlessGame } from './rules.js';

/** What assembly/index.ts exports, and views of its memory, which never grows after that. A `bool` comes and goes as 0 or 1. */
interface Engine extends Exports {
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
  /** From `shown` on. */
  readonly shownNumbers: BigInt64Array;
}

/** Empty until `setRules`. Its members then come as its prototype, which V8 compiles into their readers as constants. */
export const engine = {} as Engine;

/** Whom the engine calls for the cards of seats that it does not play itself. */
export interface Asker {
  ask(round: Address, seat: number): Card;
}

// Node's types leave WebAssembly to the DOM's, which would bring in much that is not there.
type Exported = Record<string, { value: number; buffer: ArrayBuffer; grow(pages: number): number }>;
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Exported };
};

const PAGE_BYTES = 2 ** 16;

let exported: Exported | undefined;
let asker: Asker;
let inForce: TableRules;
const compiled = new WeakMap<TableRules, CompiledRules>();

export function setAsker(next: Asker): void {
  asker = next;
}

export function setRules(table: TableRules): void {
  exported ??= start();
  inForce = table;
  if (!compiled.has(table)) compiled.set(table, compileRules(table));
  const { variables, tables } = compiled.get(table) as CompiledRules;
  for (const [name, value] of Object.entries(variables)) exported[name].value = Number(value);
  for (const [name, bytes] of Object.entries(tables)) engine.bytes.set(bytes, exported[name].value);
  engine.indexTables();
}

function refuseEndlessGame(rounds: number, highest: number): never {
  const { boomBonus, overrides, target } = inForce.rules;
  const causes = [boomBonus > 0 && `boom-bonus=${boomBonus}`, overrides?.total && "the variant's total"].filter(
    Boolean,
  );
  throw new EndlessGame(
    `A game shows no sign of ending: in ${formatWhole(rounds)} rounds no total passed ${formatWhole(highest)}, and the target is ${formatWhole(target)}. ` +
      `Too much is taken off by ${causes.join(' and ')}. Take off less, lower the target, or set rounds.`,
  );
}

/** Starts the engine with so many more bytes of memory, and gives their address. It must not have been used yet. */
export function startWithRoom(bytesFor: (roundBytes: number) => number): Address {
  let room = 0;
  exported = start(({ memory, ROUND_BYTES }) => {
    room = PAGE_BYTES * memory.grow(Math.ceil(bytesFor(ROUND_BYTES.value) / PAGE_BYTES));
  });
  return room;
}

function start(beforeUse?: (exports: Exported) => void): Exported {
  const code = readFileSync(createRequire(import.meta.url).resolve('#engine'));
  const askJavaScript = (round: Address, seat: number): Card => asker.ask(round, seat);
  try {
    const imports = { seats: { askJavaScript }, game: { refuseEndlessGame } };
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), imports);
    beforeUse?.(exports);
    const { buffer } = exports.memory;
    Object.setPrototypeOf(engine, {
      ...Object.fromEntries(Object.entries(exports).map(([name, member]) => [name, member.value ?? member])),
      bytes: Buffer.from(buffer),
      words: new Int32Array(buffer),
      floats: new Float32Array(buffer),
      doubles: new Float64Array(buffer),
      shownNumbers: new BigInt64Array(buffer, exports.shown.value),
    });
    return exports;
  } catch (error) {
    throw new RunError(`Cannot start WebAssembly (${error}). Under ulimit -v, give Node --disable-wasm-trap-handler.`);
  }
}

/** The `length` bytes from `start` on. */
export function readBytes(length: number, start: Address = engine.list): number[] {
  const numbers: number[] = new Array(length);
  for (let index = 0; index < length; index++) numbers[index] = engine.bytes[start + index];
  return numbers;
}
