// A child process's three streams. A game cannot await, so lines are written and read in calls that block.
import { execFileSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const MAX_LINE_BYTES = 2 ** 20;
const NEWLINE = 10;
const { O_NONBLOCK, O_RDONLY, O_RDWR, O_WRONLY } = constants;

export class Pipes {
  /** The child's ends, for `spawn`. */
  readonly stdio: [input: number, output: number, errors: number];
  /** Both ends of its standard error. It does not block. */
  readonly errors: number;
  readonly #input: number;
  readonly #output: number;
  readonly #open: Set<number>;
  readonly #bytes = Buffer.allocUnsafeSlow(MAX_LINE_BYTES);
  #length = 0;

  /** Node's own pipes are sockets, which a program cannot open as /dev/stdin or /dev/stderr. */
  constructor() {
    const folder = mkdtempSync(join(tmpdir(), 'go-boom-'));
    try {
      const paths = ['input', 'output', 'errors'].map((name) => join(folder, name));
      execFileSync('mkfifo', paths, { env: { PATH: `${process.env.PATH}:/usr/bin:/bin` } });
      // While both ends of a pipe are held, opening one does not wait for the other.
      const [input, output, errors] = paths.map((path) => openSync(path, O_RDWR | O_NONBLOCK));
      this.stdio = [openSync(paths[0], O_RDONLY), openSync(paths[1], O_WRONLY), openSync(paths[2], O_WRONLY)];
      [this.#input, this.#output, this.errors] = [openSync(paths[0], O_WRONLY), openSync(paths[1], O_RDONLY), errors];
      for (const held of [input, output]) closeSync(held);
      this.#open = new Set([...this.stdio, this.#input, this.#output, this.errors]);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  /** If the child no longer reads, the next `read` shows it. */
  write(text: string): void {
    const bytes = Buffer.from(text);
    for (let start = 0, count = 1; start < bytes.length && count > 0; start += count)
      count = transfer(this.#input, writeSync, bytes, start);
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

  closeInput(): void {
    this.close([this.#input]);
  }

  /** The child's ends must be closed once it has them, or its end would go unnoticed. */
  close(descriptors: readonly number[] = [...this.#open]): void {
    for (const descriptor of descriptors) if (this.#open.delete(descriptor)) closeSync(descriptor);
  }
}

/** Gives the number of bytes, which is 0 once the other end is closed. */
function transfer(
  descriptor: number,
  call: (descriptor: number, bytes: Buffer, start: number, length: number, position: null) => number,
  bytes: Buffer,
  start: number,
): number {
  for (;;) {
    try {
      return call(descriptor, bytes, start, bytes.length - start, null);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EINTR') return 0;
    }
  }
}
