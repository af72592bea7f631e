import type { RedisAddress } from '../../options/redis-address.js';
import { counted } from '../../support/text.js';
import { BUILD_VERSION } from '../build-version.js';
import type { Presence } from '../protocol.js';

const REMINDER_MS = 60_000;

interface KnownWorker extends Presence {
  /** Why it plays no part in this run. */
  readonly refusal?: string;
}

/** The workers that a run knows of. It tells the user whenever they change. */
export class KnownWorkers {
  /** The reasons, by worker. These stay out for good. */
  readonly dismissed = new Map<string, string>();
  #workers = new Map<string, KnownWorker>();
  #told = { text: '', at: 0 };

  constructor(
    readonly address: RedisAddress,
    readonly notify: (message: string) => void,
  ) {}

  get threads(): number {
    return this.#willing.reduce((sum, { threads }) => sum + threads, 0);
  }

  get anyAcceptsCode(): boolean {
    return [...this.#workers.values()].some(({ acceptsCode }) => acceptsCode);
  }

  update(living: ReadonlyMap<string, Presence>, run: string): void {
    const before = this.#workers;
    this.#workers = new Map();
    for (const [id, presence] of living) {
      const refusal = versionProblem(presence) ?? this.dismissed.get(id) ?? presence.refusals[run];
      this.#workers.set(id, { ...presence, refusal });
      const isNews = refusal && refusal !== before.get(id)?.refusal;
      if (isNews) this.notify(`Worker ${presence.name} cannot play this run. ${refusal}`);
    }
    this.#report();
  }

  /** The report of a crash names a strategy or nobody, though the machine may be the cause. */
  noteCrash(worker: string): void {
    this.notify(`A batch crashed on worker ${this.#workers.get(worker)?.name ?? 'unknown'}.`);
  }

  /** The next report then shows that Redis is back. */
  noteTrouble(message: string): void {
    this.#told.text = '';
    this.notify(message);
  }

  /** Says how many are playing if that has changed, and from time to time that none is. */
  #report(): void {
    const { shown, flag } = this.address;
    const willing = this.#willing.length;
    const lack = this.#workers.size > 0 ? `at ${shown} can play this run` : `is connected to ${shown}`;
    const text = willing
      ? `Playing on ${counted(willing, 'worker')} with ${counted(this.threads, 'thread')}.`
      : `No worker ${lack}. Waiting for one; start it with: go-boom worker ${flag}`;
    const at = performance.now();
    if (text === this.#told.text && (willing || at - this.#told.at < REMINDER_MS)) return;
    this.#told = { text, at };
    this.notify(text);
  }

  get #willing(): KnownWorker[] {
    return [...this.#workers.values()].filter(({ refusal }) => !refusal);
  }
}

function versionProblem({ version }: Presence): string | undefined {
  if (version === BUILD_VERSION) return undefined;
  return `It runs go-boom ${version}, but this is ${BUILD_VERSION}. Install the same on both.`;
}
