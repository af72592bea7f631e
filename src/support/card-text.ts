// Cards come as text, such as `10H`.

const SUIT_NAMES: Readonly<Record<string, string>> = { C: 'clubs', D: 'diamonds', S: 'spades', H: 'hearts' };
const SUIT_SIGNS: Readonly<Record<string, string>> = { C: '♣', D: '♦', S: '♠', H: '♥' };
const RANK_NAMES: Readonly<Record<string, string>> = { J: 'jack', Q: 'queen', K: 'king', A: 'ace' };

export const suitLetter = (card: string): string => card.slice(-1);
export const rankText = (card: string): string => card.slice(0, -1);

/** `queen of hearts`. */
export function spokenCard(card: string): string {
  return `${RANK_NAMES[rankText(card)] ?? rankText(card)} of ${SUIT_NAMES[suitLetter(card)]}`;
}

/** `Q♥`, never as an emoji. */
export function shortCard(card: string): string {
  return `${rankText(card)}${SUIT_SIGNS[suitLetter(card)]}\ufe0e`;
}

/** A sentence of ours, with its cards written as the page writes them. */
export function withShortCards(text: string): string {
  return text.replace(/\b(?:10|[2-9JQKA])[CDHS]\b/g, shortCard);
}

/** By suit, black and red in turn, and then by rank. */
export function sortedCards(cards: readonly string[], ranks: readonly string[]): string[] {
  const suits = Object.keys(SUIT_NAMES);
  const place = (card: string): number =>
    suits.indexOf(suitLetter(card)) * ranks.length + ranks.indexOf(rankText(card));
  return cards.toSorted((a, b) => place(a) - place(b));
}
