import { resolve } from 'node:path';
import { faultReport } from '../plugins/fault-text.js';
import type { Describe, LoadOptions } from '../plugins/load.js';
import { JUDGE } from '../plugins/participants.js';
import { resolveStrategies } from '../plugins/resolve.js';
import type { StrategyRef } from '../plugins/strategy-ref.js';
import { InputError } from '../support/errors.js';
import { availableCores } from '../support/machine.js';
import { unlessAborted } from '../support/stopping.js';
import describeJob from './describe-job.js';
import type { Job, Outcome, PrintTarget } from './job.js';
import { type Cast, errorOfFault } from './strategy-error.js';
import { WorkerPool } from './worker-pool.js';

/** Jobs finish out of order, so each worker has a few waiting. */
const JOBS_AHEAD = 4;

export interface Progress {
  /** Played so far in all cells, also before the run was resumed. */
  readonly games: number;
  /** A duel may stop before it. */
  readonly totalGames: number;
  readonly seconds: number;
}

/** What a caller hands to a session. */
export interface Listeners {
  onProgress?(progress: Progress): void;
  /** A sentence for the user: a cell was skipped, a strategy excluded. */
  onNotice?(message: string): void;
  /** Stops the work. What a run has finished is written and returned, marked as partial. */
  readonly signal?: AbortSignal;
}

interface WorkerOptions {
  readonly moveTimeout: number;
  /** Threads. Default: the cores available. */
  readonly workers?: number | null;
  readonly output?: PrintTarget;
}

/** One command's workers, and its line to the user. It is the only way to run a job. */
export class Session {
  readonly signal: AbortSignal;
  threads = 1;
  /** The notices so far. */
  readonly told = new Set<string>();
  readonly #stopper = new AbortController();
  #options: WorkerOptions | undefined;
  #pool: WorkerPool | undefined;
  #firstProgress: number | undefined;

  constructor(private readonly listeners: Listeners & { descriptors?: number[] } = {}) {
    this.signal = AbortSignal.any([this.#stopper.signal, ...(listeners.signal ? [listeners.signal] : [])]);
  }

  readonly notify = (message: string): void => {
    this.told.add(message);
    this.listeners.onNotice?.(message);
  };

  notifyOnce(message: string): void {
    if (!this.told.has(message)) this.notify(message);
  }

  /** Without `seconds`, they count from the first call. */
  progress(games: number, totalGames: number, seconds?: number): void {
    this.#firstProgress ??= performance.now();
    seconds ??= (performance.now() - this.#firstProgress) / 1000;
    this.listeners.onProgress?.({ games, totalGames, seconds });
  }

  /** Keeps the workers busy with jobs that `start` begins, and gives the results, or throws, in the order of `inputs`. */
  async *inOrder<Input, Output>(
    inputs: Iterable<Input>,
    start: (input: Input) => Promise<Output>,
  ): AsyncGenerator<Output> {
    const running: Promise<Output>[] = [];
    for (const input of inputs) {
      running.push(start(input));
      // It is thrown when its turn comes.
      running.at(-1)?.catch(() => {});
      if (running.length >= this.threads * JOBS_AHEAD) yield await (running.shift() as Promise<Output>);
    }
    for (const result of running) yield await result;
  }

  /** As its caller's signal would. */
  stop(): void {
    this.#stopper.abort();
  }

  /** Says how jobs are to run, which comes before any. Nothing is started until one is. */
  useWorkers(options: WorkerOptions): void {
    this.#options = options;
    this.threads = options.workers ?? availableCores();
  }

  /** A strategy's fault is an outcome. It throws the signal's reason once that aborts, though the job goes on. */
  attempt<Input, Output>(job: Job<Input, Output>, input: Input, output?: PrintTarget): Promise<Outcome<Output>> {
    const options = this.#options as WorkerOptions;
    this.#pool ??= new WorkerPool(options.moveTimeout, this.listeners.descriptors);
    const request = { url: job.url, input, threads: this.threads, output: output ?? options.output ?? 'stderr' };
    return unlessAborted(this.#pool.run<Output>(request), this.signal);
  }

  /** The same, but a fault is thrown, as that of one of the `cast`. */
  async run<Input, Output extends object>(job: Job<Input, Output>, input: Input, cast: Cast): Promise<Output> {
    const outcome = await this.attempt(job, input);
    if ('fault' in outcome) throw errorOfFault(cast, outcome.fault);
    return outcome;
  }

  /** How strategies are loaded. Each plugin is described on a new thread, and what it prints there is dropped. */
  loading(directory = '.'): LoadOptions {
    const describe: Describe = async (plugins) => {
      const outcomes = await Promise.all(plugins.map((plugin) => this.attempt(describeJob, plugin, 'none')));
      // A plugin that did not load may have left its thread stuck, or processes running.
      if (outcomes.some((outcome) => 'fault' in outcome)) await this.endWorkers();
      return outcomes.map((outcome) =>
        'fault' in outcome ? { fault: { ...outcome.fault, phase: 'module' } } : outcome,
      );
    };
    return { directory: resolve(directory), describe, notify: this.notify };
  }

  /** Loads strategies that a command cannot do without. `role` goes before the label of one that does not load. */
  async load(texts: readonly string[], role = ''): Promise<StrategyRef[]> {
    return (await resolveStrategies(texts, this.loading())).map((one) => {
      if ('fault' in one) throw new InputError(faultReport(one.fault, role + one.label, one.source, ''));
      return one;
    });
  }

  async loadJudge(text: string): Promise<StrategyRef> {
    return (await this.load([text], JUDGE))[0];
  }

  /** Waits for the strategies' teardowns. The next job gets workers that hold nothing from before. */
  async endWorkers(): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await pool?.close();
  }
}

/** Opens a session for as long as `use` takes. */
export async function withSession<Result>(
  listeners: Listeners,
  use: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = new Session(listeners);
  return use(session).finally(() => session.endWorkers());
}
