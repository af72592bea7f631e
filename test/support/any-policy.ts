import { randomWeights } from '../../src/commands/train/optimiser.js';
import { FEATURES } from '../../src/engine/policy.js';
import { Stream } from '../../src/engine/random.js';
import { randomOf } from './mirror.js';

/** The weights for `definePolicy`, at random. */
export function randomNetworks(seed: number, leadUnits: number, followUnits = leadUnits) {
  const random = randomOf(seed);
  const weight = () => 2 * random() - 1;
  const weights = () => Object.fromEntries(FEATURES.map((name) => [name, weight()]));
  const network = (units: number) => ({
    weights: weights(),
    hidden: Array.from({ length: units }, () => ({ weights: weights(), bias: weight(), output: weight() })),
  });
  return { lead: network(leadUnits), follow: network(followUnits) };
}

/** The weights of a trained network, as a training starts with them. */
export const randomTrainedWeights = (seed: number) => randomWeights(new Stream().seed([seed, 2, 3, 4], 0));
