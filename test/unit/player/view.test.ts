import { deepStrictEqual } from 'node:assert';
import { newGame, parseCard, rankOf, suitOf } from 'go-boom';
import { expect, test } from 'vitest';
import { DECK, SUITS, suit } from '../../model/cards.js';
import { cannotBe } from '../../model/evidence.js';
import { forAnySetting, someTurnsOf } from '../../support/any-game.js';
import { cardsOf, eventsAsText, rngOf } from '../../support/mirror.js';

const CARDS = cardsOf(DECK);
const copiesIn = (cards) => CARDS.map((card) => cards.filter((other) => other === card).length);
const ranksIn = (cards) =>
  SUITS.map((_, index) =>
    cards.reduce((bits, card) => (suitOf(card) === index ? bits | (1 << rankOf(card)) : bits), 0),
  );

function shownBy(view) {
  const seats = [...view.handSizes.keys()];
  const { seat, players, rules, round, stockSize, legal, hand, trick, handSizes, totals, unseen } = view;
  const { ledCard, winningSeat, seatsAfter } = view;
  return {
    ...{ seat, players, rules, round, stockSize, legal, hand, trick, handSizes, totals, unseen },
    ...{ ledCard, winningSeat, seatsAfter },
    history: eventsAsText(view.history),
    pastRounds: view.pastRounds.map((past) => ({ ...past, history: eventsAsText(past.history) })),
    legalAt: Array.from({ length: view.legalCount }, (_, index) => view.legalAt(index)),
    handSizeOf: seats.map((other) => view.handSizeOf(other)),
    totalOf: seats.map((other) => view.totalOf(other)),
    wouldTop: CARDS.map((card) => view.wouldTop(card)),
    heldRanks: SUITS.map((_, index) => view.heldRanks(index)),
    heldCopies: CARDS.map((card) => view.heldCopies(card)),
    unseenRanks: SUITS.map((_, index) => view.unseenRanks(index)),
    unseenCopies: CARDS.map((card) => view.unseenCopies(card)),
    cannotBe: seats.map((other) => view.cannotBe(other)),
    placesForSuit: seats.map((other) => SUITS.map((_, index) => view.placesForSuit(other, index))),
    placesForCard: seats.map((other) => CARDS.map((card) => view.placesForCard(other, card))),
  };
}

function knownIn({ rules, players, totals, rounds }, position) {
  const { turn: seat, trick, hands, stock } = position;
  const hand = cardsOf(hands[seat]);
  const legal = cardsOf(position.legal);
  const unseen = cardsOf([...hands.filter((_, other) => other !== seat).flat(), ...stock]);
  const handSizes = hands.map(({ length }) => length);
  const [lead] = trick;
  const { topPlay, opener } = position;
  const places = hands.map((_, other) => cannotBe(position, other));
  const placesFor = (cards) => (held) => held.filter((place) => cards.some((card) => !place.includes(card))).length;
  return {
    ...{ seat, players, rules, legal, hand, handSizes, totals, unseen },
    round: rounds.length,
    stockSize: stock.length,
    trick: trick.map((play) => ({ seat: play.seat, card: parseCard(play.card) })),
    ledCard: lead && parseCard(lead.card),
    winningSeat: lead && position.winningSeat,
    seatsAfter: (opener - seat - 1 + players) % players,
    history: position.historyFor(seat),
    pastRounds: rounds.map((past) => ({
      history: past.historyFor(seat),
      winner: past.winner,
      points: past.points,
      handsLeft: past.hands.map(cardsOf),
    })),
    legalAt: legal,
    handSizeOf: handSizes,
    totalOf: totals,
    wouldTop: DECK.map((card) => !lead || position.strength(card) > (topPlay ? position.strength(topPlay.card) : 0)),
    heldRanks: ranksIn(hand),
    heldCopies: copiesIn(hand),
    unseenRanks: ranksIn(unseen),
    unseenCopies: copiesIn(unseen),
    cannotBe: places.map((held) => held.map(cardsOf)),
    placesForSuit: places.map((held) =>
      SUITS.map((name) => placesFor(DECK.filter((card) => suit(card) === name))(held)),
    ),
    placesForCard: places.map((held) => DECK.map((card) => placesFor([card])(held))),
  };
}

test('a view shows what the model says that the seat knows, under any options', () => {
  forAnySetting(80, (setting) => {
    for (const { view, model, position } of someTurnsOf(setting, 15)) {
      deepStrictEqual(shownBy(view), knownIn(model, position));
    }
  });
});

function viewInSecondRound() {
  const game = newGame({ seed: 'view' });
  while (game.view().round === 0 || game.view().trick.length < 2) game.play(game.view().legalAt(0));
  return game.view();
}

test("a view's arrays are the reader's to change, and its past rounds are frozen", () => {
  const view = viewInSecondRound();
  const before = structuredClone(shownBy(view));
  const wreck = (value) => {
    for (const key of Object.keys(value)) {
      if (typeof value[key] === 'object') wreck(value[key]);
      value[key] = 0;
    }
  };
  const { legal, hand, trick, history, pastRounds, handSizes, totals, unseen } = view;
  wreck([legal, hand, trick, history, handSizes, totals, unseen, view.cannotBe(1)]);
  const past = pastRounds.pop();
  for (const part of [past, past.history, past.history[0], past.points, past.handsLeft, ...past.handsLeft])
    expect(Object.isFrozen(part)).toBe(true);
  expect(shownBy(view)).toEqual(before);
  expect(() => Object.assign(view.rules, { target: 1 })).toThrow(TypeError);
});

test('playing in a world, or in its clone, changes nothing else', () => {
  const view = viewInSecondRound();
  const world = view.sample(rngOf(1));
  const before = [view, world.view()].map(shownBy);
  world.clone().playOut(rngOf(2));
  expect([view, world.view()].map(shownBy)).toEqual(before);
  world.playOut(rngOf(3));
  expect(shownBy(view)).toEqual(before[0]);
});

test.each([-1, 1.5, 52, 128, Number.NaN, '1', undefined])('the index %o is refused', (index) => {
  const view = viewInSecondRound();
  for (const call of ['legalAt', 'handSizeOf', 'totalOf', 'cannotBe', 'heldRanks', 'unseenRanks']) {
    expect(() => view[call](index), call).toThrow(RangeError);
  }
  expect(() => view.placesForSuit(0, index)).toThrow(RangeError);
  expect(() => view.sample(rngOf(1)).hand(index)).toThrow(RangeError);
});
