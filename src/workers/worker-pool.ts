import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { isAddressSpaceLimited, URL_VARIABLE } from '../support/machine.js';
import { builtFile } from '../support/paths.js';
import { killProcessGroup } from '../support/stopping.js';
import { cannotStart, type JobReply, type JobRequest, type Outcome } from './job.js';

type Ending = JobReply | { readonly crash: string };
type Request = Omit<JobRequest, 'id'>;

/**
 * Runs jobs on supervised threads. Those have a process of their own, which runs no plugin on its main thread. So a
 * plugin that aborts Node costs no run, one that is stuck in a system call can be ended, and nothing outlives us.
 */
export class WorkerPool {
  readonly #pending = new Map<number, (ending: Ending) => void>();
  #requests = 0;
  #child: ChildProcess | undefined;
  /** The pools in which jobs are being tried again. */
  readonly #retries = new Set<WorkerPool>();
  #closed = false;

  /** `descriptors` are the standard output and the standard error to which plugins print. */
  constructor(
    readonly moveTimeout: number,
    readonly descriptors: readonly number[] = [1, 2],
  ) {}

  /** Jobs beyond the number of threads wait their turn. Once the pool is closed, an unanswered one never settles. */
  async run<Output>(request: Request): Promise<Outcome<Output>> {
    let ending = await this.#send(request);
    // The crash may be another job's doing, or the machine's.
    if ('crash' in ending) ending = await this.#sendAlone(request);
    if ('crash' in ending) return { fault: { kind: 'crash', detail: `crashed Node (${ending.crash})` } };
    if ('error' in ending) throw Object.assign(new Error(), ending.error);
    return ending.outcome as Outcome<Output>;
  }

  /** Waits for the strategies' teardowns. */
  async close(): Promise<void> {
    const child = this.#child;
    this.#closed = true;
    this.#child = undefined;
    const exited = child && once(child, 'exit');
    if (child?.connected) child.disconnect();
    await Promise.all([exited, ...[...this.#retries].map((pool) => pool.close())]);
  }

  #send(request: Request): Promise<Ending> {
    return new Promise((resolve) => {
      if (this.#closed) return;
      const id = ++this.#requests;
      this.#pending.set(id, resolve);
      this.#child ??= this.#start();
      // A message that cannot be sent means that the process is ending, which answers for it.
      this.#child.send({ ...request, id } satisfies JobRequest, () => {});
    });
  }

  async #sendAlone(request: Request): Promise<Ending> {
    const pool = new WorkerPool(this.moveTimeout, this.descriptors);
    this.#retries.add(pool);
    const ending = await pool.#send(request);
    await pool.close();
    this.#retries.delete(pool);
    return ending;
  }

  #start(): ChildProcess {
    const child = startProcess(this);
    let hasThread = false;
    const onEnd = (endingOf: (id: number) => Ending): void => {
      if (this.#child !== child) return;
      this.#child = undefined;
      for (const [id, resolve] of this.#pending) resolve(endingOf(id));
      this.#pending.clear();
    };
    child.on('error', ({ message }) => onEnd((id) => cannotStart(id, message)));
    child.on('exit', (status, signal) => {
      killProcessGroup(child.pid as number);
      const crash = String(signal ?? status);
      const problem = `Node ended (${crash}) before any strategy had run. Is its memory limited, as by ulimit?`;
      onEnd((id) => (hasThread ? { crash } : cannotStart(id, problem)));
    });
    child.on('message', (reply: JobReply | 'started') => {
      hasThread = true;
      if (reply === 'started') return;
      this.#pending.get(reply.id)?.(reply);
      this.#pending.delete(reply.id);
    });
    return child;
  }
}

function startProcess({ moveTimeout, descriptors: [output, errors] }: WorkerPool): ChildProcess {
  return fork(builtFile('src/workers/process.js'), [String(moveTimeout)], {
    execArgv: nodeFlags(),
    // It may hold a password.
    env: { ...process.env, [URL_VARIABLE]: undefined },
    stdio: ['ignore', errors, errors, 'ipc', output],
    serialization: 'advanced',
    // As a group of its own, it can end all that plugins have started, and Ctrl-C does not pass for a crash.
    detached: process.platform !== 'win32',
  });
}

function nodeFlags(): string[] {
  // V8 would reserve gigabytes of address space for each WebAssembly memory.
  const wasm = isAddressSpaceLimited() ? ['--disable-wasm-trap-handler'] : [];
  // Of this process's flags, those such as --eval and --inspect are not for another. A value may be a word of its own.
  const flags = process.execArgv.join('\0').split(/\0(?=-)/);
  const inherited = flags.filter((flag) => /^--(?:max[-_]|stack[-_]size|experimental-|no-|disable-)/.test(flag));
  return [...inherited.flatMap((flag) => flag.split('\0')), ...wasm];
}
