// Lines to and from a child process. A game cannot await, so these calls block.
import type { ChildProcess } from 'node:child_process';
import { readSync, writeSync } from 'node:fs';

export const MAX_LINE_BYTES = 2 ** 20;
const NEWLINE = 10;

/** Node has no public way to block on a child's pipe. It drops the handle once the child is gone. */
interface Pipe {
  readonly _handle?: { readonly fd: number; readStop(): void; setBlocking(isBlocking: boolean): void } | null;
}

export class LinePipes {
  readonly #input: Pipe;
  readonly #output: Pipe;
  readonly #bytes = Buffer.allocUnsafeSlow(MAX_LINE_BYTES);
  #length = 0;

  constructor({ stdin, stdout }: ChildProcess) {
    this.#input = stdin as Pipe;
    this.#output = stdout as Pipe;
    for (const { _handle: handle } of [this.#input, this.#output]) {
      handle?.readStop();
      handle?.setBlocking(true);
    }
  }

  /** If the child no longer reads, the next `read` shows it. */
  write(text: string): void {
    const bytes = Buffer.from(text);
    for (let start = 0, count = 1; start < bytes.length && count > 0; start += count) {
      count = transfer(this.#input, writeSync, bytes, start);
    }
  }

  /** The next line, or why there is none. */
  read(): string | { readonly ending: 'closed' | 'endless' } {
    const bytes = this.#bytes;
    for (let end = 0; ; end++) {
      if (end === MAX_LINE_BYTES) return { ending: 'endless' };
      if (end === this.#length) this.#length += transfer(this.#output, readSync, bytes, end);
      if (end === this.#length) return { ending: 'closed' };
      if (bytes[end] !== NEWLINE) continue;
      const line = bytes.toString('utf8', 0, end);
      bytes.copyWithin(0, end + 1, this.#length);
      this.#length -= end + 1;
      return line;
    }
  }
}

/** Gives the number of bytes, which is 0 once the other end is closed. */
function transfer(
  { _handle: handle }: Pipe,
  call: (descriptor: number, bytes: Buffer, start: number, length: number, position: null) => number,
  bytes: Buffer,
  start: number,
): number {
  while (handle) {
    try {
      return call(handle.fd, bytes, start, bytes.length - start, null);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EINTR') break;
    }
  }
  return 0;
}
