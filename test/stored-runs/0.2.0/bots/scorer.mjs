export default {
  name: 'scorer',
  choose(view, { rng }) {
    const scores = view.scoreCards(rng, { samples: 8 });
    return view.legal[scores.indexOf(Math.max(...scores))];
  },
};
