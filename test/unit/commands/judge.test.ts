import { expect, test } from 'vitest';
import { decisionsOf } from '../../../src/commands/judge/decisions.js';
import { costOfPlayed, judgeDecision, judgeGame } from '../../../src/commands/judge/judge.js';
import { marginOf } from '../../../src/commands/judge/measure.js';
import { keysOf, Stream } from '../../../src/engine/random.js';
import { parseVariant } from '../../../src/engine/variants.js';
import { anyCard, formatCard, newGame, parseCard } from '../../../src/index.js';
import { Heartbeat } from '../../../src/player/heartbeat.js';
import { Table } from '../../../src/player/table.js';

const ready = (members) => ({ strategy: { name: 'test', ...members }, params: {}, shared: undefined });
const judgeOf = (members) => ({ ...ready(members), index: 3, heartbeat: new Heartbeat() });
const FIRST = judgeOf({ choose: (view) => view.legal[0] });
const rngOf = (index) => new Stream().seed(keysOf('judge').cards, index);

function played(variant, players, members) {
  const { rules } = parseVariant(variant);
  const table = new Table({ rules, players, keys: keysOf(variant), strategies: [ready(members)] });
  table.play(0, 0, 0, new Array(players).fill(0));
  return { seed: variant, game: 0, rules, rounds: table.game.records() };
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
  const again = Array.from(decisionsOf(rounds, rules), ([{ round, event, seat, played }, view]) => {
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
  const game = newGame({ hands: ['2C AS', '3C KS'], stock: '', leader: 0 });
  const judge = judgeOf({ choose: () => parseCard('AS') });
  const { best, cards } = judgeDecision(judge, game.view(), rngOf(0), 64);
  expect(formatCard(best)).toBe('AS');
  expect(cards).toEqual([
    { card: parseCard('2C'), cost: 4, error: 0, costLow: 4, costHigh: 4, roundWinRate: 0 },
    { card: best, cost: 0, error: 0, costLow: 0, costHigh: 0, roundWinRate: 1 },
  ]);
});

test('hidden cards change nothing', () => {
  const judged = (other) => judgeDecision(FIRST, newGame({ hands: ['2C 9D AS', other] }).view(), rngOf(0), 64);
  expect(judged('3C KS 4H')).toEqual(judged('QD JD 10D'));
});

test('the standard error is the spread between seeds', () => {
  const view = newGame({ hands: ['2C 9D AS', '3C KS 4H', '5D 6D 7D'] }).view();
  const runs = Array.from({ length: 200 }, (_, seed) => judgeDecision(FIRST, view, rngOf(seed), 128).cards[2]);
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
  const decisions = judgeGame(judgeOf(counting), played('standard:rounds=3', 3, counting), 30);
  expect(decisions.length).toBeGreaterThan(20);
  expect(decisions.filter((decision) => costOfPlayed(decision).cost !== 0)).toEqual([]);
});

test.each([
  [() => parseCard('KH'), 'illegal'],
  [() => null.card, 'threw'],
])("a judge's fault is its own, with the position", (choose, kind) => {
  const view = newGame({ variant: 'double-deck', hands: ['2C 2C AS', '3C KS'] }).view();
  const position = { seat: 0, round: 0, hand: view.hand, legal: view.legal, game: 0 };
  expect(() => judgeDecision(judgeOf({ choose }), view, rngOf(0), 30)).toThrow(
    expect.objectContaining({ fault: expect.objectContaining({ kind, strategy: 3, phase: 'choose', position }) }),
  );
});
