// What the interface gives an author beyond `choose`, used as an author would.
import { defineStrategy, formatCard, instantiate, newGame, parseCard } from 'go-boom';
import { greedyShed, monteCarlo, random } from 'go-boom/strategies';
import { describe, expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';

const text = (cards) => cards.map(formatCard).join(' ');

function playOut(game, instance) {
  while (!game.over) game.play(instance.choose(game.view(), game.rng));
  return game.totals;
}

describe('in a run', () => {
  const w = workspace({
    'costs.json': '[0, 0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 1]',
    // With those costs, it is greedy-shed.
    'strategies/table.ts': `import { readFile } from 'node:fs/promises'; import { rankOf } from 'go-boom';
      export default { name: 'table', params: { costs: { default: '', file: true } },
        async setup({ costs }) { console.log('setting up'); return JSON.parse(await readFile(costs, 'utf8')); },
        choose: (view, { shared }) => view.legal.reduce((a, b) => (shared[rankOf(b)] >= shared[rankOf(a)] ? b : a)) };`,
    'strategies/proxy.ts': `import { instantiate } from 'go-boom'; import { monteCarlo } from 'go-boom/strategies';
      const inner = instantiate(monteCarlo, { samples: 2 });
      export default { name: 'proxy', choose: (view, context) => inner.choose(view, context) };`,
    'strategies/diary.ts': `export default { name: 'diary', choose(view) {
      console.log(JSON.stringify({ seat: view.seat, round: view.round, past: view.pastRounds }));
      for (const round of view.pastRounds.splice(0)) {
        for (const list of [round.points, round.history, round.handsLeft[0]]) if (Reflect.set(list, 'length', 0)) throw list;
      }
      return view.legal[0]; } };`,
  });
  const QUICK = '--seed 5 --workers 1 --no-report';

  test('setup runs once and gets its file, and a delegate plays as the strategy itself', async () => {
    const listed = 'table:costs=costs.json greedy-shed proxy monte-carlo:samples=2';
    const { stdout, stderr } = await w.succeed(`tournament ${listed} --field random --games 40 ${QUICK} --json`);
    const points = new Map(JSON.parse(stdout).winRates.map((row) => [row.strategy, row.points_per_round]));
    const [table, greedy, proxy, search] = listed.split(' ').map((label) => points.get(label));
    expect([table, proxy]).toEqual([greedy, search]);
    expect(greedy).not.toBe(search);
    expect(stderr.match(/setting up/g)).toHaveLength(1);
  });

  test("pastRounds is the record without others' draws, and newGame deals the run's cards", async () => {
    await w.succeed(`tournament diary random --games 2 --variant standard:rounds=3 --out run ${QUICK}`);
    const { stdout, stderr } = await w.succeed('replay run --game 0 --json');
    const { rounds } = JSON.parse(stdout);
    const { seat, round, past } = JSON.parse(stderr.trimEnd().split('\n').at(-1));
    const asSeen = ({ card, ...event }) =>
      card && (event.type !== 'draw' || event.seat === seat) ? { ...event, card: parseCard(card) } : event;
    expect(round).toBe(2);
    expect(past).toMatchObject(rounds.slice(0, 2).map(({ winner, points }) => ({ winner, points })));
    expect(past.map(({ history }) => history)).toEqual(rounds.slice(0, 2).map(({ events }) => events.map(asSeen)));
    for (const { handsLeft, winner } of past) {
      expect(handsLeft.map((hand) => hand.length === 0)).toEqual([winner === 0, winner === 1]);
    }
    expect(newGame({ players: 2, seed: 5 }).view().hand.map(formatCard).sort()).toEqual(rounds[0].hands[0].sort());
  });
});

describe('instantiate', () => {
  test('checks parameters', () => {
    expect(() => instantiate(monteCarlo, { sample: 3 })).toThrow('Did you mean "samples"?');
    expect(() => instantiate(monteCarlo, { samples: 0 })).toThrow('must be a whole number');
  });

  test('gives each seat of each game its own memory', () => {
    const seats = [];
    const choose = (view, { memory }) => {
      expect(memory).toBe(view.seat);
      return view.legal[0];
    };
    const memory = ({ seat }) => seats.push(seat) && seat;
    const instance = instantiate(defineStrategy({ name: 'seated', memory, choose }));
    for (const deal of [0, 1]) playOut(newGame({ players: 2, deal }), instance);
    expect(seats).toEqual([0, 1, 0, 1]);
  });

  test('waits for an async setup', async () => {
    const late = instantiate({ name: 'late', setup: async () => 1, choose: (view, { shared }) => view.legal[shared] });
    const game = newGame({ hands: ['2C 3C', '4C'] });
    expect(() => late.choose(game.view(), game.rng)).toThrow('async setup');
    await late.ready;
    expect(formatCard(late.choose(game.view(), game.rng))).toBe('3C');
  });
});

describe('newGame', () => {
  test('repeats a game from its seed', () => {
    const totals = (seed) => playOut(newGame({ variant: 'double-deck', players: 9, seed }), instantiate(random));
    expect(totals('a')).toEqual(totals('a'));
    expect(totals('a')).not.toEqual(totals('b'));
    expect(Math.max(...totals('a'))).toBeGreaterThanOrEqual(100);
  });

  test('plays a written position', () => {
    const game = newGame({ variant: 'single-round', hands: ['10C 2D', 'JC 5H', '3D 4D'], stock: '7H 10S 5D' });
    for (const card of ['10C', 'JC']) game.play(parseCard(card));
    expect([game.turn, text(game.view().hand), game.view().handSizes]).toEqual([1, '5H', [1, 1, 3]]);
    expect(() => game.play(parseCard('2D'))).toThrow('Seat 1 may play 5H');
    expect(playOut(game, instantiate(greedyShed))).toEqual([2, 0, 14]);
  });

  test('lets a search play a written position', () => {
    const game = newGame({ variant: 'single-round', hands: ['AC 2D', '3C 4D 9H'], stock: '5S' });
    expect(playOut(game, instantiate(monteCarlo))[0]).toBe(0);
  });

  test.each([
    [{ hands: ['AC', 'AC'] }, 'AC 2 times, but one deck has only one'],
    [{ hands: ['AC', '2C'], stock: '2C' }, '2C 2 times'],
    [{ hands: ['AC', ''] }, 'Seat 1 has no cards'],
    [{ hands: ['AC', '1C'] }, '"1C" is not a card'],
    [{ hands: ['AC', '2C'], players: 3 }, '3 players but 2 hands'],
    [{ stock: 'AC' }, 'A stock needs hands'],
    [{ players: 8 }, 'double-deck'],
  ])('refuses %j', (options, reason) => {
    expect(() => newGame(options)).toThrow(reason);
  });
});
