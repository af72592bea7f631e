import { InputError } from '../../engine/input-error.js';
import type { SpecKeyName } from './keys.js';

/** Bad input that one setting is to blame for, so that an experiment file can point to its line. */
export class SpecError extends InputError {
  constructor(
    message: string,
    readonly key: SpecKeyName,
    /** Which item, if the setting is a list. */
    readonly index?: number,
  ) {
    super(message);
  }
}

/** Calls `read`, and lays any bad input that it finds on the setting `key`. */
export function blaming<Value>(key: SpecKeyName, read: () => Value, index?: number): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new SpecError(error.message, key, index) : error;
  }
}
