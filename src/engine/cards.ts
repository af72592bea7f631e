import { InputError } from '../support/errors.js';
import { quoted } from '../support/text.js';
import * as constants from './constants.js';

const { ACE, CARD_LIMIT, SUITS } = constants;

/** `16 * suit + rank`: an integer below 64, the same for identical cards. */
export type Card = number;

const SUIT_LETTERS = 'CDHS';
const SUIT_SYMBOLS = '♣♦♥♠';
export const SUIT_NAMES = ['clubs', 'diamonds', 'hearts', 'spades'];
const RANK_NAMES = ['', '', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'];

/** 0 to 3: clubs, diamonds, hearts, spades. */
export function suitOf(card: Card): number {
  return card >> 4;
}

/** 2 to 14. The ace is 14 under any rules. */
export function rankOf(card: Card): number {
  return card & 15;
}

function cardOf(suit: number, rank: number): Card {
  return (suit << 4) | rank;
}

/** The 52 different cards, in ascending order. */
export const DECK: readonly Card[] = Object.freeze(
  Array.from({ length: CARD_LIMIT }, (_, card) => card).filter((card) => rankOf(card) >= 2 && rankOf(card) <= ACE),
);

export function isCard(value: unknown): value is Card {
  return DECK.includes(value as Card);
}

/** `10C`, `AS`, `QH`, `2D`. */
export function formatCard(card: Card): string {
  if (!isCard(card)) throw new RangeError(`${String(card)} is not a card.`);
  return RANK_NAMES[rankOf(card)] + SUIT_LETTERS[suitOf(card)];
}

export function cardsText(cards: readonly Card[]): string {
  return cards.map(formatCard).join(' ');
}

export function parseSuit(text: string): number {
  const name = text.trim().toUpperCase().replace('\uFE0F', '');
  const suit = [...SUIT_LETTERS, ...SUIT_SYMBOLS, ...SUIT_NAMES.map((word) => word.toUpperCase())].indexOf(name);
  if (suit < 0) throw new InputError(`${quoted(text)} is not a suit. Write C, D, H or S.`);
  return suit % SUITS;
}

/** Reads `10C`, in any letter case; `TC` and `10♣` too. */
export function parseCard(text: string): Card {
  const match = /^(10|[2-9TJQKA])([CDHS♣♦♥♠])\uFE0F?$/.exec(String(text).trim().toUpperCase());
  if (!match)
    throw new InputError(`${quoted(String(text))} is not a card. Write a rank, then a suit: 10C, AS, QH, 2D.`);
  const [, rank, suit] = match;
  return cardOf(parseSuit(suit), rank === 'T' ? 10 : RANK_NAMES.indexOf(rank));
}
