// A worker thread: runs one job after another. It starts for every run, so it imports nothing heavy.
import { setFlagsFromString } from 'node:v8';
import { parentPort, threadId } from 'node:worker_threads';
import { FaultError, faultOfThrown, refuseExit } from '../../player/fault.js';
import { Heartbeat } from '../../player/heartbeat.js';
import { attributedFault, locatedFault } from '../../plugins/locate.js';
import { isThreadWorn, letPluginsFinish, starter } from '../../plugins/prepare.js';
import { errorReply, type Job, type JobReply, type JobRequest } from './job.js';
import { printStraightAway } from './plugin-output.js';

export type ThreadMessage = { threadId: number; heartbeat: SharedArrayBuffer } | { retired: JobReply };

const IDLE_BEAT_MS = 500;

const heartbeat = new Heartbeat();
const send = (message: ThreadMessage): void => parentPort?.postMessage(message);
let isRetired = false;

function retire(reply: JobReply): void {
  if (!isRetired) send({ retired: reply });
  isRetired = true;
}

send({ threadId, heartbeat: heartbeat.buffer });
refuseExit();
printStraightAway(heartbeat);
// With V8's own budget of 920 bytes, a strategy and the readers of its view do not fit into one compiled function.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=5000');
// Between jobs too the watchdog must see the thread get on, since a plugin's timer may hold it.
setInterval(() => heartbeat.job === 0 && heartbeat.rest(), IDLE_BEAT_MS);
process.on('uncaughtException', (thrown) => {
  const fault = attributedFault(faultOfThrown(thrown), heartbeat.call(), starter.getStore());
  retire({ id: heartbeat.job, outcome: { fault } });
});

export default async function runJob({ id, url, input }: JobRequest): Promise<JobReply> {
  const retireWith = (outcome: unknown): unknown => {
    retire({ id, outcome });
    return outcome;
  };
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
