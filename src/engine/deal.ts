import * as cardSet from './card-set.js';
import { CARD_LIMIT, type Card, DECK, SUITS } from './cards.js';
import { type Key, Stream } from './random.js';
import { NO_CARDS, type Round } from './round.js';
import type { RuleTables } from './tables.js';

const { addCard } = cardSet;

/** The cards of a round before its first lead. */
export interface Layout {
  readonly hands: readonly (readonly Card[])[];
  /** The top card first. */
  readonly stock: readonly Card[];
}

/** Shuffles of later rounds are made again for each rotation, so that a very long game needs no more memory. */
const KEPT_ROUNDS = 64;

/** The shuffle of every round of one deal. Each is made once, and serves all the deal's rotations. */
export class Deal {
  private readonly tables: RuleTables;
  private readonly key: Key;
  private readonly stream = new Stream();
  private readonly sorted: Uint8Array;
  // Each of these has a slot for every kept round, and one that the later rounds share.
  private readonly decks: Uint8Array[];
  private readonly hands: Int32Array;
  private readonly roundIn = new Int32Array(KEPT_ROUNDS + 1).fill(-1);
  private number = 0;

  constructor(tables: RuleTables, key: Key) {
    this.tables = tables;
    this.key = key;
    this.sorted = Uint8Array.from({ length: tables.cards }, (_, index) => DECK[index % DECK.length]);
    this.decks = Array.from(this.roundIn, () => new Uint8Array(tables.cards));
    this.hands = new Int32Array(this.roundIn.length * tables.players * SUITS);
  }

  select(number: number): void {
    if (number !== this.number) this.roundIn.fill(-1);
    this.number = number;
  }

  /** Puts the hands and the stock of round `index` in place. */
  dealInto(round: Round, index: number): void {
    const { players, cards, rules } = this.tables;
    const slot = Math.min(index, KEPT_ROUNDS);
    if (this.roundIn[slot] !== index) this.fill(slot, index);
    const { hands, handSizes } = round;
    const dealt = this.hands;
    for (let seat = 0; seat < players; seat++) {
      const from = (slot * players + seat) << 2;
      const to = seat << 2;
      hands[to] = dealt[from];
      hands[to | 1] = dealt[from | 1];
      hands[to | 2] = dealt[from | 2];
      hands[to | 3] = dealt[from | 3];
      handSizes[seat] = rules.handSize;
    }
    round.deck = this.decks[slot];
    round.stockTop = players * rules.handSize;
    round.stockEnd = cards;
    round.setAside = NO_CARDS;
  }

  layout(index: number): Layout {
    const { players, rules } = this.tables;
    // Not in a slot, where it could overwrite the stock of the round in play.
    const stock = [...this.shuffle(new Uint8Array(this.sorted.length), index)];
    return { hands: Array.from({ length: players }, () => stock.splice(0, rules.handSize)), stock };
  }

  /** Fisher-Yates, inside out. Stored runs depend on this shuffle, and on seats taking their cards in blocks. */
  private shuffle(deck: Uint8Array, index: number): Uint8Array {
    const stream = this.stream.seed(this.key, this.number, index);
    const sorted = this.sorted;
    for (let count = 0; count < deck.length; count++) {
      const place = stream.below(count + 1);
      deck[count] = deck[place];
      deck[place] = sorted[count];
    }
    return deck;
  }

  private fill(slot: number, index: number): void {
    const { players, rules } = this.tables;
    const deck = this.shuffle(this.decks[slot], index);
    const hands = this.hands;
    for (let seat = 0, next = 0; seat < players; seat++) {
      const hand = slot * players + seat;
      hands[hand << 2] = hands[(hand << 2) | 1] = hands[(hand << 2) | 2] = hands[(hand << 2) | 3] = 0;
      for (const end = next + rules.handSize; next < end; ) addCard(hands, hand, deck[next++]);
    }
    this.roundIn[slot] = index;
  }
}

/** Puts a written layout in place, as `Deal.dealInto` does a shuffled one. */
export function layOut(round: Round, { hands, stock }: Layout): void {
  round.hands.fill(0);
  hands.forEach((hand, seat) => {
    for (const card of hand) addCard(round.hands, seat, card);
    round.handSizes[seat] = hand.length;
  });
  round.deck = Uint8Array.from(stock);
  round.stockTop = 0;
  round.stockEnd = stock.length;
  round.setAside = new Int32Array(SUITS);
  for (const card of cardsBeside([...hands.flat(), ...stock], round.tables)) addCard(round.setAside, 0, card);
}

/** The cards of the decks that are not among `cards`. */
export function cardsBeside(cards: readonly Card[], { rules }: RuleTables): Card[] {
  const left = new Int8Array(CARD_LIMIT).fill(rules.decks);
  for (const card of cards) left[card]--;
  const beside: Card[] = [];
  for (const card of DECK) while (left[card]-- > 0) beside.push(card);
  return beside;
}
