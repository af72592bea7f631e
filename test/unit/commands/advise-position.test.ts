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
    stock: view.stockSize,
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

test.each([
  [{ others: '7,7,7,7', hand: 'KH 4H 9S 2C 3C 4C 5C' }, 17, 17],
  [{ others: '2,3,6,4' }, 1, 16],
  [{ others: '2,3,6,4', stock: 3 }, 3, 3],
  [{ others: '2,3,6,4', trick: 'QH -' }, 0, 0],
])('the stock of %j is from %i to %i', (text, least, most) => {
  const { stockSize } = viewFrom({ hand: 'KH 4H 9S', ...text });
  expect([stockSize >= least, stockSize <= most]).toEqual([true, true]);
});

test('forgotten cards are in no hand and never drawn, and any unnamed card may be one', () => {
  const view = viewFrom({ hand: 'KH 4H 9S', others: '2', stock: 0, lacks: ['1:9,C'] });
  const held = new Set(Array.from({ length: 400 }, (_, seed) => view.sample(rngOf(seed)).hand(1)).flat());
  expect([...held].sort((a, b) => a - b)).toEqual(view.unseen.filter((card) => rankOf(card) !== 9 && suitOf(card) > 0));
  expect([view.unseen.length, view.solve()]).toEqual([49, undefined]);
  // With nothing to draw, nobody is left with more than two cards.
  const most = view.scoreCards(rngOf(0), { value: (points) => Number(Math.max(...points) > 20) });
  expect(most).toEqual([0, 0, 0]);
});

test.each([
  ['3C 2C', 'AS KC 2D', '1,1,1', ['1:C,2:D,3:S']],
  ['3C 2C', 'AS KS QS KC QC 2D 3D', '2,2,3', ['1:C,2:D,3:S']],
  ['3C 2C', 'AS KC 2D 5H 6H', '1,1,1,2', ['1:C,D', '2:D,H', '3:H,S', '4:C,S']],
])('with an empty stock, all deals that fit are as likely: %s against %s', (hand, hidden, others, lacks) => {
  const named = `${hand} ${hidden}`.split(' ').map(parseCard);
  const view = viewFrom({ hand, others, lacks, played: textOf(DECK.filter((card) => !named.includes(card))) });
  const seats = [...view.handSizes.keys()].slice(1);
  const deals = view.unseen
    .reduce(
      (partial, card) =>
        partial.flatMap((hands) =>
          seats
            .filter((seat) => hands[seat - 1].length < view.handSizeOf(seat) && view.placesForCard(seat, card) > 0)
            .map((seat) => hands.with(seat - 1, [...hands[seat - 1], card])),
        ),
      [seats.map(() => [])],
    )
    .map((hands) => hands.join('|'));
  const dealOf = (world) => seats.map((seat) => world.hand(seat)).join('|');
  const firsts = Array.from({ length: 6000 }, (_, seed) => dealOf(view.sample(rngOf(seed))));
  const series = Array.from(view.sampleSeries(rngOf(0), 30_000), dealOf);
  expect(deals.length).toBeGreaterThan(1);
  for (const drawn of [firsts, series]) {
    const shares = deals.map((deal) => drawn.filter((one) => one === deal).length / drawn.length);
    for (const share of shares)
      expect(Math.abs(share - 1 / deals.length)).toBeLessThan(0.055 / Math.sqrt(deals.length));
  }
  // The lanes have the same odds as worlds that are played one by one.
  const value = (_, winner) => Number(winner === 1);
  const [inLanes] = view.scoreCards(rngOf(1), { samples: 30_000, cards: [view.legal[0]], value });
  const rng = rngOf(2);
  const wins = Array.from(view.sampleSeries(rng, 30_000), (world) => {
    world.play(view.legal[0]);
    world.playOut(rng);
    return value([], world.winner);
  });
  expect(Math.abs(inLanes - wins.reduce((a, b) => a + b) / wins.length)).toBeLessThan(0.03);
});

test('cards are read as people type them', () => {
  const { hand, lacked } = parsePosition({
    hand: ' 10h,tS  9♦️, a♣',
    others: '3 5',
    lacks: ['1:h, 2: ♠,9,t', '1:Clubs'],
  });
  expect(hand).toEqual(['10H', '10S', '9D', 'AC'].map(parseCard));
  expect(lacked).toEqual([
    { suits: 0, ranks: 0 },
    { suits: 0b0101, ranks: 0 },
    { suits: 0b1000, ranks: 0b11 << 9 },
  ]);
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
  [{ trick: 'QH -', stock: 9 }, 'Seat 2 can have passed only on an empty stock, but it would have 9 cards'],
  [{ stock: 40 }, 'the hands and the cards named leave only 39'],
  [{ stock: 32 }, 'a round starts with only 31'],
  [{ lacks: ['0:H'] }, 'The seat in --lacks (you are seat 0) must be a whole number from 1 to 2'],
  [{ lacks: ['1:X'] }, '"X" is not a suit'],
  [{ lacks: ['1H'] }, 'Write SEAT:SUIT'],
  [{ lacks: ['1:C 1:D 1:H 1:S'] }, 'No world fits: too few unseen cards are left for seat 1'],
  [{ others: '7,7', lacks: ['1:C 1:H 1:S 2:C 2:H 2:S'] }, 'No world fits'],
  [{ totals: '92,40' }, 'There are 3 players but 2 totals'],
  [{ totals: '100,40,10' }, 'A total of 100 ends the game'],
])('%j is refused', (change, reason) => {
  expect(() => viewFrom({ hand: 'KH 4H 9S 2C', trick: 'QH', others: '3,5', ...change })).toThrow(reason);
});

test('after the last reshuffle, the stock may be larger than at the start, and no other can come', () => {
  const text = { hand: 'KH 4H 9S', others: '2,1,1,1,1,1', variant: 'standard:reshuffles=1', reshuffled: 1 };
  expect(viewFrom({ ...text, stock: 30 })).toMatchObject({ stockSize: 30, rules: { reshuffles: 0 } });
  expect(() => parsePosition(text)).toThrow("give the stock's size as --stock");
  expect(() => parsePosition({ ...text, stock: 30, reshuffled: 2 })).toThrow('the rules have reshuffles=1');
});
