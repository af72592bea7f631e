// To run this, put Node 24 or later on the PATH under the name later-node, and run the tests with Node 20.
import { expect, test } from 'vitest';
import { BUILT_IN_NAMES } from '../../../src/plugins/built-ins.js';
import { MAIN, workspace } from '../../support/cli.js';
import { optionalProgram } from '../../support/program.js';

const LATER_NODE = optionalProgram('later-node');

test
  .skipIf(!LATER_NODE)
  .each([
    `compare ${BUILT_IN_NAMES.join(' ')} --variant standard:target=30 --variant winner-collects:target=30 --players 2,4 --games 120`,
    'duel ismcts greedy-shed --variant standard:target=30 --games 200',
  ])('%s gives the same bytes on a later Node', async (command) => {
  const w = workspace();
  const words = [MAIN, ...`${command} --seed 1 --games-csv --no-report --workers 1 --out`.split(' ')];
  await Promise.all([
    w.launch(process.execPath, [...words, 'this']).ended,
    w.launch(LATER_NODE, [...words, 'later']).ended,
  ]);
  expect(Object.keys(w.csvFiles('this'))).toContain('games.csv');
  expect(w.csvFiles('later')).toEqual(w.csvFiles('this'));
});
