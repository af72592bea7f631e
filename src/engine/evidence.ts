import { addCard, appendSuit, WHOLE_SUIT } from './card-set.js';
import { type Card, NO_CARD, rankOf, SUITS, suitOf } from './cards.js';
import { cardIn, FOLLOW, KEEP, kindIn, LEAD, MATCH, seatIn } from './events.js';
import type { Round } from './round.js';
import { MAX_CARDS } from './rules.js';

/** Suits and ranks that a hidden card cannot have: bit `16 + suit` for a suit, bit `rank` for a rank. */
export type Exclusions = number;

export const suitExclusion = (suit: number): Exclusions => 0x10000 << suit;
/** The exclusions of which any one rules out `card`. */
export const exclusionsOf = (card: Card): Exclusions => suitExclusion(suitOf(card)) | (1 << rankOf(card));

/** Seat `s` has the places from `s * PLACES_PER_SEAT` on. */
export const PLACES_PER_SEAT = MAX_CARDS;
const EACH_BYTE = 0x01010101;

/**
 * What the whole table knows of a round's hands. It reads nothing that any seat has not seen.
 *
 * Every card that enters a hand gets a place there, oldest first. A draw, a pass or a forced rank match adds
 * exclusions to all the places that the player has at that moment, so an older place never excludes less than a
 * newer one. A played card is taken to leave the oldest place that allows it, which keeps every possible hand possible.
 */
export class Evidence {
  /** The cards played, laid out as one hand. */
  readonly played = new Int32Array(SUITS);
  /** By seat: the places it has had, emptied ones included. */
  readonly placeCounts: Uint8Array;
  /** By seat, a byte for each suit: how many of its cards could be of that suit, leaving ranks aside. */
  readonly suitPlaces: Int32Array;
  // The rest are by place.
  readonly exclusions: Int32Array;
  /** The trick in which the place was drawn, 0 if it was dealt. */
  readonly drawnIn: Uint8Array;
  /** The card that left the place, or `NO_CARD` while it is held. */
  readonly emptiedBy: Uint8Array;
  /** For an emptied place: its card could have left any of the seat's places from this one... */
  readonly firstSource: Uint8Array;
  /** ...up to, but not including, this one. Both count from the seat's first place. */
  readonly sourceEnd: Uint8Array;

  readonly #round: Round;
  /** How many of the round's entries have been read. */
  #read = 0;
  #serial = -1;
  #lead: Card = NO_CARD;
  #tricks = 0;

  constructor(round: Round) {
    const places = round.players * PLACES_PER_SEAT;
    const bytes = new Uint8Array(places * 8 + round.players);
    this.#round = round;
    this.suitPlaces = new Int32Array(round.players);
    this.exclusions = new Int32Array(bytes.buffer, 0, places);
    this.drawnIn = bytes.subarray(places * 4, places * 5);
    this.emptiedBy = bytes.subarray(places * 5, places * 6);
    this.firstSource = bytes.subarray(places * 6, places * 7);
    this.sourceEnd = bytes.subarray(places * 7, places * 8);
    this.placeCounts = bytes.subarray(places * 8);
  }

