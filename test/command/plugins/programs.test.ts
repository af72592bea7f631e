// Python files and other programs, through the real command.
import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isRunning, MAIN, workspace } from '../../support/cli.js';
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
    'sleeps.py':
      'import os, time\ndef setup(): print("pid", os.getpid())\ndef on_round_end(): time.sleep(100)\ndef choose(view): return view.legal[0]',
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

describe('a shell program', () => {
  const shell = (onChoose, first = '#!/bin/sh') => `${first}
while read -r line; do case $line in
  *'"hello"'*) echo '{"name":"shell","view":[],"ignores":["roundEnd","gameEnd"]}' ;;
  *'"choose"'*) rest=\${line#*'"legal":["'}; answer='{"card":"'\${rest%%'"'*}'"}'; ${onChoose}; echo "$answer" ;;
esac; done </dev/stdin\n`;
  const files = {
    talks: shell('echo thinking >/dev/stderr'),
    floods: shell('[ -n "$said" ] || head -c 3000000 /dev/zero | tr "\\0" x >&2; said=1'),
    stutters: shell('case $line in *2C*3C*4C*) echo "$answer" ;; esac'),
    crlf: shell(':', '#!/usr/bin/env sh').replaceAll('\n', '\r\n'),
  };
  const w = workspace(files);
  for (const name of Object.keys(files)) chmodSync(w.path(name), 0o755);

  test('can open /dev/stdin and /dev/stderr', async () => {
    const { stderr } = await w.succeed(`tournament ./talks random --games 4 --workers 1 ${SMALL} --out talks-run`);
    const [{ decisions }] = JSON.parse(w.read('talks-run/run.json')).timings.strategies;
    expect(stderr).toBe('thinking\n'.repeat(decisions));
  });

  test('that prints more than a pipe holds gets to its answer, and the first MiB is kept', async () => {
    const { stderr } = await w.succeed(`tournament ./floods random --games 2 --workers 1 ${SMALL}`);
    expect(stderr.replace('x'.repeat(2 ** 20), 'MiB').slice(0, 99)).toBe('MiB\n(The rest is left out.)\n');
  });

  test('that prints as much is replayed under a debugger, where no watchdog reads for it', async () => {
    await w.succeed(`tournament ./floods random --games 2 --plugin-output off ${SMALL} --out flooded`);
    const words = ['--inspect=127.0.0.1:0', MAIN, 'replay', 'flooded', '--game', '0'];
    expect((await w.launch(process.execPath, words).ended).stdout).toContain('Game 0');
  });

  test('that answers twice has one fault for it, on any workers', async () => {
    const words = `tournament ./stutters random --games 300 --on-fault play-on ${SMALL} --workers`;
    const [one, two] = [await w.json(`${words} 1`), await w.json(`${words} 2`)];
    expect(one.winRates.find(({ strategy }) => strategy === 'shell').faults).toBeOneOf([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    expect(two.winRates).toEqual(one.winRates);
  });

  test.each(['tournament ./crlf', 'check ./crlf', 'list ./crlf'])(
    'saved with CRLF gets the hint from %s',
    async (words) => {
      const { stdout, stderr } = await w.run(words);
      expect(stdout + stderr).toContain('cannot be started. Save the file with LF line ends.');
    },
  );
});

describe.skipIf(!PYTHON)('in Python', () => {
  const w = workspace({
    'method.py': 'class Bot:\n    def pick(self, view): return view.legal[0]\nchoose = Bot().pick',
    'tuned.py': `import os
from helpers import own
params = {"high": {"default": 0.5, "min": 0, "max": 1}}
def setup(params):
    own.setups += 1
    with open("setups", "a") as file: print(os.getpid(), own.setups, file=file)
def choose(view, context): return view.legal[-(context.rng.random() < context.params.high)]`,
    'helpers/own.py': 'setups = 0',
    'past.py': `def memory(): return []
def on_round_end(round, context): context.memory.append(round.points)
def choose(view, context):
    past = view.past_rounds
    assert [round.points for round in past] == context.memory
    assert all(one is other for one, other in zip(past, view.past_rounds))
    try: past and past[0].history.reverse()
    except TypeError: return view.legal[0]
    assert not past
    return view.legal[0]`,
  });

  test('a method may leave out the context', async () => {
    expect((await w.json(`tournament ./method.py random --games 2 ${SMALL}`)).partial).toBe(false);
  });

  test("a tuning's candidates take over each other's processes, but none of their modules", async () => {
    await w.succeed('tune ./tuned.py --field random --players 2 --games 1000 --workers 1 --no-report');
    const setups = w
      .read('setups')
      .trim()
      .split('\n')
      .map((line) => line.split(' '));
    expect(new Set(setups.map(([, count]) => count))).toEqual(new Set(['1']));
    expect(new Set(setups.map(([pid]) => pid)).size).toBeLessThan(setups.length / 2);
  });

  test('each past round is built once, and cannot be changed', async () => {
    expect((await w.json(`tournament ./past.py --players 3 --games 6 ${SMALL}`)).partial).toBe(false);
  });
});
