import { defineStrategy, pointsOf, strengthOf } from 'go-boom';

// A fixed baseline: published results depend on its play, so it never changes.
export default defineStrategy({
  name: 'greedy-shed',
  description: 'Plays the legal card worth the most points.',
  choose(view) {
    const { rules, legalCount } = view;
    let best = 0;
    for (let index = 0; index < legalCount; index++) {
      const card = view.legalAt(index);
      // Points decide, then rank, then the card's own number, which is highest for spades.
      best = Math.max(best, (pointsOf(card, rules) << 10) | (strengthOf(card, rules) << 6) | card);
    }
    return best & 63;
  },
});
