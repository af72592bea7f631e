import { once } from 'node:events';
import { expect } from 'vitest';

/** Starts `play` in a workspace, and waits for its address. */
export async function serveTable(w, words) {
  const started = w.start(['play', ...(typeof words === 'string' ? words.split(' ') : words), '--no-open']);
  await Promise.race([once(started.child.stdout, 'data'), started.ended.then(({ stderr }) => expect.fail(stderr))]);
  return { ...started, address: started.output.stdout.trim() };
}
