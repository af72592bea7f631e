import { defineStrategy, type Rng, type View } from 'go-boom';
import { boundsFor, iterate, Move } from './lib/search-tree.js';

interface SearchContext {
  readonly params: { readonly iterations: number; readonly exploration: number; readonly samples: number };
  readonly rng: Rng;
}

/** Each card's mean outlook, over its first playouts and the iterations that chose it. */
function rate(view: View, { params, rng }: SearchContext): number[] {
  const root = new Move(view.seat, 0);
  const moves = view.legal.map((card) => root.reply(view.seat, card));
  // An iteration tries one card in one world, so luck would drown the cards' differences. These share their luck.
  const scores = view.scoreCards(rng, { samples: params.samples });
  for (const [index, move] of moves.entries()) {
    move.visits = move.availability = params.samples;
    move.reward = scores[index] * params.samples;
  }
  const bounds = boundsFor(params.exploration, params.samples + params.iterations);
  for (const world of view.sampleSeries(rng, params.iterations)) iterate(root, world, bounds, rng);
  return moves.map(({ mean }) => mean);
}

export default defineStrategy({
  name: 'ismcts',
  revision: 2,
  description: 'Grows one search tree over many sampled worlds, each player playing for their own result.',
  params: {
    iterations: { default: 100, min: 1, max: 100_000, integer: true, description: 'Worlds for each decision.' },
    exploration: { default: 0.2, min: 0, max: 4, description: 'How much the search favours moves it has tried less.' },
    samples: {
      default: 128,
      min: 1,
      max: 100_000,
      integer: true,
      description: 'Worlds in which every card is tried first.',
    },
  },
  choose(view, context) {
    const ratings = rate(view, context);
    return view.legalAt(ratings.indexOf(Math.max(...ratings)));
  },
  rate,
});
