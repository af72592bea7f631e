// A worker thread: runs one job after another. It starts for every run, so it imports nothing heavy.

import { syncBuiltinESMExports } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import threads, { MessageChannel, type MessagePort, threadId } from 'node:worker_threads';
import { type Fault, FaultError, faultOfThrown, refuseExit } from '../player/fault.js';
import { Heartbeat } from '../player/heartbeat.js';
import { attributedFault, locatedFault } from '../plugins/locate.js';
import { isThreadWorn, letPluginsFinish, starter, tearDown, teardowns } from '../plugins/prepare.js';
import { errorReply, type Job, type JobReply, type JobRequest } from './job.js';
import { filterOutput, NO_OUTPUT, printStraightAway, printTo } from './plugin-output.js';
import type { TeardownReply, TeardownRequest } from './thread-ending.js';

export type ThreadMessage =
  { threadId: number; heartbeat: SharedArrayBuffer; port: MessagePort } | { retired: JobReply };

const IDLE_BEAT_MS = 500;

const { parentPort } = threads;
const heartbeat = new Heartbeat();
const send = (message: ThreadMessage, ...ports: MessagePort[]): void => parentPort?.postMessage(message, ports);
const { port1: teardownPort, port2: port } = new MessageChannel();
let isRetired = false;

function retire(reply: JobReply): void {
  if (!isRetired) send({ retired: reply });
  isRetired = true;
}

/** So that a plugin runs as under plain Node, and cannot reach the pool's port. piscina needs that until the first job. */
function passForMainThread(): void {
  Object.assign(threads, { parentPort: null, isMainThread: true, workerData: null });
  syncBuiltinESMExports();
}

async function onTeardownRequest({ id, teardown: number, runs }: TeardownRequest): Promise<void> {
  const teardown = teardowns.all[number];
  let fault: Fault | undefined;
  if (runs) {
    // No batch is left to take what it prints to a file.
    if (filterOutput(undefined) === NO_OUTPUT) filterOutput(NO_OUTPUT);
    await tearDown(teardown, heartbeat).catch((error) => {
      fault = locatedFault(error instanceof FaultError ? error : faultOfThrown(String(error)));
    });
  }
  teardownPort.postMessage({ id, state: teardown.state, fault } satisfies TeardownReply);
}

send({ threadId, heartbeat: heartbeat.buffer, port }, port);
teardowns.announce = (owner) => teardownPort.postMessage(owner);
teardownPort.on('message', onTeardownRequest);
refuseExit();
printStraightAway(heartbeat);
// With V8's own budget of 920 bytes, a strategy and the readers of its view do not fit into one compiled function.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=5000');
// Between jobs too the watchdog must see the thread get on, since a plugin's timer may hold it.
setInterval(() => heartbeat.job === 0 && heartbeat.rest(), IDLE_BEAT_MS);
process.on('uncaughtException', (thrown) => {
  if (heartbeat.isEnding) return;
  const fault = attributedFault(faultOfThrown(thrown), heartbeat.call(), starter.getStore());
  retire({ id: heartbeat.job, outcome: { fault } });
});

export default async function runJob({ id, url, input, output }: JobRequest): Promise<JobReply> {
  const retireWith = (outcome: unknown): unknown => {
    retire({ id, outcome });
    return outcome;
  };
  if (threads.parentPort) passForMainThread();
  printTo(output);
  heartbeat.job = id;
  heartbeat.rest();
  try {
    const job: Job<unknown, unknown> = (await import(url)).default;
    const outcome = await job.run(input, { heartbeat, retireWith });
    heartbeat.rest();
    await letPluginsFinish();
    if (isThreadWorn()) retireWith(outcome);
    if (!isRetired) {
      heartbeat.job = 0;
      return { id, outcome };
    }
  } catch (error) {
    retire(error instanceof FaultError ? { id, outcome: { fault: locatedFault(error) } } : errorReply(id, error));
  }
  // A thread that has answered by message must not be given another job before it is ended.
  return new Promise(() => {});
}
