// Four of ../random.ts's streams side by side, as one vector for each word of the state. They give the same numbers.
// A function has only one result, and memory would cost, so each word of the next state has a function of its own.
import { Numbers } from '../memory';
import { Key, SURELY_FAIR } from '../random';

/** What `seedFour` made: the words a, b, c and d. */
export const seeds = changetype<Numbers<v128>>(memory.data(4 * 16, 64));

export function seedFour(key: Key, deal: u64, first: v128, second: v128): void {
  let a = i32x4.splat(key.a ^ <u32>deal);
  let b = i32x4.splat(key.b ^ <u32>(deal >> 32));
  let c = v128.xor(i32x4.splat(key.c), first);
  let d = v128.xor(i32x4.splat(key.d), second);
  for (let round = 0; round < 4; round++) {
    a = i32x4.add(a, b);
    d = rotated(v128.xor(d, a), 16);
    c = i32x4.add(c, d);
    b = rotated(v128.xor(b, c), 12);
    a = i32x4.add(a, b);
    d = rotated(v128.xor(d, a), 8);
    c = i32x4.add(c, d);
    b = rotated(v128.xor(b, c), 7);
  }
  seeds[0] = i32x4.sub(a, i32x4.eq(v128.or(v128.or(a, b), v128.or(c, d)), i32x4.splat(0)));
  seeds[1] = b;
  seeds[2] = c;
  seeds[3] = d;
}

/** The next 24 bits of each, times its limit. The top byte is what `below` gives, if the products are fair. */
export function productsOf(b: v128, limits: v128): v128 {
  const mixed = rotated(i32x4.add(i32x4.shl(b, 2), b), 7);
  return i32x4.mul(i32x4.shr_u(i32x4.add(i32x4.shl(mixed, 3), mixed), 8), limits);
}

/** Zero, once in 131,072 times, where a word may have to be rejected. Single streams must then be asked. */
export function fairnessOf(products: v128): v128 {
  return v128.and(products, i32x4.splat(SURELY_FAIR));
}

export function nextA(a: v128, b: v128, d: v128): v128 {
  return v128.xor(a, v128.xor(b, d));
}

export function nextB(a: v128, b: v128, c: v128): v128 {
  return v128.xor(b, v128.xor(a, c));
}

export function nextC(a: v128, b: v128, c: v128): v128 {
  return v128.xor(i32x4.shl(b, 9), v128.xor(a, c));
}

export function nextD(b: v128, d: v128): v128 {
  return rotated(v128.xor(b, d), 11);
}

export function fourFrom(first: i32): v128 {
  return i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
}

function rotated(words: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(words, bits), i32x4.shr_u(words, 32 - bits));
}
