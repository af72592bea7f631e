// A job's question to whoever started it. A game cannot pause, so the job's thread blocks until the answer comes.
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { type Heartbeat, refuseWork } from '../player/heartbeat.js';

/** How often a waiting thread looks whether it is to end. */
const LOOK_MS = 100;

export interface Consultation {
  /** The job's. */
  readonly id: number;
  readonly question: unknown;
  readonly answerPort: MessagePort;
  /** Shared, and set once the answer is in the port. */
  readonly answered: Int32Array;
}

export function waitForAnswer(
  question: unknown,
  heartbeat: Heartbeat,
  send: (consultation: Consultation) => void,
): unknown {
  const { port1, port2: answerPort } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  send({ id: heartbeat.job, question, answerPort, answered });
  heartbeat.waiting = true;
  try {
    while (Atomics.wait(answered, 0, 0, LOOK_MS) === 'timed-out') if (heartbeat.isEnding) refuseWork();
    return receiveMessageOnPort(port1)?.message;
  } finally {
    heartbeat.waiting = false;
    port1.close();
  }
}

export function answerConsultation({ answerPort, answered }: Consultation, answer: unknown): void {
  answerPort.postMessage(answer);
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}
