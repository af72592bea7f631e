// Real programs, played on this thread.
import { chmodSync } from 'node:fs';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { SeatCount } from '../../../src/engine/constants.js';
import { keysOf } from '../../../src/engine/random.js';
import { STANDARD_RULES } from '../../../src/engine/rules.js';
import { Heartbeat } from '../../../src/player/heartbeat.js';
import { instantiate } from '../../../src/player/instantiate.js';
import { newGame } from '../../../src/player/new-game.js';
import { Table } from '../../../src/player/table.js';
import { faultLine } from '../../../src/plugins/fault-text.js';
import { findPlugin } from '../../../src/plugins/find.js';
import { STRATEGIES } from '../../../src/plugins/folder.js';
import { importInstance } from '../../../src/plugins/prepare.js';
import { programFiles, readProgram } from '../../../src/plugins/program/files.js';
import { workspace } from '../../support/cli.js';
import { PYTHON } from '../../support/python.js';

const w = workspace();
afterEach(() => vi.unstubAllEnvs());

function write(name, code) {
  w.write(name, code);
  chmodSync(w.path(name), 0o755);
  return readProgram(w.path(name)).source;
}

async function tableOf(source, playOn = false) {
  const strategy = await importInstance(source, 0, new Heartbeat());
  const shared = strategy.setup({});
  onTestFinished(() => strategy.teardown(shared));
  const strategies = [{ strategy, params: {}, shared }];
  return new Table({ rules: { ...STANDARD_RULES, rounds: 1 }, players: 2, keys: keysOf('1'), strategies, playOn });
}

async function faultOf(source, playOn = false) {
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => vi.restoreAllMocks());
  try {
    (await tableOf(source, playOn)).play(0, 0, 0, [0, 0]);
  } catch (error) {
    return faultLine(error.fault, source).replace(w.path('/'), '');
  }
}

/** It does `action` when it is to choose. */
const script = (action) => `#!/bin/sh
echo '{"name":"sh"}'
while read -r line; do case $line in '{"type":"choose"'*) ${action};; esac; done`;

test.each([
  [script(`echo '{"card":"1X"}'`), 'Its choose returned "1X", which is not a card'],
  [script(`echo '{"card":"2C"}'`), 'Its choose returned 2C, which is not legal here'],
  [script('echo thinking'), 'Its choose returned the line "thinking", which is not a JSON object'],
  [script('echo {}'), 'Its choose returned {}, which has no "card"'],
  [script('while :; do printf %9999s x; done'), 'Its choose returned a line that had no end after 1 MiB'],
  [script(`echo '{"ask":"stock"}'`), 'Its choose returned a request for "stock", but a view has only seat,'],
  [script(`echo '{"error":"no idea"}'`), 'Its choose threw no idea'],
  [
    script('echo bye >&2; exit 3'),
    /Its choose (ended with status 3|closed its output) without an answer, after printing "bye"/,
  ],
  ['#!/bin/sh\necho hi', 'It returned the line "hi", which is not a JSON object'],
  ['#!/bin/sh\necho {}', 'Its name must be text'],
  ['#!/no/such/ruby\n', 'The interpreter in "#!/no/such/ruby" cannot be started. Install it'],
  ['#!/bin/sh\r\n', 'Save the file with LF line ends.'],
  ['echo hi', 'It names no interpreter.'],
])('the fault of %j', async (code, expected) => {
  expect(await faultOf(write('bot', code))).toMatch(expected);
});

test('play goes on after a stray line, in a new process, but not after an exit', async () => {
  const table = await tableOf(write('bot', script(`echo stray; echo '{"card":"2C"}'`)), true);
  table.play(0, 0, 0, [0, 0]);
  expect(table.faults).toEqual([table.game.ofSeat(0, SeatCount.choices) + table.game.ofSeat(1, SeatCount.choices)]);
  expect(await faultOf(write('bot', script('exit')), true)).toMatch('without an answer');
});

test('a program that was edited since it was loaded is not played', async () => {
  const source = write('bot', script(':'));
  write('bot', script('exit'));
  expect(await faultOf(source)).toMatch('It was edited after the command began.');
});

