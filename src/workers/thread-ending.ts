// Has a thread run its strategies' teardowns before it is ended, whatever it was doing.

import { setTimeout as sleep } from 'node:timers/promises';
import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { type Fault, FaultError } from '../player/fault.js';
import type { Heartbeat } from '../player/heartbeat.js';
import { locatedFault } from '../plugins/locate.js';
import type { Teardown, TeardownOwner } from '../plugins/prepare.js';
import { interrupt, stackOf } from './inspector.js';

/** About the thread's teardown with this number: how it stands, or that it is to be run. */
export interface TeardownRequest {
  readonly id: number;
  readonly teardown: number;
  readonly runs: boolean;
}

export interface TeardownReply {
  readonly id: number;
  readonly state: Teardown['state'];
  readonly fault?: Fault;
}

/** How long a thread may go on with its game before it is interrupted. */
const GRACE_MS = 1_000;
const INTERRUPTIONS = 2;
const SETUP_POLL_MS = 25;

const BLOCKED: Fault = {
  kind: 'crash',
  phase: 'teardown',
  detail: 'could not run, since its thread had crashed or was blocked in a system call',
};

export class ThreadEnding {
  #requests = 0;
  #ended: Promise<void> | undefined;
  /** Whether a setup that is under way may still finish. */
  #isSound = true;
  #isLost = false;

  /** The thread names an owner on `port` before each setup that has a teardown. `seconds` is the limit for each. */
  constructor(
    readonly threadId: number,
    readonly heartbeat: Heartbeat,
    private readonly port: MessagePort,
    private readonly seconds: number,
    private readonly onFault: (owner: TeardownOwner, fault: Fault) => void,
  ) {
    port.once('close', () => {
      this.#isLost = true;
    });
  }

  /** Settles once the thread may be ended. `cause` is the fault that it is ended for, if any. */
  finish(cause?: Fault): Promise<void> {
    this.#ended ??= this.#tearDown(cause);
    return this.#ended;
  }

  async #tearDown(cause?: Fault): Promise<void> {
    // First, so that a setup is either named by now or never begun.
    this.heartbeat.isEnding = true;
    this.#isSound = cause?.kind !== 'timeout';
    const owners: TeardownOwner[] = [];
    for (let next = receiveMessageOnPort(this.port); next; next = receiveMessageOnPort(this.port)) {
      owners.push(next.message);
    }
    for (const [teardown, owner] of owners.entries()) {
      const state = await this.#settledState(teardown);
      const fault = state === 'due' ? await this.#run(teardown) : state ? undefined : BLOCKED;
      if (fault) this.onFault(owner, fault);
    }
  }

  async #run(teardown: number): Promise<Fault | undefined> {
    const reply = await this.#ask(teardown, true, this.seconds * 1000);
    if (reply) return reply.fault;
    const fault = { kind: 'timeout', phase: 'teardown', detail: String(this.seconds) } as const;
    return locatedFault(new FaultError(fault, await stackOf(this.threadId)));
  }

  /** Waits for a setup or a teardown that is under way. */
  async #settledState(teardown: number): Promise<Teardown['state'] | undefined> {
    const deadline = performance.now() + this.seconds * 1000;
    for (; ; await sleep(SETUP_POLL_MS)) {
      const state = await this.#state(teardown);
      if (state !== 'busy' || !this.#isSound || performance.now() > deadline) return state;
    }
  }

  /** Undefined if the thread cannot be made to answer. Once it has answered, no interruption is on its way. */
  async #state(teardown: number): Promise<Teardown['state'] | undefined> {
    for (let interruptions = 0; !this.#isLost; interruptions++) {
      const reply = await this.#ask(teardown, false, GRACE_MS);
      if (reply) return reply.state;
      this.#isSound = false;
      if (interruptions < INTERRUPTIONS) await interrupt(this.threadId);
      else this.#isLost = true;
    }
    return undefined;
  }

  #ask(teardown: number, runs: boolean, milliseconds: number): Promise<TeardownReply | undefined> {
    const id = ++this.#requests;
    this.port.removeAllListeners('message');
    this.port.postMessage({ id, teardown, runs } satisfies TeardownRequest);
    return new Promise((resolve) => {
      setTimeout(() => resolve(undefined), milliseconds);
      this.port.on('message', (reply: TeardownReply) => reply.id === id && resolve(reply));
    });
  }
}
