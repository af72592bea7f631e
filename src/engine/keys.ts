import seedrandom from 'seedrandom';
import type { Key } from './random.js';

/** One key for each use of chance, so that no use can foretell or disturb another. */
export interface Keys {
  readonly cards: Key;
  readonly lineups: Key;
  readonly strategies: Key;
  readonly faults: Key;
}

/** seedrandom folds a long key onto itself, so a long seed goes in piece by piece. */
const PIECE_LENGTH = 64;

export function keysOf(seed: string): Keys {
  // seedrandom keeps 8 bits of a character and repeats its key, so that "1" and "11" would be one seed.
  // Escaping to ASCII and ending each piece with a NUL keeps all seeds apart.
  const text = encodeURIComponent(JSON.stringify(seed));
  let source = seedrandom('go-boom');
  const nextKey = (): Key => [source.int32(), source.int32(), source.int32(), source.int32()];
  for (let start = 0; start < text.length; start += PIECE_LENGTH) {
    source = seedrandom(`${text.slice(start, start + PIECE_LENGTH)} ${nextKey().join()}\0`);
  }
  return { cards: nextKey(), lineups: nextKey(), strategies: nextKey(), faults: nextKey() };
}
