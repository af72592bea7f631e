// The right strategy is blamed, or none, and nothing is left running.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { HANG, isRunning, MAIN, workspace } from '../../support/cli.js';

const plugin = (name, members = '', top = '') =>
  `${top}\nexport default { name: '${name}', choose: (view) => view.legal[0],\n${members} };`;
const QUICK = '--seed 1 --workers 1 --no-report';
const onLinux = test.runIf(process.platform === 'linux');

onLinux('search and the decisions of a replay work under a limit on address space', async () => {
  const command = `ulimit -v 8000000; "$0" "$1" tournament monte-carlo random --games 20 --workers 2 --json --out run &&
    "$0" "$1" replay run --game 0 --decisions`;
  const { status, stdout, stderr } = await workspace().launch('sh', ['-c', command, process.execPath, MAIN]).ended;
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toContain('"roundMargin"');
});

test('a plugin that fills the heap is excluded, not the one that meets the full heap', async () => {
  const w = workspace({
    'leaks.js': plugin('leaks', 'memory() { kept.push(new Array(1e4).fill(0.5)); }', 'const kept = [];'),
    'busy.js': plugin('busy', 'memory: () => new Array(6e4).fill(0.5)'),
  });
  const words = `tournament ./busy.js ./leaks.js random --games 3000 --on-fault exclude --json ${QUICK}`;
  const { stdout } = await w.run(words, { NODE_OPTIONS: '--max-old-space-size=60' });
  expect(JSON.parse(stdout).excluded).toEqual([{ strategy: 'leaks', reason: expect.stringMatching(/memory|crashed/) }]);
});

test("what one plugin's setup left running is not laid on the one that loads next", async () => {
  const failing = "setup() { sleep(100).then(() => Promise.reject('late')); }";
  const top = "import { setTimeout as sleep } from 'node:timers/promises';";
  const w = workspace({
    'first.js': plugin('first', failing, top),
    'slow.js': plugin('slow', 'setup: () => sleep(500)', top),
  });
  const { excluded } = await w.json(`tournament ./first.js ./slow.js --games 4 --on-fault exclude ${QUICK}`);
  expect(excluded.map(({ strategy }) => strategy)).toEqual(['first']);
});

onLinux('a worker that cannot start is no fault of a plugin', async () => {
  const w = workspace({ 'p.js': plugin('p'), 'dies.cjs': "if (process.send) process.kill(process.pid, 'SIGKILL');" });
  const { status, stderr } = await w.run('tournament ./p.js random --on-fault exclude', {
    NODE_OPTIONS: '--require ./dies.cjs',
  });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^go-boom: Cannot start a worker/)]);
});

test('a flag of Node whose value is a word of its own reaches the workers whole', async () => {
  const words = [
    '--disable-warning',
    'ExperimentalWarning',
    MAIN,
    ...`tournament random --games 4 ${QUICK}`.split(' '),
  ];
  expect(await workspace().launch(process.execPath, words).ended).toMatchObject({ status: 0, stderr: '' });
});

test('a loop that prints to a reader who is slow still times out', async () => {
  const w = workspace({ 'loud.js': plugin('loud', "choose() { for (;;) console.log('x'.repeat(1e3)); }") });
  const { child, ended } = w.start(`tournament ./loud.js --move-timeout 0.3 ${QUICK}`);
  child.stderr.on('data', () => {
    child.stderr.pause();
    setTimeout(() => child.stderr.resume(), 100);
  });
  expect((await ended).status).toBe(3);
});

test('a stall that does not come again is laid on nobody', async () => {
  const stall = `onRoundEnd() { if (!existsSync('stalled')) { writeFileSync('stalled', ''); ${HANG}; } }`;
  const w = workspace({
    'unlucky.js': plugin('unlucky', stall, "import { existsSync, writeFileSync } from 'node:fs';"),
    'other.js': plugin('other'),
  });
  const { status, stderr } = await w.run(
    `tournament ./unlucky.js ./other.js --move-timeout 1 --on-fault exclude ${QUICK}`,
  );
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^go-boom: A worker did not return.*No strategy does so by itself/),
  ]);
});

test('time that a plugin waits for its output to be read does not count', async () => {
  const w = workspace({ 'loud.js': plugin('loud', "memory() { console.log('x'.repeat(1e5)); }") });
  const { child, output, ended } = w.start(`tournament ./loud.js --games 8 --move-timeout 1 ${QUICK}`);
  await expect.poll(() => output.stderr.length, { timeout: 30_000, interval: 1 }).toBeGreaterThan(0);
  child.stderr.pause();
  await sleep(2500);
  child.stderr.resume();
  expect((await ended).status).toBe(0);
});

test("an exclusion's reason has the cards, and a short command that finds the fault", async () => {
  const w = workspace({
    'rare.js': plugin(
      'rare',
      "choose(view, { rng }) { if (!rng.below(500)) throw new Error('rare'); return view.legal[0]; }",
    ),
  });
  const { excluded } = await w.json(`tournament random ./rare.js greedy-shed --games 300 --on-fault exclude ${QUICK}`);
  const [, command] = /hand \w.+; legal \w.+\)\. Look for it with: go-boom (.+)/.exec(excluded[0].reason);
  expect(command).toBe('check ./rare.js --players 3');
  expect(await w.run(command)).toMatchObject({ status: 3, stdout: expect.stringContaining('Error: rare') });
});

describe('the event loop turns between batches', () => {
  test("so a plugin's stream reaches its file", async () => {
    const members =
      "setup: () => createWriteStream('log'), choose(view, { shared }) { shared.write('x'); return view.legal[0]; }";
    const w = workspace({ 'logs.js': plugin('logs', members, "import { createWriteStream } from 'node:fs';") });
    await w.succeed(`tournament ./logs.js --games 400 --out run ${QUICK}`);
    expect(w.read('log').length).toBeGreaterThan(10_000);
  });

  test.each([
    ['a rejection', "memory() { Promise.reject(new Error('late')); }"],
    ['a rejection with no stack', "memory() { Promise.reject('late'); }"],
    ['a timer', "memory() { setImmediate(() => { throw new Error('late'); }); }"],
  ])('so %s surfaces, and its plugin is excluded', async (_, members) => {
    const w = workspace({ 'late.js': plugin('late', members), 'sound.js': plugin('sound') });
    const { excluded } = await w.json(`tournament ./sound.js ./late.js --games 40 --on-fault exclude ${QUICK}`);
    expect(excluded).toEqual([
      { strategy: 'late', reason: expect.stringMatching(/^\.\/late\.js.*left running threw.*late/) },
    ]);
  });
});

onLinux.each([
  ['loads', (code) => `${code}; for (;;);`],
  ['plays', (code) => `module.exports = { name: 'p', choose() { ${code}; for (;;); } };`],
])('kill -9 while a plugin %s leaves no process, not even one that the plugin started', async (_, source) => {
  const start = "const { pid } = require('child_process').spawn('sleep', ['600'])";
  const w = workspace({ 'p.cjs': source(`${start}; require('fs').writeFileSync('pids', [process.pid, pid].join())`) });
  const { child } = w.start(`tournament ./p.cjs ${QUICK}`);
  await expect.poll(() => existsSync(w.path('pids')) && w.read('pids'), { timeout: 30_000 }).toMatch(/,/);
  child.kill('SIGKILL');
  await expect.poll(() => w.read('pids').split(',').map(Number).filter(isRunning), { timeout: 10_000 }).toEqual([]);
});
