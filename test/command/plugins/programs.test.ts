// Python files and other programs, through the real command.
import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isRunning, workspace } from '../../support/cli.js';
import { PYTHON } from '../../support/python.js';
import { eventually, REDIS_SERVER, says, startRedis } from '../../support/redis.js';
import { textOf } from '../../support/tree.js';

const SMALL = '--seed 3 --no-report --games-csv';
const CHANCY = {
  'bots/chancy.py': `from lib.pick import pick
params = {"risk": {"default": 0, "integer": True}}
def choose(view, context):
    return pick(view, context)`,
  'bots/lib/pick.py': `def pick(view, context):
    if context.rng.randrange(50) < context.params.risk:
        raise ValueError("too risky")
    return context.rng.choice(list(set(view.legal)))`,
};

describe.skipIf(!PYTHON)('a Python strategy', () => {
  const w = workspace({
    ...CHANCY,
    ...Object.fromEntries(['mirror.py', 'mirror.mjs'].map((name) => [name, textOf(`test/python/${name}`)])),
    'my bots; $x/greedy copy.py': `\ufeff${textOf('test/python/greedy.py').replaceAll('\n', '\r\n')}`,
    'loops.py': 'import os\ndef choose(view):\n    print("stuck", os.getpid())\n    while True: pass',
    'sleeps.py': 'import os, time\ndef setup(): print("pid", os.getpid())\ndef choose(view): time.sleep(100)',
    'splits.py':
      'def choose(view, context):\n    context.record("risk", 1, context.rng.randrange(999))\n    return view.legal[0]',
    'dice.py': 'import random\ndef choose(view): return random.choice(view.legal)',
  });

  test('that copies greedy-shed plays its games', async () => {
    const variants = [
      'standard',
      'double-deck:ace=low,card-points=five-ten',
      'turned-up:card-points=face,ace-points=11',
    ];
    const flags = `random ${SMALL} --games 16 --workers 1 --variant ${variants.join(' --variant ')} --out`.split(' ');
    await w.succeed(['compare', 'greedy-shed', ...flags, 'built-in']);
    await w.succeed(['compare', 'greedy-shed=my bots; $x/greedy copy.py', ...flags, 'copy']);
    expect(w.csvFiles('copy')).toEqual(w.csvFiles('built-in'));
  });

  test('is handed what a JavaScript one is, and records and prints alike', async () => {
    const flags = `random ${SMALL} --games 3 --players 3 --workers 1 --variant double-deck+turned-up:rounds=2 --out`;
    const [python, javaScript] = await Promise.all(
      ['py', 'mjs'].map(async (kind) => {
        const { stderr } = await w.succeed(`tournament ./mirror.${kind}:lean=2,mood=é ${flags} ${kind}`);
        const printed = stderr.match(/^\[.*$/gm).map((line) => JSON.parse(line));
        return { printed, files: w.csvFiles(kind) };
      }),
    );
    expect(python.printed.length).toBeGreaterThan(100);
    expect(python.printed.at(-1)).toEqual(['teardown', 'é']);
    expect(python).toEqual(javaScript);
  });

  test('that records too many groups is told the line', async () => {
    const { status, stderr } = await w.run('tournament ./splits.py random --games 40 --workers 1 --out splits');
    expect([status, stderr]).toEqual([
      3,
      expect.stringMatching(/split "risk" into more than 128 groups.*splits\.py:2/s),
    ]);
  });

  test('gives the same bytes on any workers and through Redis, though it is played on from faults', async (context) => {
    const command = `tournament ./bots/chancy.py:risk=1 random ${SMALL} --games 40 --on-fault play-on --out`;
    await w.succeed(`${command} one --workers 1`);
    await w.succeed(`${command} two --workers 2`);
    expect(w.csvFiles('two')).toEqual(w.csvFiles('one'));
    expect(w.csv('one/win-rates.csv').some(({ faults }) => Number(faults) > 4)).toBe(true);
    expect((await w.succeed('replay one --game 30 --judge ./bots/chancy.py')).stderr).not.toMatch(/Warning/);
    if (!REDIS_SERVER) return;
    const redis = await startRedis(context);
    const own = await redis.worker(workspace(CHANCY));
    await w.succeed(`${command} own --redis ${redis.url}`);
    expect(w.csvFiles('own')).toEqual(w.csvFiles('one'));
    own.child.kill();
    await own.ended;
    await redis.worker(workspace(), `--redis ${redis.url} --accept-code`);
    const { stderr } = await w.run(`tournament ./bots/chancy.py:risk=1 random --out sent --redis ${redis.url}`);
    expect(stderr).toMatch(/threw ValueError: too risky.*code: +\.\/bots\/lib\/pick\.py:3/s);
  });

  test('that hangs is ended, with its line and what it printed', async () => {
    const { status, stderr } = await w.run('tournament ./loops.py random --move-timeout 0.3 --workers 1 --out loops');
    expect(status).toBe(3);
    expect(stderr).toMatch(/its choose did not return within 0\.3 s.*legal: .*code: +\.\/loops\.py:4/s);
    expect(isRunning(Number(/stuck (\d+)/.exec(stderr)[1]))).toBe(false);
  });

  test('does not outlive a command that is killed', async () => {
    const run = w.start('tournament ./sleeps.py random --workers 1 --out sleeps');
    await says(run, 'pid ');
    const pid = Number(/pid (\d+)/.exec(run.output.stderr)[1]);
    expect(isRunning(pid)).toBe(true);
    run.child.kill('SIGKILL');
    await eventually(() => expect(isRunning(pid)).toBe(false));
  });

  test('fails the check if it does not repeat', async () => {
    const { status, stdout } = await w.run('check ./dice.py --games 5');
    expect(status).toBe(3);
    expect(stdout).toMatch(/- +takes chance only from rng: not checked.*FAIL +repeats its games.*context\.rng/s);
  });
});

test('a program that never answers is ended, even if it ignores the signal', async () => {
  const w = workspace({ mute: `#!/bin/sh\ntrap '' USR2\necho '{"name":"mute"}'\nwhile read -r line; do :; done\n` });
  chmodSync(w.path('mute'), 0o755);
  const { stdout } = await w.succeed(
    'tournament ./mute random greedy-shed --move-timeout 0.2 --on-fault exclude --games 4 --workers 1 --no-report --json',
  );
  expect(JSON.parse(stdout).excluded).toMatchObject([{ reason: expect.stringMatching(/within 0\.2 s.*flush/i) }]);
});
