// Results that once read as "no difference", or that could mislead.
import { expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';

const w = workspace();

test('a strategy that wins every game is better, with intervals', async () => {
  const { stdout } = await w.succeed(
    'tournament rules-of-thumb random --variant standard:target=1000 --games 1000 --seed 2 --out all',
  );
  expect(stdout).toContain('rules-of-thumb did better than random: it lost 0.0% of its games, against 100.0%.');
  expect(w.read('all/report.html')).toContain('did better than');
  const [first] = w.csv('all/win-rates.csv');
  expect([first.win_rate, first.win_rate_high, Number(first.win_rate_low)]).toEqual([
    '1',
    '1',
    expect.closeTo(0.9926, 3),
  ]);
  expect(w.csv('all/head-to-head.csv')[0].better).toBe('rules-of-thumb');
});

test('a difference that is the same in every deal is marked', async () => {
  const variants = '--variant standard:rounds=1 --variant standard:rounds=10';
  const { stdout } = await w.succeed(`compare random ${variants} --players 4 --games 1000 --seed 1 --out fixed`);
  expect(stdout).toMatch(/Rounds per game.*▲ 10\.00/);
  expect(w.read('fixed/report.html')).toContain('makes games longer');
});

test.each([
  ['tournament greedy-shed greedy-shed --games 200', 'is nil in these deals'],
  ['tournament greedy-shed random --games 20', 'too few deals'],
  ['compare greedy-shed random --variant standard --variant double-deck --games 20', 'too few deals'],
])('%s is not put down to noise', async (words, reason) => {
  const { stdout } = await w.succeed(`${words} --seed 1 --out untested --force`);
  const page = w.read('untested/report.html').split('How to read this</h2>')[0];
  for (const text of [stdout, page]) {
    expect(text).toContain(reason);
    expect(text).not.toMatch(/may be noise|from the noise/);
  }
});
