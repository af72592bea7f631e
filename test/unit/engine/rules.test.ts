import { deepStrictEqual } from 'node:assert';
import { formatCard, newGame, parseCard } from 'go-boom';
import { greedyShed, random } from 'go-boom/strategies';
import { describe, expect, test } from 'vitest';
import { Count, SeatCount, SHARE_UNITS } from '../../../src/engine/constants.js';
import { keysOf, Stream } from '../../../src/engine/random.js';
import { takeRoundLengths } from '../../../src/engine/scoresheet.js';
import { Table } from '../../../src/player/table.js';
import { pack, rank, STANDARD } from '../../model/cards.js';
import { greedyCard, ModelGame } from '../../model/game.js';
import { CARDS_KEY, dealAsEngine, forAnySetting, type Setting, withFunctions } from '../../support/any-game.js';
import { cardsOf, eventsAsText, textOf, writtenPosition } from '../../support/mirror.js';

const KEYS = { ...keysOf('engine'), cards: CARDS_KEY };
const strategies = [random, greedyShed].map((strategy) => ({ strategy, params: {}, shared: undefined }));

/** The model's own game between `random` (0) and `greedy-shed` (1): it takes only the shuffles and the streams. */
function playInModel({ rules, players, seed }: Setting, rotation: number, lineup: number[]) {
  const model = new ModelGame(rules, players);
  const rngs = lineup.map((_, seat) => new Stream().seed(KEYS.strategies, seed, rotation, seat));
  while (!model.over) {
    const round = dealAsEngine(model, seed);
    deepStrictEqual([...round.deal.hands.flat(), ...round.deal.stock].sort(), pack(rules).sort());
    while (!round.over) {
      const legal = textOf(cardsOf(round.legal));
      const isRandom = lineup[round.turn] === 0 && legal.length > 1;
      round.play(isRandom ? legal[rngs[round.turn].below(legal.length)] : greedyCard(round));
    }
    model.score(round);
  }
  return model;
}

function engineAccount({ game }: Table, players: number) {
  const seats = [...Array(players).keys()];
  const sum = (ofSeat) => seats.reduce((total, seat) => total + ofSeat(seat), 0);
  return {
    rounds: game.records().map(({ leader, events, winner, points, handsLeft }) => {
      return { leader, events: eventsAsText(events), winner, points, handsLeft };
    }),
    firstLeader: game.count(Count.firstLeader),
    wonFromPositions: seats.map((position) => game.ofSeat(position, SeatCount.roundsWonFromPosition)),
    lengths: takeRoundLengths().flatMap((rounds, tricks) => Array(rounds).fill(tricks)),
    totals: seats.map((seat) => game.totalOf(seat)),
    roundsWon: seats.map((seat) => game.ofSeat(seat, SeatCount.roundsWon)),
    wins: seats.map((seat) => game.winShare(seat)),
    losses: seats.map((seat) => game.lossShare(seat)),
    counts: ['rounds', 'tricks', 'plays', 'draws', 'passes', 'stockOuts'].map((name) => game.count(Count[name])),
    choices: sum((seat) => game.ofSeat(seat, SeatCount.choices)),
    comeback: sum((seat) =>
      (game.count(Count.aheadAtHalfway) >> seat) & 1 ? 0 : Math.round(game.winShare(seat) * SHARE_UNITS),
    ),
    margin: game.count(Count.margin),
  };
}

function modelAccount({ rounds, totals, wins, losses, comeback, margin }: ModelGame) {
  const count = (...types) => rounds.reduce((sum, round) => sum + round.count(...types), 0);
  const stockOuts = rounds.filter((round) => round.stock.length === 0 || round.count('reshuffle') > 0).length;
  return {
    rounds: rounds.map(({ deal, events, winner, points, hands }) => {
      return { leader: deal.leader, events, winner, points, handsLeft: hands.map(cardsOf) };
    }),
    firstLeader: rounds[0].deal.leader,
    wonFromPositions: totals.map(
      (_, position) => rounds.filter(({ deal, winner }) => (deal.leader + position) % totals.length === winner).length,
    ),
    lengths: rounds.map((round) => round.count('lead', 'turn-up')).sort((a, b) => a - b),
    totals,
    roundsWon: totals.map((_, seat) => rounds.filter(({ winner }) => winner === seat).length),
    wins,
    losses,
    counts: [rounds.length, count('lead', 'turn-up'), count('lead', 'follow'), count('draw'), count('pass'), stockOuts],
    choices: rounds.reduce((sum, round) => sum + round.choices, 0),
    comeback: Math.round(comeback * SHARE_UNITS),
    margin,
  };
}

/** One table plays two rotations of a deal and then another deal, since it is reused in a run. It calls a strategy in
 * its first seats, and then mostly leaves it to the engine. */
