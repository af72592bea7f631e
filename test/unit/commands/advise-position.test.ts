import { formatCard, instantiate, parseCard, rankOf, suitOf } from 'go-boom';
import { cardCounter, monteCarlo, rulesOfThumb } from 'go-boom/strategies';
import { expect, test } from 'vitest';
import { handSizesOf, parsePosition as positionUnder } from '../../../src/commands/advise/position.js';
import { DECK } from '../../../src/engine/cards.js';
import { findLayout, gameAt } from '../../../src/engine/position.js';
import { View } from '../../../src/engine/view.js';
import { parseVariant } from '../../../src/player/variant-text.js';
import { STANDARD } from '../../model/cards.js';
import { forAnySetting, someTurnsOf } from '../../support/any-game.js';
import { rngOf } from '../../support/mirror.js';

const SUITS = [0, 1, 2, 3];
const textOf = (cards) => cards.map(formatCard).join(' ');

const viewOf = (position, layout) => new View(gameAt(position, layout));

const parsePosition = (text) =>
  positionUnder(text, text.rules ?? parseVariant(text.variant ?? 'standard').rulesAt(handSizesOf(text).length));

function viewFrom(text) {
  const position = parsePosition(text);
  return viewOf(position, findLayout(position));
}

/** What the player to move would type. */
function typed(view) {
  const fromMover = (values) => values.map((_, step) => values[(view.seat + step) % view.players]);
  const events = view.history.filter(({ type }) => type !== 'draw' && type !== 'reshuffle');
  const start = view.trick.length > 0 ? events.findLastIndex(({ type }) => /lead|turn-up/.test(type)) : events.length;
  const seats = fromMover([...view.handSizes.keys()]);
  return {
    rules: view.rules,
    hand: textOf(view.hand),
    trick: events
      .slice(start)
      .map(({ card }) => (card ? formatCard(card) : '-'))
      .join(' '),
    played: textOf(events.slice(0, start).flatMap(({ card }) => card ?? [])),
    others: fromMover(view.handSizes).slice(1).join(),
    totals: fromMover(view.totals).join(),
    lacks: seats.flatMap((seat, step) =>
      SUITS.filter((suit) => step > 0 && view.placesForSuit(seat, suit) === 0).map((suit) => `${step}:${'CDHS'[suit]}`),
    ),
  };
}

function facts(view) {
  const { hand, legal, unseen, stockSize, seatsAfter, ledCard, seat, players } = view;
  const seats = view.handSizes.map((_, step) => (seat + step) % players);
  return {
    ...{ hand, legal, unseen, stockSize, seatsAfter, ledCard },
    trick: view.trick.map((play) => [seats.indexOf(play.seat), play.card]),
    tops: legal.map((card) => view.wouldTop(card)),
    handSizes: seats.map((other) => view.handSizeOf(other)),
    totals: seats.map((other) => view.totalOf(other)),
    lacks: seats.slice(1).map((other) => SUITS.map((suit) => view.placesForSuit(other, suit) === 0)),
  };
}

test('a position from a real game, typed in, is the same position under any rules', () => {
  const seen = { positions: 0, passes: 0, lacks: 0 };
  forAnySetting(120, (setting) => {
    for (const { view } of someTurnsOf(setting, 12)) {
      if (view.history.some(({ type }) => type === 'reshuffle')) continue;
      const [text, real] = [typed(view), facts(view)];
      const written = viewFrom(text);
      expect(facts(written), JSON.stringify(text)).toEqual(real);
      const world = written.sample(rngOf(setting.seed));
      const held = real.lacks.flatMap((lacks, index) => world.hand(index + 1).filter((card) => lacks[suitOf(card)]));
      expect(held).toEqual([]);
      seen.positions++;
      seen.passes += +text.trick.includes('-');
      seen.lacks += +(text.lacks.length > 0);
    }
  });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(50);
});

test('in positions from real games, a judge nearly always picks the card that it picks in the game', () => {
  for (const judge of [instantiate(cardCounter), instantiate(rulesOfThumb)]) {
    const agrees: boolean[] = [];
    for (const players of [2, 4, 7]) {
      for (const { view } of someTurnsOf({ rules: STANDARD, players, seed: players }, 1)) {
        if (view.legalCount === 1) continue;
        agrees.push(judge.choose(view, rngOf(1)) === judge.choose(viewFrom(typed(view)), rngOf(1)));
      }
    }
    // The flags cannot say that only some of a hand's cards are known not to be of a suit.
    expect(agrees.filter(Boolean).length / agrees.length).toBeGreaterThan(0.9);
    expect(agrees.length).toBeGreaterThan(200);
  }
});

