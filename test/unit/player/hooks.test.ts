import { describe, expect, test } from 'vitest';
import { keysOf } from '../../../src/engine/random.js';
import { anyCard, instantiate, newGame, type View } from '../../../src/index.js';
import { Table } from '../../../src/player/table.js';
import { parseVariant } from '../../../src/player/variant-text.js';
import { faultReport } from '../../../src/plugins/fault-text.js';

function tableOf(members, { variant = 'standard', playOn = false } = {}) {
  const strategies = [members, {}].map((own) => ({
    strategy: { name: 'mine', choose: anyCard, ...own },
    params: {},
    shared: undefined,
  }));
  const table = new Table({
    rules: parseVariant(variant).rulesAt(4),
    players: 3,
    keys: keysOf('hooks'),
    strategies,
    playOn,
  });
  return { table, play: (deal = 0) => table.play(deal, deal, 0, [0, 1, 0]) };
}

function faultOf(members) {
  try {
    tableOf(members).play();
  } catch ({ fault }) {
    return faultReport(fault, 'mine', { kind: 'built-in' }, 'standard');
  }
}

describe('onRoundEnd and onGameEnd', () => {
  test.each(['standard', 'standard:rounds=70', 'single-round'])('tell each seat held what it saw, in %s', (variant) => {
    const onRoundEnd = (round, { memory }) => memory.push(round);
    const ends = [];
    const onGameEnd = (end, { memory }) => ends.push({ ...end, rounds: memory });
    const { table, play } = tableOf({ memory: () => [], onRoundEnd, onGameEnd }, { variant });
    for (let deal = 0; deal < 5; deal++) {
      play(deal);
      const { game } = table;
      const expected = [0, 2].map((seat) => {
        let totals = [0, 0, 0];
        const rounds = game.records().map(({ events, winner, points, handsLeft }) => {
          totals = totals.map((total, index) => total + points[index]);
          const history = events.map((e) =>
            e.type === 'draw' && e.seat !== seat ? { type: 'draw', seat: e.seat } : e,
          );
          return { history, winner, points, handsLeft, seat, totals };
        });
        const [win, loss] = [game.winShare(seat), game.lossShare(seat)];
        return { seat, totals, win, loss, rounds };
      });
      expect(ends.splice(0)).toStrictEqual(expected);
    }
  });

  test('change no game, even if they play games of their own', () => {
    const hook = () => void newGame({ variant: 'double-deck', players: 9 }).view().hand;
    const [plain, hooked] = [{}, { onRoundEnd: hook, onGameEnd: hook }].map((members) => {
      const { table, play } = tableOf(members);
      return [0, 1, 2].map((deal) => play(deal) ?? table.game.records());
    });
    expect(hooked).toEqual(plain);
  });

  test('may use the rng, and the game is the same each time', () => {
    const { table, play } = tableOf({ onRoundEnd: (_, { rng }) => rng.float() });
    const games = Array.from({ length: 40 }, () => play() ?? JSON.stringify(table.game.records()));
    expect(new Set(games).size).toBe(1);
  });

  test('see no card through a view that was kept', () => {
    let kept: View;
    const seen = [];
    const peek = () => seen.push([kept.hand, kept.legal, kept.history, kept.pastRounds, kept.unseen.length < 52]);
    const choose = (view) => {
      kept = view;
      return view.legal[0];
    };
    tableOf({ choose, onRoundEnd: peek, onGameEnd: peek }).play();
    expect(seen.length).toBeGreaterThan(4);
    for (const sight of seen) expect(sight).toEqual([[], [], [], [], false]);
  });

  test('have their faults told with the moment, and no card can stand in for one', () => {
    const fail = () => JSON.parse('');
    expect(faultOf({ onRoundEnd: fail })).toMatch(/its onRoundEnd threw SyntaxError.*\n.*seat 0, after round 0$/);
    expect(faultOf({ onGameEnd: async () => fail() })).toMatch(/its onGameEnd returned a promise.*\n.*after the game$/);
    expect(tableOf({ onGameEnd: fail }, { playOn: true }).play).toThrow(/threw: SyntaxError/);
  });

  test("give an instance that has not yet chosen the game's rules, whichever were used last", () => {
    const decks = new Set();
    const inner = instantiate({
      name: 'inner',
      memory: ({ rules }) => decks.add(rules.decks),
      choose: anyCard,
      onRoundEnd() {},
    });
    function onRoundEnd(round, context) {
      newGame().view().hand;
      inner.onRoundEnd(round, context);
    }
    tableOf({ onRoundEnd }, { variant: 'double-deck' }).play();
    expect([...decks]).toEqual([2]);
  });

  test('can be passed on to an instance, as can teardown', async () => {
    const heard = [];
    const inner = instantiate({
      name: 'inner',
      setup: () => 'shared',
      memory: ({ seat }) => ({ seat, rounds: 0 }),
      choose: anyCard,
      onRoundEnd: (_, { memory }) => memory.rounds++,
      onGameEnd: (_, { memory }) => heard.push(memory),
      teardown: (shared) => heard.push(shared),
    });
    const { table, play } = tableOf({ choose: inner.choose, onRoundEnd: inner.onRoundEnd, onGameEnd: inner.onGameEnd });
    play();
    await Promise.all([inner.teardown(), inner.teardown()]);
    expect(heard).toEqual([...[0, 2].map((seat) => ({ seat, rounds: table.game.rounds })), 'shared']);
  });
});

