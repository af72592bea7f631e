import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { URL_VARIABLE } from '../../config/redis-address.js';
import { isAddressSpaceLimited } from '../../support/machine.js';
import { builtFile } from '../../support/paths.js';
import { killProcessGroup } from '../../support/stopping.js';
import {
  cannotStart,
  type Job,
  type JobAnswer,
  type JobQuestion,
  type JobReply,
  type JobRequest,
  type Outcome,
} from './job.js';

export interface PoolOptions {
  readonly threads: number;
  readonly moveTimeout: number;
  /** Where what plugins print to standard output goes. Default: `stderr`, where it cannot mix with results. */
  readonly output?: 'stderr' | 'stdout' | 'none';
}

type Ending = JobReply | { readonly crash: string };

type OnQuestion = (question: unknown) => Promise<unknown>;

const STREAMS = { stderr: [2, 2], stdout: [1, 2], none: ['ignore', 'ignore'] } as const;

/**
 * Runs jobs on supervised threads. Those have a process of their own, which runs no plugin on its main thread. So a
 * plugin that aborts Node costs no run, one that is stuck in a system call can be ended, and nothing outlives us.
 */
export class WorkerPool {
  readonly #pending = new Map<number, { resolve(ending: Ending): void; onQuestion?: OnQuestion }>();
  #child: ChildProcess | undefined;
  #requests = 0;
  /** The pools in which jobs are being tried again. */
  readonly #retries = new Set<WorkerPool>();
  #closed = false;

  constructor(readonly options: PoolOptions) {
    this.#child = this.#start();
  }

  /** Jobs beyond the number of threads wait their turn. Once the pool is closed, an unanswered one never settles. */
  async run<Input, Output>(
    { url }: Job<Input, Output>,
    input: Input,
    onQuestion?: OnQuestion,
  ): Promise<Outcome<Output>> {
    let ending = await this.#send(url, input, onQuestion);
    // The crash may be another job's doing, or the machine's. But questions cannot be asked all over again.
    if ('crash' in ending && !onQuestion) ending = await this.#sendAlone(url, input);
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

  #send(url: string, input: unknown, onQuestion?: OnQuestion): Promise<Ending> {
    return new Promise((resolve) => {
      if (this.#closed) return;
      const id = ++this.#requests;
      this.#pending.set(id, { resolve, onQuestion });
      this.#child ??= this.#start();
      // A message that cannot be sent means that the process is ending, which answers for it.
      this.#child.send({ id, url, input } satisfies JobRequest, () => {});
    });
  }

  async #sendAlone(url: string, input: unknown): Promise<Ending> {
    const pool = new WorkerPool({ ...this.options, threads: 1 });
    this.#retries.add(pool);
    const ending = await pool.#send(url, input);
    await pool.close();
    this.#retries.delete(pool);
    return ending;
  }

  #start(): ChildProcess {
    const { threads, moveTimeout, output = 'stderr' } = this.options;
    const child = fork(builtFile('src/pool/supervisor/process.js'), [String(threads), String(moveTimeout)], {
      execArgv: nodeFlags(),
      // It may hold a password.
      env: { ...process.env, [URL_VARIABLE]: undefined },
      stdio: ['ignore', ...STREAMS[output], 'ipc'],
      serialization: 'advanced',
      // As a group of its own, it can end all that plugins have started, and Ctrl-C does not pass for a crash.
      detached: process.platform !== 'win32',
    });
    let hasThread = false;
    const onEnd = (endingOf: (id: number) => Ending): void => {
      if (this.#child !== child) return;
      this.#child = undefined;
      for (const [id, { resolve }] of this.#pending) resolve(endingOf(id));
      this.#pending.clear();
    };
    child.on('error', ({ message }) => onEnd((id) => cannotStart(id, message)));
    child.on('exit', (status, signal) => {
      killProcessGroup(child.pid as number);
      const crash = String(signal ?? status);
      const problem = `Node ended (${crash}) before any strategy had run. Is its memory limited, as by ulimit?`;
      onEnd((id) => (hasThread ? { crash } : cannotStart(id, problem)));
    });
    child.on('message', async (reply: JobReply | JobQuestion | 'started') => {
      hasThread = true;
      if (reply === 'started') return;
      const { id } = reply;
      const job = this.#pending.get(id);
      if ('question' in reply)
        child.send({ id, answer: await job?.onQuestion?.(reply.question) } satisfies JobAnswer, () => {});
      else if (this.#pending.delete(id)) job?.resolve(reply);
    });
    return child;
  }
}

/** Opens a pool for as long as `use` takes. */
export async function withPool<Result>(
  options: PoolOptions,
  use: (pool: WorkerPool) => Promise<Result>,
): Promise<Result> {
  const pool = new WorkerPool(options);
  try {
    return await use(pool);
  } finally {
    await pool.close();
  }
}

function nodeFlags(): string[] {
  // V8 would reserve gigabytes of address space for each WebAssembly memory.
  const wasm = isAddressSpaceLimited() ? ['--disable-wasm-trap-handler'] : [];
  // Of this process's flags, those such as --eval and --inspect are not for another. A value may be a word of its own.
  const flags = process.execArgv.join('\0').split(/\0(?=-)/);
  const inherited = flags.filter((flag) => /^--(?:max[-_]|stack[-_]size|experimental-|no-|disable-)/.test(flag));
  // Each thread's heap would grow to four times what is alive, as with the spent tallies of many strategies.
  return ['--heap-growing-percent=30', ...inherited.flatMap((flag) => flag.split('\0')), ...wasm];
}
