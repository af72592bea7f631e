import { cpSync, rmSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { recordAccount } from '../../../src/commands/replay/account.js';
import { parseCard } from '../../../src/index.js';
import { shellCommand } from '../../../src/support/shell.js';
import { HANG, MAIN, workspace } from '../../support/cli.js';
import { recordsOf, seatRows, storedRows } from '../../support/records.js';

const CHATTY = `import { threadId } from 'node:worker_threads';
export default { name: 'chatty', params: { table: { default: 'table.txt', file: true } }, choose(view, { rng }) {
  console.log(threadId === 0 ? 'on the main thread' : 'on a worker');
  if (view.hand.length === 5) throw new Error('five');
  return view.legal[rng.below(view.legal.length)];
} };`;
const w = workspace({
  'strategies/chatty.ts': CHATTY,
  'strategies/table.txt': '1',
  'strategies/hangs.js':
    "export default { name: 'hangs', choose(view) { while (view.round === 1); return view.legal[0]; } };",
});
const QUICK = '--seed 1 --workers 1 --no-report';

describe('a run of several cells, with faults played on from', () => {
  const cell = '--variant Double-Deck --players 3';
  beforeAll(() =>
    w.succeed(
      `compare chatty random greedy-shed random --variant standard --variant double-deck --players 2-3 --games 12 --on-fault play-on --games-csv --out many ${QUICK}`,
    ),
  );

  test('gives the games of games.csv, one line each, whatever a plugin prints', async () => {
    const outcome = await w.succeed(`replay many --game 0-11 ${cell} --json`);
    const stored = w.csv('many/games.csv').filter((row) => row.variant === 'double-deck' && row.players === '3');
    expect(recordsOf(outcome).flatMap(seatRows)).toEqual(storedRows(stored));
    expect(outcome.stderr).toContain('on a worker');
    expect(outcome.stderr).toContain('a random card was played for chatty');
    expect(outcome.stderr).not.toContain('has changed');

    const [game] = recordsOf(await w.succeed(`replay many --game 7 ${cell} --json`));
    expect(game).toEqual(recordsOf(outcome)[7]);
    expect(Object.keys(game)).toEqual(['variant', 'game', 'deal', 'strategies', 'totals', 'rounds']);
    expect(Object.keys(game.rounds[0])).toEqual(['leader', 'hands', 'stock', 'events', 'winner', 'points']);
    for (const { stock, events } of game.rounds) {
      const drawn = events.filter(({ type }) => type === 'draw').map(({ card }) => card);
      expect(drawn).toEqual(stock.slice(0, drawn.length));
    }
  });

  test('finds the games that a strategy lost or won, and says how each decision ended', async () => {
    const stored = w.csv('many/games.csv').filter((row) => row.variant === 'double-deck' && row.players === '3');
    const gamesWith = (column) => [
      ...new Set(stored.filter((row) => row.strategy === 'chatty' && row[column] > 0).map(({ game }) => Number(game))),
    ];
    const first = await w.succeed(`replay many --won-by chatty ${cell} --json`);
    expect(recordsOf(first).map(({ game }) => game)).toEqual(gamesWith('win').slice(0, 1));
    expect(first.stderr).toContain('For all of them, add --game 0-11.');

    const lines = recordsOf(
      await w.succeed(`replay many --lost-by chatty --game 0-11 ${cell} --decisions --round 1 --judge greedy-shed`),
    );
    expect(gamesWith('loss').length).toBeGreaterThan(1);
    expect([...new Set(lines.map(({ game }) => game))]).toEqual(gamesWith('loss'));
    for (const { game, seat, strategy, view, card, best, cost, cards, finalTotals, win, loss } of lines) {
      const row = stored.find((one) => one.game === String(game) && one.seat === String(seat));
      expect([strategy, finalTotals[seat], win, loss]).toEqual([row.strategy, +row.total, +row.win, +row.loss]);
      expect(view).toMatchObject({ seat, round: 1, legal: cards.map((one) => one.card) });
      expect(cost).toBe(cards[view.legal.indexOf(card)].cost);
      if (strategy === 'greedy-shed') expect([best, cost]).toEqual([card, 0]);
    }
  });

  test('shows what a plugin prints before the account, and under a debugger plays on the main thread', async () => {
    const words = `replay many --game 0 ${cell}`;
    const { stdout } = await w.succeed(words);
    expect(stdout).toMatch(/^(on a worker\n)+Game 0/);
    const debugged = await w.launch(process.execPath, ['--inspect=127.0.0.1:0', MAIN, ...words.split(' ')]).ended;
    expect(debugged.stdout).toBe(stdout.replaceAll('on a worker', 'on the main thread'));
  });

  test('asks which cell is meant', async () => {
    const message = 'Pick one with --variant (standard, double-deck) and --players (2, 3)';
    expect(await w.run('replay many --game 0')).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test.each([
    [{ variant: 'standrd' }, 'Did you mean "standard"?'],
    [{ players: '5' }, 'one of: 2, 3'],
    [{}, 'Say which game to replay, from 0 to 11'],
    [{ game: '12' }, 'no game 12'],
    [{ game: '1.5' }, 'takes a number or a range'],
    [{ game: '-1' }, 'takes a number or a range'],
    [{ game: '5-2' }, 'Write 2-5'],
    [{ 'lost-by': 'chaty' }, 'Did you mean "chatty"?'],
    [{ 'lost-by': 'chatty', 'won-by': 'chatty' }, 'not both'],
  ])('refuses %j', async (flags, message) => {
    const words = shellCommand('replay', ['many'], { variant: 'standard', players: '3', ...flags }).split(' ');
    expect(await w.run(words.slice(1))).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test('finds its plugin after the project has moved, and warns that a file has changed', async () => {
    const moved = workspace();
    cpSync(w.directory, moved.directory, { recursive: true });
    rmSync(w.path('strategies/chatty.ts'));
    rmSync(w.path('strategies/table.txt'));
    moved.write('strategies/table.txt', '2');
    const { stderr } = await moved.succeed(`replay many --game 0 ${cell}`);
    expect(stderr).toContain('./strategies/chatty.ts is used in its place');
    expect(stderr.match(/\S+ has changed since the run/g)).toEqual(['chatty has changed since the run']);
    expect(await w.run(`replay many --game 0 ${cell}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is gone'),
    });
  });
});

test('a duel against a field has the games that it played, and no others', async () => {
  await w.succeed(`duel greedy-shed random --field random --players 2 --games-csv --out duel ${QUICK}`);
  const stored = w.csv('duel/games.csv');
  const last = Number(stored.at(-1).game);
  const outcome = await w.succeed(`replay duel --game ${last - 3}-${last} --json`);
  expect(recordsOf(outcome).flatMap(seatRows)).toEqual(storedRows(stored.slice(-8)));
  expect((await w.run(`replay duel --game ${last + 1}`)).status).toBe(2);
});

test('a hang is shown again, after the play that led to it, even under play-on', async () => {
  const run = await w.run(`tournament hangs random --move-timeout 0.3 --on-fault play-on --out hung ${QUICK}`);
  const replay = await w.run(/go-boom (replay .*)/.exec(run.stderr)[1]);
  expect([run.status, replay.status]).toEqual([3, 3]);
  expect(replay.stderr).toContain(/ {2}where:.*\n.*\n.*/.exec(run.stderr)[0]);
  expect(replay.stdout).toMatch(/Boom!.*\nRound 1\n/s);
  expect(replay.stdout).not.toContain('Winner');
});

describe.concurrent('a plugin that holds the thread outside any call', () => {
  const plugin = (members: string) => `export default { name: 'p', choose: (view) => view.legal[0],\n  ${members} };`;

  test.for([
    [
      'setup',
      `async setup() { await 0; ${HANG}; }`,
      2,
      /^go-boom: p did not load\. \.\/p\.js:2: Its setup did not return within 5 s.*\n$/,
    ],
    [
      'a timer',
      `memory() { setImmediate(() => ${HANG}); }`,
      3,
      /^go-boom: p is at fault: a promise or a timer that it left running did not return within 5 s.*\n +code: +\.\/p\.js:2\n$/,
    ],
    ['choose', `async choose() { await 0; ${HANG}; }`, 3, /^go-boom: p is at fault: .*promise.*code: +\.\/p\.js\n$/s],
  ] as const)('ends the replay with a message: %s', async ([, members, status, message]) => {
    const folder = workspace({ 'p.js': plugin('') });
    await folder.succeed(`tournament ./p.js --games 4 --move-timeout 1 --out run ${QUICK}`);
    folder.write('p.js', plugin(members));
    const outcome = await folder.run('replay run --game 0-1');
    expect(outcome.stderr.replace(/^Warning: p has changed.*\n/, '')).toMatch(message);
    expect(outcome.status).toBe(status);
  });
});

test('the account tells each turn with the hand before it', () => {
  const cards = (text) => text.split(' ').map(parseCard);
  const events = ['lead 0 10C', 'draw 1 4H', 'draw 1 10S', 'follow 1 10S', 'lead 0 2S', 'pass 1', 'lead 0 3S']
    .map((text) => text.split(' '))
    .map(([type, seat, card]) => ({ type, seat: Number(seat), card: card && parseCard(card) }));
  const round = {
    leader: 0,
    hands: [cards('3S 10C 2S'), cards('KD')],
    stock: cards('4H 10S'),
    events,
    winner: 0,
    points: [0, 14],
    totals: [0, 14],
    handsLeft: [[], cards('KD 4H')],
  };
  const record = {
    variant: 'single-round',
    game: 5,
    deal: 2,
    strategies: ['a', 'b'],
    totals: [0, 14],
    rounds: [round],
  };
  expect(
    recordAccount({ ...record, ending: { winners: [0], losers: [1] } }, null),
  ).toBe(`Game 5, deal 2: single-round, 2 players

Round 0
  seat 0 (a)  is dealt 10C 2S 3S
  seat 1 (b)  is dealt KD
  The stock, from the top: 4H 10S
  Trick 1
    seat 0 (a)  leads 10C                   held 10C 2S 3S
    seat 1 (b)  draws 4H 10S, plays 10S     held KD
    The trick goes to seat 0 (a).
  Trick 2
    seat 0 (a)  leads 2S                    held 2S 3S
    seat 1 (b)  passes                      held KD 4H
    The trick goes to seat 0 (a).
  Trick 3
    seat 0 (a)  leads 3S                    held 3S
  Boom! The round goes to seat 0 (a).
    seat 0 (a)  adds 0, total 0             left nothing
    seat 1 (b)  adds 14, total 14           left KD 4H

Winner: seat 0 (a), on 0. Loser: seat 1 (b), on 14.
`);
});

test("decisions are the same on any workers, and --strategy keeps one strategy's; a judged game ends with its luck", async () => {
  const folder = workspace();
  await folder.succeed('tournament random greedy-shed --games 8 --seed 1 --workers 1 --no-report --out run');
  const lines = async (flags) =>
    (await folder.succeed(`replay run --game 0-7 --decisions ${flags}`)).stdout.trim().split('\n');
  const all = await lines('--workers 1');
  expect(await lines('--workers 2 --strategy random')).toEqual(
    all.filter((line) => JSON.parse(line).strategy === 'random'),
  );

  const { seats, decisions, totals } = await folder.json('replay run --game 0 --judge card-counter');
  const costOf = (seat) => decisions.reduce((sum, one) => sum + (one.seat === seat ? one.chanceCost : 0), 0);
  expect(seats[0].chanceCost).toBeCloseTo(costOf(0), 9);
  expect(seats[0].luck).toBeCloseTo(Number(totals[0] < totals[1]) - 0.5 + costOf(0) - costOf(1), 9);
  const { stdout } = await folder.succeed('replay run --game 0 --judge card-counter');
  expect(stdout).toMatch(
    /in all, luck [-+][\d.]+\nThe (cards|play) did more than the (play|cards) to decide this game\.\n$/,
  );
});