function expectAgreement(setting: Setting) {
  const table = new Table({ ...setting, keys: KEYS, strategies });
  return [0, 1, 2].map((index) => {
    const [seed, rotation] = [setting.seed + (index >> 1), index % 2];
    const lineup = Array.from({ length: setting.players }, (_, seat) => (seat + rotation) % 2);
    table.play(index, seed, rotation, lineup);
    const model = playInModel({ ...setting, seed }, rotation, lineup);
    deepStrictEqual(engineAccount(table, setting.players), modelAccount(model));
    return model;
  });
}

describe('the engine and the model agree, event by event, on games of random and greedy-shed', () => {
  test('under any options and tables', () => {
    const games: ModelGame[] = [];
    forAnySetting(250, (setting) => void games.push(...expectAgreement(setting)));
    const rounds = games.flatMap((game) => game.rounds);
    expect(rounds.filter((round) => round.rules.own && round.count('reshuffle') > 1).length).toBeGreaterThan(10);
    expect(games.some(({ wins }) => wins.includes(1 / 2))).toBe(true);
    expect(games.some(({ losses }) => losses.includes(1 / 3))).toBe(true);
  });

  test.each([
    ['more rounds than a deal keeps shuffles for', { rounds: 130, leader: 'winner', handSize: 3 }, 3],
    ['one card each', { decks: 2, handSize: 1 }, 12],
    ['a whole deck each', { decks: 2, handSize: 52, rounds: 4 }, 2],
    ['a whole deck each, without following suit first', { decks: 2, handSize: 52, follow: 'suit-or-rank' }, 2],
    ['no stock', { handSize: 13, rounds: 4 }, 4],
    ['the fullest table', { decks: 2, handSize: 8, rounds: 4 }, 12],
    ['every reshuffle at the fullest table', { decks: 2, handSize: 8, rounds: 70, reshuffles: 20 }, 12],
  ])('with %s', (_, options, players) => {
    expectAgreement({ rules: { ...STANDARD, ...options }, players, seed: 2 ** 40 + 1 });
  });
});

test('they agree on rounds of over 255 tricks', () => {
  const follows = (card, lead) => (rank(card) === rank(lead) ? 'first' : 'never');
  const options = { ...STANDARD, decks: 2, handSize: 12, rounds: 30, reshuffles: 20 };
  const rules = withFunctions(options, { follows, strength: (card, lead) => +(card !== lead) });
  const rounds = expectAgreement({ rules, players: 2, seed: 1 }).flatMap((game) => game.rounds);
  expect(rounds.some((round) => round.count('lead') > 255)).toBe(true);
});

test('a game that cannot end says why', () => {
  const game = newGame({ variant: 'standard:boom-bonus=100,target=5000', players: 2 });
  expect(() => {
    for (;;) game.play(game.view().legalAt(0));
  }).toThrow(
    /^A game shows no sign of ending: in [\d,]+ rounds no total passed \d+, and the target is 5,000\. .*boom-bonus=100/,
  );
});

test('totals go beyond 16 bits', () => {
  const game = newGame({ variant: 'double-deck+winner-collects:hand-size=1,target=100k', players: 2 });
  while (!game.over) game.play(game.view().legalAt(0));
  expect(Math.max(...game.totals)).toBeGreaterThanOrEqual(100_000);
  expect(Math.max(...game.totals)).toBeLessThan(100_010);
});

