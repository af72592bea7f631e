// From the words of a command line to its output and exit status.

import { EXIT } from '../commands/command.js';
import { readOptions } from '../options/option.js';
import { withSession } from '../workers/session.js';
import { readArguments } from './arguments.js';
import { type Output, ProgressDisplay } from './progress.js';

export interface Terminal {
  readonly stdout: Output;
  readonly stderr: Output;
  /** Ctrl-C. */
  readonly signal?: AbortSignal;
}

export async function runCommandLine(words: string[], { stdout, stderr, signal }: Terminal): Promise<number> {
  const display = new ProgressDisplay(stderr);
  const write = stdout.write.bind(stdout);
  const print = (text: string): Promise<boolean> => new Promise((resolve) => write(text, (error) => resolve(!error)));
  const descriptors = [stdout.fd, stderr.fd];
  const listeners = {
    signal,
    descriptors,
    onProgress: display.update.bind(display),
    onNotice: display.notice.bind(display),
  };
  try {
    const request = await readArguments(words);
    if (typeof request === 'string') return await print(`${request}\n`).then(() => EXIT.done);
    const { command, operands, spec } = request;
    const options = readOptions(command.options, spec);
    const shown = await withSession(listeners, (session) => command.run({ operands, options, spec, session, print }));
    display.stop();
    if (shown) await print((shown.isJson ?? options.json) ? `${JSON.stringify(shown.json)}\n` : shown.text());
    if (shown?.afterwards instanceof Error) throw shown.afterwards;
    if (shown?.afterwards) display.notice(shown.afterwards);
    return shown?.status ?? EXIT.done;
  } catch (error) {
    const isInterrupted = signal?.aborted && error === signal.reason;
    display.notice(
      isInterrupted ? 'Interrupted. No result was saved.' : `go-boom: ${withoutPasswords(explain(error))}`,
    );
    return isInterrupted ? EXIT.interrupted : (STATUS_BY_ERROR.get(Object(error).name) ?? EXIT.other);
  }
}

/** By name, which an error keeps on its way from a worker. */
const STATUS_BY_ERROR = new Map<string, number>([
  ['InputError', EXIT.badInput],
  ['StrategyError', EXIT.fault],
  ['RunError', EXIT.other],
]);

/** Only an error that points to a bug of ours shows its stack. */
function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return STATUS_BY_ERROR.has(error.name) || 'syscall' in error ? error.message : String(error.stack);
}

/** A message may quote a URL that was typed in the wrong place. */
function withoutPasswords(text: string): string {
  return text.replace(/(\/\/[^\s/:@]*:)(?!PASSWORD@)\S{0,500}@/g, '$1***@');
}
