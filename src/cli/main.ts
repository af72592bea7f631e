#!/usr/bin/env node
import { slowHeapGrowth } from '../support/heap.js';
import { readArguments } from './arguments.js';
import { EXIT } from './command.js';
import { COMMAND_GROUPS } from './commands/index.js';
import { failureOf } from './failure.js';

async function main(words: string[]): Promise<number> {
  try {
    const request = await readArguments(words, COMMAND_GROUPS);
    if ('command' in request) return await request.command.run(request.given);
    process.stdout.write(`${request.text}\n`);
    return EXIT.done;
  } catch (error) {
    const { text, status } = failureOf(error);
    process.stderr.write(text);
    return status;
  }
}

slowHeapGrowth();
const streams = [process.stdout, process.stderr];
for (const stream of streams) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early.
    if (error.code !== 'EPIPE') process.exitCode = EXIT.other;
  });
}
const status = await main(process.argv.slice(2));
await Promise.all(streams.map((stream) => new Promise((flushed) => stream.write('', flushed))));
// A plugin's timers or sockets must not keep the process alive.
process.exit(status || process.exitCode);
