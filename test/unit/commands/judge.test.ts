import { expect, test } from 'vitest';
import { Game } from '../../../src/engine/game.js';
import { parseLayout } from '../../../src/engine/position.js';
import { keysOf, Stream } from '../../../src/engine/random.js';
import { marginOf, tableRulesOf } from '../../../src/engine/rules.js';
import { View } from '../../../src/engine/view.js';
import { anyCard, formatCard, parseCard } from '../../../src/index.js';
import { judgeDecision, studyDecisions } from '../../../src/judge/judge.js';
import { inSeries } from '../../../src/judge/measure.js';
import { costOfPlayed, decisionsOf } from '../../../src/player/game-record.js';
import { Heartbeat } from '../../../src/player/heartbeat.js';
import { Seat } from '../../../src/player/seat.js';
import { Table } from '../../../src/player/table.js';
import { parseVariant } from '../../../src/player/variant-text.js';

const ready = (members) => ({ strategy: { name: 'test', ...members }, params: {}, shared: undefined });
const judgeOf = (members) => ({ ...ready(members), index: 3, heartbeat: new Heartbeat() });
const FIRST = judgeOf({ choose: (view) => view.legal[0] });
const rngOf = (index) => new Stream().seed(keysOf('judge').cards, index);

function gameOf(hands, { variant = 'standard', stock = undefined } = {}) {
  const rules = parseVariant(variant).rulesAt(4);
  const game = new Game(tableRulesOf(rules, hands.length)).start();
  game.layOut(parseLayout(game.table, hands, stock, rngOf(0)), 0);
  return game;
}

function judged(judge, game, rng, worlds) {
  const seat = new Seat(judge, { game: 0, seat: 0, rules: game.table.rules, rng });
  return judgeDecision(seat, game, rng, inSeries(worlds), judge.heartbeat);
}

function played(variant, players, members) {
  const rules = parseVariant(variant).rulesAt(4);
  const table = new Table({ rules, players, keys: keysOf(variant), strategies: [ready(members)] });
  table.play(0, 0, 0, new Array(players).fill(0));
  return { seed: variant, game: 0, rules, strategies: new Array(players).fill('test'), rounds: table.game.records() };
}

test.each([
  ['standard', 2],
  ['double-deck', 9],
  ['standard:draw=one,first-lead=stock,leader=winner', 4],
  ['standard:scoring=collect,leader=card,follow=suit-or-rank,max-draws=2,rounds=3', 7],
])('a record gives the views that the strategies had: %s', (variant, players) => {
  const shown = (view, card) => JSON.stringify([view, view.features, view.sample(rngOf(0)).hand(1), card]);
  const seen = [];
  const choose = (view, context) => {
    const card = anyCard(view, context);
    seen.push(shown(view, card));
    return card;
  };
  const { rounds, rules } = played(variant, players, { choose });
  const game = new Game(tableRulesOf(rules, players));
  const view = new View(game);
  const again = Array.from(decisionsOf(rounds, game), ({ round, event, seat, played }) => {
    expect(rounds[round].events[event]).toMatchObject({ seat, card: played });
    return shown(view, played);
  });
  expect(again).toEqual(seen);
});

test('margin is the points of the others against the own, turned round under collect', () => {
  expect(marginOf([0, 10, 20], 1, { scoring: 'penalty' })).toBe(0);
  expect(marginOf([0, 10, 20], 0, { scoring: 'penalty' })).toBe(15);
  expect(marginOf([30, 0, 0], 1, { scoring: 'collect' })).toBe(-15);
});

test('an ending whose every card is known has its exact cost', () => {
  // The ace takes the trick and the two goes out. The two loses it, and the other goes out with the king.
  const game = gameOf(['2C AS', '3C KS'], { stock: '' });
  const judge = judgeOf({ choose: () => parseCard('AS') });
  const { best, cards } = judged(judge, game, rngOf(0), 64);
  expect(formatCard(best)).toBe('AS');
  expect(cards).toEqual([
    { card: parseCard('2C'), cost: 4, error: 0, costLow: 4, costHigh: 4, roundWinRate: 0 },
    { card: best, cost: 0, error: 0, costLow: 0, costHigh: 0, roundWinRate: 1 },
  ]);
});

test('hidden cards change nothing', () => {
  const against = (other) => judged(FIRST, gameOf(['2C 9D AS', other]), rngOf(0), 64);
  expect(against('3C KS 4H')).toEqual(against('QD JD 10D'));
});

test('the standard error is the spread between seeds', () => {
  const game = gameOf(['2C 9D AS', '3C KS 4H', '5D 6D 7D']);
  const runs = Array.from({ length: 200 }, (_, seed) => judged(FIRST, game, rngOf(seed), 128).cards[2]);
  const mean = (pick) => runs.reduce((sum, run) => sum + pick(run), 0) / runs.length;
  const truth = mean(({ cost }) => cost);
  expect(Math.sqrt(mean(({ cost }) => (cost - truth) ** 2) / mean(({ error }) => error ** 2))).toBeCloseTo(1, 0.6);
  expect(mean(({ costLow, costHigh }) => costLow < truth && truth < costHigh)).toBeGreaterThan(0.9);
});

test('a judge keeps a memory for each seat and hears of each round, so one that depends on both agrees with itself', () => {
  const counting = {
    memory: () => ({ turns: 0 }),
    choose: (view, { memory }) => view.legal[memory.turns++ % view.legalCount],
    onRoundEnd({ seat, totals, history }, { memory }) {
      memory.turns += totals[seat] + history.filter(({ card }) => card).length;
    },
  };
  const record = played('standard:rounds=3', 3, counting);
  const judge = judgeOf(counting);
  const decisions = studyDecisions(
    record,
    record,
    { costing: { purpose: 'test', ...inSeries(30) } },
    judge,
    judge.heartbeat,
  );
  expect(decisions.length).toBeGreaterThan(20);
  expect(decisions.filter((decision) => costOfPlayed(decision).cost !== 0)).toEqual([]);
});

test.each([
  [() => parseCard('KH'), 'illegal'],
  [() => null.card, 'threw'],
])("a judge's fault is its own, with the position", (choose, kind) => {
  const game = gameOf(['2C 2C AS', '3C KS'], { variant: 'double-deck' });
  const view = new View(game);
  const position = { seat: 0, round: 0, hand: view.hand, legal: view.legal, game: 0 };
  expect(() => judged(judgeOf({ choose }), game, rngOf(0), 30)).toThrow(
    expect.objectContaining({ fault: expect.objectContaining({ kind, strategy: 3, phase: 'choose', position }) }),
  );
});
