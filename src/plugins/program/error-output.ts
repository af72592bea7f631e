// What a program writes to its standard error. A pipe would fill up while its thread waits for an answer, so it goes
// to a file, and from there to wherever the thread's plugins print.
import { closeSync, ftruncateSync, mkdtempSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';

/** Past this the file is emptied, once it has been read. */
const KEPT_BYTES = 2 ** 20;
const chunk = Buffer.allocUnsafe(2 ** 16);

export class ErrorOutput {
  readonly descriptor: number;
  readonly #decoder = new StringDecoder();
  #position = 0;
  #isInLine = false;

  constructor() {
    const folder = mkdtempSync(join(tmpdir(), 'go-boom-'));
    this.descriptor = openSync(join(folder, 'stderr'), 'a+');
    rmSync(folder, { recursive: true });
  }

  /** Prints what is new, up to about so many bytes, and gives the end of it. */
  forward(most = Infinity): string {
    let text = '';
    for (const end = this.#position + most; this.#position < end; ) {
      const length = readSync(this.descriptor, chunk, 0, chunk.length, this.#position);
      if (length === 0) break;
      this.#position += length;
      text = this.#decoder.write(chunk.subarray(0, length));
      this.#isInLine = !text.endsWith('\n');
      process.stderr.write(text);
    }
    if (this.#position > KEPT_BYTES) {
      ftruncateSync(this.descriptor);
      this.#position = 0;
    }
    return text;
  }

  close(): void {
    // A message about the program may be next.
    if (this.#isInLine) process.stderr.write('\n');
    closeSync(this.descriptor);
  }
}
