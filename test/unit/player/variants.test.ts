import { deepStrictEqual, ok } from 'node:assert';
import { defineVariant, followsOf, formatCard, newGame, parseCard, pointsOf } from 'go-boom';
import { expect, test } from 'vitest';
import { ruleParagraphs } from '../../../src/table/rule-sheet.js';
import eights from '../../../variants/eights.js';
import family from '../../../variants/family.js';
import trumps from '../../../variants/trumps.js';
import { DECK, follows, points } from '../../model/cards.js';
import { forAnySetting } from '../../support/any-game.js';

function played(options, cards) {
  const game = newGame(options);
  for (const card of cards.split(' ')) game.play(parseCard(card));
  return game;
}

test("pointsOf and followsOf give a variant's answers, from its rules as JSON too", () => {
  let withOwn = 0;
  forAnySetting(40, ({ rules }) => {
    const stored = JSON.parse(JSON.stringify(rules));
    const each = (ofCard, ofPair) => DECK.map((card) => [ofCard(card), DECK.map((lead) => ofPair(card, lead))]);
    deepStrictEqual(
      each(
        (card) => pointsOf(parseCard(card), stored),
        (card, lead) => followsOf(parseCard(card), parseCard(lead), stored),
      ),
      each(
        (card) => points(card, rules),
        (card, lead) => follows(card, lead, rules),
      ),
    );
    withOwn += Number('overrides' in rules);
  });
  expect(withOwn).toBeGreaterThan(5);
});

test.each([
  ['an eight is legal beside the led suit, and a rank match is not', eights, '3C 8H 10S', '3C 8H'],
  ['an eight does not bind as the led suit does', eights, '8C 10S 4H', '8C 10S'],
  ['a trump is not legal beside the led suit', trumps, '3C 5S', '3C'],
  ['without the led suit, a trump is as legal as the led rank', trumps, '10H 5S 4H', '10H 5S'],
])('%s', (_, variant, hand, legal) => {
  expect(
    played({ variant, hands: ['10C 2D', hand] }, '10C')
      .view()
      .legal.map(formatCard)
      .join(' '),
  ).toBe(legal);
});

test('the lowest trump takes the trick', () => {
  expect(played({ variant: trumps, hands: ['AC 2D', '2S 3D'] }, 'AC 2S').turn).toBe(1);
});

test.each([
  [
    [25, 90],
    [15, 50],
  ],
  [
    [4, 89],
    [0, 99],
  ],
])('under family, %j becomes %j, which the outlook foresees', (totals, after) => {
  const options = { variant: family, hands: ['2C', 'KD'], totals };
  expect(played(options, '2C').totals).toEqual(after);
  const plain = newGame({ hands: options.hands, totals: after }).view().outlook([0, 0]);
  const ofPoints = 0.0005 * (after[1] - totals[1] - (after[0] - totals[0]));
  expect(newGame(options).view().outlook([0, 10])).toBeCloseTo(plain + ofPoints, 9);
});

test('a plugin cannot change the tables, and newGame names what is wrong', () => {
  const { overrides } = newGame({ variant: eights }).view().rules;
  ok([overrides, overrides.points, overrides.follows[0].cards].every(Object.isFrozen));
  expect(() => newGame({ variant: defineVariant({ name: 'odd', points: () => 0 }) })).toThrow(
    'The variant "odd": points(2C) gave 0.',
  );
  expect(() => newGame({ variant: './eights.ts' })).toThrow('Import that, and pass it.');
});

test.each([
  [eights, 'On a lead of any card: for any 8, always allowed.', 'Points: for any 8, 50.'],
  [
    trumps,
    'On a lead of any club, any diamond or any heart: for any spade, second choice.',
    'for any spade, strength 20 plus its rank',
  ],
  [family, 'a total of 100 becomes 50', 'takes 10 off their total, but not below 0'],
])('the table tells the rules of variant %#', (variant, ...sentences) => {
  const text = String(ruleParagraphs(newGame({ variant }).view().rules));
  for (const sentence of sentences) expect(text).toContain(sentence);
});
