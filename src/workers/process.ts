// The main thread of a WorkerPool's process: it hands jobs to piscina's threads, and answers for those that cannot.
import { Piscina } from 'piscina';
import type { Fault } from '../player/fault.js';
import { Heartbeat } from '../player/heartbeat.js';
import { faultLine } from '../plugins/fault-text.js';
import type { TeardownOwner } from '../plugins/prepare.js';
import { slowHeapGrowth } from '../support/machine.js';
import { builtFile } from '../support/paths.js';
import { killProcessGroup, SIGNALS } from '../support/stopping.js';
import { harmless } from '../support/text.js';
import { cannotStart, type JobReply, type JobRequest, loadTimeout } from './job.js';
import type { ThreadMessage } from './thread.js';
import { ThreadEnding } from './thread-ending.js';
import { Watchdog } from './watchdog.js';

/** Games make only short-lived garbage, and V8 would let the young heap grow for minutes to three times this. */
const YOUNG_HEAP_MB = 12;

const moveTimeout = Number(process.argv[2]);
/** The unanswered jobs, each with the means to end its thread. */
const jobs = new Map<number, AbortController>();
/** A fault of a thread that had no job. Whichever job went there next would suffer, so it answers them all. */
let strayFault: Fault | undefined;
/** One for each thread that has not been through its teardowns. */
const endings = new Set<ThreadEnding>();
const warnings = new Set<string>();

slowHeapGrowth();
const pool = new Piscina<JobRequest, JobReply>({
  filename: builtFile('src/workers/thread.js'),
  minThreads: 1,
  maxThreads: 1,
  idleTimeout: Infinity,
  recordTiming: false,
  // Or the event loop would stand still between jobs, and with it a plugin's streams and timers.
  atomics: 'disabled',
  resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
});
const watchdog = new Watchdog(moveTimeout, (id, fault) => retire({ id, outcome: { fault } }));

function answer(reply: JobReply): void {
  if (jobs.delete(reply.id) && process.connected) process.send?.(reply, () => {});
}

/** Answers a job and ends its thread, so that nothing that a plugin left there can reach another job. */
function retire(reply: JobReply): void {
  if (reply.id === 0 && 'outcome' in reply) {
    strayFault ??= (reply.outcome as { fault: Fault }).fault;
    for (const id of jobs.keys()) retire({ id, outcome: { fault: strayFault } });
    return;
  }
  watchdog.forgetThreadOf(reply.id);
  const job = jobs.get(reply.id);
  const ending = [...endings].find(({ heartbeat }) => heartbeat.job === reply.id);
  const cause = 'outcome' in reply ? (reply.outcome as { fault?: Fault } | undefined)?.fault : undefined;
  answer(reply);
  void finish(ending, cause).then(() => process.connected && job?.abort());
}

async function finish(ending: ThreadEnding | undefined, cause?: Fault): Promise<void> {
  if (!ending) return;
  await ending.finish(cause);
  endings.delete(ending);
}

/** The games stand, so it is only told. Whoever opened the pool may be gone by now. */
function warnOfTeardown({ label, source }: TeardownOwner, fault: Fault): void {
  const warning = harmless(`Warning: ${label} was not torn down. ${faultLine(fault, source)}`);
  if (!warnings.has(warning)) process.stderr.write(`${warning}\n`);
  warnings.add(warning);
}

/** For a thread that has ended by itself. */
function onThreadError(id: number, error: NodeJS.ErrnoException): void {
  const call = watchdog.callOf(id);
  const isFull = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
  const detail = isFull ? 'ran out of memory' : `ended its thread with ${error}`;
  // A heap that a plugin has nearly filled may run over while a job is on its way in or out.
  if (call || (isFull && endings.size > 0) || id === 0)
    retire({ id, outcome: { fault: { kind: 'crash', detail, ...call } } });
  else answer(cannotStart(id, error.message));
}

pool.on('message', (message: ThreadMessage) => {
  if ('retired' in message) retire(message.retired);
  if (!('heartbeat' in message)) return;
  const heartbeat = new Heartbeat(message.heartbeat);
  watchdog.watch(message.threadId, heartbeat);
  endings.add(new ThreadEnding(message.threadId, heartbeat, message.port, loadTimeout(moveTimeout), warnOfTeardown));
  process.send?.('started', () => {});
});
pool.on('error', (error) => onThreadError(0, error));

process.on('message', (request: JobRequest) => {
  const { id } = request;
  const ending = new AbortController();
  jobs.set(id, ending);
  if (strayFault) return answer({ id, outcome: { fault: strayFault } });
  pool.options.maxThreads = request.threads;
  pool.run(request, { signal: ending.signal }).then(answer, (error) => jobs.has(id) && onThreadError(id, error));
});

/** Not process.exit, which waits for a thread that is stuck in a system call. */
async function end(): Promise<void> {
  while (endings.size > 0) await Promise.all([...endings].map((ending) => finish(ending)));
  killProcessGroup(process.pid);
  process.kill(process.pid, 'SIGKILL');
}
process.on('disconnect', end);
process.stderr.on('error', () => {});
if (!process.connected) void end();
// A signal that is sent to all of the command's processes must not pass for a crash.
for (const name of SIGNALS) process.on(name, () => {});
