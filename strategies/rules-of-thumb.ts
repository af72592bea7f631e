import { type Card, defineStrategy, strengthOf, suitOf, type View } from 'go-boom';

const rule = (description: string) => ({ default: true, description });

/** The cards that tie for the greatest worth. */
function keepBest(cards: Card[], worth: (card: Card) => number): Card[] {
  const worths = cards.map(worth);
  const best = Math.max(...worths);
  return cards.filter((_, index) => worths[index] === best);
}

function unseenBySuit(view: View): number[] {
  const counts = [0, 0, 0, 0];
  for (const card of view.unseen) counts[suitOf(card)]++;
  return counts;
}

const isEarly = (view: View): boolean => view.stockSize > 10 && Math.min(...view.handSizes) >= 5;

// Each rule narrows the choice that the earlier ones leave, so with all of them off this plays at random.
export default defineStrategy({
  name: 'rules-of-thumb',
  revision: 1,
  description: 'Follows four rules that a person can keep in mind at the table.',
  params: {
    leadVoid: rule('With two players, lead a suit that the other is known to lack.'),
    leadScarce: rule('Lead the suit of which you have seen the most cards, played or in your hand.'),
    duckEarly: rule('Follow with your lowest card while every hand has five or more and the stock more than ten.'),
    playHigh: rule('Otherwise play your highest card.'),
  },
  choose(view, { params, rng }) {
    const { rules } = view;
    let cards = view.legal;
    if (view.ledCard === undefined) {
      if (params.leadVoid && view.players === 2) {
        cards = keepBest(cards, (card) => Number(view.placesForSuit(1 - view.seat, suitOf(card)) === 0));
      }
      if (params.leadScarce) {
        const unseen = unseenBySuit(view);
        cards = keepBest(cards, (card) => -unseen[suitOf(card)]);
      }
    } else if (params.duckEarly && isEarly(view)) {
      cards = keepBest(cards, (card) => -strengthOf(card, rules));
    }
    if (params.playHigh) cards = keepBest(cards, (card) => strengthOf(card, rules));
    return cards[rng.below(cards.length)];
  },
});
