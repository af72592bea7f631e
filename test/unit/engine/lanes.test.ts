// Holds the lanes to the loop that plays one round at a time, which other tests hold to the plain model.
import { deepStrictEqual, ok } from 'node:assert';
import { anyCard, bestBy, byPolicy, definePolicy, rankOf, suitOf } from 'go-boom';
import { greedyShed } from 'go-boom/strategies';
import { describe, expect, test } from 'vitest';
import { BLOCK_GAMES, Count, SEAT_COUNTS } from '../../../src/engine/constants.js';
import { keysOf, Stream } from '../../../src/engine/random.js';
import { takeRoundLengths } from '../../../src/engine/scoresheet.js';
import { Table } from '../../../src/player/table.js';
import { pack, STANDARD } from '../../model/cards.js';
import { forAnySetting, NO_EXTRAS, type Setting, withFunctions } from '../../support/any-game.js';
import { randomNetworks } from '../../support/any-policy.js';
import { mirror, rngOf, writtenPosition } from '../../support/mirror.js';

const keys = keysOf('lanes');
const FORMS = [anyCard, greedyShed.choose, bestBy((card) => ((card * 37) % 11) - suitOf(card)), bestBy(rankOf)];

/** A table at which each strategy has had a game, so that its form is known. */
function tableOf({ rules, players }, members) {
  const strategies = members.map((member) => ({ strategy: { name: 'bot', ...member }, params: {} }));
  const table = new Table({ rules, players, keys, strategies });
  for (const index of members.keys()) table.play(0, 0, 0, Array(players).fill(index));
  table.takeTimings();
  takeRoundLengths();
  return table;
}

const upTo = (length) => [...Array(length).keys()];

/** All that a sheet counts. */
const accountOf = (sheet, players) => [
  upTo(Count.deal).map((count) => sheet.count(count)),
  upTo(players).map((seat) => [sheet.totalOf(seat), ...upTo(SEAT_COUNTS).map((count) => sheet.ofSeat(seat, count))]),
];

/** False if the lanes do not serve the table. */
function expectSameGames({ rules, players, seed }: Setting, count: number, forms = FORMS) {
  const table = tableOf(
    { rules, players },
    forms.map((choose) => ({ choose })),
  );
  const block = table.newBlock();
  if (!block) return false;
  const rng = rngOf(seed);
  const games = Array.from({ length: count }, (_, game) => ({
    deal: seed + Math.floor(game / players),
    rotation: game % players,
    lineup: Int32Array.from({ length: players }, () => rng.below(forms.length)),
  }));
  const withTotals = (accounts) => [
    accounts,
    takeRoundLengths(),
    table.takeTimings().map(({ decisions }) => decisions),
  ];
  for (const { deal, rotation, lineup } of games) block.add(deal, rotation, lineup);
  table.playBlock(block, 0);
  const inLanes = withTotals(games.map((_, index) => accountOf(block.sheetOf(index), players)));
  const byReferee = games.map(({ deal, rotation, lineup }) => {
    table.play(0, deal, rotation, lineup);
    return accountOf(table.game, players);
  });
  deepStrictEqual(inLanes, withTotals(byReferee));
  return true;
}

