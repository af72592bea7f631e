// What --redis costs: npm run bench:remote -- [SECONDS OF A RUN = 60] [RUNS = 3]. It needs redis-server on PATH.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Redis } from 'ioredis';
import { goBoom, interleave, MAIN, printFigures, rough } from './measure.ts';

const STRATEGIES = ['monte-carlo', 'greedy-shed'];
const [seconds = 60, runs = 3] = process.argv.slice(2).map(Number);
if (!(seconds > 0 && Number.isInteger(runs) && runs > 0)) throw new Error('Usage: bench:remote -- [SECONDS] [RUNS]');
const workers = availableParallelism();
const bench = { scratch: mkdtempSync(join(tmpdir(), 'go-boom-bench-')), runs };
const built = (path) => import(pathToFileURL(resolve('dist/src', path)).href);

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Whole runs on the clock, each way in turn. Redis, the worker and the coordinator share this machine's cores. */
function overhead(url) {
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
  const stretch = ({ wall, decisionSeconds }) => wall / decisionSeconds;
  printFigures(`Through Redis against local threads: ${rough(games)} games on ${workers} threads`, [
    ['local, seconds', rounds.map(({ local }) => local.wall)],
    ['through Redis, seconds', rounds.map(({ remote }) => remote.wall)],
    ['through Redis / local', rounds.map(({ local, remote }) => remote.wall / local.wall), ['at most', 1.05]],
    ['the same, for each second of decisions', rounds.map(({ local, remote }) => stretch(remote) / stretch(local))],
  ]);
}

/** This process is the coordinator. Batches of one quick deal keep it as busy as a large crew would. */
async function costPerBatch(url, redis) {
  const { validateSpec } = await built('experiment/spec/validate.js');
  const { planCells } = await built('experiment/spec/cells.js');
  const { loadEntrants } = await built('experiment/spec/entrants.js');
  const { openExecutor } = await built('experiment/executors.js');
  const { playStretches } = await built('experiment/scheduler.js');
  const { EMPTY_TALLY, mergeTallies } = await built('experiment/tally.js');
  const experiment = validateSpec({ strategies: ['random', 'greedy-shed'], players: ['4'], redis: url });
  const { strategies } = await loadEntrants(experiment, {});
  const [cell] = planCells(experiment.settings, strategies.length, false).cells;
  const match = { ...cell, seed: 'bench', strategies, field: null, playOn: false, moveTimeout: 30, gamesCsv: false };
  const batches = Math.ceil(100 * seconds);
  const executor = await openExecutor(experiment.execution, {});

  async function cpuSeconds() {
    const info = await redis.info('cpu');
    const { user, system } = process.cpuUsage();
    const spent = [...info.matchAll(/used_cpu_(?:sys|user):([\d.]+)/g)].map(([, value]) => Number(value));
    return { coordinator: (user + system) / 1e6, redis: spent[0] + spent[1] };
  }

  const costs = { coordinator: [], redis: [] };
  // The first round only warms the code up.
  for (let round = 0; round <= runs; round++) {
    let total = EMPTY_TALLY;
    const before = await cpuSeconds();
    await playStretches(executor, [{ match, firstDeal: 0, endDeal: batches, nextBorder: (deals) => deals + 1 }], {
      onPlayed(_, { tally }) {
        total = mergeTallies(total, tally);
      },
    });
    const after = await cpuSeconds();
    for (const name of round > 0 ? Object.keys(costs) : []) {
      costs[name].push((1000 * (after[name] - before[name])) / total.deals);
    }
  }
  await executor.close();
  printFigures(`CPU milliseconds for each of ${rough(batches)} batches`, Object.entries(costs));
}

const port = await freePort();
const url = `redis://127.0.0.1:${port}`;
const children = [spawn('redis-server', ['--port', port, '--bind', '127.0.0.1', '--save', ''], { stdio: 'ignore' })];
const redis = new Redis(url).on('error', () => {});
try {
  await redis.ping();
  const words = [MAIN, 'worker', '--redis', url, '--workers', workers];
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
