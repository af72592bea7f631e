import { expect, test } from 'vitest';
import { usualCells } from '../../../src/commands/check/plan.js';
import { RULE_OPTIONS } from '../../../src/engine/rules.js';
import { NAMED_VARIANTS } from '../../../src/player/variant.js';

test.each(Object.entries(RULE_OPTIONS))('check varies the option %s', (_, { key }) => {
  expect(new Set(usualCells().map(({ rules }) => rules[key])).size).toBeGreaterThan(1);
});

test.each(Object.keys(NAMED_VARIANTS))('check plays the variant %s', (name) => {
  expect(usualCells().map(({ variant }) => variant)).toContain(name);
});
