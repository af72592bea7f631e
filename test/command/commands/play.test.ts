import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseCard, pointsOf, rankOf } from 'go-boom';
import { expect, test, vi } from 'vitest';
import { STANDARD_RULES } from '../../../src/engine/rules.js';
import { withShortCards } from '../../../src/support/card-text.js';
import { HANG, workspace } from '../../support/cli.js';
import { recordsOf } from '../../support/records.js';
import { serveTable } from '../../support/table.js';

const w = workspace({
  'moody.mjs': `import { appendFileSync } from 'node:fs';
    export default {
      name: 'moody',
      params: { mood: { default: 'illegal' } },
      teardown: () => appendFileSync('torn-down', 'x'),
      choose(view, { params }) {
        if (params.mood === 'hang') ${HANG};
        if (params.mood === 'slow') for (const end = Date.now() + 150; Date.now() < end; );
        if (params.mood === 'abort') process.kill(process.pid, 'SIGKILL');
        return /fine|slow/.test(params.mood) ? view.legal[0] : view.unseen[0];
      },
    };`,
  'unready.mjs': "export default { name: 'unready', setup() { throw new Error('no weights'); }, choose() {} };",
});

const serve = (words) => serveTable(w, words);

/** Plays as the page does, without one. */
async function sitDown(address) {
  const states = [];
  async function until(holds) {
    for (; ; await sleep(5)) {
      states.push(await (await fetch(`${address}state`)).json());
      if (holds(states.at(-1))) return states.at(-1);
    }
  }
  async function send(move, headers = {}) {
    const sent = request(`${address}move`, { method: 'POST', headers }).end(JSON.stringify(move));
    const [response] = await once(sent, 'response');
    return [response.statusCode, await text(response)];
  }
  const turn = (step) => until((state) => state.step === step && state.awaited !== 'strategy');
  /** With greedy-shed's cards. */
  async function playOn(step) {
    for (; ; step++) {
      const state = await turn(step);
      if (state.awaited === 'nothing') return state;
      const worth = (card) => pointsOf(card, STANDARD_RULES) * 1e4 + rankOf(card) * 100 + card;
      const card = state.legal.toSorted((a, b) => worth(parseCard(b)) - worth(parseCard(a)))[0];
      expect(await send({ action: state.awaited, card, step })).toEqual([200, expect.stringContaining('"awaited"')]);
    }
  }
  return { states, until, send, turn, playOn };
}

test.each([
  '--players 4 --variant turned-up:rounds=3,max-draws=3 --seed 5',
  '--players 7 --variant standard:rounds=6,reshuffles=1,boom-bonus=10 --seed 5',
])("a game is the engine's own, and nothing hidden or yet to come is sent: %s", async (table) => {
  const [{ address }] = await Promise.all([
    serve(`greedy-shed ${table} --judge greedy-shed`),
    w.succeed(`tournament greedy-shed ${table} --games 4 --workers 1 --no-report --force --out run`),
  ]);
  const [truth] = recordsOf(await w.succeed('replay run --game 0 --json'));
  const { states, playOn } = await sitDown(address);
  const { game } = await playOn(0);
  expect(game.rounds.map(({ result }) => result.points)).toEqual(truth.rounds.map(({ points }) => points));
  expect(game.rounds.at(-1).result.totals).toEqual(truth.totals);
  expect(game.ending.winners).toEqual([truth.totals.indexOf(Math.min(...truth.totals))]);
  expect(new Set(states.map(({ awaited }) => awaited))).toEqual(
    new Set(['card', 'draw', 'pass', 'next-round', 'strategy', 'nothing']),
  );

  const cardsIn = (value) => JSON.stringify(value).match(/(?<=")(?:10|[2-9JQKA])[CDHS](?=")/g) ?? [];
  const isUsers = ({ type, seat }) => seat === 0 && type !== 'turn-up';
  for (const { game, step, ...rest } of states) {
    const round = game.rounds.at(-1);
    const { hands, events } = truth.rounds[game.rounds.length - 1];
    const past = events.slice(0, round.events.length);
    const known = cardsIn([
      hands[0],
      past.filter(({ type, seat }) => type !== 'reshuffle' && (type !== 'draw' || seat === 0)),
    ]);
    const shown = cardsIn([rest, past.length === events.length ? { ...round, result: null } : round]);
    expect(shown.filter((card) => !known.includes(card))).toEqual([]);
    // Each step is one turn of the user's, or one more round.
    const turns = game.rounds.flatMap(({ events }) =>
      events.filter((event) => isUsers(event) && !/draw|reshuffle/.test(event.type)),
    );
    expect(turns.length + game.rounds.length - 1).toBe(step);
  }
  expect(cardsIn(await (await fetch(address)).text())).toEqual([]);
});

