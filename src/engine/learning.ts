// How a network learns from one decision. It tries the plausible cards in the true deal, each up to the seat's next
// decision, and takes its own value there as the card's result. The ratings learn the differences between those
// results, and the value learns that of the card rated best. What it learns from are only inputs that the seat may see.

import { exp } from '../stats/portable-math.js';
import { sum } from '../stats/sums.js';
import type { Card } from './cards.js';
import { ASKED_SLOT, NO_SEAT } from './constants.js';
import { engine } from './module.js';
import { Policy } from './policy.js';
import type { Rng } from './random.js';
import { Round } from './round.js';
import { STANDARD_RULES, tableRulesOf } from './rules.js';
import { WEIGHT_COUNT } from './weights-file.js';

/** A card rated this many points below the best is e times less plausible. */
const PLAUSIBLE_GAP = 2.5;
/** So that a card that is wrongly rated hopeless is still tried now and then. */
const LEAST_PLAUSIBILITY = 0.01;
/** A card's chance of being tried, for each unit of plausibility. */
const TRIAL_RATE = 1.5;
// What an error of a point weighs.
const RATING_WEIGHT = 0.2;
const VALUE_WEIGHT = 0.05;
/** The gradient of each game is rounded to whole numbers of this many to a unit... */
const GRADIENT_SCALE = 2 ** 14;
/** ...and limited, so that the sum over so many games fits 32 bits. */
export const MAX_STEP_GAMES = 511;
const GRADIENT_LIMIT = 2 ** 22;

/** Gives an opponent's card in a position that a tried card leads to. Equal `luck` should give equal chances. */
export type TrialReply = (trial: Round, luck: number) => Card;

/** The reply of self-play. */
export function replyBy(policy: Policy): TrialReply {
  return (trial) => engine.bestCard(trial.at, Policy.install(policy, ASKED_SLOT));
}

/** Adds to the engine's gradient, and gives the card to play: mostly the best, and sometimes one that is close. */
export function learnFrom(round: Round, policy: Policy, reply: TrialReply, rng: Rng): Card {
  const value = engine.study(round.at, Policy.install(policy, ASKED_SLOT));
  const cards = round.legal();
  const ratings = cards.map((_, index) => engine.floats[(engine.ratings >> 2) + index]);
  const best = ratings.indexOf(Math.max(...ratings));
  const closeness = ratings.map((rating, index) =>
    index === best ? 1 : exp((rating - ratings[best]) / PLAUSIBLE_GAP),
  );
  // Dividing by the chance of a trial makes up for the times that the card is not tried.
  const weights = closeness.map((close) => {
    const chance = Math.min(1, TRIAL_RATE * (close + LEAST_PLAUSIBILITY));
    return rng.float() < chance ? (close + LEAST_PLAUSIBILITY) / chance : 0;
  });
  const luck = rng.below(2 ** 31);
  const results = cards.map((card, index) => (weights[index] ? resultOf(round, card, policy, reply, luck) : 0));
  const total = sum(weights);
  const level = sum(weights.map((weight, index) => weight * (ratings[index] - results[index]))) / total;
  for (let index = 0; index < cards.length; index++) {
    const error = ratings[index] - results[index] - level;
    engine.floats[(engine.ratingSlopes >> 2) + index] = (RATING_WEIGHT * error * weights[index]) / total;
  }
  engine.addGradient(Policy.install(policy, ASKED_SLOT), VALUE_WEIGHT * (value - results[best]));
  const chances = closeness.map((close) => close * close * close * close);
  return cards[pick(chances, rng)];
}

function resultOf(round: Round, card: Card, policy: Policy, reply: TrialReply, luck: number): number {
  const seat = round.turn;
  const trial = round.copy();
  trial.play(card);
  while (trial.winner === NO_SEAT) {
    if (trial.legalCount === 1) trial.play(trial.legalAt(0));
    else if (trial.turn !== seat) trial.play(reply(trial, luck));
    else return engine.positionValue(trial.at, Policy.install(policy, ASKED_SLOT));
  }
  return engine.valueAtEnd(trial.at, seat);
}

/** An index, with a chance in proportion to its number. */
function pick(chances: readonly number[], rng: Rng): number {
  let left = rng.float() * sum(chances);
  let index = 0;
  while (index < chances.length - 1 && left >= chances[index]) left -= chances[index++];
  return index;
}

/** Ends a game: its gradient is rounded to whole numbers, which add up alike in any order, and joins the sum. */
export function endLearningGame(): void {
  engine.roundGradient(GRADIENT_SCALE, GRADIENT_LIMIT);
}

/** The sum over the games since the last call. */
export function takeGradient(): Int32Array {
  const sums = engine.words.subarray(engine.wholeGradient >> 2).subarray(0, WEIGHT_COUNT);
  const gradient = sums.slice();
  sums.fill(0);
  return gradient;
}

export function orthogonalised(matrices: Float32Array): Float32Array {
  // Any rules start the engine.
  Round.useRules(tableRulesOf(STANDARD_RULES, 2));
  const direction = engine.floats.subarray(engine.direction >> 2).subarray(0, matrices.length);
  direction.set(matrices);
  engine.orthogonalise();
  return direction.slice();
}
