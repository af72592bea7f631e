// @module-tag statistical
// A habit is planted in a good strategy, and analyze must name it first.
import { expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';

// Of the cards with the least or the most of a trait, it plays the one that champion's network rates best.
const PLANTED = `import { strengthOf, suitOf } from 'go-boom';
import { championPolicy } from 'go-boom/strategies';
const inSuit = (cards, card) => cards.filter((other) => suitOf(other) === suitOf(card)).length;
const TRAITS = {
  tops: (view, card) => Number(view.wouldTop(card)),
  rank: (view, card) => strengthOf(card, view.rules),
  held: (view, card) => inSuit(view.hand, card),
  unseen: (view, card) => inSuit(view.unseen, card),
  lacked: (view, card) => Number(view.placesForSuit(1 - view.seat, suitOf(card)) === 0),
};
export default {
  name: 'planted',
  params: { turn: { default: 'lead' }, trait: { default: 'rank' }, sign: { default: 1 } },
  choose(view, { params }) {
    const isPlanted = (view.ledCard === undefined) === (params.turn === 'lead');
    const worths = view.rateCards(championPolicy(2)).map((rating, index) =>
      rating + (isPlanted ? 1000 * params.sign * TRAITS[params.trait](view, view.legal[index]) : 0));
    return view.legal[worths.indexOf(Math.max(...worths))];
  },
};`;
const w = workspace({ 'strategies/planted.js': PLANTED });

test.each([
  ['follow', 'tops', -1, 'take'],
  ['follow', 'tops', 1, 'duck'],
  ['lead', 'rank', -1, 'higher'],
  ['lead', 'rank', 1, 'lower'],
  ['lead', 'held', -1, 'longer-suit'],
  ['lead', 'held', 1, 'shorter-suit'],
  ['lead', 'unseen', -1, 'commoner-suit'],
  ['lead', 'unseen', 1, 'scarcer-suit'],
  ['lead', 'lacked', -1, 'lacked-suit'],
  ['lead', 'lacked', 1, 'unlacked-suit'],
])('%s by %s times %i: %s', async (turn, trait, sign, advice) => {
  const bot = `bot=planted:turn=${turn},trait=${trait},sign=${sign}`;
  await w.succeed(`tournament ${bot} card-counter --games 200 --seed 1 --workers 1 --no-report --out ${advice}`);
  const { habits } = await w.json(
    `analyze ${advice} --strategy bot --judge champion:samples=0 --mistakes 1 --workers 1`,
  );
  expect(habits[0]).toMatchObject({ turn, advice });
  expect(habits[0].chance_cost_per_game).toBeGreaterThan(0);
});
