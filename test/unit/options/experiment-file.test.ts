import { describe, expect, test } from 'vitest';
import { experimentSchema } from '../../../scripts/experiment-schema.js';
import { readExperimentFile } from '../../../src/options/experiment-file.js';
import { normaliseSpec } from '../../../src/options/normalise.js';
import { InputError } from '../../../src/support/errors.js';
import { workspace } from '../../support/cli.js';

const folder = workspace();

async function read(content) {
  folder.write('x.yaml', content);
  return (await readExperimentFile(folder.path('x.yaml'))).spec;
}

const CLEAN = `# A comment, café
strategies:
  - random
  - monte-carlo:samples=4
variants: [double-deck]
seed: é007
games-csv: true
`;
const SPEC = {
  strategies: ['random', 'monte-carlo:samples=4'],
  variants: ['double-deck'],
  seed: 'é007',
  gamesCsv: true,
};
const FEW_SAMPLES = { name: 'monte-carlo', settings: [['samples', '4']] };
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('a file as people save it', () => {
  test.each([
    ['clean', CLEAN],
    ['a byte-order mark', `\ufeff${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16 from Windows', utf16(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`)],
    ['big-endian UTF-16', utf16(`\ufeff${CLEAN}`).swap16()],
    ['UTF-16 without a mark', utf16(CLEAN)],
    ['big-endian UTF-16 without a mark', utf16(CLEAN).swap16()],
    ['Latin-1 in a comment', Buffer.concat([Buffer.from('# caf\xe9\n', 'latin1'), Buffer.from(CLEAN)])],
    ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
    ['document markers', `---\n${CLEAN}---\n`],
    ['other spellings', CLEAN.replace('strategies', 'STRATEGY').replace('games-csv: true', 'Games_CSV: Yes')],
    ['camelCase and a quoted boolean', CLEAN.replace('games-csv: true', 'gamesCsv: "true"')],
    ['one value for a list', CLEAN.replace('variants: [double-deck]', 'variant: double-deck')],
    ['a space before the parameters', CLEAN.replace(':samples', ': samples')],
    ['JSON with tabs and $schema', JSON.stringify({ $schema: 'x', ...SPEC, out: null }, null, '\t')],
    ['JSON with comments', `// one\n${JSON.stringify(SPEC).replace('{', '{\n  // two\n')}`],
    ['JSON on one line', JSON.stringify(SPEC)],
  ])('%s', async (_, content) => {
    expect(await read(content)).toEqual(SPEC);
  });
});

test.each([
  ['seed: 007', { seed: '007' }],
  ['seed: 1e3', { seed: '1e3' }],
  ['seed: 1.10', { seed: '1.10' }],
  ['seed: 0x1F', { seed: '0x1F' }],
  ['seed: true', { seed: 'true' }],
  ['seed: 2026-01-02', { seed: '2026-01-02' }],
  ['seed: "null"', { seed: 'null' }],
  ['seed: !!str 1', { seed: '1' }],
  ['{"seed": 12345678901234567890123}', { seed: '12345678901234567890123' }],
  ['{"seed":1e3,"games":1,000,000}', { seed: '1e3', games: '1,000,000' }],
  ['games: 1,000,000', { games: '1,000,000' }],
  ['{games: 1,000,000, players: 2,4,12, seed: 1}', { games: '1,000,000', players: ['2,4,12'], seed: '1' }],
  ['{players: 2, 4-6}', { players: ['2, 4-6'] }],
  ['players: 2-7', { players: ['2-7'] }],
  ['players: [2,4,12]', { players: ['2', '4', '12'] }],
  [
    'variants: [standard:target=1,000,ace=low,double-deck]',
    { variants: ['standard:target=1,000,ace=low', 'double-deck'] },
  ],
  ['variants: [standard: decks=2,ace=low, standard]', { variants: ['standard:decks=2,ace=low', 'standard'] }],
  [
    'variants: [standard: {target: 1,000, handSize: 5}]',
    {
      variants: [
        {
          name: 'standard',
          settings: [
            ['target', '1,000'],
            ['handSize', '5'],
          ],
        },
      ],
    },
  ],
  ['{variant: standard:decks=2,ace=low}', { variants: ['standard:decks=2,ace=low'] }],
  ['strategies: [a=random,b=random]', { strategies: ['a=random', 'b=random'] }],
  ['strategies: [x:n=1, b=random]', { strategies: ['x:n=1', 'b=random'] }],
  ['strategies: [&a random, *a]\nfield: *a', { strategies: ['random', 'random'], field: ['random'] }],
  ['field: monte-carlo: samples=4', { field: ['monte-carlo:samples=4'] }],
  ['strategy: monte-carlo: samples=4 # few\nseed: 1', { strategies: ['monte-carlo:samples=4'], seed: '1' }],
  ['field:\n  monte-carlo: {samples: 4}', { field: [FEW_SAMPLES] }],
  ['strategies:\n  - monte-carlo:\n      samples: 4', { strategies: [FEW_SAMPLES] }],
  ['no-report: true', { noReport: true }],
  ['report: no', { noReport: true }],
  ['noReport: false', { noReport: false }],
  ['description: |\n  Two\n  lines', { description: 'Two\nlines\n' }],
])('reads %j', async (content, spec) => {
  expect(await read(content)).toEqual(spec);
});

