// A strategy's games depend on itself and the seed alone, or the run says that they do not.
import { describe, expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';

const QUICK = '--seed 1 --workers 1';

test('two sets of parameters for one plugin share no variable', async () => {
  const w = workspace({
    'state.js': 'export const state = {};',
    'm.ts': `import { state } from './state.js';
      export default { name: 'm', params: { high: { default: true } }, setup({ high }) { state.high = high; },
        choose: (view) => view.legal.toSorted((a, b) => (a & 15) - (b & 15)).at(state.high ? -1 : 0) };`,
  });
  expect((await w.json(`duel ./m.ts:high=true ./m.ts:high=false --no-report ${QUICK}`)).verdict).toBe('better');
});

test("each of a tuning's candidates has its own variables", async () => {
  const w = workspace({
    'once.js': `let own;
      export default { name: 'once', params: { x: { default: 1 } }, setup({ x }) { own ??= x; },
        choose(view, { params }) { if (own !== params.x) throw new Error('shared'); return view.legal[0]; } };`,
  });
  expect((await w.json(`tune ./once.js --field random --players 2 --games 1000 --no-report ${QUICK}`)).partial).toBe(
    false,
  );
});

test('a run of format 1 that lists one plugin twice is resumed with a warning', async () => {
  const w = workspace({ 'p.js': "export default { name: 'p', choose: (view) => view.legal[0] };" });
  await w.succeed(`tournament ./p.js ./p.js --games 2 --no-report --out run ${QUICK}`);
  w.write(
    'run/run.json',
    w.read('run/run.json').replace('"format": 3', '"format": 1').replace('"firstFormat": 3,', ''),
  );
  expect((await w.succeed('resume run --games 4')).stderr).toContain('all the entries of p.js shared its variables');
});

test('a plugin cannot change a built-in opponent', async () => {
  const w = workspace({
    'p.js': `import { random } from 'go-boom/strategies';
      export default { name: 'p', setup() { random.choose = () => 0; }, choose: (view) => view.legal[0] };`,
  });
  expect((await w.run(`tournament ./p.js random ${QUICK}`)).stderr).toMatch(/^go-boom: p did not load.*read only/);
});

test('a file that a plugin reads without await is there for its first game', async () => {
  const w = workspace({
    'late.js': `import { readFile } from 'node:fs/promises';
      let text;
      readFile('big.txt', 'utf8').then((read) => { text = read; });
      export default { name: 'late', choose: (view) => view.legal[text.length % 2] };`,
    'big.txt': 'x'.repeat(5e6),
  });
  expect((await w.json(`tournament ./late.js random --games 20 --no-report ${QUICK}`)).partial).toBe(false);
});

describe('a plugin that does not repeat its games', () => {
  const w = workspace({
    'dice.js':
      "export default { name: 'dice', choose: (view) => view.legal[Math.floor(Math.random() * view.legal.length)] };",
    'counts.js':
      "let n = 0; export default { name: 'counts', choose: (view) => view.legal[n++ % 97 % view.legal.length] };",
    'sound.js':
      "export default { name: 'sound', choose: (view, { rng }) => view.legal[rng.below(view.legal.length)] };",
  });

  test('is named in the terminal, run.json and the report, and replay says that its games differ', async () => {
    const { stdout, stderr: told } = await w.succeed(
      `tournament ./sound.js ./dice.js random ./counts.js --games 400 --games-csv --out run ${QUICK}`,
    );
    expect(JSON.parse(w.read('run/run.json')).unrepeatable).toEqual(['dice', 'counts']);
    await w.succeed('report run');
    for (const text of [stdout + told, w.read('run/report.html')]) {
      expect(text.match(/\w+(?= does not repeat its games)/g)).toEqual(['dice', 'counts']);
    }
    const { stderr } = await w.succeed('replay run --game 390-399 --json');
    expect(stderr).toContain('dice does not repeat its games, so its games may differ');
    expect(stderr).toMatch(/game 39\d differs from the one played/);
  });

  test('is told from one that does, until that is edited', async () => {
    const run = await w.succeed(`tournament ./sound.js random --games 400 --games-csv --no-report --out fine ${QUICK}`);
    expect([run.stderr, (await w.succeed('replay fine --game 390-399')).stderr]).toEqual(['', '']);
    w.write('sound.js', "export default { name: 'sound', choose: (view) => view.legal[0] };");
    expect((await w.succeed('replay fine --game 390-399')).stderr).toMatch(/game 39\d differs from the one played/);
  });
});

test('a plugin is described in the process that then plays it, and has the same toolkit as the built-ins', async () => {
  const w = workspace({
    'bot.mjs': `import { appendFileSync } from 'node:fs';
      import { anyCard } from 'go-boom';
      import { random } from 'go-boom/strategies';
      appendFileSync('loads', process.pid + ' ' + (random.choose === anyCard) + '\\n');
      export default { name: 'bot', choose: (view) => view.legal[0] };`,
  });
  for (const command of ['tournament ./bot.mjs --games 9 --workers 1 --no-report --out run', 'replay run --game 0']) {
    w.write('loads', '');
    await w.succeed(command);
    // To be described, twice for its moves, and to play.
    const loads = w.read('loads').trim().split('\n');
    expect(loads).toEqual([expect.stringMatching(/^\d+ true$/), ...Array(3).fill(loads[0])]);
  }
});

test("a tsconfig.json counts in a fingerprint just when it changes the plugin's code", async () => {
  const w = workspace({
    'fields.ts': `class Base { constructor() { (this as any).at = 1; } }
      class Bot extends Base { at?: number; }
      export default { name: 'fields', choose: (view) => view.legal[new Bot().at ?? 0] };`,
    'plain.ts': "export default { name: 'plain', choose: (view) => view.legal[0] };",
  });
  async function fingerprints(compilerOptions, out) {
    w.write('tsconfig.json', JSON.stringify({ compilerOptions }));
    await w.succeed(`tournament ./fields.ts ./plain.ts --games 2 --no-report --out ${out} ${QUICK}`);
    return JSON.parse(w.read(`${out}/run.json`)).strategies.map(({ fingerprint }) => fingerprint);
  }
  const [fields, plain] = await fingerprints({ useDefineForClassFields: true }, 'usual');
  expect(await fingerprints({ useDefineForClassFields: false }, 'flipped')).toEqual([
    expect.stringContaining(`${fields}-`),
    plain,
  ]);
  expect((await w.run('resume usual --games 4')).stderr).toContain('fields has changed');

  // Format 1 did not count the options, so its fingerprint still stands.
  w.write('usual/run.json', w.read('usual/run.json').replace('"format": 3', '"format": 1'));
  for (const games of [4, 6]) await w.succeed(`resume usual --games ${games}`);
});

test.each([
  [
    'loose.cjs',
    "count = 0; [a, b] = [1, 2]; for (step of [a, b]) count += step; module.exports = { name: 'n' + count, CHOOSE };",
    'n3',
  ],
  [
    'named.mjs',
    'class Bot { static own = Bot; name = this.constructor.name; choose(view) { return view.legal[0]; } } export default new Bot();',
    'Bot',
  ],
  [
    'posts.mjs',
    "import { isMainThread, parentPort } from 'node:worker_threads'; parentPort?.postMessage('hi'); export default { name: 'main-' + isMainThread, CHOOSE };",
    'main-true',
  ],
])('%s runs as under plain Node', async (file, code, label) => {
  const w = workspace({ [file]: code.replace('CHOOSE', 'choose: (view) => view.legal[0]') });
  expect((await w.json(`tournament ./${file} --games 4 --no-report ${QUICK}`)).winRates[0].strategy).toBe(label);
});

test('each past round is built once, and cannot be changed', async () => {
  const w = workspace({
    'past.mjs': `import assert from 'node:assert/strict';
      export default { name: 'past', memory: () => ({ points: [], last: [] }),
        onRoundEnd: ({ points }, { memory }) => memory.points.push(points),
        choose(view, { memory }) {
          const past = view.pastRounds;
          assert.deepEqual(past.map(({ points }) => points), memory.points);
          assert(memory.last.every((round, index) => round === past[index]));
          if (past.length > 0) assert.throws(() => past[0].history.pop());
          memory.last = past;
          return view.legal[0];
        } };`,
  });
  expect((await w.json(`tournament ./past.mjs --games 8 --no-report ${QUICK}`)).partial).toBe(false);
});
