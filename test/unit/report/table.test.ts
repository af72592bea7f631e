// The page lays out events by itself, so it is held to the engine's games.

import { expect, test } from 'vitest';
import { Game } from '../../../src/engine/game.js';
import { keysOf } from '../../../src/engine/random.js';
import { tableRulesOf } from '../../../src/engine/rules.js';
import { View } from '../../../src/engine/view.js';
import { decisionsOf } from '../../../src/player/game-record.js';
import { Table } from '../../../src/player/table.js';
import { parseVariant } from '../../../src/player/variant-text.js';
import { bookmarkOf, fragmentOf } from '../../../src/table/browser/address.js';
import { momentOf } from '../../../src/table/browser/moment.js';
import { stopsOf } from '../../../src/table/browser/steps.js';
import { knownTo } from '../../../src/table/known.js';
import { ruleParagraphs } from '../../../src/table/rule-sheet.js';
import { shownRound } from '../../../src/table/shown.js';
import random from '../../../strategies/random.js';

const TABLES = [
  ['standard:rounds=2', 2],
  ['double-deck:rounds=2,ace=low', 12],
  ['turned-up:rounds=30,hand-size=3,max-draws=0', 3],
  ['winner-collects+double-deck:rounds=3,draw=one,leader=winner', 5],
  ['turned-up:rounds=3,reshuffles=20', 7],
];

function played(variant, players) {
  const rules = parseVariant(variant).rulesAt(4);
  const strategies = [{ strategy: random, params: {}, shared: undefined }];
  const table = new Table({ rules, players, keys: keysOf('table'), strategies });
  table.play(0, 0, 0, new Array(players).fill(0));
  const records = table.game.records();
  const game = { number: 7, labels: new Array(players).fill('random'), rounds: records.map((one) => shownRound(one)) };
  return { paused: new Game(tableRulesOf(rules, players)), records, game };
}

test.each(TABLES)('%s, %i players: each moment has the next mover, and what the engine shows', (variant, players) => {
  const { paused, records, game } = played(variant, players);
  for (const round of game.rounds) {
    const turns = [...round.events.entries()].filter(([, { type }]) => type !== 'turn-up');
    expect(turns.map(([count]) => momentOf(round, count).mover)).toEqual(turns.map(([, { seat }]) => seat));
  }
  const view = new View(paused);
  for (const { round, event, seat } of decisionsOf(records, paused)) {
    const { hands, stockSize } = momentOf(knownTo(seat, game.rounds[round]), event);
    const { hand, handSizes } = view.toJSON();
    expect([hands.flat().filter(Boolean).sort(), hands.map(({ length }) => length), stockSize]).toEqual([
      hand.sort(),
      handSizes,
      view.stockSize,
    ]);
  }
});

test.each(TABLES)('%s, %i players: an address finds each turn, and each decision by its trick', (variant, players) => {
  const { paused, records, game } = played(variant, players);
  const stops = stopsOf(game, 'turn');
  expect(stops.map((place) => bookmarkOf(fragmentOf({ game, place, near: 1, hides: false }), [game]).place)).toEqual(
    stops,
  );
  for (const { round, trick, seat, event } of decisionsOf(records, paused)) {
    expect(bookmarkOf(`#game=7&round=${round}&trick=${trick}&seat=${seat}`, [game]).place).toEqual({
      round,
      count: event,
    });
  }
  expect(bookmarkOf('#game=x&round=-1&seat=99&turn=1e9', [game])).toMatchObject({
    near: 0,
    place: { round: 0, count: 0 },
  });
});

test('every option changes the rules that are shown', () => {
  const options =
    `decks=2 hand-size=5 follow=suit-or-rank ace=low max-draws=0 max-draws=3 scoring=collect card-points=face
    card-points=five-ten ace-points=15 draw=one first-lead=stock leader=winner target=50 rounds=2 goal=win reshuffles=2 boom-bonus=5`.split(
      /\s+/,
    );
  const variants = ['standard', ...options.map((option) => `standard:${option}`)].map((text) =>
    parseVariant(text).rulesAt(4),
  );
  expect(new Set(options.map((option) => option.split('=')[0])).size).toBe(Object.keys(variants[0]).length);
  expect(new Set(variants.map((rules) => String(ruleParagraphs(rules)))).size).toBe(variants.length);
});
