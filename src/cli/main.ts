#!/usr/bin/env node
import { url as debuggerUrl } from 'node:inspector';
import { EXIT } from '../commands/command.js';
import { slowHeapGrowth } from '../support/machine.js';
import { SIGNALS } from '../support/stopping.js';
import { runCommandLine } from './command-line.js';

/** npx passes on a Ctrl-C that its child has already had, so a second one straight away is not the user insisting. */
const ECHO_MS = 1_000;

/** A signal that Ctrl-C aborts, in place of ending the process. Pressing it again does end it. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  let first: number | undefined;
  for (const name of SIGNALS) {
    process.on(name, () => {
      first ??= performance.now();
      if (performance.now() - first > ECHO_MS) process.exit(EXIT.interrupted);
      controller.abort();
    });
  }
  return controller.signal;
}

slowHeapGrowth();
const { stdout, stderr } = process;
for (const stream of [stdout, stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early.
    if (error.code !== 'EPIPE') process.exitCode = EXIT.other;
  });
}
// Under a debugger a strategy may hold this very thread, which could then take no signal.
const status = await runCommandLine(process.argv.slice(2), {
  stdout,
  stderr,
  signal: debuggerUrl() ? undefined : interruption(),
});
await new Promise((flushed) => stderr.write('', flushed));
// A plugin's timers or sockets must not keep the process alive.
process.exit(status || process.exitCode);
