export default {
  name: 'counter',
  choose(view, { rng, record }) {
    const card = view.legalAt(rng.below(view.legalCount));
    record('tops', view.wouldTop(card), view.ledCard === undefined ? 'lead' : 'follow');
    return card;
  },
  onGameEnd({ seat, totals }, { record }) {
    record('share of the target', totals[seat] / 40);
    // Lets the run that is stored as interrupted be stopped part of the way.
    if (process.env.GO_BOOM_SLOW_GAMES) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  },
};
