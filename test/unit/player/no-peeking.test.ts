import { deepStrictEqual, ok } from 'node:assert';
import { inspect } from 'node:util';
import { byPolicy, definePolicy, instantiate, newGame, parseCard } from 'go-boom';
import * as builtIns from 'go-boom/strategies';
import { describe, expect, test } from 'vitest';
import { keysOf } from '../../../src/engine/random.js';
import { recordOfRound } from '../../../src/engine/records.js';
import { View } from '../../../src/engine/view.js';
import { Table } from '../../../src/player/table.js';
import { DECK, STANDARD } from '../../model/cards.js';
import { type ModelRound, replayOn } from '../../model/round.js';
import { forAnySetting, type Setting, someTurnsOf } from '../../support/any-game.js';
import { randomNetworks } from '../../support/any-policy.js';
import { cardsOf, eventsAsText, mirror, randomOf, randomPosition, rngOf, textOf } from '../../support/mirror.js';
import { laneWorlds } from '../../support/odds.js';

const policy = definePolicy(randomNetworks(1, 4));

/** A sampled world as a deal of the model's, played up to `position`. Undefined if it does not fit. */
function sampledTwin(position: ModelRound, seed: number) {
  const { round } = mirror(position);
  round.startSeries(rngOf(seed));
  const world = round.nextWorld();
  const stocksOf = (one) => recordOfRound(one).events.flatMap(({ stock }) => (stock ? [textOf(stock)] : []));
  const { leader, hands, stock } = recordOfRound(world);
  // The world has its own order for the reshuffles to come.
  const reshuffled = (_, number) => stocksOf(world)[number - 1] ?? [];
  const twin = replayOn({ leader, hands: hands.map(textOf), stock: textOf(stock), reshuffled }, position);
  return twin && Object.assign(twin, { world });
}

/** A position, and another with other hidden cards that looks the same to the player to move. */
function twinsIn({ rules, players, seed }: Setting) {
  const position = randomPosition(rules, players, randomOf(seed));
  const twin = sampledTwin(position, seed);
  ok(twin, 'the sampled world does not fit');
  return [position, twin];
}

const CARDS = DECK.map(parseCard);
const SUITS = [0, 1, 2, 3];
const seatsOf = (view: View) => [...view.handSizes.keys()];
const handsIn = (world, view: View) => seatsOf(view).map((seat) => world.hand(seat));

/** A use of each method of a view. */
const CALLS = {
  legalAt: (view) => view.legalAt(view.legalCount - 1),
  handSizeOf: (view) => seatsOf(view).map((seat) => view.handSizeOf(seat)),
  totalOf: (view) => seatsOf(view).map((seat) => view.totalOf(seat)),
  cannotBe: (view) => seatsOf(view).map((seat) => view.cannotBe(seat)),
  placesForSuit: (view) => seatsOf(view).map((seat) => SUITS.map((suit) => view.placesForSuit(seat, suit))),
  placesForCard: (view) => seatsOf(view).map((seat) => CARDS.map((card) => view.placesForCard(seat, card))),
  wouldTop: (view) => CARDS.map((card) => view.wouldTop(card)),
  heldCopies: (view) => CARDS.map((card) => view.heldCopies(card)),
  unseenCopies: (view) => CARDS.map((card) => view.unseenCopies(card)),
  heldRanks: (view) => SUITS.map((suit) => view.heldRanks(suit)),
  unseenRanks: (view) => SUITS.map((suit) => view.unseenRanks(suit)),
  outlook: (view) => view.outlook(seatsOf(view)),
  rateCards: (view) => view.rateCards(policy),
  bestCard: (view) => view.bestCard(policy),
  toJSON: (view) => [view.toJSON(), inspect(view)],
  sample: (view) => handsIn(view.sample(rngOf(1)), view),
  sampleSeries: (view) => [...view.sampleSeries(rngOf(1), 3)].map((world) => handsIn(world, view)),
  scoreCards: (view) => view.scoreCards(rngOf(1), { samples: 1 }),
  evaluateCards: (view) =>
    view.evaluateCards(rngOf(1), { samples: 1, policy, valueBy: builtIns.championPolicy(view.players) }),
  solve: (view) => view.solve(),
};
const MEMBERS = Object.entries(Object.getOwnPropertyDescriptors(View.prototype)).filter(
  ([name]) => name !== 'constructor',
);

