// Checks of what a strategy or a script gives. The engine itself checks nothing.

import { quoted } from '../support/text.js';
import { type Card, formatCard, isCard } from './cards.js';
import type { Round } from './round.js';

/** What is wrong with a value that is not a legal card, to follow a verb such as "returned". */
export function describeIllegal(value: unknown): string {
  if (isCard(value)) return `${formatCard(value)}, which is not legal here`;
  if (typeof value === 'number') return `the number ${value}, which is not a card (take one from view.legal)`;
  if (typeof value === 'string') return `the text ${quoted(value)} instead of a card (parseCard converts text)`;
  if (value instanceof Promise) return 'a promise instead of a card (choose cannot be async; setup can)';
  if (value === undefined || value === null) return `${value} instead of a card`;
  return `${Array.isArray(value) ? 'an array' : `a value of type ${typeof value}`} instead of a card`;
}

/** Returns `index` if it is a whole number below `count`. Unchecked, a stray index could read another seat's cards. */
export function checkIndex(index: number, count: number, kind: string): number {
  if (typeof index === 'number' && (index & 127) === index && index < count) return index;
  throw outOfRange(index, count, kind);
}

export function outOfRange(index: unknown, count: number, kind: string): RangeError {
  return new RangeError(`The ${kind} must be a whole number from 0 to ${count - 1}, not ${String(index)}.`);
}

/** Plays a card for a caller who may be mistaken. */
export function playChecked(round: Round, card: Card): void {
  if (!round.isLegal(card)) {
    if (round.legalCount === 0) throw new Error('Play is over, so no card can be played.');
    const legal = round.legal().map(formatCard).join(' ');
    throw new Error(`play was given ${describeIllegal(card)}. Seat ${round.turn} may play ${legal}.`);
  }
  round.play(card);
}
