// Watches the sources of values that differ from one run to the next.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';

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
