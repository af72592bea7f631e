import { defineStrategy } from 'go-boom';
import { outlookOf } from './lib/outlook.js';

export default defineStrategy({
  name: 'monte-carlo',
  description: 'Tries each legal card in sampled worlds, finishing each round at random.',
  params: { samples: { default: 64, min: 1, max: 100_000, integer: true, description: 'Worlds for each decision.' } },
  choose(view, { params, rng }) {
    const { legal, totals } = view;
    const outlook = outlookOf(view);
    const scores = legal.map(() => 0);
    for (let sample = 0; sample < params.samples; sample++) {
      const world = view.sample(rng);
      legal.forEach((card, index) => {
        const end = world.clone();
        end.play(card);
        end.playOut(rng);
        scores[index] += outlook(totals.map((_, seat) => end.points(seat)));
      });
    }
    return legal[scores.indexOf(Math.max(...scores))];
  },
});
