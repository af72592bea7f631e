import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { URL_VARIABLE } from '../options/redis-address.js';
import { isAddressSpaceLimited } from '../support/machine.js';
import { builtFile } from '../support/paths.js';
import { killProcessGroup } from '../support/stopping.js';
import {
  cannotStart,
  type Job,
  type JobAnswer,
  type JobQuestion,
  type JobReply,
  type JobRequest,
  type Outcome,
  type PrintTarget,
} from './job.js';

export interface PoolOptions {
  readonly threads: number;
  readonly moveTimeout: number;
  /** Default: `stderr`, where it cannot mix with results. */
  readonly output?: PrintTarget;
}

type Ending = JobReply | { readonly crash: string };

type OnQuestion = (question: unknown) => Promise<unknown>;

/** How long a process that a pool has handed on waits for the next. */
const SPARE_MS = 5_000;
let spare: { readonly child: ChildProcess; readonly key: string; readonly timer: NodeJS.Timeout } | undefined;
/** For all pools, since a process knows a job by its number. */
let requests = 0;

/**
 * Runs jobs on supervised threads. Those have a process of their own, which runs no plugin on its main thread. So a
 * plugin that aborts Node costs no run, one that is stuck in a system call can be ended, and nothing outlives us.
 */
export class WorkerPool {
  readonly #pending = new Map<number, { resolve(ending: Ending): void; onQuestion?: OnQuestion }>();
  #child: ChildProcess | undefined;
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

  /** Closes it, but leaves its process to the next pool, which then starts sooner. Its threads must all be retired. */
  handOn(): void {
    const child = this.#child;
    this.#closed = true;
    this.#child = undefined;
    if (!child) return;
    // Nothing may wait for it, if no pool comes.
    child.unref();
    child.channel?.unref();
    spare = {
      child,
      key: this.#key(),
      timer: setTimeout(() => child.connected && child.disconnect(), SPARE_MS).unref(),
    };
  }

  /** All that a process is given at its start, and that may differ between the pools of a program. */
  #key(): string {
    return JSON.stringify([this.options.moveTimeout, process.cwd(), process.env]);
  }

  #takeSpare(): ChildProcess | undefined {
    if (!spare?.child.connected || spare.key !== this.#key()) return undefined;
    const { child, timer } = spare;
    spare = undefined;
    clearTimeout(timer);
    child.ref();
    child.channel?.ref();
    return child;
  }

  #send(url: string, input: unknown, onQuestion?: OnQuestion): Promise<Ending> {
    return new Promise((resolve) => {
      if (this.#closed) return;
      const id = ++requests;
      this.#pending.set(id, { resolve, onQuestion });
      this.#child ??= this.#start();
      // A message that cannot be sent means that the process is ending, which answers for it.
      const { threads, output = 'stderr' } = this.options;
      this.#child.send({ id, url, input, threads, output } satisfies JobRequest, () => {});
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
    const taken = this.#takeSpare();
    const child = taken ?? startProcess(this.options.moveTimeout);
    let hasThread = taken !== undefined;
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
      if (!job) return;
      if ('question' in reply)
        child.send({ id, answer: await job.onQuestion?.(reply.question) } satisfies JobAnswer, () => {});
      else if (this.#pending.delete(id)) job.resolve(reply);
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

function startProcess(moveTimeout: number): ChildProcess {
  return fork(builtFile('src/workers/process.js'), [String(moveTimeout)], {
    execArgv: nodeFlags(),
    // It may hold a password.
    env: { ...process.env, [URL_VARIABLE]: undefined },
    stdio: ['ignore', 2, 2, 'ipc', 1],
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
