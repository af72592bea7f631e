import { rankOf, suitOf } from 'go-boom';
import { expect, test } from 'vitest';
import { partOf } from '../../../src/player/variant.js';
import { joinVariant } from '../../../src/player/variant-text.js';
import { overrideWords } from '../../../src/report/override-words.js';

test.each([
  [
    (card, lead) => (rankOf(card) === rankOf(lead) && card !== lead ? 50 : undefined),
    'For any card of the led rank in another suit, strength 50.',
  ],
  [(card, lead) => (rankOf(card) === rankOf(lead) ? 50 : undefined), 'For any card of the led rank, strength 50.'],
  [
    (card, lead) => (suitOf(card) === suitOf(lead) ? 15 - rankOf(card) : undefined),
    'For any card of the led suit, strength 15 less its rank from 2 to 14.',
  ],
  [(card) => (rankOf(card) === 8 ? 50 : undefined), 'On a lead of any card: for any 8, strength 50.'],
])('a rule of one line is one sentence: %#', (strength, sentence) => {
  const rules = joinVariant([partOf({ name: 'own', strength })], { settings: [] }).rulesAt(4);
  expect(overrideWords(rules.overrides).strength).toBe(sentence);
});