describe('a written trick', () => {
  const DEEP = ['D', 'H'].flatMap((suit) => [3, 4, 5, 6, 7, 8, 9, 10, 'J'].map((rank) => rank + suit)).join(' ');
  // Each case is: options, hands, stock, the cards chosen, the events that follow, and who is then to move.
  test.each([
    [
      "the rule sheet's example",
      {},
      ['10C 2D', 'JC 3D', '4H 5D'],
      '6H 7D 10S 9C',
      '10C JC',
      'lead 10C, follow JC, draw 6H, draw 7D, draw 10S, follow 10S',
      1,
    ],
    ['a held rank match needs no draw, and never wins', {}, ['2C 3D', '2S AS'], '9C', '2C 2S', 'lead 2C, follow 2S', 0],
    ['a drawn card can win', {}, ['2C 3D', '5S 6S'], '9C', '2C', 'lead 2C, draw 9C, follow 9C', 1],
    ['an empty stock means a pass', {}, ['2C 3D', '5S'], '9H', '2C', 'lead 2C, draw 9H, pass', 0],
    ['the limit on draws', { maxDraws: 1 }, ['2C 3D', '5S'], '9H 9C', '2C', 'lead 2C, draw 9H, pass', 0],
    ['no draws at all', { maxDraws: 0 }, ['2C 3D', '5S'], '9C', '2C', 'lead 2C, pass', 0],
    [
      'one card is drawn, and kept though it fits',
      { draw: 'one' },
      ['2C 3D', '5S'],
      '9C 8C',
      '2C',
      'lead 2C, draw 9C, pass',
      0,
    ],
    ['not even one is drawn', { draw: 'one', maxDraws: 0 }, ['2C 3D', '5S'], '9C', '2C', 'lead 2C, pass', 0],
    [
      'a turned-up card cannot take the trick',
      { firstLead: 'stock' },
      ['KS 3D', '2C 6S'],
      'KC',
      'KS 2C',
      'turn-up KC, follow KS, follow 2C',
      1,
    ],
    [
      'if nobody has its suit, the first player leads',
      { firstLead: 'stock' },
      ['2D 3D', 'KS 6S'],
      'KC',
      'KS',
      'turn-up KC, pass, follow KS',
      0,
    ],
    [
      'a match deeper than one search of the stock',
      {},
      ['2C 3C', '5S'],
      `${DEEP} 9C`,
      '2C',
      `lead 2C, ${DEEP.split(' ')
        .map((card) => `draw ${card}`)
        .join(', ')}, draw 9C, follow 9C`,
      1,
    ],
    [
      'a reshuffle brings back the finished trick, but not the one under way, nor cards that were never in play',
      { reshuffles: 1 },
      ['9C 3D 4D', '3C 5S'],
      '7H',
      '9C 3C 3D',
      'lead 9C, follow 3C, lead 3D, draw 7H, reshuffle, draw 9C, draw 3C, follow 3C',
      0,
    ],
    ['there is none before a trick is finished', { reshuffles: 1 }, ['2C 3D', '5S'], '', '2C', 'lead 2C, pass', 0],
    ['a high ace', {}, ['KC 3D', 'AC 5S'], '', 'KC AC', 'lead KC, follow AC', 1],
    ['a low ace', { ace: 'low' }, ['AC 3D', '2C 5S'], '', 'AC 2C', 'lead AC, follow 2C', 1],
    [
      'the first of two identical cards wins',
      { decks: 2 },
      ['2C 3D', 'KC 5S', 'KC 6S'],
      '',
      '2C KC KC',
      'lead 2C, follow KC, follow KC',
      1,
    ],
  ])('%s', (_, options, hands, stock, plays, events, turn) => {
    const model = writtenPosition({ ...STANDARD, ...options }, hands, stock, plays);
    expect(model.events.map(({ type, card }) => [type, card ?? []].flat().join(' ')).join(', ')).toBe(events);
    expect(model.turn).toBe(turn);

    const settings = Object.entries(options).map((setting) => setting.join('='));
    const game = newGame({ variant: `standard:${settings.join()}`, hands, stock });
    for (const card of plays.split(' ')) game.play(parseCard(card));
    expect(game.turn).toBe(turn);
    expect(eventsAsText(game.view().history)).toEqual(model.historyFor(turn));
  });

  test("the course assignment's sample, under turned-up", () => {
    const game = newGame({ variant: 'turned-up', hands: ['7C 8S', 'JS 2D', '3S 3D', '4S 4D'], stock: '7S' });
    expect(game.view().trick).toEqual([{ seat: 1, card: parseCard('7S') }]);
    const seats = ['3S', '4S', '7C', 'JS'].map((card) => {
      const { turn } = game;
      game.play(parseCard(card));
      return turn;
    });
    expect([seats, game.turn, game.view().trick]).toEqual([[2, 3, 0, 1], 1, []]);
  });

  test.each([
    ['standard', '3C'],
    ['suit-or-rank', '3C 10S'],
  ])('under %s, a holder of the led suit and rank may play %s', (variant, legal) => {
    const game = newGame({ variant, hands: ['10C 2D', '3C 10S 4H'] });
    game.play(parseCard('10C'));
    expect(game.view().legal.map(formatCard).join(' ')).toBe(legal);
    expect(() => game.play(parseCard('4H'))).toThrow(`Seat 1 may play ${legal}`);
  });

  test.each([
    ['single-round', [1, 0, 22]],
    ['single-round:card-points=five-ten', [5, 0, 25]],
    ['single-round:card-points=face', [1, 0, 24]],
    ['single-round:card-points=five-ten,ace-points=15', [15, 0, 25]],
    ['single-round+winner-collects', [0, 23, 0]],
  ])('going out with a losing card ends the round in mid-trick, and %s scores %j', (variant, totals) => {
    const game = newGame({ variant, hands: ['KC AD', '2C', 'QC 10H 2S'] });
    for (const card of ['KC', '2C']) game.play(parseCard(card));
    expect([game.over, game.totals]).toEqual([true, totals]);
  });
});
