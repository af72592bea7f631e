import { type Card, DECK, formatCard } from './cards.js';
import { CARD_LIMIT } from './constants.js';
import * as module from './module.js';

const { engine } = module;

/** By slot: the priorities that the engine has there. */
const installed: Priorities[] = [];

/** An order of the 52 cards, by which the engine can play. */
export class Priorities {
  /** By card: its place in the order, from 0 for the least. */
  readonly byCard = new Uint8Array(CARD_LIMIT);

  /** Of cards that are worth the same, the one that comes first in a hand is put higher. */
  constructor(worth: (card: Card) => number) {
    const worths = DECK.map((card) => ({ card, value: worth(card) }));
    const wrong = worths.find(({ value }) => typeof value !== 'number' || Number.isNaN(value));
    if (wrong) {
      const given = `${String(wrong.value)} for ${formatCard(wrong.card)}`;
      throw new TypeError(`The function given to bestBy must return a number, but gave ${given}.`);
    }
    worths.sort((a, b) => a.value - b.value || b.card - a.card);
    for (const [priority, { card }] of worths.entries()) this.byCard[card] = priority;
  }

  /** Puts them in one of the engine's slots, unless they are there. */
  install(slot: number): void {
    if (installed[slot] === this) return;
    engine.bytes.set(this.byCard, engine.list);
    engine.setPriorities(slot);
    installed[slot] = this;
  }
}
