// One process of a program, started with no shell, and the messages that go to and fro.

import { type ChildProcess, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Fault, FaultError, loadError } from '../../player/fault.js';
import type { ProgramWait } from '../../player/program-wait.js';
import { packageFile, shortPath } from '../../support/paths.js';
import { sleepSync } from '../../support/stopping.js';
import { quoted } from '../../support/text.js';
import { isPythonFile } from '../strategy-ref.js';
import { firstLineOf } from './files.js';
import { MAX_LINE_BYTES, Pipes } from './pipes.js';

export type Answer = Readonly<Record<string, unknown>>;

/** How long a program may take to end once its input is closed. */
const EXIT_MS = 1000;
const POLL_MS = 2;

export class ProgramProcess {
  /** False once the process is ended. */
  isOpen = true;
  readonly #child: ChildProcess;
  readonly #pipes: Pipes;
  readonly #decoder = new StringDecoder();
  #unsent = '';
  /** The last that it printed in this call. */
  #printed = '';
  #isInLine = false;
  #hasAnswered = false;

  constructor(
    private readonly path: string,
    private readonly wait: ProgramWait,
  ) {
    if (process.platform === 'win32')
      throw loadError(shortPath(path), 'Programs play on Linux and macOS. On Windows, run go-boom in WSL.');
    this.#pipes = new Pipes();
    this.#child = launch(path, wait.isWatched ? this.#pipes.stdio : this.#pipes.stdio.with(2, 2));
    this.#pipes.close(this.#pipes.stdio);
  }

  /** It is sent with the next question, or by `flush`. */
  tell(message: object): void {
    this.#unsent += `${JSON.stringify(message)}\n`;
  }

  flush(): void {
    this.#send();
    if (!this.wait.end()) this.#stall();
    this.#print();
  }

  /** Throws a FaultError unless the answer is an object. */
  ask(message: object): Answer {
    this.tell(message);
    this.#send();
    const line = this.#pipes.read();
    const answer = typeof line === 'string' ? objectIn(line) : undefined;
    if (!this.wait.end()) this.#stall(answer);
    this.#printed = '';
    this.#print();
    this.#hasAnswered ||= typeof line === 'string';
    if (answer) return answer;
    if (typeof line === 'string') {
      this.refuse(`the line ${quoted(line)}, which is not a JSON object (print all else to standard error)`);
    }
    if (line.ending === 'endless') this.refuse(`a line that had no end after ${MAX_LINE_BYTES / 2 ** 20} MiB`);
    const ending = endingOf(this.#child);
    this.kill();
    // `env` starts, and then looks for a name that ends in a carriage return.
    if (!this.#hasAnswered && !isPythonFile(this.path) && firstLineOf(this.path)?.endsWith('\r'))
      throw cannotStart(this.path);
    const lastLine = this.#printed.trim().split('\n').at(-1);
    return this.#fail({
      kind: 'ended',
      detail: `${ending} without an answer${lastLine ? `, after printing ${quoted(lastLine)}` : ''}`,
    });
  }

  /** For an answer after which the next cannot be trusted to belong to its question. */
  refuse(returned: string): never {
    return this.#fail({ kind: 'illegal', detail: returned });
  }

  /** Closes the program's input, and gives it a moment to end. */
  async close(): Promise<void> {
    this.flush();
    const child = this.#child;
    this.#pipes.closeInput();
    for (let waited = 0; child.exitCode === null && child.signalCode === null && waited < EXIT_MS; waited += POLL_MS) {
      await sleep(POLL_MS);
      this.#print();
    }
    this.kill();
  }

