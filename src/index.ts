export { type Card, formatCard, parseCard, pointsOf, rankOf, strengthOf, suitOf } from './engine/cards.js';
export type { GameEvent } from './engine/events.js';
export type { Rng } from './engine/random.js';
export type { Rules } from './engine/rules.js';
export { type Instance, instantiate } from './player/instantiate.js';
export { type NewGameOptions, newGame, type SteppedGame } from './player/new-game.js';
export { type Context, defineStrategy, type ParamSpec, type Strategy } from './player/strategy.js';
export type { PastRound, View } from './player/view.js';
export type { World } from './player/world.js';
