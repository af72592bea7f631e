// Mirrors the engine's Stream.

let a = 0;
let b = 0;
let c = 0;
let d = 0;

export function seed(first: i32, second: i32, third: i32, fourth: i32): void {
  a = first;
  b = second;
  c = third;
  d = fourth;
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
  if (!(a | b | c | d)) a = 1;
}

export function save(address: usize): void {
  v128.store(address, i32x4(a, b, c, d));
}

export function restore(address: usize): void {
  a = load<i32>(address);
  b = load<i32>(address, 4);
  c = load<i32>(address, 8);
  d = load<i32>(address, 12);
}

export function word(): i32 {
  const oldA = a;
  const oldB = b;
  const mixedC = c ^ oldA;
  const mixedD = d ^ oldB;
  a = oldA ^ mixedD;
  b = oldB ^ mixedC;
  c = mixedC ^ (oldB << 9);
  d = rotl(mixedD, 11);
  return rotl(oldB * 5, 7) * 9;
}

/** For limits up to 128. */
export function below(limit: i32): i32 {
  let product = 0;
  do {
    product = (inline.always(word()) >>> 8) * limit;
  } while ((product & 0xffffff) < limit && (product & 0xffffff) < 0x1000000 % limit);
  return product >> 24;
}
