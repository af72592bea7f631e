import { beforeAll, describe, expect, test } from 'vitest';
import { BUILT_IN_NAMES } from '../../../src/plugins/built-ins.js';
import { workspace } from '../../support/cli.js';

/** `top` is on line 1 and `body` on line 3. */
const plugin = (top, body, more = '') =>
  `${top}\nexport default { name: 'bot', ${more} choose(view, context) {\n${body}\nreturn view.legal[0]; } };`;

// Only `remembers` and `private` ever change a move. Mistakes share a plugin where they can, as each takes two threads.
const CASES = {
  faulty: [
    plugin('', 'if (view.players === 12) return 64; if (view.stockSize === 0) view.trick[9].card;'),
    { legal: 'fail', throws: 'fail' },
  ],
  exits: [plugin('', 'try { process.exit(0); } catch {}'), { throws: 'fail' }],
  rejects: [plugin('', "Promise.reject(new Error('late'));"), { throws: 'fail' }],
  impure: [
    plugin(
      'const { random } = Math; const next = ((n) => () => ++n)(0);',
      'if (random() < 0 || new Date().getFullYear() < 1970 || next() > 1e9) return view.legal[1];',
    ),
    { chance: 'fail', clock: 'fail', state: 'fail' },
  ],
  early: [
    plugin(
      'const never = Math.random() < 0;',
      'if (never) return 0; context.shared.push(view.hand);',
      'setup: () => [],',
    ),
    { chance: 'fail', state: 'fail' },
  ],
  doubtful: [
    plugin(
      'const buffer = new Int32Array(64);',
      'buffer[view.legal[0]] = view.seat; if (view.round > 1e6) return Math.random();',
      'onroundend() {},',
    ),
    { loads: 'warn', chance: 'warn', state: 'warn' },
  ],
  remembers: [
    plugin(
      'const seen = new Set();',
      'const key = view.hand.join(); if (seen.has(key)) return view.legal[1]; seen.add(key);',
    ),
    { state: 'fail', repeats: 'fail' },
  ],
  private: [
    plugin(
      'const log = new (class { #n = 0; next() { return this.#n++; } })();',
      'if (log.next() % 97 === 0) return view.legal[1];',
    ),
    { repeats: 'fail' },
  ],
  late: [
    plugin('let ready; setTimeout(() => { ready = true; }, 150);', 'if (ready === 0) return 0;'),
    { state: 'fail' },
  ],
  pure: [
    plugin(
      "import { instantiate } from 'go-boom'; import { random } from 'go-boom/strategies'; const inner = instantiate(random);",
      "console.log('move'); if (context.memory.turns++ % 2) return inner.choose(view, context);",
      'memory: () => ({ turns: 0 }), setup() { console.log(Date.now()); }, rank() {},',
    ),
    {},
  ],
};
const w = workspace({
  ...Object.fromEntries(Object.entries(CASES).map(([name, [source]]) => [`strategies/${name}.js`, source])),
  'strategies/hangs.js': plugin('', 'while (view.players === 7);'),
  'strategies/unready.js': plugin('', '', "setup() { throw new Error('no weights'); },"),
});
const words = (command) =>
  command
    .split(' ')
    .slice(1)
    .map((word) => word.replace(/^'|'$/g, ''));

test('every built-in passes, without a warning', async () => {
  const { passed, strategies } = await w.json(`check ${BUILT_IN_NAMES.join(' ')} --games 11`);
  expect(strategies.map(({ strategy }) => strategy)).toEqual(BUILT_IN_NAMES);
  expect(passed).toBe(true);
  expect(strategies.flatMap(({ checks }) => checks.filter(({ status }) => status !== 'pass'))).toEqual([]);
});

describe('plugins with mistakes', () => {
  let outcome = { status: 0, stdout: '', stderr: '' };
  const checksOf = (name) => JSON.parse(outcome.stdout).strategies.find(({ strategy }) => strategy === name).checks;
  const finding = (name, check) => checksOf(name).find((item) => item.check === check);
  beforeAll(async () => {
    outcome = await w.run(['check', ...Object.keys(CASES).map((name) => `${name}=${name}`), '--games', '22', '--json']);
  });

  test('end with status 3, and what they print is cut short', () => {
    expect(outcome.status).toBe(3);
    expect(outcome.stderr).toMatch(/^\d+\n(move\n){9}\(The rest[^\n]*\n$/);
  });

  test.each(Object.entries(CASES))('%s', (name, [, expected]) => {
    const remarks = checksOf(name).filter(({ status }) => status === 'fail' || status === 'warn');
    expect(Object.fromEntries(remarks.map(({ check, status }) => [check, status]))).toEqual(expected);
    for (const { status, fix, again } of remarks) {
      expect(fix).toBeTruthy();
      if (status === 'fail') expect(again).toMatch(/^go-boom check /);
    }
  });

  test('are pointed to their line or variable', () => {
    expect(finding('faulty', 'throws').code).toBe('./strategies/faulty.js:3');
    expect(finding('impure', 'chance').code).toBe('./strategies/impure.js:3');
    expect(finding('early', 'chance').code).toBe('./strategies/early.js:1');
    expect(finding('doubtful', 'chance').code).toBe('./strategies/doubtful.js:3');
    expect(finding('doubtful', 'loads').fix).toContain('"onRoundEnd"');
    expect(finding('impure', 'state').detail).toContain('"n"');
    expect(finding('early', 'state').detail).toContain('"shared"');
  });

  test('show the same fault again with the commands given', async () => {
    const { where, again, debug } = finding('faulty', 'throws');
    expect(await w.run(words(again))).toMatchObject({ status: 3, stdout: expect.stringContaining(where) });
    const [, hand] = /hand ([^;]+);/.exec(where);
    const tournament = await w.run([...words(debug), '--workers', '1']);
    expect(tournament).toMatchObject({ status: 3, stderr: expect.stringContaining(hand) });
  });
});

test('an endless loop is reported with its position', async () => {
  const { status, stdout } = await w.run('check hangs --move-timeout 0.3');
  expect(status).toBe(3);
  expect(stdout).toMatch(
    /FAIL {2}decides in time: its choose did not return within 0.3 s.*\n.*\(standard, 7 players\).*legal/,
  );
});

test('a setup that throws counts as not loading', async () => {
  const { status, stderr } = await w.run('check unready');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/unready\.js:2: Its setup threw Error: no weights/)]);
});