describe('the lanes and the referee give the same counts, game by game', () => {
  test('under any options, at any table, in blocks of any size', () => {
    const served = new Set();
    forAnySetting(
      400,
      (setting) => {
        const forms = [FORMS, [anyCard], FORMS.slice(1)][setting.seed % 3];
        const count = [1, 7, 8, 9, 63, 64, 65, 150][setting.seed % 8];
        if (expectSameGames(setting, count, forms)) served.add(`${setting.players} ${setting.rules.decks}`);
        else ok(setting.rules.firstLead === 'stock' || setting.rules.handSize <= 3);
      },
      NO_EXTRAS,
    );
    expect(served.size).toBe(6 + 11);
  });

  test.each([
    ['a full block', {}, 4, BLOCK_GAMES],
    ['more rounds than a deal shares shuffles for', { rounds: 70, leader: 'winner' }, 3, 70],
    [
      'totals and choices beyond 16 bits',
      { target: 100_000, scoring: 'collect', handSize: 26, cardPoints: 'five-ten' },
      2,
      3,
    ],
    ['a whole deck each', { decks: 2, handSize: 52, rounds: 2, follow: 'suit-or-rank' }, 2, 70],
    ['the fullest table', { decks: 2, handSize: 8, acePoints: 50, scoring: 'collect' }, 12, 70],
  ])('with %s', (_, options, players, count) => {
    expect(expectSameGames({ rules: { ...STANDARD, ...options }, players, seed: 2 ** 40 }, count)).toBe(true);
  });

  test('wherever they serve a variant with reshuffles, a bonus or functions of its own', () => {
    forAnySetting(120, (setting) => void expectSameGames(setting, 9));
    const serves = (points) =>
      expectSameGames({ rules: withFunctions({ ...STANDARD, handSize: 20 }, { points }), players: 2, seed: 1 }, 70);
    expect([() => 19, () => 20, (card) => (card === 'QS' ? 13 : undefined)].map(serves)).toEqual([true, false, false]);
  });

  /** Whether one of these limits makes the stream reject a word. */
  function rejects(start, limits) {
    const [asked, counted] = [start(), start()];
    for (const limit of limits) [asked.below(limit), counted.word()];
    return asked.word() !== counted.word();
  }

  function firstDealWhere(isWanted) {
    let deal = 0;
    while (!isWanted(deal)) deal++;
    return deal;
  }

  test("where a shuffle's stream rejects a word", () => {
    const limits = Array.from({ length: 52 }, (_, count) => count + 1);
    const seed = firstDealWhere((deal) => rejects(() => new Stream().seed(keys.cards, deal, 1), limits));
    expect(expectSameGames({ rules: { ...STANDARD, rounds: 6 }, players: 4, seed }, 64)).toBe(true);
  });

  test("where a seat's stream rejects a word", () => {
    const seed = firstDealWhere((deal) => rejects(() => new Stream().seed(keys.strategies, deal, 0, 0), [23]));
    expect(expectSameGames({ rules: { ...STANDARD, handSize: 23 }, players: 2, seed }, 64, [anyCard])).toBe(true);
  });
});

test.each([
  ['a choose of its own', { choose: (view, context) => anyCard(view, context) }],
  ['a memory', { choose: anyCard, memory: () => 0 }],
  ['a hook', { choose: anyCard, onRoundEnd() {} }],
  ['a policy', { choose: byPolicy(definePolicy(randomNetworks(1, 0))) }],
])('the games of a strategy with %s are played one at a time', (_, member) => {
  const setting = { rules: STANDARD, players: 3 };
  expect(tableOf(setting, [{ choose: anyCard }]).newBlock()).toBeDefined();
  expect(tableOf(setting, [{ choose: anyCard }, member]).newBlock()).toBeUndefined();
});

/** The chance of each way that the round can end under random play, as `winner,points`. */
function endingsOf(world, chance = 1, endings = new Map<string, number>()) {
  const ending = world.over && String([world.winner, world.points(0), world.points(1)]);
  if (ending) endings.set(ending, (endings.get(ending) ?? 0) + chance);
  for (const card of world.legal) {
    const next = world.clone();
    next.play(card);
    endingsOf(next, chance / world.legalCount, endings);
  }
  return endings;
}

test('where no card is hidden, random playouts end in the possible ways, each as often as it should', () => {
  const samples = 2000;
  let compared = 0;
  forAnySetting(220, ({ rules, seed }) => {
    // The order of a reshuffle is hidden.
    if (rules.reshuffles > 0) return;
    const rng = rngOf(seed);
    const cards = pack(rules).filter((card) => /^[A2-5]/.test(card));
    const take = (count) => Array.from({ length: count }, () => cards.splice(rng.below(cards.length), 1)).join(' ');
    const position = writtenPosition(rules, [take(4), take(5)], take(rules.firstLead === 'stock' ? 1 : 0));
    if (seed % 2) position.play(position.legal[0]);
    const { view } = mirror(position);
    for (const card of view.legal) {
      const world = view.sample(rng);
      world.play(card);
      const [endings, seen] = [endingsOf(world), []];
      view.scoreCards(rng, {
        cards: [card],
        samples,
        value: (points, winner) => seen.push(String([winner, ...points])),
      });
      ok(seen.every((ending) => endings.has(ending)));
      for (const [ending, chance] of endings) {
        const error = Math.sqrt((chance * (1 - chance)) / samples);
        ok(Math.abs(seen.filter((other) => other === ending).length / samples - chance) < 5 * error + 0.002);
        compared++;
      }
    }
  });
  expect(compared).toBeGreaterThan(1000);
});
