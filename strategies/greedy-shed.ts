import { bestBy, defineStrategy, pointsOf, strengthOf } from 'go-boom';

// A fixed baseline: published results depend on its play, so it never changes.
export default defineStrategy({
  name: 'greedy-shed',
  revision: 1,
  description: 'Plays the legal card worth the most points.',
  // Points decide, then rank, then the card's own number, which is highest for spades.
  choose: bestBy((card, { rules }) => (pointsOf(card, rules) << 10) | (strengthOf(card, rules) << 6) | card),
});