test('a pass shows that the seat has neither the suit nor the rank, but under draw=one not of the card it drew', () => {
  const mostMatches = (variant) => {
    const view = viewFrom({ hand: 'KH 4H', trick: 'QH -', others: '3,5', variant });
    const matching = (world) => world.hand(2).filter((card) => suitOf(card) === 2 || rankOf(card) === 12).length;
    return Math.max(...[...view.sampleSeries(rngOf(1), 200)].map(matching));
  };
  expect(['standard:max-draws=0', 'standard:max-draws=2', 'standard:draw=one'].map(mostMatches)).toEqual([0, 0, 1]);
});

test('what a judge makes of a position does not depend on the deal that stands in for the hidden cards', () => {
  const position = parsePosition({ hand: 'KH 4H 9S 2C', trick: 'QH', others: '3,5', lacks: ['1:S'] });
  const other = { ...position, unseen: position.unseen.toReversed() };
  const layouts = [position, other].map(findLayout);
  const [first, second] = layouts.map((layout) => instantiate(monteCarlo).rate(viewOf(position, layout), rngOf(3)));
  expect(layouts[0].hands).not.toEqual(layouts[1].hands);
  expect(first).toEqual(second);
});

test('the cards of earlier tricks come back in a reshuffle', () => {
  const view = viewFrom({
    hand: 'KH 4H',
    others: '3',
    lacks: ['1:H'],
    played: textOf(DECK.filter((card) => !/^(KH|4H|[2-4]C)$/.test(formatCard(card)))),
    variant: 'standard:reshuffles=1',
  });
  const world = view.sample(rngOf(1));
  world.play(parseCard('KH'));
  const { history, stockSize } = world.view();
  expect([view.stockSize, history[1], stockSize + history.filter(({ type }) => type === 'draw').length]).toEqual([
    0,
    { type: 'reshuffle', seat: 1 },
    47,
  ]);
});

test('cards are read as people type them', () => {
  const { hand, lackedSuits } = parsePosition({
    hand: ' 10h,tS  9♦️, a♣',
    others: '3 5',
    lacks: ['1:h, 2: ♠', '1:Clubs'],
  });
  expect(hand).toEqual(['10H', '10S', '9D', 'AC'].map(parseCard));
  expect(lackedSuits).toEqual([0, 0b0101, 0b1000]);
});

test.each([
  [{ hand: '' }, 'Give your cards'],
  [{ hand: 'KH 1H' }, '"1H" is not a card'],
  [{ others: undefined }, "Give the other hands' sizes"],
  [{ others: '3,0' }, 'Each size in --others must be a whole number from 1'],
  [{ others: '30,30' }, 'The other hands have 60 cards, but only 47 are left'],
  [
    { trick: 'QH -', others: '22,22', played: '2D 3D 4D', variant: 'standard:reshuffles=1' },
    'Seat 2 would have reshuffled',
  ],
  [{ played: 'kh' }, 'The position has KH 2 times'],
  [{ trick: '- QH' }, 'A trick starts with a card'],
  [{ trick: 'QH 2H 3H' }, '--trick has 3 turns before yours, but --others has 2 players'],
  [{ trick: 'QH 3D' }, '3D cannot be in this trick'],
  [{ trick: 'QD' }, 'none of your cards may follow the lead, QD, so you draw'],
  [{ trick: 'QH -' }, 'Seat 2 can have passed only on an empty stock, but the cards that you named leave 39 cards'],
  [{ lacks: ['0:H'] }, 'The seat in --lacks (you are seat 0) must be a whole number from 1 to 2'],
  [{ lacks: ['1:X'] }, '"X" is not a suit'],
  [{ lacks: ['1H'] }, 'Write SEAT:SUIT'],
  [{ lacks: ['1:C 1:D 1:H 1:S'] }, 'No deal fits: too few unseen cards are left for seat 1'],
  [{ others: '7,7', lacks: ['1:C 1:H 1:S 2:C 2:H 2:S'] }, 'No deal fits'],
  [{ totals: '92,40' }, 'There are 3 players but 2 totals'],
  [{ totals: '100,40,10' }, 'A total of 100 ends the game'],
])('%j is refused', (change, reason) => {
  expect(() => viewFrom({ hand: 'KH 4H 9S 2C', trick: 'QH', others: '3,5', ...change })).toThrow(reason);
});
