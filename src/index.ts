export { followsOf, pointsOf, strengthOf } from './engine/card-rules.js';
export { type Card, formatCard, parseCard, rankOf, suitOf } from './engine/cards.js';
export { definePolicy, type Feature, type Network, type Policy } from './engine/policy.js';
export type { Rng } from './engine/random.js';
export type { GameEvent, PastRound } from './engine/records.js';
export type { Follows, Rules } from './engine/rules.js';
export type { CardOutcome } from './engine/score-cards.js';
export type { View, World } from './engine/view.js';
export { trainedPolicy } from './engine/weights-file.js';
export { anyCard, bestBy, byPolicy } from './player/forms.js';
export { type Instance, instantiate } from './player/instantiate.js';
export { newGame, type SteppedGame } from './player/new-game.js';
export { deriveStrategy } from './player/params.js';
export {
  type Context,
  defineStrategy,
  type GameEnd,
  type ParamSpec,
  type RoundEnd,
  type Strategy,
} from './player/strategy.js';
export { defineVariant, type Variant } from './player/variant.js';
