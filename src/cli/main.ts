#!/usr/bin/env node
import { harmless } from '../output/terminal/text.js';
import { readArguments } from './arguments.js';
import { EXIT } from './command.js';
import { COMMANDS } from './commands.js';

/** By name, so that `--help` need not load the classes. */
const STATUS_BY_ERROR = new Map<string, number>([
  ['InputError', EXIT.badInput],
  ['StrategyError', EXIT.fault],
  ['RunError', EXIT.other],
]);

async function main(words: string[]): Promise<number> {
  try {
    const request = await readArguments(words, COMMANDS);
    if ('command' in request) return await request.command.run(request.given);
    process.stdout.write(`${request.text}\n`);
    return EXIT.done;
  } catch (error) {
    process.stderr.write(`go-boom: ${harmless(withoutPasswords(explain(error)))}\n`);
    return STATUS_BY_ERROR.get(Object(error).name) ?? EXIT.other;
  }
}

/** Only an error that points to a bug of ours shows its stack. */
function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return STATUS_BY_ERROR.has(error.name) || 'syscall' in error ? error.message : String(error.stack);
}

/** A message may quote a URL that was typed in the wrong place. */
function withoutPasswords(text: string): string {
  return text.replace(/(\/\/[^\s/:@]*:)(?!PASSWORD@)\S*@/g, '$1***@');
}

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
