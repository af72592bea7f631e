import seedrandom from 'seedrandom';
import type { Rules } from './rules.js';

/** A seeded source of random numbers. */
export interface Rng {
  /** A whole number from 0 to `limit` - 1, each equally likely. */
  below(limit: number): number;
  /** A number from 0 up to, but not including, 1. */
  float(): number;
}

/** 128 bits, as four signed 32-bit words. */
export type Key = readonly [number, number, number, number];

const WORD = 2 ** 32;
/** Up to this limit, 24 random bits times the limit fit a signed word. */
const SMALL_LIMIT = 128;
const MIXING_ROUNDS = 4;

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** xoshiro128** (Blackman and Vigna). Stored runs depend on every bit that it gives. The engine has its like. */
export class Stream implements Rng {
  #rules: Rules | undefined;
  #a = 1;
  #b = 0;
  #c = 0;
  #d = 0;

  /** Set if it is the stream of a seat or of a `newGame`: the rules of that game. */
  get rules(): Rules | undefined {
    return this.#rules;
  }

  set rules(rules: Rules) {
    this.#rules = rules;
  }

  /**
   * Starts the stream that `key` has for a deal (below 2^53) and two further numbers. The mixing is ChaCha's
   * quarter round, which is one-to-one, so no two of a key's streams start alike.
   */
  seed(key: Key, deal: number, first = 0, second = 0): this {
    let a = key[0] ^ deal;
    let b = key[1] ^ (deal / WORD);
    let c = key[2] ^ first;
    let d = key[3] ^ second;
    for (let round = 0; round < MIXING_ROUNDS; round++) {
      a = (a + b) | 0;
      d = rotate(d ^ a, 16);
      c = (c + d) | 0;
      b = rotate(b ^ c, 12);
      a = (a + b) | 0;
      d = rotate(d ^ a, 8);
      c = (c + d) | 0;
      b = rotate(b ^ c, 7);
    }
    // The generator never leaves a state of all zeros.
    this.#a = (a | b | c | d) === 0 ? 1 : a;
    this.#b = b;
    this.#c = c;
    this.#d = d;
    return this;
  }

  /** 32 random bits, signed. */
  word(): number {
    const a = this.#a;
    const b = this.#b;
    const c = this.#c ^ a;
    const d = this.#d ^ b;
    this.#a = a ^ d;
    this.#b = b ^ c;
    this.#c = c ^ (b << 9);
    this.#d = rotate(d, 11);
    return Math.imul(rotate(Math.imul(b, 5), 7), 9);
  }

  /** Lemire's multiply-and-reject method, on 24 bits. */
  below(limit: number): number {
    if (!(limit > 0 && limit <= SMALL_LIMIT && (limit | 0) === limit)) return this.#belowLarge(limit);
    const product = Math.imul(this.word() >>> 8, limit);
    return (product & 0xffffff) >= limit ? product >> 24 : this.#unlessBiased(product, limit);
  }

  copyTo(words: Int32Array, start: number): void {
    words[start] = this.#a;
    words[start + 1] = this.#b;
    words[start + 2] = this.#c;
    words[start + 3] = this.#d;
  }

  copyFrom(words: Int32Array, start: number): this {
    this.#a = words[start];
    this.#b = words[start + 1];
    this.#c = words[start + 2];
    this.#d = words[start + 3];
    return this;
  }

  float(): number {
    return (this.word() >>> 0) / WORD;
  }

  #unlessBiased(product: number, limit: number): number {
    return (product & 0xffffff) >= 0x1000000 % limit ? product >> 24 : this.below(limit);
  }

  #belowLarge(limit: number): number {
    if (!Number.isInteger(limit) || limit < 1 || limit > WORD) {
      throw new RangeError(`rng.below takes a whole number from 1 to 2^32, not ${String(limit)}.`);
    }
    const usable = WORD - (WORD % limit);
    for (;;) {
      const value = this.word() >>> 0;
      if (value < usable) return value % limit;
    }
  }
}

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
