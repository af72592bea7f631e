// Flags that set an experiment's keys.
import { SPEC_KEYS, type Spec, type SpecKeyName } from '../options/keys.js';
import type { Arguments, Flag } from './command.js';

/** What every command that starts a run takes. */
export const RUN_KEYS: readonly SpecKeyName[] = [
  'variants',
  'players',
  'games',
  'seed',
  'field',
  'metric',
  'anchor',
  'workers',
  'redis',
  'out',
  'force',
  'games-csv',
  'no-report',
  'move-timeout',
  'on-fault',
  'plugin-output',
  'label-by',
  'description',
  'json',
];

const flagName = (key: string): string => (key === 'variants' ? 'variant' : key);

export function specFlags(...keys: SpecKeyName[]): Record<string, Flag> {
  return Object.fromEntries(keys.map((key) => [flagName(key), SPEC_KEYS[key]]));
}

/** Has only the keys whose flags were given. */
export function specOf(flags: Arguments['flags']): Spec {
  const given = Object.keys(SPEC_KEYS).filter((key) => flags[flagName(key)] !== undefined);
  return Object.fromEntries(given.map((key) => [key, flags[flagName(key)]]));
}
