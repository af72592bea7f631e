import { ok } from 'node:assert';
import { definePolicy, formatCard, newGame, parseCard } from 'go-boom';
import { expect, test } from 'vitest';
import { recordOfRound } from '../../../src/engine/records.js';
import { World } from '../../../src/engine/view.js';
import { inTurn, ModelRound } from '../../model/round.js';
import { forAnySetting, withFunctions } from '../../support/any-game.js';
import { randomNetworks } from '../../support/any-policy.js';
import { mirror, randomOf, randomPosition, rngOf, textOf } from '../../support/mirror.js';

const SLIP = 0.05;

test("a world's likelihood is the product of the others' chances, as the model replays its deal", () => {
  const policy = definePolicy(randomNetworks(1, 4));
  let choices = 0;
  forAnySetting(40, ({ rules, players, seed }) => {
    const { overrides, ...options } = rules;
    const position = randomPosition(
      withFunctions({ ...options, handSize: Math.min(rules.handSize, 5) }, rules.own ?? {}),
      players,
      randomOf(seed),
    );
    const { round } = mirror(position);
    round.startSeries(rngOf(seed));
    const sampled = round.nextWorld();
    const likelihood = new World(sampled).likelihood(policy, 8);
    const { leader, hands, stock, events } = recordOfRound(sampled);
    const reshuffled = inTurn(events.flatMap((event) => (event.stock ? [textOf(event.stock)] : [])));
    const past = new ModelRound(position.rules, { leader, hands: hands.map(textOf), stock: textOf(stock), reshuffled });
    let expected = 1;
    while (past.events.length < position.events.length) {
      const card = position.events[past.events.length].card as string;
      if (past.turn !== position.turn && past.legal.length > 1) {
        const { view } = mirror(past);
        const odds = view.rateCards(policy).map((rating, _, all) => (1 + (rating - Math.max(...all)) / 8 / 32) ** 32);
        const share = odds[view.legal.indexOf(parseCard(card))] / odds.reduce((a, b) => a + b);
        expected *= (1 - SLIP) * share + SLIP / odds.length;
        choices++;
      }
      past.play(card);
    }
    ok(Math.abs(likelihood / expected - 1) < 1e-3, `${likelihood} is not ${expected}`);
  });
  expect(choices).toBeGreaterThan(100);
});

test('weighBy favours the worlds that explain a lead, as picking one of four by likelihood does', () => {
  const policy = definePolicy({ lead: { weights: { points: 100 } }, follow: { weights: {} } });
  // Seat 0 led a three, so its other card is the two, and hardly the king. Seat 1 then goes out, and seat 0 adds that card.
  const game = newGame({ hands: ['3C 2D', '4C 5H'], stock: 'KD' });
  game.play(parseCard('3C'));
  game.play(parseCard('4C'));
  const view = game.view();
  const twoHeld = (options) =>
    view.scoreCards(game.rng, { samples: 4000, value: ([points]) => Number(points === 2), ...options })[0];
  expect(twoHeld({})).toBeCloseTo(0.5, 1);
  // Of four worlds, `twos` have the two, and each of those is 39 times as likely.
  const picked = [1, 4, 6, 4, 1].map((ways, twos) => ((ways / 16) * 39 * twos) / (39 * twos + 4 - twos));
  expect(Math.abs(twoHeld({ weighBy: policy, temperature: 1 }) - picked.reduce((a, b) => a + b))).toBeLessThan(0.03);

  const world = view.sample(game.rng);
  expect(world.clone().likelihood(policy, 1)).toBeCloseTo(formatCard(world.hand(0)[0]) === '2D' ? 0.975 : 0.025);
  expect(() => world.likelihood(policy, 0)).toThrow('temperature must be a number above 0, not 0.');
  expect(() => twoHeld({ weighBy: 'greedy-shed' })).toThrow(/policy/);
});