const bomb = Array.from({ length: 12 }, (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : 'x')}]`).join(
  '\n',
);

test.each([
  ['an unknown key', 'seed: 1\ngmaes: 5', 'x.yaml:2: Unknown key "gmaes". Did you mean "games"?'],
  [
    'an unknown key in JSON',
    '{\n"seed": 1,\n"stratgies": []\n}',
    'x.yaml:3: Unknown key "stratgies". Did you mean "strategies"?',
  ],
  ['an inherited name', '__proto__: 1', 'x.yaml:1: Unknown key "__proto__". The keys are: strategies,'],
  ['a rule as a key', 'handSize: 5', 'x.yaml:1: Unknown key "handSize". It is an option of a variant'],
  ['a repeated key', 'games: 1\n\ngames: 2', 'x.yaml:3: The key "games" is given twice, first on line 1.'],
  ['a key in two spellings', 'variant: a\nVariants: b', 'x.yaml:2: The key "Variants" is given twice'],
  [
    'a repeated setting',
    'variant:\n  standard:\n    hand-size: 5\n    handSize: 6',
    'x.yaml:4: The key "handSize" is given twice',
  ],
  ['a list for one value', 'seed: 1\ngames:\n  - 5', 'x.yaml:2: "games" must be one value, not a list.'],
  [
    'a list in a list',
    'strategies:\n  - a\n  - [b]',
    'x.yaml:3: An item of "strategies" must be one value, not a list.',
  ],
  ['a list without dashes', 'strategies:\n  a: x=1\n  b: x=2', 'x.yaml:3: An item of "strategies" must be one name'],
  ['a bad boolean', 'force: maybe', 'x.yaml:1: "force" must be true or false, not "maybe".'],
  ['a value lost to a comment', 'games: 1\nseed: #5', 'x.yaml:2: A value is missing.'],
  ['a list as the file', '- random', 'x.yaml:1: An experiment is keys with values'],
  ['an empty file', '# nothing\n', 'x.yaml:1: An experiment is keys with values'],
  ['an unclosed bracket', 'seed: 1\nstrategies: [a, b\n', 'x.yaml:2: Not valid YAML or JSON'],
  ['a colon in bare text', 'seed: 1\ndescription: Decks: one or two?', 'x.yaml:2: Not valid YAML or JSON'],
  ['a tab as indentation', 'strategies:\n\t- a', 'x.yaml:2: Not valid YAML or JSON: Tabs'],
  ['a missing comma in JSON', '{\n"seed": "a"\n"games": 5\n}', 'x.yaml:3: Not valid YAML or JSON'],
  ['a tag', 'seed: !x y', 'x.yaml:1: Not valid YAML or JSON: Unresolved tag'],
  ['two documents', 'seed: 1\n---\nseed: 2', 'x.yaml:2: A second document'],
  ['Latin-1 in a value', Buffer.from('games: 1\nseed: caf\xe9', 'latin1'), 'x.yaml:2: This line is not UTF-8'],
  ['a binary file', Buffer.from('PK\x03\x04'), 'x.yaml:1: This is not plain text.'],
  ['a large file', `#${'x'.repeat(256 * 1024)}`, 'at most 256 KiB'],
  ['deep brackets', `seed: 1\ngames: ${'['.repeat(100_000)}`, 'x.yaml:2: The experiment is nested too deeply'],
  ['deep dashes', '- '.repeat(100_000), 'x.yaml:1: The experiment is nested too deeply'],
  ['an alias bomb', bomb, 'x.yaml:1: The aliases expand too far.'],
  ['an alias inside itself', 'strategies: &a [*a]', 'x.yaml:1: "*a" names no earlier anchor.'],
])('refuses %s', async (_, content, message) => {
  const error = await read(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain('\n');
});

test('says why a file cannot be read', async () => {
  await expect(readExperimentFile(folder.path('none.yaml'))).rejects.toThrow('no such file');
  await expect(readExperimentFile(folder.directory)).rejects.toThrow('illegal operation on a directory');
});

test('an object takes the spellings of a file', () => {
  const given = { Strategies: ['random', { 'monte-carlo': { samples: 4 } }], variant: 'double-deck', seed: 'é007' };
  expect(normaliseSpec({ ...given, gamesCsv: true, out: undefined })).toEqual({
    ...SPEC,
    strategies: ['random', FEW_SAMPLES],
  });
  expect(normaliseSpec({ games: 1e6, players: 4 })).toEqual({ games: '1000000', players: ['4'] });
  expect(() => normaliseSpec({ gmaes: 1 })).toThrow('Did you mean "games"?');
  expect(() => normaliseSpec({ seed: () => 1 })).toThrow('not a value of type Function');
  const circle = { strategies: [] };
  circle.strategies.push(circle);
  expect(() => normaliseSpec(circle)).toThrow('must be NAME: VALUE, not a list');
});

test('the shipped JSON Schema is in step with the keys', async () => {
  await expect(`${JSON.stringify(experimentSchema(), null, 2)}\n`).toMatchFileSnapshot(
    '../../../experiment.schema.json',
  );
});
