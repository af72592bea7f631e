/** Returns `index` if it is a whole number below `count`. Unchecked, a stray index could read another seat's cards. */
export function checkIndex(index: number, count: number, kind: string): number {
  if (typeof index === 'number' && (index & 127) === index && index < count) return index;
  throw outOfRange(index, count, kind);
}

function outOfRange(index: unknown, count: number, kind: string): RangeError {
  return new RangeError(`The ${kind} must be a whole number from 0 to ${count - 1}, not ${String(index)}.`);
}