/** It fails for a method that CALLS lacks. */
const allShownBy = (view: View) => MEMBERS.map(([name, { get }]) => [name, get ? view[name] : CALLS[name](view)]);

test('every sampled world is a deal of the same cards on which the round goes the same way', () => {
  forAnySetting(500, (setting) => {
    const [position, twin] = twinsIn(setting);
    const allCards = ({ deal }) => [...deal.hands.flat(), ...deal.stock].sort();
    deepStrictEqual(allCards(twin), allCards(position));
    deepStrictEqual(cardsOf(twin.hands[twin.turn]), cardsOf(position.hands[position.turn]));
  });
});

test('every world that the lanes deal has hands of the true sizes, of unseen cards, that fit the evidence', () => {
  forAnySetting(300, ({ rules, players, seed }) => {
    if (rules.reshuffles > 0) return;
    const position = randomPosition(rules, players, randomOf(seed));
    const { view } = mirror(position);
    const { handSizes, hand, seat, unseen } = view;
    const ruledOut = seatsOf(view).map((other) => view.cannotBe(other));
    for (const texts of Array.from({ length: 64 }, laneWorlds(position, rngOf(seed)))) {
      const hands = texts.map(cardsOf);
      deepStrictEqual([hands.map(({ length }) => length), hands[seat]], [handSizes, hand]);
      const hidden = hands.toSpliced(seat, 1).flat();
      const copiesIn = (cards, card) => cards.filter((other) => other === card).length;
      ok(hidden.every((card) => copiesIn(hidden, card) <= copiesIn(unseen, card)));
      // An older place never allows more than a newer one, so the oldest n places need n cards that the nth allows.
      hands.forEach((cards, other) => {
        ok(ruledOut[other].every((out, age) => cards.filter((card) => !out.includes(card)).length > age));
      });
    }
  });
});

test("a world goes on as the model does on the world's deal", () => {
  forAnySetting(100, (setting) => {
    const [position, twin] = twinsIn(setting);
    const world = mirror(position).view.sample(rngOf(setting.seed));
    while (!twin.over) {
      const shown = [world.over, world.turn, world.legal, eventsAsText(world.view().history)];
      deepStrictEqual(shown, [false, twin.turn, cardsOf(twin.legal), twin.historyFor(twin.turn)]);
      const [card] = twin.legal;
      twin.world.play(parseCard(card));
      twin.play(card);
      world.play(parseCard(card));
    }
    deepStrictEqual([world.winner, twin.hands.map((_, seat) => world.points(seat))], [twin.winner, twin.points]);
  });
});

describe('other hidden cards change nothing', () => {
  function expectSame(runs: number, observe: (view: View, seed: number) => unknown) {
    let different = 0;
    forAnySetting(runs, (setting) => {
      const twins = twinsIn(setting);
      const [one, other] = twins.map((position) => observe(mirror(position).view, setting.seed + 1));
      deepStrictEqual(one, other);
      different += +(String(twins[0].hands.map(cardsOf)) !== String(twins[1].hands.map(cardsOf)));
    });
    expect(different).toBeGreaterThan(runs / 2);
  }

  test('in a view', () => expectSame(100, allShownBy));

  test('in the scores of cards', () =>
    expectSame(60, (view, seed) => [
      view.scoreCards(rngOf(seed), { samples: 70 }),
      view.scoreCards(rngOf(seed), { samples: 2, policy }),
      view.scoreCards(rngOf(seed), { samples: 2, weighBy: policy }),
      view.sample(rngOf(seed)).likelihood(policy),
    ]));

  test('in the worlds that the lanes deal', () => {
    forAnySetting(150, (setting) => {
      if (setting.rules.reshuffles > 0) return;
      const [one, other] = twinsIn(setting).map((position) =>
        Array.from({ length: 70 }, laneWorlds(position, rngOf(setting.seed + 1))),
      );
      deepStrictEqual(one, other);
    });
  });

  test("in a sampled world, its seats' views, and their own samples", () =>
    expectSame(25, (view, seed) => {
      const rng = rngOf(seed);
      const world = view.sample(rng);
      const seen: unknown[] = [];
      for (let plays = 0; plays < 8 && !world.over; plays++) {
        seen.push(allShownBy(world.view()), world.view().sample(rng).hand(view.seat));
        world.play(world.legalAt(rng.below(world.legalCount)));
      }
      return seen;
    }));

  test.each(Object.values(builtIns).filter(({ choose }) => choose))('in the decision of $name', async (strategy) => {
    const instance = instantiate(strategy);
    await instance.ready;
    expectSame(50, (view, seed) => {
      const rng = rngOf(seed);
      const card = instance.choose(view, rng);
      ok(view.legal.includes(card));
      return [card, instance.rate?.(view, rng), rng.float()];
    });
  });
});

