import { Numbers } from './memory';

/** For a limit up to 128, a product with any of these bits is not rejected. That spares nearly every division. */
export const SURELY_FAIR = 0xffff80;

/** 128 bits from which streams are started. */
@unmanaged
export class Key {
  a: u32;
  b: u32;
  c: u32;
  d: u32;

  set(a: u32, b: u32, c: u32, d: u32): void {
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
  }
}

/** Gives the same numbers as the `Stream` of ../random.ts, which explains them. */
@unmanaged
export class Stream extends Key {
  seed(key: Key, deal: u64, first: u32, second: u32): void {
    let a = key.a ^ <u32>deal;
    let b = key.b ^ <u32>(deal >> 32);
    let c = key.c ^ first;
    let d = key.d ^ second;
    for (let round = 0; round < 4; round++) {
      a += b;
      d = rotl(d ^ a, 16);
      c += d;
      b = rotl(b ^ c, 12);
      a += b;
      d = rotl(d ^ a, 8);
      c += d;
      b = rotl(b ^ c, 7);
    }
    this.set(a | b | c | d ? a : 1, b, c, d);
  }

  /** Gives the next word, and leaves the state that follows it in `next`. The state is one vector, stored at once. */
  word(next: Stream): u32 {
    const word = scrambled(this.b);
    const state = v128.load(changetype<usize>(this));
    // The lanes become a, b, c ^ a, d ^ b; and then a ^ d, b ^ c, c ^ (b << 9) and d rotated.
    const mixed = v128.xor(state, i32x4.shuffle(state, i32x4.splat(0), 4, 4, 0, 1));
    const firstThree = v128.xor(mixed, i32x4.shuffle(mixed, i32x4.shl(state, 9), 3, 2, 5, 4));
    const rotated = v128.or(i32x4.shl(mixed, 11), i32x4.shr_u(mixed, 21));
    v128.store(changetype<usize>(next), i32x4.shuffle(firstThree, rotated, 0, 1, 2, 7));
    return word;
  }

  /** Unless `usesWord`, the stream stays where it is. A branch on that would mispredict. */
  @inline
  below(limit: i32, usesWord: bool = true): i32 {
    let product = (this.word(select(this, discarded, usesWord)) >> 8) * limit;
    if (!(product & SURELY_FAIR)) while (isBiased(product, limit)) product = (this.word(this) >> 8) * limit;
    return product >> 24;
  }

  /** Fisher-Yates, inside out: `below` for each card, with the words made ahead. */
  shuffle(cards: Numbers<u8>, sorted: Numbers<u8>, size: i32): void {
    this.fill(changetype<Picks>(words), 2 * size);
    for (let count = 0, next = 0, end = size; count < size; next++) {
      const product = (words[next] >> 8) * (count + 1);
      if (!(product & SURELY_FAIR) && isBiased(product, count + 1)) {
        words[end++] = this.word(this);
      } else {
        cards[count] = cards[product >> 24];
        cards[product >> 24] = sorted[count++];
      }
    }
  }

  /** Makes `count` picks, two from each word. */
  fill(picks: Picks, count: i32): void {
    let a = this.a;
    let b = this.b;
    let c = this.c;
    let d = this.d;
    for (let index = 0; index < (count + 1) >> 1; index++) {
      changetype<Numbers<u32>>(picks)[index] = scrambled(b);
      const shifted = b << 9;
      c ^= a;
      d ^= b;
      b ^= c;
      a ^= d;
      c ^= shifted;
      d = rotl(d, 11);
    }
    this.set(a, b, c, d);
  }
}

function scrambled(b: u32): u32 {
  return rotl(b * 5, 7) * 9;
}

function isBiased(product: u32, limit: u32): bool {
  return (product & 0xffffff) < 0x1000000 % limit;
}

const discarded = changetype<Stream>(memory.data(offsetof<Stream>(), 16));
/** With room for any rejected ones. */
const words = changetype<Numbers<u32>>(memory.data(1024, 16));

/** Numbers of 16 random bits, made ahead of their use. They choose not quite evenly, which a search can afford. */
@unmanaged
export class Picks extends Numbers<u16> {
  below(index: i32, limit: i32): i32 {
    return (<i32>this[index] * limit) >> 16;
  }
}
