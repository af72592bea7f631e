import { NO_CARD } from './cards.js';
import { type Evidence, exclusionsOf, PLACES_PER_SEAT } from './evidence.js';
import type { Round } from './round.js';
import { MAX_CARDS, MAX_PLAYERS } from './rules.js';

/** The length of a row of `weights`. */
export const ROW = 128;
/** A row for the stock, for each seat's dealt cards, and for each turn in which cards were kept. */
const MAX_ROWS = 1 + MAX_PLAYERS + MAX_CARDS;
const FULL_WEIGHT = 2;
const HALF_WEIGHT = 1;
const STOCK_ROW = 0;

/**
 * What the player to move does not know, as pieces to put into slots, one in each. The slots are the places of the
 * other hands, then the stock. The pieces are the unseen cards, then each played card whose place is in doubt:
 * whether it was an old card or a newly drawn one changes the odds on those that are left.
 *
 * The product of a solution's weights is in proportion to the number of shuffles that lead to it.
 * Everything here comes from the evidence and the player's own hand.
 */
export class Puzzle {
  /** The number of pieces, and of slots. */
  size = 0;
  /** Pieces below this are unseen cards. */
  unseenCount = 0;
  /** Slots below this are in hands. */
  handSlots = 0;
  rows = 0;
  /** False if every piece is as likely in one slot as in any other. */
  constrained = false;

  /** By piece. */
  readonly cards = new Uint8Array(MAX_CARDS);
  /** By played piece: a slot that it fits, and that leaves the unseen cards a solution. */
  readonly homeSlots = new Uint8Array(MAX_CARDS);
  // By slot.
  readonly seats = new Uint8Array(MAX_CARDS);
  readonly places = new Uint16Array(MAX_CARDS);
  readonly rowStarts = new Uint16Array(MAX_CARDS);
  /** At `rowStarts[slot] + piece`. 0 if the piece cannot be in the slot. */
  readonly weights = new Uint8Array(MAX_ROWS * ROW);
  /** By slot: the end of its seat's slots, if the seat has a played piece; else 0. */
  readonly doubtEnds = new Uint8Array(MAX_CARDS);

  describe(round: Round, evidence: Evidence): void {
    const unseen = evidence.unseen(round.turn);
    for (let piece = 0; piece < unseen.length; piece++) this.cards[piece] = unseen[piece];
    this.size = this.unseenCount = unseen.length;
    this.handSlots = 0;
    for (let seat = 0; seat < round.players; seat++) if (seat !== round.turn) this.#addSlots(evidence, seat);

    this.rows = 1;
    this.constrained = this.size > this.unseenCount;
    for (let piece = 0; piece < this.size; piece++) this.weights[piece] = piece < this.unseenCount ? FULL_WEIGHT : 0;
    for (let slot = this.handSlots; slot < this.size; slot++) this.rowStarts[slot] = STOCK_ROW;
    const { seats, places, rowStarts } = this;
    for (let slot = 0; slot < this.handSlots; slot++) {
      const likeLast =
        slot > 0 &&
        seats[slot] === seats[slot - 1] &&
        evidence.drawnIn[places[slot]] === evidence.drawnIn[places[slot - 1]];
      rowStarts[slot] = likeLast ? rowStarts[slot - 1] : this.#addRow(evidence, slot, round.tables.rules.decks);
    }
  }

  #addSlots(evidence: Evidence, seat: number): void {
    const { emptiedBy, drawnIn, firstSource, sourceEnd } = evidence;
    const first = seat * PLACES_PER_SEAT;
    const [firstSlot, firstPiece] = [this.handSlots, this.size];
    for (let place = first; place < first + evidence.placeCounts[seat]; place++) {
      if (emptiedBy[place] !== NO_CARD) {
        // Places that were filled in one turn are alike, so it does not matter which of them a card left.
        if (drawnIn[first + firstSource[place]] === drawnIn[first + sourceEnd[place] - 1]) continue;
        this.cards[this.size] = emptiedBy[place];
        this.homeSlots[this.size++] = this.handSlots;
      }
      this.seats[this.handSlots] = seat;
      this.places[this.handSlots++] = place;
    }
    const doubtEnd = this.size > firstPiece ? this.handSlots : 0;
    for (let slot = firstSlot; slot < this.handSlots; slot++) this.doubtEnds[slot] = doubtEnd;
  }

  #addRow(evidence: Evidence, slot: number, decks: number): number {
    const { weights, cards, seats, places, homeSlots } = this;
    const row = this.rows++ * ROW;
    const exclusions = evidence.exclusions[places[slot]];
    const age = places[slot] % PLACES_PER_SEAT;
    if (exclusions !== 0) this.constrained = true;
    for (let piece = 0; piece < this.unseenCount; piece++) {
      weights[row + piece] = FULL_WEIGHT * +((exclusions & exclusionsOf(cards[piece])) === 0);
    }
    for (let piece = this.unseenCount; piece < this.size; piece++) {
      const home = places[homeSlots[piece]];
      const fits =
        seats[homeSlots[piece]] === seats[slot] && evidence.firstSource[home] <= age && age < evidence.sourceEnd[home];
      weights[row + piece] = fits ? FULL_WEIGHT : 0;
    }
    if (decks > 1) this.#halveTwins(evidence, slot, row);
    return row;
  }

  /** A hand that held both copies of a card when it played one would be counted twice, once for each copy. */
  #halveTwins(evidence: Evidence, slot: number, row: number): void {
    const first = this.seats[slot] * PLACES_PER_SEAT;
    for (let emptied = first; emptied < first + evidence.placeCounts[this.seats[slot]]; emptied++) {
      const played = evidence.emptiedBy[emptied];
      if (played === NO_CARD || this.places[slot] - first >= evidence.sourceEnd[emptied]) continue;
      for (let piece = 0; piece < this.size; piece++) {
        if (this.cards[piece] !== played || this.weights[row + piece] === 0) continue;
        // Of two copies that one seat played, the later left the later place.
        if (piece >= this.unseenCount && this.places[this.homeSlots[piece]] <= emptied) continue;
        this.weights[row + piece] = HALF_WEIGHT;
        this.constrained = true;
      }
    }
  }
}
