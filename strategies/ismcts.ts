import { defineStrategy } from 'go-boom';
import { iterate, Move } from './lib/search-tree.js';

export default defineStrategy({
  name: 'ismcts',
  description: 'Grows one search tree over many sampled worlds, each player playing for their own result.',
  params: {
    iterations: { default: 100, min: 1, max: 100_000, integer: true, description: 'Worlds for each decision.' },
    exploration: { default: 0.7, min: 0, max: 4, description: 'How much the search favours moves it has tried less.' },
  },
  choose(view, { params, rng }) {
    const root = new Move(view.seat, 0);
    for (let count = 0; count < params.iterations; count++) iterate(root, view.sample(rng), params.exploration, rng);
    const moves = view.legal.map((card) => root.reply(view.seat, card));
    return moves.sort((a, b) => b.visits - a.visits || b.reward - a.reward)[0].card;
  },
});
