import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { HANG, workspace } from '../../support/cli.js';

/** Notes each setup, and each teardown once it has awaited something. */
const keeper = (more = '') => `import { appendFileSync } from 'node:fs';
export default {
  name: 'keeper',
  params: { weight: { default: 0, min: 0, max: 1 } },
  setup() { const id = crypto.randomUUID(); appendFileSync('setups', id + '\\n'); return { id }; },
  choose: (view) => view.legal[0],
  async teardown({ id }) { await new Promise((done) => setTimeout(done, 20)); appendFileSync('teardowns', id + '\\n'); },
  ${more}
};`;

const other = (members: string) => `export default { name: 'other', choose: (view) => view.legal[0],\n${members} };`;

function project(files: Record<string, string> = {}) {
  const space = workspace({ 'keeper.mjs': keeper(), ...files });
  const ids = (name: string) => space.read(name).trim().split('\n').sort();
  /** Gives how many setups there were. */
  function expectEachTornDown() {
    expect(ids('teardowns')).toEqual(ids('setups'));
    return ids('setups').length;
  }
  return { ...space, expectEachTornDown };
}

test('one that throws or hangs is told with its line, and costs neither the results nor other teardowns', async () => {
  const { run, csv, expectEachTornDown } = project({
    'throws.mjs': other('teardown() { throw new Error("no disk"); }'),
    'hangs.mjs': other(`teardown() { ${HANG}; }`),
  });
  const { status, stderr } = await run(
    'tournament a=./throws.mjs b=./hangs.mjs ./keeper.mjs --games 12 --workers 2 --move-timeout 1 --no-report --out run',
  );
  expect(stderr.match(/Warning.*/g)).toEqual([
    'Warning: a was not torn down. ./throws.mjs:2: Its teardown threw Error: no disk',
    'Warning: b was not torn down. ./hangs.mjs:2: Its teardown did not return within 5 s (see --move-timeout)',
  ]);
  expect([status, csv('run/win-rates.csv').length]).toEqual([0, 3]);
  expectEachTornDown();
});

test.each([
  ['throws', 'choose() { throw new Error("no"); }', 3],
  ['never returns', `choose() { ${HANG}; }`, 3],
  ['fails in its setup', 'setup() { throw new Error("no"); }, teardown() { console.log("unearned"); }', 2],
])('it runs after another strategy %s', async (_, members, status) => {
  const { run, expectEachTornDown } = project({ 'other.mjs': other(members) });
  const outcome = await run('tournament ./keeper.mjs ./other.mjs --games 8 --workers 1 --move-timeout 0.3');
  expect(outcome).toMatchObject({ status, stderr: expect.not.stringMatching(/unearned|torn down/) });
  expectEachTornDown();
});

test('it runs after Ctrl-C in the middle of a long move, and when the command is killed', async () => {
  for (const signal of ['SIGINT', 'SIGKILL'] as const) {
    const slow = keeper(`onRoundEnd() { appendFileSync('playing', ''); ${signal === 'SIGINT' ? HANG : ''} },`);
    const { start, path, expectEachTornDown } = project({ 'keeper.mjs': slow });
    const { child, ended } = start('tournament ./keeper.mjs random --games 1e9 --workers 1 --move-timeout 100');
    await vi.waitUntil(() => existsSync(path('playing')), 30_000);
    child.kill(signal);
    await ended;
    // Two for its moves, and the one that plays.
    expect(expectEachTornDown()).toBe(3);
  }
});

test('it runs for each candidate that a tuning lets go of', async () => {
  const { succeed, expectEachTornDown } = project();
  await succeed('tune ./keeper.mjs --field random --games 2000 --workers 1');
  expect(expectEachTornDown()).toBeGreaterThan(4);
});

test('one that is under way when the command is killed gets to its end', async () => {
  const slow = keeper().replace('await new', "appendFileSync('begun', ''); await new").replace('20', '500');
  const { start, path, expectEachTornDown } = project({ 'keeper.mjs': slow });
  const { child, ended } = start('tournament ./keeper.mjs random --games 1e9 --workers 1');
  await vi.waitUntil(() => existsSync(path('begun')), 30_000);
  child.kill('SIGKILL');
  await ended;
  expect(expectEachTornDown()).toBe(1);
});
