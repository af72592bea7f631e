// Runs the real command, from dist/, in a temporary folder: in this process, or in one of its own.
import { spawn } from 'node:child_process';
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { afterAll } from 'vitest';

export const MAIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

// So wide that sentences stay whole.
process.env.COLUMNS = '200';

const cleanups: (() => void)[] = [];
afterAll(() => {
  for (const cleanup of cleanups.reverse()) cleanup();
});

let isBusy = false;

/** It saves the start of Node and the loading of the command. The working folder is the process's, so one runs at a time. */
async function runHere(words: string[], directory: string): Promise<Outcome> {
  isBusy = true;
  const { runCommandLine } = await import(MAIN.replace('main.js', 'command-line.js'));
  const before = process.cwd();
  const outputs = mkdtempSync(join(tmpdir(), 'go-boom-test-'));
  const [stdout, stderr] = ['stdout', 'stderr'].map((name) => {
    const fd = openSync(join(outputs, name), 'a');
    const write = (text, done) => {
      writeFileSync(fd, text);
      done?.();
    };
    return { fd, write, read: () => readFileSync(join(outputs, name), 'utf8') };
  });
  process.chdir(directory);
  try {
    const status = await runCommandLine(words, { stdout, stderr });
    return { status, stdout: stdout.read(), stderr: stderr.read() };
  } finally {
    process.chdir(before);
    for (const { fd } of [stdout, stderr]) closeSync(fd);
    rmSync(outputs, { recursive: true });
    isBusy = false;
  }
}

/** A temporary folder that holds `files`, and is removed after the test file. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'go-boom-test-')));
  cleanups.push(() => rmSync(directory, { recursive: true, force: true }));
  const path = (...names: string[]) => join(directory, ...names);
  const read = (name: string) => readFileSync(path(name), 'utf8');

  function write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }

  /** Starts any program in the folder. `output` grows while it runs. */
  function launch(program: string, words: string[], env: Record<string, string> = {}) {
    const child = spawn(program, words, { cwd: directory, env: { ...process.env, ...env } });
    cleanups.push(() => child.kill('SIGKILL'));
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    const ended = new Promise<Outcome>((resolve, reject) => {
      child.on('error', reject).on('close', (status) => resolve({ status, ...output }));
    });
    return { child, output, ended };
  }

  /** Starts go-boom. A string is split at spaces. */
  const start = (words: string | string[], env?: Record<string, string>) =>
    launch(process.execPath, [MAIN, ...(typeof words === 'string' ? words.split(' ') : words)], env);

  const run = (words: string | string[], env?: Record<string, string>) =>
    env || isBusy ? start(words, env).ended : runHere(typeof words === 'string' ? words.split(' ') : words, directory);

  /** Runs go-boom and throws unless it ends with status 0. */
  async function succeed(words: string | string[]) {
    const outcome = await run(words);
    if (outcome.status !== 0) throw new Error(`go-boom ended with status ${outcome.status}:\n${outcome.stderr}`);
    return outcome;
  }

  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    directory,
    path,
    read,
    write,
    launch,
    start,
    run,
    succeed,
    json: async (words: string) => JSON.parse((await succeed(`${words} --json`)).stdout),
    csv: (name: string): Record<string, string>[] => parse(read(name), { columns: true }),
    /** The text of each CSV file in a run's folder, by name. */
    csvFiles: (folder: string) =>
      Object.fromEntries(
        readdirSync(path(folder))
          .filter((name) => name.endsWith('.csv'))
          .map((name) => [name, read(join(folder, name))]),
      ),
  };
}

/** Code for a plugin that holds its thread for ever, as a loop does, but leaves the processor to other tests. */
export const HANG = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)';

/** A killed orphan stays in the process table where nothing reaps it, as in a container. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
