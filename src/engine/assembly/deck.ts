import { CARDS_PER_DECK, MAX_CARDS, MAX_PLAYERS } from '../constants';
import { ALL_CARDS, CardSet, cardSets, Hand, listCards, listHand, misfits } from './cards';
import { Numbers, partOf } from './memory';
import { Key, Stream } from './random';
import { decks, handSize, players } from './rules';

export const HAND_ENDS = 16;
const LACKED = HAND_ENDS + MAX_PLAYERS;
export const CARDS = LACKED + 4 * MAX_PLAYERS;
/** With room for a search to read past the last card. */
export const DECK_BYTES = (CARDS + MAX_CARDS + 16 + 15) & ~15;

export const sorted = changetype<Numbers<u8>>(memory.data(MAX_CARDS + 8));
listCards(sorted, ALL_CARDS);
listCards(sorted.from(CARDS_PER_DECK), ALL_CARDS);
const listed = changetype<Numbers<u8>>(memory.data(MAX_CARDS + 8));
const shuffler = changetype<Stream>(memory.data(offsetof<Stream>(), 16));

/** The cards of a round in order: each seat's hand, the stock from its top, and any that are out of play. Or a later stock. */
@unmanaged
export class Deck {
  stockStart: u8;
  stockEnd: u8;
  /** In a written position: the length of the log when `lacked` was told. Otherwise more than any log's. */
  toldAt: u16;
  /** Of the cards out of play, those before this place are of finished tricks. The rest never come back. */
  playedEnd: u8;
  /** In a written position: so many of those are of tricks that the seat to move does not remember. */
  forgotten: u8;
  /** Of a later stock: those of its cards of which no hand held a copy when it was made. */
  unheld: CardSet;

  /** By seat. */
  get handEnds(): Numbers<u8> {
    return partOf<Deck, Numbers<u8>>(this, HAND_ENDS);
  }

  /** By seat: a bit for each rank that it does not hold, and 16 bits higher for each suit. */
  get lacked(): Numbers<u32> {
    return partOf<Deck, Numbers<u32>>(this, LACKED);
  }

  get cards(): Numbers<u8> {
    return partOf<Deck, Numbers<u8>>(this, CARDS);
  }

  /** Stored runs depend on this shuffle, and on seats taking their cards in blocks. */
  shuffle(key: Key, deal: u64, round: i32): void {
    const size = decks * CARDS_PER_DECK;
    shuffler.seed(key, deal, round, 0);
    shuffler.shuffle(this.cards, sorted, size);
    for (let seat = 0; seat < players; seat++) this.handEnds[seat] = <u8>((seat + 1) * handSize);
    this.stockStart = <u8>(players * handSize);
    this.stockEnd = this.playedEnd = <u8>size;
    this.toldAt = u16.MAX_VALUE;
    this.forgotten = 0;
  }

  /** Makes it a stock of these cards. Their order depends on `key` and `number` alone. */
  restock(cards: Hand, key: Key, number: i32): void {
    shuffler.seed(key, 0, number, 0);
    shuffler.shuffle(this.cards, listed, listHand(listed, cards));
  }

  /** The first place from `start` on that has one of `cards`; `end` if none is before it. */
  find(cards: CardSet, start: i32, end: i32): i32 {
    let place = start + this.missesFrom(start, cards);
    if (place >= start + 16) for (place = start + 16; place < end && this.missesFrom(place, cards); ) place++;
    return min(place, end);
  }

  /** 16 or more if none of the 16 places from `place` on has one of them. */
  private missesFrom(place: i32, cards: CardSet): i32 {
    return ctz(~i8x16.bitmask(misfits(i64x2.splat(cards), this.cards.vectorAt(place))));
  }
}

/** With room to build four places at a time. */
const PREFIX_ROW_BYTES = 8 * (MAX_CARDS + 4);
export const PREFIXES_BYTES = 2 * PREFIX_ROW_BYTES;

/** For each place in a deck, the cards before it. Dealing and drawing then need no loop, whose end would mispredict. */
@unmanaged
export class Prefixes extends Numbers<CardSet> {
  /** Those of which both copies come before it. Only with two decks. */
  get twins(): Numbers<CardSet> {
    return partOf<Prefixes, Numbers<CardSet>>(this, PREFIX_ROW_BYTES);
  }

  /** For the places from `start` on. */
  build(deck: Deck, start: i32, end: i32 = deck.stockEnd): void {
    let before: CardSet = 0;
    this[start] = 0;
    for (let place = start; place < end; place += 4) {
      const cards = deck.cards.from(place);
      const after = this.from(place);
      after[1] = before |= cardSets[cards[0]];
      after[2] = before |= cardSets[cards[1]];
      after[3] = before |= cardSets[cards[2]];
      after[4] = before |= cardSets[cards[3]];
    }
    if (decks === 1) return;
    let twins: CardSet = 0;
    this.twins[start] = 0;
    for (let place = start; place < end; place++)
      this.twins[place + 1] = twins |= this[place] & cardSets[deck.cards[place]];
  }

  /** Makes the cards from place `start` up to `end` a hand. */
  deal(hand: Hand, start: i32, end: i32): void {
    const firstCopies = this[start] ^ this[end];
    const secondCopies = decks === 1 ? 0 : this.twins[start] ^ this.twins[end];
    hand.set(firstCopies | secondCopies, firstCopies & secondCopies);
  }

  /** Adds the cards from place `start` up to `end` to a hand. */
  give(hand: Hand, start: i32, end: i32): void {
    const firstCopies = this[start] ^ this[end];
    if (decks === 1) {
      hand.cards |= firstCopies;
    } else {
      hand.add(firstCopies);
      hand.add(this.twins[start] ^ this.twins[end]);
    }
  }
}
