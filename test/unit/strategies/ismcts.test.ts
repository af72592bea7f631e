import { expect, test } from 'vitest';
import { Stream } from '../../../src/engine/random.js';
import { formatCard, instantiate, newGame } from '../../../src/index.js';
import ismcts from '../../../strategies/ismcts.js';
import { boundsFor, iterate, Move } from '../../../strategies/lib/search-tree.js';
import { workspace } from '../../support/cli.js';

/** A world that follows a script: `rule` gives the turn and legal cards after some moves, or else each seat's result. */
function scripted(rule) {
  const moves = [];
  const world = {
    play(card) {
      moves.push(card);
      settle();
    },
    playOut(rng) {
      while (!world.over) world.play(world.legalAt(rng.below(world.legalCount)));
    },
  };
  function settle() {
    const { turn, legal = [], results } = rule(moves);
    const readers = { legalAt: (index) => legal[index], outlook: (seat) => results[seat] };
    Object.assign(world, { turn, legalCount: legal.length, over: results !== undefined, ...readers });
  }
  settle();
  return world;
}

function grow(ruleOf) {
  const root = new Move(0, 0);
  const rng = new Stream();
  const bounds = boundsFor(0.7, 2000);
  for (let count = 0; count < 2000; count++) iterate(root, scripted(ruleOf(count)), bounds, rng);
  return root;
}

test('each player plays for their own result, not for or against the searcher', () => {
  // After card 1 seat 1 helps seat 0 by helping itself; after card 2 it does the opposite. At random, 2 looks better.
  const ends = { '1,3': [0.8, 1], '1,4': [0, 0], '2,3': [0.4, 1], '2,4': [1, 0] };
  const root = grow(
    () => (moves) =>
      [
        { turn: 0, legal: [1, 2] },
        { turn: 1, legal: [3, 4] },
      ][moves.length] ?? { results: ends[moves] },
  );
  expect(root.reply(0, 1).visits).toBeGreaterThan(1800);
  expect(root.reply(0, 1).mean).toBeCloseTo(0.8, 1);
});

test('a reply is kept apart by who makes it, and is available only in the worlds that allow it', () => {
  // Seat 1 passes in one world out of four, and the two seats want different cards.
  const root = grow((count) => (moves) => {
    if (moves.length === 2) return { results: moves[1] === 3 ? [0, 1, 0] : [0, 0, 1] };
    return moves.length === 0 ? { turn: 0, legal: [1] } : { turn: count % 4 === 3 ? 2 : 1, legal: [3, 4] };
  });
  const lead = root.reply(0, 1);
  expect([lead.reply(1, 3).availability, lead.reply(2, 3).availability]).toEqual([1499, 500]);
  expect(lead.reply(1, 3).visits).toBeGreaterThan(1450);
  expect(lead.reply(2, 4).visits).toBeGreaterThan(450);
});

test.each(['standard', 'single-round', 'winner-collects'])('%s: it leads a sure winner to go out next', (variant) => {
  const game = newGame({ variant, players: 2, hands: ['AS 2H', '3S 3H'], stock: '' });
  expect(formatCard(instantiate(ismcts, { iterations: 300 }).choose(game.view(), new Stream()))).toBe('AS');
});

test('it beats greedy-shed', async () => {
  const words = 'duel ismcts:iterations=40 greedy-shed --games 400 --seed 1 --workers 1 --no-report';
  expect((await workspace().json(words)).verdict).toBe('better');
});
