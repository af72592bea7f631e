import { defineStrategy, type Rng, type View } from 'go-boom';
import { iterate, Move } from './lib/search-tree.js';

interface SearchContext {
  readonly params: { readonly iterations: number; readonly exploration: number };
  readonly rng: Rng;
}

/** How often the search chose each card. Its results add less than a half, and so only part cards that are level. */
function rate(view: View, { params, rng }: SearchContext): number[] {
  const root = new Move(view.seat, 0);
  for (const world of view.sampleSeries(rng, params.iterations)) iterate(root, world, params.exploration, rng);
  const moves = view.legal.map((card) => root.reply(view.seat, card));
  return moves.map(({ visits, reward }) => visits + reward / (4 * params.iterations));
}

export default defineStrategy({
  name: 'ismcts',
  revision: 2,
  description: 'Grows one search tree over many sampled worlds, each player playing for their own result.',
  params: {
    iterations: { default: 100, min: 1, max: 100_000, integer: true, description: 'Worlds for each decision.' },
    exploration: { default: 0.7, min: 0, max: 4, description: 'How much the search favours moves it has tried less.' },
  },
  choose(view, context) {
    const ratings = rate(view, context);
    return view.legalAt(ratings.indexOf(Math.max(...ratings)));
  },
  rate,
});