describe('record', () => {
  const recorded = (members) => {
    const { table, play } = tableOf(members);
    play();
    return table.recorders[0].touched.map(({ name, by, sum, count }) => [name, by, sum, count]);
  };

  test('sums by name and group, and takes 3 and "3" for one', () => {
    const onGameEnd = (_, { record }) => {
      record('a', true);
      record('a', -1.5, 3);
      record('a', 1, '3');
    };
    expect(recorded({ onGameEnd })).toEqual([
      ['a', '', 2, 2],
      ['a', '3', -1, 4],
    ]);
  });

  test('does not count calls inside sampled worlds', () => {
    const choose = (view, context) => context.record('turns', 1) ?? view.legal[0];
    const inner = instantiate({ name: 'inner', choose });
    const search = (view, context) => {
      for (const world = view.sample(context.rng); !world.over; ) world.play(inner.choose(world.view(), context));
      view.scoreCards(context.rng, { samples: 2, value: () => context.record('values', 1) ?? 0 });
      return inner.choose(view, context);
    };
    const searching = recorded({ choose: search });
    // The other seat plays at random from a stream of its own, so the games are the same.
    expect(searching).toEqual(recorded({ choose }));
    expect(searching).toHaveLength(1);
  });

  test.each([
    [['a', Number.NaN], /record\('a'\) takes true, false or a number from -1e12 to 1e12, not NaN/],
    [['a', Infinity], /not Infinity/],
    [['a', '1'], /not '1'/],
    [['a'], /not undefined/],
    [['', 1], /name must be one line of 1 to 60 characters, not ''/],
    [['a'.repeat(61), 1], /name must be/],
    [['a', 1, 0.5], /split by a whole number or one line of 1 to 60 characters, not 0.5/],
    [['a', 1, 'two\nlines'], /split by/],
    [['a', 1, null], /not null/],
  ])('refuses %j', (given, message) => {
    expect(faultOf({ onGameEnd: (_, { record }) => record(...given) })).toMatch(message);
  });

  test('allows 32 names of 128 groups, and no more', () => {
    const recording = (names, groups) => ({
      onGameEnd(_, { record }) {
        for (let index = 0; index < names * groups; index++) record(`n${index % names}`, 1, Math.floor(index / names));
      },
    });
    expect(faultOf(recording(32, 128))).toBeUndefined();
    expect(faultOf(recording(33, 1))).toMatch(/it recorded more than 32 names/);
    expect(faultOf(recording(1, 129))).toMatch(/it split "n0" into more than 128 groups/);
  });
});
