import { expect, test } from 'vitest';
import { Game } from '../../../src/engine/game.js';
import { parseLayout } from '../../../src/engine/position.js';
import { keysOf, Stream } from '../../../src/engine/random.js';
import { marginOf, tableRulesOf } from '../../../src/engine/rules.js';
import { View } from '../../../src/engine/view.js';
import { anyCard, formatCard, parseCard } from '../../../src/index.js';
import { judgeDecision, studyDecisions } from '../../../src/judge/judge.js';
import { luckOf } from '../../../src/judge/luck.js';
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
  const lost = new View(game).outlook([0, 3]) - new View(game).outlook([1, 0]) - 4 * 0.0005;
  const { best, cards, isSolved } = judged(judge, game, rngOf(0), 64);
  expect([formatCard(best), isSolved]).toEqual(['AS', true]);
  const exactly = (name, cost) => ({ [name]: cost, [`${name}Low`]: cost, [`${name}High`]: cost });
  expect(cards).toEqual([
    {
      card: parseCard('2C'),
      ...exactly('cost', 4),
      ...exactly('chanceCost', expect.closeTo(lost, 6)),
      roundWinRate: 0,
    },
    { card: best, ...exactly('cost', 0), ...exactly('chanceCost', 0), roundWinRate: 1 },
  ]);
});

test('a position that is not solved has intervals with a width, though every world gives the same', () => {
  const game = gameOf(['2C 3C', 'KD', 'QD'], { stock: '' });
  const { cards, isSolved } = judged(FIRST, game, rngOf(0), 64);
  expect([isSolved, cards[1].chanceCost]).toEqual([false, 0]);
  expect(cards[1].chanceCostHigh).toBeGreaterThan(0);
  expect(cards[1].costHigh).toBeGreaterThan(0);
});

test.each([
  ['not-lose', [0.1, 0.5, 0], [-0.15 + 1 / 3, 0.45 - 2 / 3, -0.3 + 1 / 3], 'play'],
  ['win', [0.1, 0.5, 0], [-0.15 + 2 / 3, 0.45 - 1 / 3, -0.3 - 1 / 3], 'cards'],
])('luck is the result less what the play explains: %s', (goal, costs, luck, decidedBy) => {
  const decisions = costs.map((chanceCost, seat) => ({
    seat,
    played: 2,
    judgement: { cards: [{ card: 2, chanceCost }] },
  }));
  expect(luckOf(decisions, { winners: [0], losers: [1] }, 3, { goal })).toEqual({
    seats: costs.map((chanceCost, seat) => ({ chanceCost, luck: expect.closeTo(luck[seat], 9) })),
    decidedBy,
  });
});

test('hidden cards change nothing', () => {
  const against = (other) => judged(FIRST, gameOf(['2C 9D AS', other]), rngOf(0), 64);
  expect(against('3C KS 4H')).toEqual(against('QD JD 10D'));
});

test.each(['cost', 'chanceCost'])('the interval of %s is that of the spread between seeds', (name) => {
  const game = gameOf(['2C 9D AS', '3C KS 4H', '5D 6D 7D']);
  const runs = Array.from({ length: 200 }, (_, seed) => judged(FIRST, game, rngOf(seed), 256).cards[2]);
  const mean = (pick) => runs.reduce((sum, run) => sum + pick(run), 0) / runs.length;
  const truth = mean((run) => run[name]);
  const error = (run) => (run[`${name}High`] - run[name]) / 2.04;
  expect(Math.sqrt(mean((run) => (run[name] - truth) ** 2) / mean((run) => error(run) ** 2))).toBeCloseTo(1, 0.6);
  expect(mean((run) => run[`${name}Low`] < truth && truth < run[`${name}High`])).toBeGreaterThan(0.9);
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
