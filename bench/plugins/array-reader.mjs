// Plays as `random` does, but reads the view's arrays, as most plugins will.
export default {
  name: 'array-reader',
  choose({ legal, hand }, { rng }) {
    return legal[(rng.below(legal.length) + hand[0]) % legal.length];
  },
};
