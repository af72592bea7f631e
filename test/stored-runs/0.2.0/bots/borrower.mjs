import { instantiate } from 'go-boom';
import { cardCounter, champion, greedyShed, rulesOfThumb } from 'go-boom/strategies';

export default {
  name: 'borrower',
  setup: () => [cardCounter, champion, greedyShed, rulesOfThumb].map((one) => instantiate(one)),
  choose: (view, { rng, shared }) => shared[view.hand.length % shared.length].choose(view, rng),
};
