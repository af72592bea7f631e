import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isRunning, workspace } from '../../support/cli.js';
import { hasGymnasium, PYTHON, PYTHON_ENV } from '../../support/python.js';
import { eventually } from '../../support/redis.js';
import { fromRoot, textOf } from '../../support/tree.js';

const HAS_GYMNASIUM = hasGymnasium();

const w = workspace({
  'watcher.py': textOf('test/python/watcher.py'),
  // Its play depends on its memory, its hook and its stream.
  'moody.py': `def memory(): return [0]
def on_round_end(round, context): context.memory[0] += round.totals[round.seat] + len(round.history)
def choose(view, context): return view.legal[(context.memory[0] + context.rng.randrange(2)) % len(view.legal)]`,
  'touchy.mjs': `export default { name: 'touchy', choose(view) {
    if (view.round === 2) throw new Error('enough');
    return view.legal[0];
  } };`,
  'peeker.mjs': `const kept = new Set();
    export default { name: 'peeker', choose(view) {
      kept.add(view);
      for (const one of kept) console.error(String(one.hand) === String(view.hand) || one.hand.length === 0 ? 'own' : 'other');
      return view.legal[0];
    }, onRoundEnd() {
      for (const one of kept) console.error(one.hand.length === 0 ? 'own' : 'other');
    } };`,
  'hasty.mjs': `export default { name: 'hasty', choose: (view) => view.legal[0], async onRoundEnd() {} };`,
  'which.py':
    'import sys\nwith open("which.txt", "w") as file: file.write(sys.executable)\ndef choose(view): return view.legal[0]',
  'only-node/.keep': '',
  'pid.py': 'import os\ndef setup(): print(os.getpid(), os.getppid())\ndef choose(view): return view.legal[0]',
});

test.skipIf(!HAS_GYMNASIUM)('the environments pass their tests in Python', async () => {
  const table = '--players 3 --variant double-deck+turned-up:target=50';
  await w.succeed(
    `tournament ./watcher.py --field ./moody.py ${table} --games 12 --seed 7 --games-csv --workers 1 --no-report --out run`,
  );
  await w.succeed(
    'tournament greedy-shed --field random --field card-counter --players 3 --games 24 --seed 7 --games-csv --no-report --out pool',
  );
  symlinkSync(process.execPath, w.path('only-node/node'));
  const { status, stderr } = await w.launch(PYTHON, [fromRoot('test/python/environments.py')], PYTHON_ENV).ended;
  expect(status, stderr).toBe(0);
  expect(stderr).toContain('Ran 10 tests');
});

test.skipIf(!HAS_GYMNASIUM)('no process outlives a learner that is killed', async () => {
  const code = 'import os; from go_boom.env import *; env = GoBoomEnv("./pid.py"); os.kill(os.getpid(), 9)';
  const { stderr } = await w.launch(PYTHON, ['-c', code], PYTHON_ENV).ended;
  const pids = /^(\d+) (\d+)$/m.exec(stderr).slice(1).map(Number);
  await eventually(() => expect(pids.filter(isRunning)).toEqual([]));
});

test.skipIf(!HAS_GYMNASIUM)('a view that an opponent keeps shows no other hand, at any table', async () => {
  const code = `from go_boom.env import *
envs = GoBoomVectorEnv(2, "./peeker.mjs")
_, info = envs.reset(seed=1)
for _ in range(40): info = envs.step(info["action_mask"].argmax(axis=1))[-1]`;
  const { status, stderr } = await w.launch(PYTHON, ['-c', code], PYTHON_ENV).ended;
  expect(status, stderr).toBe(0);
  expect(new Set(stderr.trim().split('\n'))).toEqual(new Set(['own']));
});
