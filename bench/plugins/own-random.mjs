// Plays as `random` does, but in its own `choose`, so the engine must call it.
export default { name: 'own-random', choose: (view, { rng }) => view.legalAt(rng.below(view.legalCount)) };