  /** Catches up with the round, so that games in which nobody asks pay nothing. */
  current(): this {
    const { serial, logStart, logEnd } = this.#round;
    if (this.#serial !== serial) this.#restart();
    if (logStart + this.#read < logEnd) this.#catchUp();
    return this;
  }

  /** The suit's cards that are neither played nor in the viewer's hand, as one word of a hand. */
  unseenWord(viewer: number, suit: number): number {
    const held = this.#round.hands[viewer * SUITS + suit];
    const played = this.played[suit];
    const seenOnce = (held | played) & WHOLE_SUIT;
    if (this.#round.tables.rules.decks === 1) return WHOLE_SUIT ^ seenOnce;
    const seenTwice = ((held | played) >> 16) | (held & played & WHOLE_SUIT);
    return (WHOLE_SUIT ^ seenTwice) | ((WHOLE_SUIT ^ seenOnce) << 16);
  }

  /** The cards that `viewer` has not seen, in ascending order, with copies. */
  unseen(viewer: number): Card[] {
    const cards: Card[] = [];
    for (let suit = 0; suit < SUITS; suit++) appendSuit(cards, suit, this.unseenWord(viewer, suit));
    return cards;
  }

  /** How many of the cards that `seat` holds are free of all these exclusions. */
  placesFree(seat: number, exclusions: Exclusions): number {
    const first = seat * PLACES_PER_SEAT;
    let count = 0;
    for (let place = first; place < first + this.placeCounts[seat]; place++) {
      count += +((this.emptiedBy[place] | (this.exclusions[place] & exclusions)) === 0);
    }
    return count;
  }

  /** The exclusions of each card that `seat` holds, oldest first. */
  heldExclusions(seat: number): Exclusions[] {
    const first = seat * PLACES_PER_SEAT;
    const all = [...this.exclusions.subarray(first, first + this.placeCounts[seat])];
    return all.filter((_, index) => this.emptiedBy[first + index] === NO_CARD);
  }

  #catchUp(): void {
    const { log, logStart, logEnd, tables } = this.#round;
    for (let at = logStart + this.#read; at < logEnd; at++) {
      const kind = kindIn(log[at]);
      const seat = seatIn(log[at]);
      if (kind === LEAD || kind === FOLLOW) {
        const card = cardIn(log[at]);
        if (kind === LEAD) {
          this.#lead = card;
          this.#tricks++;
        } else if (suitOf(card) !== suitOf(this.#lead) && !tables.rankAlwaysLegal) {
          this.#exclude(seat, suitExclusion(suitOf(this.#lead)));
        }
        this.#empty(seat, card);
      } else if (kind === KEEP) {
        // The match or the pass that ends the turn adds the exclusions, to this place too.
        this.#addPlace(seat);
      } else {
        this.#exclude(seat, exclusionsOf(this.#lead));
        if (kind === MATCH) addCard(this.played, 0, cardIn(log[at]));
      }
    }
    this.#read = logEnd - logStart;
  }

  #restart(): void {
    const { players, handSizes, setAside, serial, log, logStart, logEnd } = this.#round;
    const { placeCounts } = this;
    this.#serial = serial;
    this.#read = this.#tricks = 0;
    for (let suit = 0; suit < SUITS; suit++) this.played[suit] = setAside[suit];
    // Work back from the hand sizes now to those that were dealt.
    for (let seat = 0; seat < players; seat++) placeCounts[seat] = handSizes[seat];
    for (let at = logEnd - 1; at >= logStart; at--) {
      const kind = kindIn(log[at]);
      placeCounts[seatIn(log[at])] += +(kind === LEAD || kind === FOLLOW) - +(kind === KEEP);
    }
    for (let seat = 0; seat < players; seat++) {
      const dealt = placeCounts[seat];
      placeCounts[seat] = this.suitPlaces[seat] = 0;
      while (placeCounts[seat] < dealt) this.#addPlace(seat);
    }
  }

  #addPlace(seat: number): void {
    const place = seat * PLACES_PER_SEAT + this.placeCounts[seat]++;
    this.suitPlaces[seat] += EACH_BYTE;
    this.exclusions[place] = 0;
    this.drawnIn[place] = this.#tricks;
    this.emptiedBy[place] = NO_CARD;
  }

  /** Notes that the seat holds nothing of the led suit, nor anything else in `exclusions`. */
  #exclude(seat: number, exclusions: Exclusions): void {
    this.suitPlaces[seat] &= ~(0xff << (8 * suitOf(this.#lead)));
    const first = seat * PLACES_PER_SEAT;
    for (let place = first; place < first + this.placeCounts[seat]; place++) this.exclusions[place] |= exclusions;
  }

  #empty(seat: number, card: Card): void {
    const first = seat * PLACES_PER_SEAT;
    let place = first;
    while ((this.exclusions[place] & exclusionsOf(card)) !== 0) place++;
    const firstSource = place - first;
    while (this.emptiedBy[place] !== NO_CARD) place++;
    this.emptiedBy[place] = card;
    this.firstSource[place] = firstSource;
    this.sourceEnd[place] = this.placeCounts[seat];
    addCard(this.played, 0, card);
    // The oldest place that allows the suit also allows each suit that has as many places or more.
    const places = this.suitPlaces[seat];
    const inSuit = (places >> (8 * suitOf(card))) & 0xff;
    this.suitPlaces[seat] -= (((places | (EACH_BYTE << 7)) - Math.imul(inSuit, EACH_BYTE)) >>> 7) & EACH_BYTE;
  }
}
