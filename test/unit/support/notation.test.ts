import { formatCard, newGame, parseCard, pointsOf, rankOf, suitOf } from 'go-boom';
import { describe, expect, test } from 'vitest';
import { parseVariant } from '../../../src/player/variant-text.js';
import { InputError } from '../../../src/support/errors.js';
import { parseNumber, parseSettings, splitLabel } from '../../../src/support/notation.js';
import { formatWhole } from '../../../src/support/text.js';
import { DECK, points, STANDARD } from '../../model/cards.js';

function expectRefusal(call: () => unknown, message: string) {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
  expect(call).toThrow(/^[^\n]+$/);
}

describe('cards', () => {
  test('each has its suit, rank, text and points', () => {
    DECK.forEach((text, index) => {
      const card = parseCard(text);
      expect([suitOf(card), rankOf(card), formatCard(card)]).toEqual([Math.floor(index / 13), 2 + (index % 13), text]);
      for (const rules of [STANDARD, { ...STANDARD, ace: 'low' }, { ...STANDARD, cardPoints: 'five-ten' }]) {
        expect(pointsOf(card, rules)).toBe(points(text, rules));
      }
    });
  });

  test.each(['10c', 'TC', ' 10C\r\n', '10♣', '10♣\uFE0F'])('%j is 10C', (text) => {
    expect(formatCard(parseCard(text))).toBe('10C');
  });

  test.each(['', '1C', '11C', 'C10', '10', 'AX', 'AS AH', 'A\nS'])('%j is no card', (text) => {
    expectRefusal(() => parseCard(text), 'is not a card');
  });

  test.each([0, 1, 15, 16, 63, 64, 2.5, '2'])('%j cannot be formatted', (value) => {
    expect(() => formatCard(value)).toThrow(RangeError);
  });
});

describe('numbers', () => {
  test.each([
    ...['1000000', '1e6', '1E6', '1_000_000', '1,000,000', '1M', '1m', '1000k', ' +1000000 '].map((text) => [
      text,
      1e6,
    ]),
    ['1.1k', 1100],
    ['2.5e-1', 0.25],
    ['-.5', -0.5],
    ['007', 7],
  ])('%j is %d', (text, value) => expect(parseNumber(text)).toBe(value));

  test.each(['', 'abc', 'k', '.', '-', '1,5', '0,500', '1,00,000', '1__0', '0x10', '1e999', 'Infinity', 'NaN', '1 2'])(
    '%j is none',
    (text) => expect(parseNumber(text)).toBeUndefined(),
  );

  test('are grouped in threes', () => {
    expect([0, 999, 1000, -1234567].map(formatWhole)).toEqual(['0', '999', '1,000', '-1,234,567']);
  });
});

test.each([
  ['old=./v1/mine.ts', { label: 'old', rest: './v1/mine.ts' }],
  [' a b = mine:x=1 ', { label: 'a b', rest: 'mine:x=1' }],
  ['mine:x=1', { rest: 'mine:x=1' }],
  ['=sum=mine', { label: '=sum', rest: 'mine' }],
])('the label of %j', (text, parts) => expect(splitLabel(text)).toEqual(parts));

test.each([
  ['', {}],
  [' a = 1 , b=x, ', { a: '1', b: 'x' }],
  ['a=1,000,b=2,000,000', { a: '1,000', b: '2,000,000' }],
  ['a=x=y', { a: 'x=y' }],
])('the settings %j', (text, settings) => expect(parseSettings(text)).toEqual(Object.entries(settings)));

describe('variants', () => {
  test.each([
    ['standard', {}],
    ['double-deck', { decks: 2 }],
    ['reverse-scoring', { goal: 'win' }],
    ['single-round', { rounds: 1, goal: 'win' }],
    ['suit-or-rank', { follow: 'suit-or-rank' }],
    ['winner-collects', { scoring: 'collect', goal: 'win' }],
    ['double-deck+single-round+standard', { decks: 2, rounds: 1, goal: 'win' }],
    ['single-round:rounds=unset,goal=not-lose', {}],
    ['standard:max-draws=0,card-points=five-ten', { maxDraws: 0, cardPoints: 'five-ten' }],
    ['standard:max-draws=unlimited,target=100000,rounds=10000', { target: 100_000, rounds: 10_000 }],
  ])('%s sets only its own options', (text, options) => {
    const { label, rulesAt } = parseVariant(text);
    expect([label, rulesAt(4)]).toEqual([text, { ...STANDARD, ...options }]);
  });

  test.each([
    [' Double_Deck + SINGLE-ROUND ', 'double-deck+single-round'],
    ['standard:handSize=05, ACE=Low', 'standard:hand-size=5,ace=low'],
    ['standard:target=1,000,hand_size=5', 'standard:target=1000,hand-size=5'],
    ['standard:', 'standard'],
    ['Short=standard:hand-size=5', 'Short'],
    ['ace=standard:ace=low', 'ace'],
  ])('%j is labelled %s', (text, label) => expect(parseVariant(text).label).toBe(label));

  test.each([
    ['duble-deck', 'Did you mean "double-deck"?'],
    ['', 'Choose from: standard,'],
    ['standard+', 'Unknown variant ""'],
    ['constructor', 'Unknown variant'],
    ['hand-size=5', 'standard:hand-size=5'],
    ['standard:handsise=5', 'Did you mean "hand-size"?'],
    ['standard:__proto__=5', 'Unknown option'],
    ['standard:hand-size', 'Write NAME=VALUE'],
    ['standard:hand-size=5,handSize=6', 'given twice'],
    ['standard:hand-size=0', 'from 1 to 52'],
    ['standard:hand-size=1.5', 'whole number'],
    ['standard:decks=3', 'from 1 to 2'],
    ['standard:ace=lo', 'Did you mean "low"?'],
    ['standard:max-draws=-1', 'from 0 to'],
    ['standard:max-draws=unlimted', 'Did you mean "unlimited"?'],
    ['standard:target=100001', 'from 1 to 100,000'],
    ['standard:rounds=0', 'from 1 to 10,000'],
    ['stan\ndard!!!!!!', 'Unknown variant'],
  ])('%j is refused', (text, message) => expectRefusal(() => parseVariant(text), message));
});

test.each([
  [{ players: 1 }, '2 to 12 players'],
  [{ players: 8 }, 'double-deck'],
  [{ players: 13, variant: 'double-deck' }, '2 to 12 players'],
  [{ players: 7, variant: 'standard:hand-size=8' }, 'hand-size=7 or less'],
  [{ deal: -1 }, 'deal must be'],
  [{ hands: ['2C', '2C'] }, '2C 2 times'],
  [{ hands: ['2C', '3C'], stock: '3C' }, '3C 2 times'],
  [{ hands: ['2C', ''] }, 'Seat 1 has no cards'],
  [{ hands: ['2C', '3C'], players: 3 }, '3 players but 2 hands'],
  [{ stock: '2C' }, 'needs hands'],
])('newGame refuses %j', (options, message) => expectRefusal(() => newGame(options), message));
