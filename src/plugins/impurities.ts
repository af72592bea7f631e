// Watches the sources of values that differ from one run to the next.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';

export type Impurity = 'chance' | 'clock';

type Listener = (impurity: Impurity, call: string) => void;

/** Has `listener` called, from now on and in this thread, before each use of unseeded chance or of the clock. */
export function watchImpurities(listener: Listener): void {
  const watch = (impurity: Impurity, ownerName: string, owner: object, ...keys: string[]): void => {
    for (const key of keys) {
      const original = Reflect.get(owner, key);
      const value = new Proxy(original, {
        apply(target, self, values) {
          listener(impurity, `${ownerName}${key}()`);
          return Reflect.apply(target, self, values);
        },
        construct(target, values, newTarget) {
          if (values.length === 0) listener(impurity, `new ${key}()`);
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
