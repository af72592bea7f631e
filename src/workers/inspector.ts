// Only the inspector can reach a thread that is in a loop. One that is blocked in a system call does not answer.
import { setTimeout as sleep } from 'node:timers/promises';

const WAIT_MS = 1_000;
/**
 * Node aborts if code that is cut short leaves its async contexts open. Only its handling of an uncaught exception
 * closes them, and a thread that is ending ignores the exception itself.
 */
const CLOSE_ASYNC_CONTEXTS = "process._fatalException(new Error('interrupted'))";

export function stackOf(threadId: number): Promise<string | undefined> {
  return inspect(threadId, false);
}

/** Ends the code that an ending thread is running, which cannot catch that. The thread itself lives on. */
export async function interrupt(threadId: number): Promise<void> {
  await inspect(threadId, true);
}

async function inspect(threadId: number, interrupts: boolean): Promise<string | undefined> {
  const { Session } = await import('node:inspector');
  const session = new Session();
  session.connect();
  const send = (sessionId: string, id: number, method: string, params?: object): void =>
    session.post('NodeWorker.sendMessageToWorker', { sessionId, message: JSON.stringify({ id, method, params }) });
  const expression = `process.getBuiltinModule('worker_threads').threadId === ${threadId} && new Error().stack`;
  const answer = new Promise<string | undefined>((resolve) => {
    session.on('NodeWorker.attachedToWorker', ({ params }) =>
      send(params.sessionId, 1, 'Runtime.evaluate', { expression }),
    );
    session.on('NodeWorker.receivedMessageFromWorker', ({ params }) => {
      const { id, result } = JSON.parse(params.message);
      const stack = result?.result?.value;
      if (id === 3) resolve(undefined);
      else if (typeof stack !== 'string') return;
      else if (!interrupts) resolve(stack);
      else {
        send(params.sessionId, 2, 'Runtime.evaluate', { expression: CLOSE_ASYNC_CONTEXTS });
        send(params.sessionId, 3, 'Runtime.terminateExecution');
      }
    });
  });
  session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  return Promise.race([answer, sleep(WAIT_MS, undefined)]).finally(() => session.disconnect());
}
