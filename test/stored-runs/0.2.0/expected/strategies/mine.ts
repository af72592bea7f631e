import { byPolicy, defineStrategy, trainedPolicy } from 'go-boom';
import weights from './mine.weights.json' with { type: 'json' };

// Other plugins can import this, to search with it: view.scoreCards(rng, { policy }).
export const policy = trainedPolicy(weights, 'mine.weights.json');

export default defineStrategy({
  name: 'mine',
  description: "A network trained against greedy-shed (reverse-scoring:target=40, 2 players).",
  choose: byPolicy(policy),
  rate: (view) => view.rateCards(policy),
});
