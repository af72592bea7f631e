// What --redis costs: npm run bench:remote -- [SECONDS OF A RUN = 60] [RUNS = 3]. It needs redis-server on PATH.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { RedisAddress } from '../src/options/redis-address.js';
import { RemoteExecutor } from '../src/remote/coordinator/executor.js';
import { matchOf } from '../src/run/batch.js';
import { planExperiment } from '../src/run/planning.js';
import { playRanges } from '../src/run/scheduler.js';
import { experimentOf } from '../src/run/settings.js';
import { TallyTotal } from '../src/tally/tally.js';
import { withSession } from '../src/workers/session.js';
import { type Bench, goBoom, interleave, MAIN, type Played, printFigures, rough } from './measure.js';

const STRATEGIES = ['monte-carlo', 'greedy-shed'];
const [seconds = 60, runs = 3] = process.argv.slice(2).map(Number);
if (!(seconds > 0 && Number.isInteger(runs) && runs > 0)) throw new Error('Usage: bench:remote -- [SECONDS] [RUNS]');
const workers = availableParallelism();
const bench: Bench = { scratch: mkdtempSync(join(tmpdir(), 'go-boom-bench-')), runs, scaled: (games) => games };

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Whole runs on the clock, each way in turn. Redis, the worker and the coordinator share this machine's cores. */
function overhead(url: string): void {
  const command = `tournament ${STRATEGIES.join(' ')} --players 4`;
  let games = 200;
  for (const aim of [seconds / 10, seconds]) {
    games = Math.ceil((games * aim) / goBoom(bench, command, games, { workers }).wall);
  }
  const rounds = interleave(bench, () => ({
    local: goBoom(bench, command, games, { workers }),
    remote: goBoom(bench, `${command} --redis ${url}`, games),
  }));
  if (rounds.some(({ local, remote }) => local.winRate !== remote.winRate)) throw new Error('The results differ.');
  // Both play the same games, so this cancels a change in the machine's speed between the two runs.
  const stretch = ({ wall, decisionSeconds }: Played): number => wall / decisionSeconds;
  printFigures(`Through Redis against local threads: ${rough(games)} games on ${workers} threads`, [
    ['local, seconds', rounds.map(({ local }) => local.wall)],
    ['through Redis, seconds', rounds.map(({ remote }) => remote.wall)],
    ['through Redis / local', rounds.map(({ local, remote }) => remote.wall / local.wall), ['at most', 1.05]],
    ['the same, for each second of decisions', rounds.map(({ local, remote }) => stretch(remote) / stretch(local))],
  ]);
}

/** This process is the coordinator. Batches of one quick deal keep it as busy as many workers would. */
async function costPerBatch(url: string, redis: Redis): Promise<void> {
  const experiment = experimentOf({ strategies: ['random', 'greedy-shed'], players: ['4'], seed: 'bench' });
  const plan = await withSession({}, (session) => planExperiment(experiment, session));
  const batches = Math.ceil(100 * seconds);
  const range = {
    match: matchOf(plan.cells[0], plan),
    firstDeal: 0,
    endDeal: batches,
    nextBorder: (deals: number) => deals + 1,
  };
  const executor = new RemoteExecutor(new RedisAddress(url), plan, () => {});

  async function cpuSeconds(): Promise<{ coordinator: number; redis: number }> {
    const info = await redis.info('cpu');
    const { user, system } = process.cpuUsage();
    const spent = [...info.matchAll(/used_cpu_(?:sys|user):([\d.]+)/g)].map(([, value]) => Number(value));
    return { coordinator: (user + system) / 1e6, redis: spent[0] + spent[1] };
  }

  const costs: Record<'coordinator' | 'redis', number[]> = { coordinator: [], redis: [] };
  for (let round = 0; round <= runs; round++) {
    const total = new TallyTotal();
    const before = await cpuSeconds();
    await playRanges(executor, [range], {
      onPlayed(_, { tally }) {
        total.add(tally);
        return undefined;
      },
    });
    const after = await cpuSeconds();
    // The first round only warms the code up.
    if (round === 0) continue;
    for (const name of ['coordinator', 'redis'] as const)
      costs[name].push((1000 * (after[name] - before[name])) / total.deals);
  }
  await executor.close();
  printFigures(`CPU milliseconds for each of ${rough(batches)} batches`, Object.entries(costs));
}

const port = await freePort();
const url = `redis://127.0.0.1:${port}`;
const children = [
  spawn('redis-server', ['--port', `${port}`, '--bind', '127.0.0.1', '--save', ''], { stdio: 'ignore' }),
];
const redis = new Redis(url).on('error', () => {});
try {
  await redis.ping();
  const words = [MAIN, 'worker', '--redis', url, '--workers', `${workers}`];
  children.push(spawn(process.execPath, words, { stdio: 'ignore' }));
  while ((await redis.scard('go-boom:workers')) === 0) {
    if (children[1].exitCode !== null) throw new Error('The worker did not start.');
    await sleep(100);
  }
  overhead(url);
  await costPerBatch(url, redis);
} finally {
  redis.disconnect();
  for (const child of children) child.kill();
  rmSync(bench.scratch, { recursive: true });
}
