import { expect, test } from 'vitest';
import { normaliseSpec } from '../../../src/options/normalise.js';
import { sweepText } from '../../../src/options/sweep.js';
import { parseYaml } from '../../../src/options/yaml.js';
import { namedPart, parseVariant, splitVariant } from '../../../src/player/variant-text.js';
import { factorsOf } from '../../../src/results/factors.js';
import { experimentOf } from '../../../src/run/settings.js';
import { readVariants } from '../../../src/run/variants-job.js';

function settingsOf(spec) {
  const { settings, variants, options } = experimentOf(normaliseSpec({ strategies: 'random', ...spec }));
  const request = { texts: variants.map((item) => splitVariant(item)), sweeps: options.sweep, players: [4], files: [] };
  return { ...settings, ...readVariants({ ...request, tableSizes: settings.players?.length ?? 1 }, namedPart) };
}

test.each([
  ['hand-size=4-10', 'hand-size=4-10'],
  ['HandSize = 4 – 6', 'hand-size=4-6'],
  ['target=200,100,50,100', 'target=50,100,200'],
  ['target=50 1k', 'target=50,1000'],
  ['max-draws=unlimited,0-1,3', 'max-draws=0,1,3,unlimited'],
  ['rounds=unset,2', 'rounds=2,unset'],
  ['follow=ALL', 'follow=suit-first,suit-or-rank'],
])('%s is %s', (sweep, text) => {
  expect(settingsOf({ sweep }).sweeps.map(sweepText)).toEqual([text]);
});

test.each([
  'sweep: [hand-size=4-6, follow=all]',
  'sweep: [hand-size=4,5,6, follow=all]',
  'sweeps:\n  - hand-size: 4-6\n  - follow=all',
  'sweep:\n  hand_size: [4, 5, 6]\n  follow: all',
  'sweep: {hand-size: [4,5,6], follow: [suit-first, suit-or-rank]}',
])('a file may say %j', (text) => {
  const { command, sweeps } = settingsOf(parseYaml(text).value);
  expect([command, ...sweeps.map(sweepText)]).toEqual(['compare', 'hand-size=4-6', 'follow=suit-first,suit-or-rank']);
});

test('sweeps are crossed with each other and the variants, and each label names its rules', () => {
  const { variants } = settingsOf({
    variants: ['double-deck', 'short=standard:target=50,ace=low'],
    sweep: ['ace=all', 'hand-size=3,9'],
  });
  expect(variants.map(({ label }) => label)).toEqual(
    ['double-deck:', 'standard:target=50,'].flatMap((start) =>
      ['ace=high,hand-size=3', 'ace=high,hand-size=9', 'ace=low,hand-size=3', 'ace=low,hand-size=9'].map(
        (end) => start + end,
      ),
    ),
  );
  for (const { label, rules } of variants) expect(parseVariant(label).rulesAt(4)).toEqual(rules);
});

test.each([
  [{ sweep: 'handsize' }, 'has no values. Write, say, hand-size=1-4'],
  [{ sweep: 'hand-sise=4' }, 'Did you mean "hand-size"?'],
  [{ sweep: 'follow=suit-frist' }, 'Did you mean "suit-first"?'],
  [{ sweep: 'follow=1-2' }, 'Unknown follow value'],
  [{ sweep: 'hand-size=10-4' }, 'runs backwards'],
  [{ sweep: 'hand-size=4-' }, 'must be a whole number from 1 to 52'],
  [{ sweep: 'hand-size=0-5' }, 'must be a whole number from 1 to 52'],
  [{ sweep: 'hand-size=all' }, '"all" is no list'],
  [{ sweep: 'target=500,1,000' }, 'Write 1000 or 1k'],
  [{ sweep: ['ace=low', 'Ace=high'] }, 'swept twice'],
  [{ sweep: 'target=1-1001', players: '2,3' }, 'at most 2,000 cells (variants times table sizes), not 2,002'],
  [{ sweep: 'follow=all', variants: ['a=standard', 'b=standard'] }, 'The sweep makes the same variant'],
  [{ sweep: 'ace=all', command: 'tournament' }, 'Use compare'],
  [{ sweep: 'ace=all', 'rank-by': 'tricks_per_gam' }, 'Did you mean "tricks_per_game"?'],
  [{ 'rank-by': 'margin_mean' }, 'orders the variants of compare'],
])('refuses %j', (spec, message) => {
  expect(() => settingsOf(spec)).toThrow(message);
});

test.each([
  [{ sweep: ['ace=low', 'hand-size=3-5'] }, ['hand-size']],
  [{ sweep: 'ace=all', variants: ['standard', 'double-deck'] }, ['variant', 'ace']],
  [{ variants: ['standard', 'double-deck'] }, ['variant']],
  [{ variants: [3, 4, 5, 6, 7].map((size) => `double-deck:hand-size=${size}`) }, ['hand-size']],
  [{ variants: [3, 4, 5, 6, 7].map((size) => `of ${size}=standard:hand-size=${size}`) }, ['variant']],
])('the variants of %j are told apart by %j', (spec, names) => {
  expect(factorsOf(settingsOf(spec)).map(({ name }) => name)).toEqual(names);
});
