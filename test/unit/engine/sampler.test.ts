import { describe, expect, it } from 'vitest';
import { STANDARD, shuffled } from '../../model/cards.js';
import { firstFit, shuffleEverything, shuffleUnseen } from '../../model/rejection.js';
import { ModelRound, replayOn } from '../../model/round.js';
import { randomOf, rngOf, writtenPosition } from '../../support/mirror.js';
import { laneWorlds, oddsOf, sampledWorlds, seriesWorlds } from '../../support/odds.js';

const TWO_DECKS = { ...STANDARD, decks: 2 };
const WORLDS = 2500;
/** About four standard errors of the gap between two such measurements. */
const TOLERANCE = 0.055;

// Few cards are in play, so that shuffling all of them is quick enough. Seat 0 is to move in each.
const POSITIONS = {
  // Seat 1 lacks clubs, keeps one card while lacking diamonds too, and plays a heart that it may have held all along.
  'a played card that was old or newly drawn': writtenPosition(
    STANDARD,
    ['AC AD AH 2S 3S', '4H 5S'],
    '7C 6H 7D 8C 9C 10S',
    'AC AD AH 4H',
  ),
  'the twin of a played card': writtenPosition(TWO_DECKS, ['AH 2S 3S', '4H 5S 6S'], '4H 7C 8C', 'AH 4H'),
  'both copies played by one seat, around a draw': writtenPosition(
    TWO_DECKS,
    ['AH AC KH 2S 3S', '4H 5S 6D'],
    '4H 7C 8C 9S',
    'AH 4H AC KH 4H',
  ),
  'an empty stock, where the hands compete for the cards': writtenPosition(
    STANDARD,
    ['AC AD 2S 3S', '4D 5H 6S', '7C 8H 9S', '10C JD QH KC'],
    '',
    'AC 7C 10C AD 4D JD',
  ),
  'a card that was drawn and kept, though it may have been playable': writtenPosition(
    { ...STANDARD, draw: 'one' },
    ['AC AH 2S 3S', '4H 5S'],
    '7C 6H 7D 8C 9C 10S',
    'AC AH 4H',
  ),
  'draws against a turned-up card': writtenPosition(
    { ...STANDARD, firstLead: 'stock' },
    ['AC 2S 3S', '4H 5S'],
    '9C 6H 7C 8C 9D 10S',
    'AC',
  ),
  'a forced rank match': writtenPosition(STANDARD, ['9C 2S 3S', '9H 4D 5S'], '6C 7C 8H 9D', '9C 9H'),
};

const largestGap = (a, b) =>
  Math.max(...['holds', 'voids'].flatMap((kind) => a[kind].map((chance, at) => Math.abs(chance - b[kind][at]))));

describe.each(Object.entries(POSITIONS))('%s', (_, position) => {
  const byRejection = (shuffle, seed) => {
    const attempt = shuffle(position, randomOf(seed));
    return () => firstFit(attempt);
  };
  const everything = byRejection(shuffleEverything, 1);
  let truth: ReturnType<typeof oddsOf>;

  it.each([
    ['view.sample', () => sampledWorlds(position, rngOf(2))],
    ['a series', () => seriesWorlds(position, rngOf(3), 64)],
    ['a series in lanes', () => laneWorlds(position, rngOf(6))],
    ["the benchmark's rejection sampler", () => byRejection(shuffleUnseen, 4)],
  ])('%s has the odds of shuffling every hidden card', (_, worlds) => {
    expect(position.turn).toBe(0);
    expect(replayOn(position.deal, position)).toBeDefined();
    truth ??= oddsOf(position, everything, WORLDS);
    expect(largestGap(oddsOf(position, worlds(), WORLDS), truth)).toBeLessThan(TOLERANCE);
  });
});

it.each([
  // Of 5S 6S 7C 8C 4H, a pair with the twin comes from half as many shuffles: 2 / (6 + 2), not 4 / 10.
  ['the twin of a played card', '4H', 1 / 4],
  // Three hands without a club come from 6 orders each, and three with 8C (or 9C) from 2: 6 / 30, not 3 / 12.
  ['a played card that was old or newly drawn', '8C', 1 / 5],
])('%s: %s is less likely than filling the places uniformly would make it', (name, card, chance) => {
  for (const source of [sampledWorlds, laneWorlds]) {
    const worlds = Array.from({ length: 4 * WORLDS }, source(POSITIONS[name], rngOf(5)));
    expect(worlds.filter((hands) => hands[1].includes(card)).length / worlds.length).toBeCloseTo(chance, 1.5);
  }
});

/** Seat 0's turn after so many reshuffles, with few cards in play, some of them in doubt. */
function reshuffledPosition(decks: number, reshuffles: number, random: () => number) {
  const cards = decks === 1 ? '2C 3C 4C 5D 6D 7D 8H 9H 10H JS QS 2S AS' : '2C 3C 5D 6D 8H 9H JS '.repeat(2).trim();
  for (;;) {
    const stock = shuffled(cards.split(' '), random);
    const hands = [5, 3, 3].map((size) => stock.splice(0, size));
    const position = new ModelRound({ ...STANDARD, decks, reshuffles }, { leader: 0, hands, stock });
    while (!position.over && (position.turn !== 0 || position.count('reshuffle') < reshuffles || random() < 0.3))
      position.play(position.legal[Math.floor(random() * position.legal.length)]);
    const attempt = shuffleEverything(position, random);
    if (position.over || Array.from({ length: 200 }, attempt).filter(Boolean).length < 12) continue;
    const truth = oddsOf(position, () => firstFit(attempt), WORLDS);
    if (truth.holds.filter((chance) => chance > 0.05 && chance < 0.95).length >= 4) return { position, truth };
  }
}

it.each([
  [1, 1],
  [2, 1],
  [1, 2],
  [2, 2],
])('with %i decks, worlds after %i reshuffles have the odds of shuffling every hidden card', (decks, reshuffles) => {
  const random = randomOf(10 * decks + reshuffles);
  for (let count = 0; count < 4; count++) {
    const { position, truth } = reshuffledPosition(decks, reshuffles, random);
    for (const worlds of [sampledWorlds(position, rngOf(2)), seriesWorlds(position, rngOf(3), 64)])
      expect(largestGap(oddsOf(position, worlds, 2 * WORLDS), truth)).toBeLessThan(TOLERANCE);
  }
});
