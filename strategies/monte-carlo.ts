import { defineStrategy } from 'go-boom';

export default defineStrategy({
  name: 'monte-carlo',
  revision: 2,
  description: 'Tries each legal card in sampled worlds, finishing each round at random.',
  params: { samples: { default: 64, min: 1, max: 100_000, integer: true, description: 'Worlds for each decision.' } },
  choose(view, { params, rng }) {
    const scores = view.scoreCards(rng, { samples: params.samples });
    return view.legalAt(scores.indexOf(Math.max(...scores)));
  },
  rate: (view, { params, rng }) => view.scoreCards(rng, { samples: params.samples }),
});
