import { type Card, defineStrategy, type Policy, type Rng, trainedPolicy, type View } from 'go-boom';
import { cardCounterPolicy } from './card-counter.js';
import headsUpWeights from './lib/heads-up.weights.json' with { type: 'json' };
import { pointWorth } from './lib/point-worth.js';
import tableWeights from './lib/table.weights.json' with { type: 'json' };

/** Worlds between two looks at which cards are still in the race. */
const STAGE = 16;
/** Once a seat has so few cards, playouts are short and exact enough to overrule the network sooner. */
const ENDGAME = { cards: 2, trust: 0.25 };
/** Heads-up with an empty stock no card is hidden, so without reshuffles a playout has no luck in it. */
const TRUST_WHEN_OPEN = 0.0625;

interface SearchContext {
  readonly params: { readonly samples: number; readonly trust: number; readonly patience: number };
  readonly rng: Rng;
  readonly shared: { readonly headsUp: Policy; readonly table: Policy; readonly quick: Policy };
}

function shareOfTrust(view: View): number {
  if (view.players === 2 && view.stockSize === 0 && view.rules.reshuffles === 0) return TRUST_WHEN_OPEN;
  return Math.min(...view.handSizes) <= ENDGAME.cards ? ENDGAME.trust : 1;
}

/** A card's rating is in points of margin: how far it was behind the leader when it was last in the race. */
function search(view: View, { params, rng, shared }: SearchContext): { best: Card; ratings: number[] } {
  const { headsUp, table, quick } = shared;
  const worth = pointWorth(view);
  const trust = params.trust * shareOfTrust(view);
  const ratings = view.rateCards(view.players === 2 ? headsUp : table);
  let race = ratings.map((rating, index) => ({ index, card: view.legalAt(index), sum: rating * trust }));
  for (let done = 0; ; done += STAGE) {
    race.sort((a, b) => b.sum - a.sum);
    for (const { index, sum } of race) ratings[index] = (sum - race[0].sum) / (trust + Math.min(done, params.samples));
    const cutOff = race[0].sum - params.patience * Math.sqrt(trust + done);
    race = race.filter(({ sum }) => sum >= cutOff);
    if (race.length === 1 || done >= params.samples) return { best: race[0].card, ratings };
    const samples = Math.min(STAGE, params.samples - done);
    const scores = view.scoreCards(rng, {
      samples,
      policy: quick,
      weighBy: quick,
      cards: race.map(({ card }) => card),
    });
    for (const [index, runner] of race.entries()) runner.sum += (scores[index] * samples) / worth;
  }
}

export default defineStrategy({
  name: 'champion',
  revision: 1,
  description: 'A network trained in self-play, with a search that settles its close choices.',
  params: {
    samples: { default: 96, min: 0, max: 100_000, integer: true, description: 'The most worlds for a decision.' },
    trust: { default: 192, min: 1, max: 1000, description: "How many worlds the network's own rating counts for." },
    patience: { default: 18, min: 0, max: 200, description: 'A card is dropped this many points / √worlds behind.' },
  },
  setup: () => ({
    headsUp: trainedPolicy(headsUpWeights, 'heads-up.weights.json'),
    table: trainedPolicy(tableWeights, 'table.weights.json'),
    quick: cardCounterPolicy(),
  }),
  choose: (view, context) => search(view, context).best,
  rate: (view, context) => search(view, context).ratings,
});
