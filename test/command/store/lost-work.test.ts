// Finished games are never discarded without --force.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { MAIN, workspace } from '../../support/cli.js';

const QUICK = '--seed 1 --workers 1';

test.each([
  ['does not load', "setup: () => readFileSync('weights.json'), choose: (view) => view.legal[0]", 2],
  ['is at fault', "onGameEnd: () => readFileSync('weights.json'), choose: (view) => view.legal[0]", 3],
])('resume refuses to exclude a plugin that %s', async (_, members, status) => {
  const w = workspace({
    'p.js': `import { readFileSync } from 'node:fs'; export default { name: 'p', ${members} };`,
    'weights.json': '',
  });
  await w.succeed(
    `tournament ./p.js random greedy-shed --games 30 --on-fault exclude --no-report --games-csv --out run ${QUICK}`,
  );
  const before = w.csvFiles('run');
  rmSync(w.path('weights.json'));
  expect(await w.run('resume run --games 60')).toMatchObject({
    status,
    stderr: expect.stringContaining('would discard the games'),
  });
  w.write('weights.json', '');
  await w.succeed('resume run --games 30 --no-report');
  expect(w.csvFiles('run')).toEqual(before);
});

test.skipIf(process.platform === 'win32')(
  'a run whose folder was replaced while it was suspended writes nothing more',
  async () => {
    const w = workspace();
    const first = w.start(`tournament random --games 1e9 --out run ${QUICK}`);
    await vi.waitUntil(() => existsSync(w.path('run/run.json')), 30_000);
    first.child.kill('SIGSTOP');
    rmSync(w.path('run'), { recursive: true });
    await w.succeed(`tournament greedy-shed --games 8 --no-report --out run ${QUICK}`);
    const files = () => readdirSync(w.path('run')).map((name) => w.read(`run/${name}`));
    const second = files();
    first.child.kill('SIGCONT');
    expect(await first.ended).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('the lock of this run is gone'),
    });
    expect(files()).toEqual(second);
  },
);

/** Runs the command with Node's `fs` changed by `patch`. */
function runPatched(w, patch, words) {
  w.write('patch.cjs', `const fs = require('fs'); ${patch}; require('module').syncBuiltinESMExports();`);
  return w.launch(process.execPath, ['--require', './patch.cjs', MAIN, ...words.split(' ')]).ended;
}

test('without /proc, the lock of a process id that was used again is taken over once it is stale', async ({
  onTestFinished,
}) => {
  const w = workspace();
  const killed = w.start(`tournament random --games 1e9 --out run ${QUICK}`);
  await vi.waitUntil(() => existsSync(w.path('run/run.json')), 30_000);
  killed.child.kill('SIGKILL');
  await killed.ended;
  const unrelated = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 1e5)']);
  onTestFinished(() => unrelated.kill());
  const lock = readdirSync(w.path('run')).find((name) => name.includes('lock'));
  const reused = w.path('run', lock.replace(/\d+-\d+$/, `${unrelated.pid}-0`));
  renameSync(w.path('run', lock), reused);
  const patch = `const { readFileSync } = fs;
    fs.readFileSync = (path, ...rest) => readFileSync(String(path).startsWith('/proc') ? '/absent' : path, ...rest)`;
  const words = `tournament random --games 8 --no-report --out run --force ${QUICK}`;
  utimesSync(reused, new Date(), new Date());
  expect((await runPatched(w, patch, words)).stderr).toContain('Another process is writing');
  utimesSync(reused, 0, 0);
  expect((await runPatched(w, patch, words)).status).toBe(0);
});

test("--no-report holds for one resume, and a user's own report.html is not announced", async () => {
  const w = workspace({ 'mine/report.html': 'mine' });
  expect((await w.succeed(`tournament random --games 8 --no-report --out mine ${QUICK}`)).stdout).not.toContain(
    'Report:',
  );
  await w.succeed(`tournament random --games 8 --out run ${QUICK}`);
  expect((await w.succeed('resume run --games 12 --no-report')).stdout).not.toContain('Report:');
  expect((await w.succeed('resume run --games 16')).stdout).toContain('Report:');
});

test('an error that follows Ctrl-C is still told', async () => {
  const w = workspace();
  const patch = `fs.renameSync = () => { process.emit('SIGINT'); throw new Error('disk on fire'); }`;
  const outcome = await runPatched(w, patch, `tournament random --games 8 --out run ${QUICK}`);
  expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining('disk on fire') });
});
