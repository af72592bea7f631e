/** Raise this whenever `view.sample` or `view.scoreCards` would give other results for the same `rng`. */
export const SEARCH_VERSION = 1;