test("an opponent's forced turn takes as long as one in which it thinks", async () => {
  const table = '--players 2 --variant single-round:hand-size=12 --seed 3';
  const { address } = await serve(`./moody.mjs:mood=slow ${table} --judge random`);
  const { send, turn, until } = await sitDown(address);
  const waits = [];
  for (let step = 0, state = await turn(0); state.awaited !== 'nothing'; state = await turn(++step)) {
    const start = performance.now();
    const [, sent] = await send({ action: state.awaited, card: state.legal[0], step });
    const shown = JSON.parse(sent).game.rounds[0].events.length;
    const next = await until(({ game, awaited }) => game.rounds[0].events.length > shown || awaited !== 'strategy');
    if (next.game.rounds[0].events.length > shown) waits.push(performance.now() - start);
  }
  // The first slow decision sets the pace. A forced turn would otherwise come at once.
  const paced = waits.slice(waits.findIndex((wait) => wait >= 150));
  expect(paced.length).toBeGreaterThan(8);
  expect(Math.min(...paced)).toBeGreaterThanOrEqual(150);
});

test('wrong moves, other origins and a port in use are refused, and the user may take their time', async () => {
  const { address, child, ended } = await serve('./moody.mjs:mood=fine --seed 1 --judge random --move-timeout 2');
  const { port } = new URL(address);
  expect(address).toBe(`http://127.0.0.1:${port}/`);
  if (process.platform === 'linux') {
    const listeners = readFileSync('/proc/net/tcp', 'utf8').matchAll(/ (\w+):(\w+) 0+:0+ 0A /g);
    expect([...listeners].filter(([, , hex]) => Number(`0x${hex}`) === Number(port)).map(([, host]) => host)).toEqual([
      '0100007F',
    ]);
  }
  const { send, turn, until } = await sitDown(address);
  const { legal } = await turn(0);
  const move = { action: 'card', card: legal[0], step: 0 };
  const absent = ['2C', '3C', '4C', '5C', '6C', '7C', '8C', '9C'].find((card) => !legal.includes(card));
  expect(await send({ ...move, card: absent })).toEqual([
    409,
    withShortCards(`You do not hold ${absent}. You may play ${legal.join(', ')}.`),
  ]);
  expect(await send({ action: 'draw', step: 0 })).toEqual([409, 'Not now: you must play a card.']);
  expect(await send({ action: 'card' })).toEqual([400, expect.stringContaining('A move is')]);
  const foreign = [
    { origin: 'http://other.test' },
    { origin: 'null' },
    { host: `other.test:${port}` },
    { 'sec-fetch-site': 'cross-site' },
  ];
  for (const headers of foreign) expect((await send(move, headers))[0]).toBe(403);

  const [taken] = await Promise.all([
    w.run(`play random --port ${port} --no-open`),
    new Promise((done) => setTimeout(done, 2500)),
  ]);
  expect(taken).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(`Port ${port} is in use.`) });

  await send({ action: 'hint', step: 0 });
  expect((await until(({ hint }) => hint)).hint.costs.map(({ card }) => card)).toEqual(legal);
  expect(await send(move, { origin: `http://127.0.0.1:${port}` })).toEqual([200, expect.stringContaining('"awaited"')]);
  expect(await send(move)).toEqual([409, expect.stringContaining('came twice')]);
  await send({ action: 'new-game', step: 1 });
  expect(await turn(2)).toMatchObject({
    game: { number: 1, rounds: [{ events: [] }] },
    legal: expect.not.arrayContaining(legal),
  });

  child.kill('SIGINT');
  expect(await ended).toMatchObject({
    status: 130,
    stdout: `${address}\n`,
    stderr: expect.stringMatching(/^The table is ready.*\n$/),
  });
  expect(w.read('torn-down')).toBe('x');
});

test.each([
  [
    './moody.mjs --judge random',
    'moody is at fault, so the game cannot go on: its choose returned something that is not',
    /hand: /,
  ],
  ['./moody.mjs:mood=hang --judge random --move-timeout 1', 'its choose did not return within 1 s', /moody.mjs:7/],
  ['./moody.mjs:mood=abort --judge random', 'crashed Node', /is at fault/],
  ['random --judge ./moody.mjs', 'The judge moody is at fault', /The judge moody is at fault/],
])('play %s tells of the fault, and deals again', async (words, onPage, inTerminal) => {
  const { address, output, child } = await serve(`${words} --seed 1`);
  const { until, send, turn } = await sitDown(address);
  let state = await turn(0);
  for (
    ;
    state.awaited !== 'nothing';
    state = await until((next) => (next.step > state.step ? next.awaited !== 'strategy' : next.game.fault))
  ) {
    await send({ action: state.awaited, card: state.legal[0], step: state.step });
  }
  expect(state.game.fault).toContain(onPage);
  await vi.waitFor(() => expect(output.stderr).toMatch(inTerminal), 5000);
  await send({ action: 'new-game', step: state.step });
  await until(({ game }) => game.number === 1);
  child.kill();
});

test.each([
  ['random greedy-shed --players 2', 'You and 2 strategies need 3 seats'],
  ['--players 12', 'Use the double-deck variant'],
  ['--port 70000', '--port must be'],
  ['./unready.mjs', 'no weights'],
])('play %s is refused', async (words, message) => {
  expect(await w.run(`play ${words} --no-open`)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
