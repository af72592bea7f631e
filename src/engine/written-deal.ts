import { InputError } from '../support/errors.js';
import { type Card, DECK, formatCard, parseCard } from './cards.js';
import type { Layout } from './game.js';
import type { Rng } from './random.js';
import type { Rules, TableRules } from './rules.js';

/** `'10C AS QH'`, or the same as a list. */
export type CardsText = string | readonly string[];

/** A written position. With no `stockText` the stock is all other cards, shuffled; with one, they are out of play. */
export function parseLayout(
  { rules, players }: TableRules,
  handTexts: readonly CardsText[],
  stockText: CardsText | undefined,
  rng: Rng,
): Layout {
  if (handTexts.length !== players) {
    throw new InputError(`There are ${players} players but ${handTexts.length} hands. Give one hand for each.`);
  }
  const hands = handTexts.map(parseCards);
  const emptySeat = hands.findIndex((hand) => hand.length === 0);
  if (emptySeat >= 0) throw new InputError(`Seat ${emptySeat} has no cards, so the round would be over. Give it one.`);
  const stock = parseCards(stockText ?? '');
  const rest = cardsOtherThan([...hands.flat(), ...stock], rules);
  while (stockText === undefined && rest.length > 0) stock.push(...rest.splice(rng.below(rest.length), 1));
  if (rules.firstLead === 'stock' && stock.length === 0) {
    throw new InputError('With first-lead=stock the top card of the stock is turned up, but the stock is empty.');
  }
  return { hands, stock, outOfPlay: rest };
}

/** The rest of the decks, in ascending order. */
export function cardsOtherThan(named: readonly Card[], { decks }: Rules): Card[] {
  const copiesOf = (card: Card): number => named.filter((other) => other === card).length;
  for (const card of named) {
    if (copiesOf(card) <= decks) continue;
    const supply = decks === 1 ? 'one deck has only one' : 'two decks have only two';
    throw new InputError(`The position has ${formatCard(card)} ${copiesOf(card)} times, but ${supply}.`);
  }
  return DECK.flatMap((card): Card[] => new Array(decks - copiesOf(card)).fill(card));
}

export function splitCards(text: CardsText): string[] {
  return [text]
    .flat()
    .join(' ')
    .split(/[\s,]+/)
    .filter(Boolean);
}

export function parseCards(text: CardsText): Card[] {
  return splitCards(text).map(parseCard);
}
