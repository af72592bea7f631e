import { type Card, type CardOutcome, defineStrategy, type Rng, type View } from 'go-boom';
import { championEvaluation, championPolicy } from './lib/evaluation.js';
import { pointWorth, WORTH_OF_A_POINT } from './lib/point-worth.js';

/** Worlds between two looks at which cards are still in the race. */
const STAGE = 16;
/** Once a seat has so few cards, playouts are short and exact enough to overrule the network sooner. */
const ENDGAME_CARDS = 2;
/** What the parameters are multiplied by. Before the endgame, and heads-up, the network is hard to better. */
const SHARES = {
  early: { samples: 1 / 3, trust: 1 / 3, patience: 2 / 9 },
  tableEndgame: { samples: 1, trust: 1 / 12, patience: 1 },
  headsUpEndgame: { samples: 1, trust: 1 / 24, patience: 4 / 9 },
  /** With no card hidden a playout has no luck in it. */
  open: { samples: 1 / 6, trust: 1 / 24, patience: 4 / 9 },
};

interface SearchContext {
  readonly params: { readonly samples: number; readonly trust: number; readonly patience: number };
  readonly rng: Rng;
}

/** A card's rating is in points of margin: how far it is behind the best. */
interface Choice {
  readonly best: Card;
  readonly ratings: number[];
}

const pointsOf = ({ chance, margin }: CardOutcome, worth: number): number =>
  (chance + WORTH_OF_A_POINT * margin) / worth;

function decide(view: View, context: SearchContext): Choice {
  const worth = pointWorth(view);
  const solved = context.params.samples > 0 ? view.solve()?.map((outcome) => pointsOf(outcome, worth)) : undefined;
  if (!solved) return search(view, context, worth);
  const highest = Math.max(...solved);
  return { best: view.legalAt(solved.indexOf(highest)), ratings: solved.map((points) => points - highest) };
}

function phaseOf(view: View): keyof typeof SHARES {
  if (view.players === 2 && view.stockSize === 0 && view.rules.reshuffles === 0) return 'open';
  if (Math.min(...view.handSizes) > ENDGAME_CARDS) return 'early';
  return view.players === 2 ? 'headsUpEndgame' : 'tableEndgame';
}

function search(view: View, { params, rng }: SearchContext, worth: number): Choice {
  const share = SHARES[phaseOf(view)];
  const most = Math.ceil(params.samples * share.samples);
  const [trust, patience] = [params.trust * share.trust, params.patience * share.patience];
  const ratings = view.rateCards(championPolicy(view.players));
  let race = ratings.map((rating, index) => ({ index, card: view.legalAt(index), sum: rating * trust }));
  for (let done = 0; ; done += STAGE) {
    race.sort((a, b) => b.sum - a.sum);
    for (const { index, sum } of race) ratings[index] = (sum - race[0].sum) / (trust + Math.min(done, most));
    const cutOff = race[0].sum - patience * Math.sqrt(trust + done);
    race = race.filter(({ sum }) => sum >= cutOff);
    if (race.length === 1 || done >= most) return { best: race[0].card, ratings };
    const samples = Math.min(STAGE, most - done);
    const cards = race.map(({ card }) => card);
    const outcomes = championEvaluation(view, rng, cards, samples);
    for (const [index, runner] of race.entries()) runner.sum += pointsOf(outcomes[index], worth) * samples;
  }
}

export default defineStrategy({
  name: 'champion',
  revision: 2,
  description: 'A network trained in self-play, with a search that settles its close choices.',
  params: {
    samples: {
      default: 96,
      min: 0,
      max: 100_000,
      integer: true,
      description: 'The most worlds for a decision.',
    },
    trust: { default: 192, min: 1, max: 1000, description: "The weight of the network's own rating, in worlds." },
    patience: { default: 18, min: 0, max: 200, description: 'A card is dropped this many points / √worlds behind.' },
  },
  choose: (view, context) => decide(view, context).best,
  rate: (view, context) => decide(view, context).ratings,
});