  kill(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#child.kill('SIGKILL');
    this.#print();
    // A message about the program may be next.
    if (this.#isInLine) process.stderr.write('\n');
    this.#pipes.close();
  }

  /** Passes on its standard error, to wherever the thread's plugins print. */
  #print(): void {
    const bytes = this.wait.takePrinted(this.#pipes.errors);
    if (!bytes) return;
    this.#printed = this.#decoder.write(bytes);
    this.#isInLine = !this.#printed.endsWith('\n');
    process.stderr.write(this.#printed);
  }

  #send(): void {
    this.wait.begin(this.#child.pid as number, this.#pipes.errors);
    this.#pipes.write(this.#unsent);
    this.#unsent = '';
  }

  #fail(fault: Fault): never {
    this.kill();
    throw new FaultError(fault);
  }

  #stall(answer: Answer = {}): never {
    this.kill();
    return this.wait.stall(locationIn(answer));
  }
}

/** The program's own `file:line`, if an answer has it. */
export function locationIn({ file, line }: Answer): string | undefined {
  return typeof file === 'string' && typeof line === 'number' ? `${shortPath(file)}:${line}` : undefined;
}

function objectIn(line: string): Answer | undefined {
  try {
    // Trimming also drops a byte-order mark.
    const value = JSON.parse(line.trim());
    return value?.constructor === Object ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Node learns how a child ended only when its event loop turns, but Linux tells at once. */
function endingOf({ pid, exitCode, signalCode }: ChildProcess): string {
  const status =
    exitCode === null && signalCode === null && process.platform === 'linux' ? waitStatusOf(pid) : undefined;
  const signal = signalCode ?? Object.entries(constants.signals).find(([, id]) => id === Number(status) % 128)?.[0];
  if (signal) return `was ended by ${signal}`;
  const code = exitCode ?? (status && status >> 8);
  return code === undefined ? 'closed its output' : `ended with status ${code}`;
}

/** Undefined if the process goes on. */
function waitStatusOf(pid: number | undefined): number | undefined {
  for (let waited = 0; waited < EXIT_MS; waited += 5) {
    const status = /\) Z .* (\d+)$/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8').trim())?.[1];
    if (status) return Number(status);
    sleepSync(5);
  }
  return undefined;
}

const PYTHON_VARIABLE = 'GO_BOOM_PYTHON';
/** Cards are text, so with Python's own random hashes a set of them would have another order in each process. */
const PYTHON_ENV = { PYTHONHASHSEED: '0', PYTHONUTF8: '1', PYTHONUNBUFFERED: '1', PYTHONDONTWRITEBYTECODE: '1' };

/** Throws a FaultError. */
function launch(path: string, stdio: number[]): ChildProcess {
  const refuse = (problem: string): never => {
    throw loadError(shortPath(path), problem);
  };
  if (isPythonFile(path)) {
    const named = process.env[PYTHON_VARIABLE];
    for (const python of named ? [named] : ['python3', 'python']) {
      const child = tryToSpawn(python, [packageFile('python/run_bot.py'), path], stdio, PYTHON_ENV);
      if (child) return child;
    }
    refuse(
      named
        ? `${PYTHON_VARIABLE} names ${quoted(named)}, which cannot be started. Set it to the path of a Python.`
        : `It needs Python, and there is no python3 or python on the PATH. Install it, or set ${PYTHON_VARIABLE} to its path.`,
    );
  }
  // The system would hand it to a shell.
  if (firstLineOf(path)?.startsWith('#!') === false)
    refuse('It names no interpreter. Start it with a line such as #!/bin/sh');
  const child = tryToSpawn(path, [], stdio);
  if (child) return child;
  throw cannotStart(path);
}

function cannotStart(path: string): FaultError {
  const line = firstLineOf(path);
  const fix = line?.endsWith('\r') ? 'Save the file with LF line ends.' : 'Install it, or mend that line.';
  return loadError(
    shortPath(path),
    line ? `The interpreter in ${quoted(line)} cannot be started. ${fix}` : 'This system cannot start it.',
  );
}

function tryToSpawn(command: string, words: string[], stdio: number[], env: object = {}): ChildProcess | undefined {
  try {
    const child = spawn(command, words, { stdio, env: { ...process.env, ...env } });
    return child.on('error', () => {}).pid === undefined ? undefined : child;
  } catch {
    return undefined;
  }
}