test('nor in the card of a policy that the engine plays itself, beside the true hands', () => {
  const inEngine = { name: 'form', choose: byPolicy(policy) };
  const called = { name: 'called', choose: (view) => view.sample(rngOf(1)).view().bestCard(policy) };
  forAnySetting(25, ({ rules, players, seed }) => {
    const [one, other] = [inEngine, called].map((strategy) => {
      const table = new Table({ rules, players, keys: keysOf('policy'), strategies: [{ strategy, params: {} }] });
      for (const rotation of [0, 1]) table.play(0, seed, rotation, Array(players).fill(0));
      return table.game.records();
    });
    deepStrictEqual(one, other);
  });
});

test('in a world, the other seats have no draws of past rounds to show', () => {
  let draws = 0;
  forAnySetting(30, (setting) => {
    for (const { view } of someTurnsOf(setting, 20)) {
      const world = view.sample(rngOf(1));
      while (!world.over && world.turn === view.seat) world.play(world.legalAt(0));
      if (world.over) continue;
      for (const { pastRounds } of [world.view(), world.view().sample(rngOf(2)).view()]) {
        const drawn = pastRounds.flatMap(({ history }) => history.filter(({ type }) => type === 'draw'));
        ok(drawn.every(({ card }) => card === undefined));
        draws += drawn.length;
      }
    }
  });
  expect(draws).toBeGreaterThan(100);
});

test('a view, a world and an rng have no property that leads to their state', () => {
  const game = newGame();
  const handed = [game.view(), game.view().sample(game.rng), game.rng];
  expect(handed.flatMap((object) => Reflect.ownKeys(object))).toEqual([]);
  expect(inspect(handed, { depth: null, customInspect: false })).toBe('[ View {}, World {}, Stream {} ]');
});

test("a view kept past its turn shows only the keeper's own cards, and nothing of the next game", () => {
  const kept: View[] = [];
  const handsBeforeGames: number[][] = [];
  const keeper = {
    name: 'keeper',
    memory: () => handsBeforeGames.push(...kept.map((old) => [...old.hand, ...old.history, ...old.pastRounds])),
    choose(view: View) {
      kept[0] ??= view;
      deepStrictEqual([kept[0].seat, kept[0].hand, kept[0].history], [2, view.hand, view.history]);
      return view.legalAt(0);
    },
  };
  const strategies = [builtIns.random, keeper].map((strategy) => ({ strategy, params: {}, shared: undefined }));
  const table = new Table({ rules: STANDARD, players: 3, keys: keysOf('kept'), strategies });
  for (const deal of [0, 1, 2]) table.play(deal, deal, 0, [0, 0, 1]);
  expect(handsBeforeGames).toEqual([[], []]);
});

test('a world kept past its turn does not follow the game', () => {
  const game = newGame({ seed: 'kept' });
  const world = game.view().sample(game.rng);
  const before = allShownBy(world.view());
  while (!game.over) game.play(game.view().legalAt(0));
  expect(allShownBy(world.view())).toEqual(before);
});
