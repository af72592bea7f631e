// Plays a check's games and notes all that the strategy does in them.

import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { type Card, isCard } from '../../engine/cards.js';
import { keysOf } from '../../engine/random.js';
import { type Fault, FaultError } from '../../player/fault.js';
import type { Heartbeat } from '../../player/heartbeat.js';
import type { ReadyStrategy } from '../../player/strategy.js';
import { Table } from '../../player/table.js';
import { builtInNamed } from '../../plugins/built-ins.js';
import { locatedFault, pluginLocation } from '../../plugins/locate.js';
import { guarded } from '../../plugins/prepare.js';
import { Seating } from '../../run/seating.js';
import { type CheckPlan, placeOf, seatsAt } from './plan.js';

/** The first of a kind, and how many games had one. `index` counts the check's games. */
export interface FaultSighting {
  readonly index: number;
  readonly fault: Fault;
  games: number;
}

export interface ImpureCall {
  readonly call: string;
  readonly location?: string;
  /** Undefined while loading or in `setup`. */
  readonly index?: number;
}

export interface Observations {
  readonly faults: { illegal?: FaultSighting; thrown?: FaultSighting };
  readonly inPlay: Partial<Record<Impurity, ImpureCall>>;
  readonly atStart: Partial<Record<Impurity, ImpureCall>>;
  decisions: number;
  milliseconds: number;
  slowest: number;
}

const FNV_PRIME = 0x01000193;

/** Taken before the clock is watched. */
export const now: () => number = performance.now.bind(performance);

export class Observer {
  readonly seen: Observations = { faults: {}, inPlay: {}, atStart: {}, decisions: 0, milliseconds: 0, slowest: 0 };
  #cells: { table: Table; seating: Seating }[] = [];
  #index: number | undefined;
  #inPlugin = false;
  #moves = 0;

  /** Make it before the plugin is imported, which may keep its own reference to `Math.random`. */
  constructor(private readonly plan: CheckPlan) {
    watchImpurities((impurity, call, stackOf) => {
      if (this.#inPlugin) {
        this.seen.inPlay[impurity] ??= { call, location: pluginLocation(stackOf()), index: this.#index };
      } else if (this.#index === undefined && !this.seen.atStart[impurity]) {
        // Libraries draw ids as they load, so here only the plugin's own calls count.
        const location = pluginLocation(stackOf().split('\n')[1]);
        if (location) this.seen.atStart[impurity] = { call, location };
      }
    });
  }

  seat(ready: ReadyStrategy, heartbeat: Heartbeat): void {
    const keys = keysOf(this.plan.seed);
    const opponent = { strategy: builtInNamed('random').strategy, params: {}, shared: undefined };
    const strategies = [guarded(ready, (call, view) => this.#watch(call, view !== undefined)), opponent];
    this.#cells = this.plan.cells.map((cell) => ({
      table: new Table({ ...cell, keys, strategies, heartbeat }),
      seating: new Seating(seatsAt(cell), keys.lineups),
    }));
  }

  /** Plays the check's game with this index, and gives a digest of the strategy's moves in it. */
  play(index: number): number {
    const { cell, game } = placeOf(index, this.plan.cells);
    const { table, seating } = this.#cells[cell];
    this.#index = index;
    this.#moves = 0;
    seating.seat(game);
    try {
      // A fault's position then says which of the check's games it was.
      table.play(index, seating.deal, seating.rotation, seating.lineup);
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
      const kind = error.fault.kind === 'illegal' && error.fault.phase === 'choose' ? 'illegal' : 'thrown';
      this.seen.faults[kind] ??= { index, fault: locatedFault(error), games: 0 };
      this.seen.faults[kind].games++;
    }
    return this.#moves;
  }

  #watch<Result>(call: () => Result, isChoice: boolean): Result {
    const start = now();
    this.#inPlugin = true;
    try {
      const result = call();
      if (isChoice && isCard(result)) this.#count(result, now() - start);
      return result;
    } finally {
      this.#inPlugin = false;
    }
  }

  #count(card: Card, milliseconds: number): void {
    const { seen } = this;
    this.#moves = (Math.imul(this.#moves, FNV_PRIME) + card) | 0;
    seen.decisions++;
    seen.milliseconds += milliseconds;
    seen.slowest = Math.max(seen.slowest, milliseconds);
  }
}

/** A source of values that differ from one run to the next. */
export type Impurity = 'chance' | 'clock';

/** How each is usually written, to find a call that no game happens to reach. */
export const IMPURE_CODE: Readonly<Record<Impurity, RegExp>> = {
  chance: /\bMath\.random\b/,
  clock: /\b(?:Date\.now|performance\.now|process\.hrtime)\b|\bnew Date\(\)/,
};

/** `stackOf` gives the stack from the caller down. */
type Listener = (impurity: Impurity, call: string, stackOf: () => string) => void;

function stackBelow(trap: unknown): string {
  const holder = { stack: '' };
  Error.captureStackTrace(holder, trap as () => void);
  return holder.stack;
}

/** Has `listener` called, from now on and in this thread, before each use of unseeded chance or of the clock. */
export function watchImpurities(listener: Listener): void {
  const watch = (impurity: Impurity, ownerName: string, owner: object, ...keys: string[]): void => {
    for (const key of keys) {
      const original = Reflect.get(owner, key);
      const value = new Proxy(original, {
        apply(target, self, values) {
          listener(impurity, `${ownerName}${key}()`, () => stackBelow(this.apply));
          return Reflect.apply(target, self, values);
        },
        construct(target, values, newTarget) {
          if (values.length === 0) listener(impurity, `new ${key}()`, () => stackBelow(this.construct));
          return Reflect.construct(target, values, newTarget);
        },
      });
      Object.defineProperty(owner, key, { value, writable: true, configurable: true });
    }
  };
  watch('chance', 'Math.', Math, 'random');
  watch('chance', 'crypto.', crypto, 'randomBytes', 'randomFillSync', 'randomInt', 'randomUUID');
  watch('chance', 'crypto.', crypto.webcrypto, 'getRandomValues', 'randomUUID');
  watch('clock', 'Date.', Date, 'now');
  watch('clock', '', globalThis, 'Date');
  watch('clock', 'performance.', performance, 'now');
  watch('clock', 'process.hrtime.', process.hrtime, 'bigint');
  watch('clock', 'process.', process, 'hrtime', 'uptime', 'cpuUsage');
  syncBuiltinESMExports();
}
