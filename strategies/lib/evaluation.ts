// The one evaluation: champion plays by it, and advice, hints and costs read it.

import { type Card, type CardOutcome, type Policy, type Rng, trainedPolicy, type View } from 'go-boom';
import { cardCounterPolicy } from '../card-counter.js';
import headsUpWeights from './heads-up.weights.json' with { type: 'json' };
import tableWeights from './table.weights.json' with { type: 'json' };

const [headsUp, table] = [headsUpWeights, tableWeights].map((weights) =>
  trainedPolicy(weights, "champion's weights", { lazy: true }),
);

/** The content of the weights file that champion plays by at such a table. */
export const championWeights = (players: number): unknown => (players === 2 ? headsUpWeights : tableWeights);

export function championPolicy(players: number): Policy {
  return players === 2 ? headsUp : table;
}

/** What each of `cards` leads to, over so many worlds. */
export function championEvaluation(view: View, rng: Rng, cards: readonly Card[], samples: number): CardOutcome[] {
  const { follows, strength } = view.rules.overrides ?? {};
  // The networks have never seen a wild card or a trump.
  const valueBy = follows || strength ? undefined : championPolicy(view.players);
  return view.evaluateCards(rng, { cards, samples, valueBy, policy: cardCounterPolicy, weighBy: cardCounterPolicy });
}
