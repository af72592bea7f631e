import { expect, test } from 'vitest';
import { distinctLabels } from '../../../src/plugins/labels.js';

const plugin = (name, shown = './bots/mine.ts') => ({
  name,
  shown,
  source: { kind: 'module', path: shown },
  settings: [],
});

test.each(['random', 'Greedy Shed', 'monte-carlo:samples=9', 'random#2', 'field:mine'])(
  'a plugin named %j goes by its path',
  (name) => {
    expect(distinctLabels([plugin(name)], 'name')).toEqual(['./bots/mine.ts']);
  },
);

test.each(['random2', 'my-champion', 'field', '随机随机随机'])('a plugin named %j keeps its name', (name) => {
  expect(distinctLabels([plugin(name)], 'name')).toEqual([name]);
});

test('by file, those with one file name go by their paths', () => {
  const requests = ['./a/bot.ts', './b/bot.ts', './b/eve.v2.ts'].map((path) => plugin('my-bot', path));
  expect(distinctLabels(requests, 'file')).toEqual(['./a/bot.ts', './b/bot.ts', 'eve.v2']);
});
