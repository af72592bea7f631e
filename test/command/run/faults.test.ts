// What a run does about a faulty plugin, each through the real command.
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runExperiment } from '../../../src/experiment/index.js';
import { HANG, workspace } from '../../support/cli.js';

/** `members` start on line 3. */
const plugin = (name: string, members: string) =>
  `export default {\n  name: '${name}', choose: (view) => view.legal[0],\n  ${members}\n};\n`;

const IN_PLAY = {
  throws: ["choose() { throw new RangeError('no idea'); }", 'threw RangeError: no idea', ':3'],
  illegal: ['choose: (view) => view.hand[0]', 'returned', ''],
  nothing: ['choose() {}', 'returned undefined', ''],
  text: ["choose: () => 'AS'", 'AS', ''],
  promise: ["async choose() { throw new Error('late'); }", 'promise', ''],
  lingers: ['async choose() { await 0; for (;;); }', 'promise', ''],
  exits: ['choose(view) { try { process.exit(0); } catch {} return view.legal[0]; }', 'process.exit(0)', ':3'],
  recurses: ['choose(view) { return this.choose(view) + 1; }', 'Maximum call stack', ':3'],
  loops: ['choose() { for (;;); }', 'choose did not return within 0.3 s', ':3'],
  broods: ['memory() { for (;;); }', 'memory did not return within 0.3 s', ':3'],
};
const AT_LOAD = {
  unready: ["async setup() { throw new Error('no weights'); }", /unready\.mjs:3: Its setup threw Error: no weights/],
  quits: ['setup() { process.exit(0); }', /quits\.mjs:3: .+process\.exit/],
  alarms: ["setup: () => new Promise(() => setTimeout(() => { throw new Error('ring'); }))", /alarms\.mjs:3: .+ring/],
  dozes: [`setup() { ${HANG}; }`, /dozes\.mjs:3: Its setup did not return within 5 s/],
};

const w = workspace({
  ...Object.fromEntries(
    Object.entries({ ...IN_PLAY, ...AT_LOAD }).map(([name, [members]]) => [`${name}.mjs`, plugin(name, members)]),
  ),
  'rare.mjs': plugin(
    'rare',
    "choose(view, { rng }) { if (rng.below(2000) === 0) throw new Error('rare'); return view.legal[0]; }",
  ),
  'noisy.mjs': `console.log('loading');\n${plugin('noisy', "setup() { process.stdout.write('set up\\n'); }, memory() { console.log('game'); }")}`,
  'unparsed.mjs': 'export default {',
  'fine.mjs': plugin(
    'fine',
    'params: { n: { default: 0 } }, choose: (view, { params }) => view.legal[params.n % view.legal.length]',
  ),
});
const common = '--seed 1 --games 200 --workers 1 --no-report';

describe('a fault ends the run', () => {
  test.for(Object.entries(IN_PLAY))('with status 3 and all that is known: $0', async ([name, [, problem, line]]) => {
    const timeout = problem.includes('0.3 s') ? 0.3 : 30;
    const { status, stdout, stderr } = await w.run(
      `tournament ./${name}.mjs ${common} --move-timeout ${timeout} --out ${name}`,
    );
    expect(stderr).toMatch(new RegExp(`^go-boom: ${name} is at fault.+\\n +where: +game \\d+ `));
    expect(stderr).toContain(problem);
    if (name !== 'broods') expect(stderr).toMatch(/hand: +(\w+[CDHS] ?)+\n +legal: +\w+[CDHS] \w+[CDHS]/);
    expect(stderr).toContain(`./${name}.mjs${line}\n`);
    expect(stderr).toMatch(new RegExp(`: go-boom replay ${name} --game \\d+\\n$`));
    expect([status, stdout, w.csvFiles(name)]).toEqual([3, '', {}]);
  });

  test.concurrent.for(Object.entries(AT_LOAD))(
    'with status 2 and no folder if setup fails: $0',
    async ([name, [, message]]) => {
      const { status, stderr } = await w.run(
        `tournament ./${name}.mjs ${common} --move-timeout 1 --out new-${name}/run`,
      );
      expect(stderr).toMatch(message);
      expect([status, stderr.split('\n').length, existsSync(w.path(`new-${name}`))]).toEqual([2, 2, false]);
    },
  );
});

test.concurrent('a promise that is left to hang ends the run, with no results, and names its plugin', async () => {
  w.write('leaves.mjs', plugin('leaves', `memory() { Promise.resolve().then(() => ${HANG}); }`));
  const { status, stdout, stderr } = await w.run(
    `tournament ./fine.mjs ./leaves.mjs ${common} --move-timeout 1 --out leaves`,
  );
  expect(stderr).toMatch(
    /^go-boom: leaves is at fault: a promise or a timer .* within 5 s.*\n +code: +\.\/leaves\.mjs:3\n$/,
  );
  expect([status, stdout, w.csvFiles('leaves')]).toEqual([3, '', {}]);
});

test('the first fault is the same for any number of workers, and the printed command shows it again', async () => {
  const words = 'compare ./rare.mjs random --players 2,3 --seed 1 --out rare --force --workers';
  const one = await w.run(`${words} 1`);
  expect(await w.run(`${words} 3`)).toEqual(one);
  const [fault, command] = one.stderr.split('See it again with: go-boom ');
  const replay = await w.run(command.trim());
  expect(replay.status).toBe(3);
  expect(replay.stderr).toContain(fault.match(/hand: +(.+)/)[1]);
});

test('a setup that fails leaves alone the run that --force would have replaced', async () => {
  const spec = { games: 10, workers: 1, report: false, force: true, out: w.path('kept') };
  await runExperiment({ ...spec, strategies: 'random' });
  const before = w.csvFiles('kept');
  await expect(runExperiment({ ...spec, strategies: w.path('unready.mjs') })).rejects.toThrow('no weights');
  expect(w.csvFiles('kept')).toEqual(before);
});

test('play-on counts faults and warns, and what plugins print leaves --json alone', async () => {
  const { stdout, stderr } = await w.succeed(
    `tournament ./nothing.mjs ./noisy.mjs ${common} --on-fault play-on --json`,
  );
  const faults = Object.fromEntries(JSON.parse(stdout).winRates.map((row) => [row.strategy, row.faults]));
  expect(faults.noisy).toBe(0);
  expect(faults.nothing).toBeGreaterThan(200);
  expect(stderr).toContain(`Warning: nothing had ${faults.nothing.toLocaleString('en')} faults`);
  expect(stderr).toContain(`loading\nset up\n${'game\n'.repeat(200)}`);
});

test('exclude gives a class of 30 the standings that the sound ones get alone', async () => {
  const broken = ['unparsed', 'unready', 'throws', 'exits', 'loops', 'rare'];
  const sound = Array.from({ length: 24 }, (_, n) => `./fine.mjs:n=${n}`);
  const strategies = [...sound.slice(0, 9), ...broken.map((name) => `./${name}.mjs`), ...sound.slice(9)];
  const flags = '--seed 1 --games 1200 --workers 1 --no-report --games-csv --move-timeout 1';
  const { excluded, winRates } = await w.json(
    `tournament ${strategies.join(' ')} ${flags} --on-fault exclude --out class`,
  );
  expect(excluded).toHaveLength(broken.length);
  for (const name of broken) {
    expect(excluded.find(({ strategy }) => strategy.includes(name)).reason).toContain(`./${name}.mjs`);
  }
  expect(winRates).toHaveLength(24);
  await w.succeed(`tournament ${sound.join(' ')} ${flags} --out sound`);
  expect(w.csvFiles('class')).toEqual(w.csvFiles('sound'));
});
