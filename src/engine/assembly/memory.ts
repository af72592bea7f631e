// The engine allocates nothing. Each object is `@unmanaged`, and lies where `memory.data` or its owner puts it.

/** Numbers side by side. It has no length, and checks no index. */
@unmanaged
export class Numbers<T> {
  @operator('[]')
  get(index: i32): T {
    return load<T>(changetype<usize>(this) + index * sizeof<T>());
  }

  @operator('[]=')
  set(index: i32, value: T): void {
    store<T>(changetype<usize>(this) + index * sizeof<T>(), value);
  }

  /** Those from `index` on. */
  from(index: i32): Numbers<T> {
    return changetype<Numbers<T>>(changetype<usize>(this) + index * sizeof<T>());
  }

  /** The 16 bytes from `index` on. */
  vectorAt(index: i32): v128 {
    return v128.load(changetype<usize>(this) + index * sizeof<T>());
  }

  setVectorAt(index: i32, vector: v128): void {
    v128.store(changetype<usize>(this) + index * sizeof<T>(), vector);
  }
}

/** Objects side by side, for a class that has nothing but fields. */
@unmanaged
export class Objects<T> {
  @operator('[]')
  get(index: i32): T {
    return changetype<T>(changetype<usize>(this) + index * offsetof<T>());
  }
}

/** Lists of cards pass through here, to and from JavaScript. */
export const list = changetype<Numbers<u8>>(memory.data(128, 16));

/** A part of `owner` that cannot be a field, since a field holds only a number. */
export function partOf<Owner, Part>(owner: Owner, offset: usize): Part {
  return changetype<Part>(changetype<usize>(owner) + offset);
}

/** Rounds `bytes` up to a multiple of 16. Quicker than `memory.copy`, which calls out of WebAssembly. */
export function copyBytes<T>(target: T, source: T, bytes: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 16) {
    v128.store(changetype<usize>(target) + offset, v128.load(changetype<usize>(source) + offset));
  }
}
