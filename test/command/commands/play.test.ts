import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get, request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { parseCard, pointsOf, rankOf } from 'go-boom';
import { describe, expect, test, vi } from 'vitest';
import { STANDARD_RULES } from '../../../src/engine/rules.js';
import { executablePath, openPage, PHONE, tableOn } from '../../support/browser.js';
import { HANG, workspace } from '../../support/cli.js';
import { recordsOf } from '../../support/records.js';

const w = workspace({
  'moody.mjs': `import { appendFileSync } from 'node:fs';
    export default {
      name: 'moody',
      params: { mood: { default: 'illegal' } },
      teardown: () => appendFileSync('torn-down', 'x'),
      choose(view, { params }) {
        if (params.mood === 'hang') ${HANG};
        if (params.mood === 'abort') process.kill(process.pid, 'SIGKILL');
        return params.mood === 'fine' ? view.legal[0] : view.unseen[0];
      },
    };`,
  'unready.mjs': "export default { name: 'unready', setup() { throw new Error('no weights'); }, choose() {} };",
});

async function serve(words) {
  const started = w.start(['play', ...(typeof words === 'string' ? words.split(' ') : words), '--no-open']);
  await Promise.race([once(started.child.stdout, 'data'), started.ended.then(({ stderr }) => expect.fail(stderr))]);
  return { ...started, address: started.output.stdout.trim() };
}

/** Plays as the page does, without one. */
async function sitDown(address) {
  const [stream] = await once(get(`${address}events`), 'response');
  const states = [];
  const lines = createInterface(stream).on('error', () => {});
  lines.on('line', (line) => line && states.push(JSON.parse(line.slice('data: '.length))));
  async function until(holds) {
    while (states.length === 0 || !holds(states.at(-1))) await once(lines, 'line');
    return states.at(-1);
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
      expect(await send({ action: state.awaited, card, step })).toEqual([200, '']);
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
    `${absent} cannot be played now. You may play ${legal.join(', ')}.`,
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
  expect(await send(move, { origin: `http://127.0.0.1:${port}` })).toEqual([200, '']);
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

describe.skipIf(!executablePath)('play in Chromium', { tags: 'browser' }, () => {
  const AWAITING = '.held.legal, .controls .primary';

  async function open(words, options) {
    const { address, child } = await serve(words);
    const { page, events } = await openPage(address, { reducedMotion: 'reduce', ...options });
    await page.waitForSelector(AWAITING);
    const foreign = () => events.filter((event) => !event.startsWith(address));
    return { page, child, foreign };
  }

  async function chooseOptions(page, ...labels) {
    await page.click('text=Options');
    await page.selectOption('dialog select', 'instant');
    for (const label of labels) await page.click(`text=${label}`);
    await page.keyboard.press('Escape');
  }

  /** Makes one move, and waits until the user is asked again. */
  async function move(page, make) {
    const before = await page.textContent('.table');
    await make();
    await page.waitForFunction(
      ([before, awaiting]) =>
        document.querySelector('.table').textContent !== before && document.querySelector(awaiting),
      [before, AWAITING],
    );
  }

  test('a whole game by keyboard, with a hint, a reload, the scores, the review and a new game', async () => {
    const { page, child, foreign } = await open(
      'greedy-shed --players 3 --variant standard:rounds=2,hand-size=6 --seed 2 --judge card-counter',
    );
    await page.keyboard.press('h');
    await page.waitForSelector('.costs');
    expect(await page.locator('.costs li').count()).toBe(6);
    expect(await page.textContent(':focus .cost')).toBe('★');

    // At the usual pace, the others' cards come one by one.
    await page.keyboard.press('ArrowRight');
    const picked = await page.getAttribute(':focus svg', 'aria-label');
    await page.keyboard.press('Enter');
    await page.waitForFunction(() => document.querySelectorAll('.trick li').length === 2);
    expect((await tableOn(page)).trick[0]).toBe(picked);
    await chooseOptions(page);
    await page.waitForSelector(AWAITING);
    const before = await tableOn(page);
    expect(before.hands.map(({ length }) => length)).toEqual([5, 0, 0]);
    await page.reload();
    await page.waitForSelector(AWAITING);
    expect(await tableOn(page)).toEqual(before);

    while (!(await page.isVisible('.banner'))) await move(page, () => page.keyboard.press('Enter'));
    const { totals, status } = await tableOn(page);
    expect(status).toContain(`the game on ${Math.min(...totals)}`);
    expect(await page.isVisible('.boom')).toBe(true);
    await page.keyboard.press('s');
    expect(await page.locator('.sum').allTextContents()).toEqual(totals.map(String));
    await page.keyboard.press('Escape');

    await page.click('text=Review my moves');
    const worst = await page.textContent('.review b');
    await page.click('.review button');
    expect((await tableOn(page)).status).toContain(`a mistake: it costs ${worst}`);
    await page.click('text=Back to the result');
    await move(page, () => page.click('text=Play again'));
    expect((await tableOn(page)).totals).toEqual([0, 0, 0]);
    expect(foreign()).toEqual([]);

    child.kill();
    expect(await page.textContent('[role=alert]')).toContain('still running?');
  });

  test('a whole game of twelve on a phone, by touch, with labels that stay text', async () => {
    const label = `<img src onerror><b>${'long'.repeat(30)}`;
    const table = '--players 12 --variant double-deck+single-round:hand-size=3 --seed 1 --judge random'.split(' ');
    const { page, foreign } = await open([`${label}=random`, 'greedy-shed', ...table], {
      viewport: PHONE,
      hasTouch: true,
    });
    await chooseOptions(page, 'A colour for each suit');
    while (!(await page.isVisible('.banner'))) {
      expect(await tableOn(page)).toMatchObject({ isTooWide: false, covered: 0 });
      await move(page, () => page.tap(AWAITING, { position: { x: 10, y: 15 } }));
    }
    expect(await page.textContent('#seat-1 bdi')).toBe(label);
    expect(foreign()).toEqual([]);
  });

  test('thirty cards fit a phone, an illegal one is explained, and the rules are those in force', async () => {
    const { page } = await open(
      'random --variant turned-up+double-deck:hand-size=30,leader=rotate,ace=low --seed 1 --judge random',
      { viewport: PHONE },
    );
    const { hands, ...layout } = await tableOn(page);
    expect([hands[0].length, layout]).toMatchObject([30, { isTooWide: false, covered: 0 }]);
    await page.click('.held.illegal', { position: { x: 10, y: 15 }, force: true });
    expect(await page.textContent('[role=alert]')).toContain('cannot be played now');
    await page.click('text=Rules');
    expect(await page.textContent('dialog')).toMatch(/30 cards from two decks.*Aces are low/);
  });
});
