import { readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { shellCommand } from '../../../src/support/shell.js';
import { MAIN, workspace } from '../../support/cli.js';
import { filesBelow } from '../../support/tree.js';

// Commands are gathered by the build.
const { readArguments } = await import(MAIN.replace('main.js', 'arguments.js'));

const w = workspace({ 'file.txt': '', 'held/run.json': '{"format": 1}', 'sheets/summary.csv': 'mine' });
const untouched = () => expect(readdirSync(w.directory).sort()).toEqual(['file.txt', 'held', 'sheets']);

test.each([
  ['tournament random greedy-shd', 'Did you mean "greedy-shed"?'],
  ['tournament random --gmaes 5', 'Did you mean --games?'],
  ['tournament random --players 8', 'double-deck'],
  ['tournament random --out file.txt/run', 'Cannot write to "file.txt/run": not a directory'],
  ['tournament random --out held', 'already holds a run. Use another --out, or add --force'],
  ['tournament random --out sheets', 'already holds a file named summary.csv'],
  ['resume nowhere', 'holds no run.json'],
])('%s: one line, status 2 and no folder', async (words, message) => {
  const { status, stdout, stderr } = await w.run(words);
  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^go-boom: .+\n$/);
  expect([status, stdout]).toEqual([2, '']);
  untouched();
});

describe('refused before anything is written', () => {
  test.each([
    ['tornament random', 'Did you mean "tournament"?'],
    ['--games 5 tournament', 'Put a command before "--games"'],
    ['tournament', 'An argument is missing'],
    ['tournament random -g 5', 'Unknown flag "-g"'],
    ['tournament random --games', '--games needs a value'],
    ['tournament random --seed --json', '--seed needs a value'],
    ['tournament random --games 5 --games 6', '--games is given twice'],
    ['tournament random --games 0', '--games must be a whole number from 1 to 10,000,000,000, not "0"'],
    ['tournament random --games abc', 'not "abc"'],
    ['tournament random --games 1.5', 'not "1.5"'],
    ['tournament random --games -5', 'not "-5"'],
    ['tournament random --games 1e11', 'not "1e11"'],
    ['tournament random --workers 257', '--workers must be a whole number from 1 to 256'],
    ['tournament random --move-timeout 0', '--move-timeout must be a number above 0'],
    ['tournament random --metric wins', 'Did you mean "win"?'],
    ['tournament random --on-fault playn', 'Did you mean "play-on"?'],
    ['tournament random --variant doubledek', 'Did you mean "double-deck"?'],
    ['tournament random --variant standard:handsze=5', 'Did you mean "hand-size"?'],
    ['tournament random --variant standard:hand-size=14', 'Use hand-size=13 or less'],
    ['tournament random --players 13', '--players must be a whole number from 2 to 12'],
    ['tournament random --players 2-4', 'Use compare for several'],
    ['tournament random --field randon', 'Did you mean "random"?'],
    ['tournament monte-carlo:sample=4', 'Did you mean "samples"?'],
    [`tournament${' random'.repeat(201)}`, 'at most 200 strategies'],
    ['compare random --players 7-2', 'Write 2-7'],
    ['compare random --players 8-12', 'Use the double-deck variant'],
    ['compare random --variant standard --variant Standard', 'Two variants are called "standard"'],
    ['duel random random random', '"random" is one argument too many'],
    ['duel random random --metric points', 'Use the metric win or loss'],
    ['duel random random --margin 2', '--margin must be a number above 0 and at most 1'],
  ])('$1', async (line, message) => {
    expect(await w.run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    untouched();
  });
});

test.each(["'a'", '"b"', '-5', '-force', '--x', '007', '1e3', '', 'a b=c', 'true'])(
  'the seed %j is kept',
  async (seed) => {
    for (const words of [['--seed', seed], [`--seed=${seed}`]]) {
      const given = await readArguments(['tournament', 'random', ...words, '--variant', seed, 'help']);
      expect([given.operands, given.spec]).toEqual([['random', 'help'], { seed, variants: [seed] }]);
    }
  },
);

test.skipIf(process.platform === 'win32')('a printed command gives its words back through a real shell', async () => {
  const operands = ['--a=random', `$(x) 'b' "c" \`d\`;*=random`, '=e=random', '~f'];
  const command = shellCommand('tournament', operands, { seed: '-#1 2' });
  const { stdout } = await w.launch('sh', ['-c', command.replace('go-boom', "printf '%s\\n'")]).ended;
  const given = await readArguments(stdout.trimEnd().split('\n'));
  expect([given.operands, given.spec]).toEqual([operands, { seed: '-#1 2' }]);
});

const COMMANDS = filesBelow('src/commands', '/command.ts')
  .map((file) => basename(dirname(file)))
  .filter((name) => name !== 'commands');

test('--help names every command, and fits 24 rows of 80 columns', async () => {
  const lines = (await readArguments(['--help'])).split('\n');
  const named = lines.flatMap((line) => /^ {2}(\w+)/.exec(line)?.[1] ?? []);
  expect(named.sort()).toEqual(COMMANDS.sort());
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  expect(lines.length).toBeLessThan(24);
});

test.each(COMMANDS)('%s --help has examples, and they parse', async (name) => {
  const text = await readArguments([name, '--help']);
  const examples = text.split('Examples:')[1].match(/(?<=^ +)go-boom .+/gm);
  for (const example of examples) {
    expect((await readArguments(example.split(' ').slice(1))).command.name).toBe(name);
  }
});