test('a missing Python is named', async () => {
  vi.stubEnv('GO_BOOM_PYTHON', '/no/python');
  expect(await faultOf(write('bot.py', ''))).toMatch('GO_BOOM_PYTHON names "/no/python", which cannot be started.');
  vi.stubEnv('GO_BOOM_PYTHON', '');
  vi.stubEnv('PATH', w.directory);
  expect(await faultOf(write('bot.py', ''))).toMatch('there is no python3 or python on the PATH');
});

describe.skipIf(!PYTHON)('in Python', () => {
  const CHOOSE = '\ndef choose(view): return view.legal[0]';
  test.each([
    ['import json\ndef choose(view):\n    json.loads("")', 'bot.py:3: Its choose threw JSONDecodeError: Expecting'],
    ['def choose(view): pass', 'bot.py: Its choose returned "None", which is not a card'],
    ['import sys\ndef choose(view): sys.exit(2)', 'bot.py:2: Its choose called sys.exit(2)'],
    ['\nimport no_such', /^bot.py:2: Loading it threw ModuleNotFoundError: No module named 'no_such'. Install it for/],
    ['\n\ndef choose(view:', 'bot.py:3: Loading it threw SyntaxError'],
    ['def chose(view): pass', 'bot.py: It has no choose function. Rename "chose" to "choose".'],
    [`def on_game_end(): input()${CHOOSE}`, 'bot.py:1: Its on_game_end threw EOFError'],
    [`def memory(): {}[1]${CHOOSE}`, 'bot.py:1: Its choose threw KeyError: 1 (in memory)'],
    ['def choose(view, context):\n    context.record("x", "y")', 'bot.py:2: Its choose threw TypeError'],
  ])('the fault of %j', async (code, expected) => {
    expect(await faultOf(write('bot.py', code))).toMatch(expected);
  });

  test('a bot rates cards, and may be saved as UTF-16 and print to its descriptors', async () => {
    const code = `import os\ndef rate(view):\n    os.write(1, b"x" * 30_000)\n    return map(len, view.legal)${CHOOSE}`;
    const printed = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    onTestFinished(() => printed.mockRestore());
    const source = write('bot.py', Buffer.from(`\ufeff${code}`, 'utf16le'));
    const bot = instantiate(await importInstance(source, 0, new Heartbeat()));
    const game = newGame({ hands: ['10C AS', 'JC 2D'] });
    for (const _ of [1, 2]) expect(bot.rate(game.view(), game.rng)).toEqual([3, 2]);
    await bot.teardown();
    expect(printed.mock.calls.join('').length).toBe(6e4 + '\n'.length);
  });
});

test("a Python bot's files are those that its imports name", () => {
  const used = ['a.py', 'b.py', 'pack/__init__.py', 'pack/c.py', 'pack/d.py', 'pack/e.py', 'late.py', 'é.py'];
  const folder = workspace({
    ...Object.fromEntries([...used, 'unused.py', 'x.py'].map((name) => [name, ''])),
    'bot.py': 'import os, a as x, \\\n b\nfrom pack import (  # )\n  c,\n  thing,\n)\ndef f(): import late; import é',
    'pack/c.py': 'from . import d\nfrom .e import *\nimport bot\n# import unused',
  });
  const files = programFiles(folder.path('bot.py'));
  expect(files.toSorted()).toEqual(['bot.py', ...used].map((name) => folder.path(name)).sort());
  const { digest } = readProgram(files[0]);
  folder.write('pack/e.py', 'changed = True');
  expect(readProgram(files[0]).digest).not.toEqual(digest);
});

test('a name that fits a module and a Python file means the module', () => {
  const folder = workspace({ 'strategies/net.py': '', 'strategies/net.ts': '' });
  const notify = vi.fn();
  expect(findPlugin(STRATEGIES, 'net', folder.directory, notify).shown).toBe('./strategies/net.ts');
  expect(notify).toHaveBeenCalledWith(expect.stringContaining('not ./strategies/net.py'));
});
