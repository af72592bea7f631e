import { type Card, defineVariant, rankOf, suitOf } from 'go-boom';

const SPADES = 3;
/** More than any card of another suit has. */
const TRUMP_STRENGTH = 20;

const isTrump = (card: Card): boolean => suitOf(card) === SPADES;

export default defineVariant({
  name: 'trumps',
  description: 'A player without the led suit may play a spade, and spades beat all other suits.',
  follows: (card, lead) => (isTrump(card) && !isTrump(lead) ? 'second' : undefined),
  strength: (card) => (isTrump(card) ? TRUMP_STRENGTH + rankOf(card) : undefined),
});
