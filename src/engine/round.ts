import { addCard, nthCard, nthRank, removeCard, setHas, sizeOfMask, sizeOfSet } from './card-set.js';
import { type Card, NO_CARD, rankOf, SUITS, suitOf } from './cards.js';
import { FOLLOW, KEEP, LEAD, type LogEntry, MATCH, PASS } from './events.js';
import type { RuleTables } from './tables.js';

export const NO_SEAT = -1;
const NO_SUIT = -1;
export const NO_CARDS = new Int32Array(SUITS);

/**
 * One round of Go Boom, reused from deal to deal. It makes the forced draws and passes itself, so it always rests
 * at a player who holds a legal card, or at its end. It trusts its caller to play only legal cards.
 */
export class Round {
  readonly tables: RuleTables;
  readonly players: number;
  /** Four words for each seat, as card-set.ts describes. */
  readonly hands: Int32Array;
  readonly handSizes: Uint8Array;
  /** The stock is `deck` from `stockTop` up to `stockEnd`. The round never writes to it. */
  deck: Uint8Array = new Uint8Array(0);
  stockTop = 0;
  stockEnd = 0;
  /** Cards that all know to be out of play, as one hand. Only a written position has any. */
  setAside: Int32Array = NO_CARDS;
  /** Changes with each deal. */
  serial = 0;
  /** This round's entries are those from `logStart` up to `logEnd`. */
  log: LogEntry[] = [];
  logStart = 0;
  logEnd = 0;

  turn = 0;
  winner = NO_SEAT;
  tricks = 0;
  passes = 0;
  lead: Card = NO_CARD;
  /** How many seats have yet to finish their turn in this trick. */
  waiting = 0;
  /** The best claim to the trick, `power << 8 | waiting << 4 | seat`: of equal cards, the earlier claims more. */
  best = 0;

  legalLow = 0;
  legalHigh = 0;
  legalCount = 0;
  /** Mostly the legal cards are of one suit, which makes them quicker to index. */
  #legalSuit = NO_SUIT;
  #legalMask = 0;

  constructor(tables: RuleTables, hands: Int32Array = new Int32Array(tables.players * SUITS)) {
    this.tables = tables;
    this.players = tables.players;
    this.hands = hands;
    this.handSizes = new Uint8Array(tables.players);
  }

  get stockSize(): number {
    return this.stockEnd - this.stockTop;
  }

  /** The cards played in a finished round. */
  get plays(): number {
    return this.tricks * this.players - (this.waiting - 1) - this.passes;
  }

  /** Starts play once the hands and the stock are in place. The log goes on after that of the round before. */
  begin(leader: number): void {
    this.serial = (this.serial + 1) & 0x3fffffff;
    this.logStart = this.logEnd;
    this.winner = NO_SEAT;
    this.tricks = 0;
    this.passes = 0;
    this.#offerLead(leader);
  }

  /** A round that goes on from here by itself. It shares only what is never written to. */
  copy(): Round {
    const copy = new Round(this.tables, this.hands.slice(0, this.players * SUITS));
    copy.handSizes.set(this.handSizes);
    copy.deck = this.deck;
    copy.stockTop = this.stockTop;
    copy.stockEnd = this.stockEnd;
    copy.setAside = this.setAside;
    copy.log = this.entries();
    copy.logEnd = copy.log.length;
    copy.turn = this.turn;
    copy.winner = this.winner;
    copy.tricks = this.tricks;
    copy.passes = this.passes;
    copy.lead = this.lead;
    copy.waiting = this.waiting;
    copy.best = this.best;
    copy.legalLow = this.legalLow;
    copy.legalHigh = this.legalHigh;
    copy.legalCount = this.legalCount;
    copy.#legalSuit = this.#legalSuit;
    copy.#legalMask = this.#legalMask;
    return copy;
  }

  entries(): LogEntry[] {
    return this.log.slice(this.logStart, this.logEnd);
  }

  legalAt(index: number): Card {
    if (this.#legalSuit === NO_SUIT) return nthCard(this.legalLow, this.legalHigh, index);
    return (this.#legalSuit << 4) | nthRank(this.#legalMask, index);
  }

  isLegal(value: unknown): value is Card {
    return typeof value === 'number' && (value & 63) === value && setHas(this.legalLow, this.legalHigh, value);
  }

  play(chosen: Card): void {
    let seat = this.turn;
    let card = chosen;
    removeCard(this.hands, seat, card);
    if (this.lead === NO_CARD) {
      this.lead = card;
      this.tricks++;
      this.#record(LEAD, seat, card);
    } else {
      this.#record(FOLLOW, seat, card);
    }
    if (--this.handSizes[seat] === 0) {
      this.winner = seat;
      this.#offer(seat, 0, 0);
      return;
    }
    for (;;) {
      const claim = (this.tables.power[(suitOf(this.lead) << 6) | card] << 8) | (this.waiting << 4) | seat;
      // The larger of the two, without a branch to mispredict.
      const shortfall = this.best - claim;
      this.best -= shortfall & (shortfall >> 31);
      if (--this.waiting === 0) {
        this.#offerLead(this.best & 15);
        return;
      }
      seat = (seat + 1) & ((seat + 1 - this.players) >> 31);
      if (this.#offerFollow(seat)) return;
      card = this.#draw(seat);
    }
  }

  /** What `seat` adds to its total, once the round is over. */
  points(seat: number): number {
    if (!this.tables.winnerCollects) return this.#handPoints(seat);
    let points = 0;
    if (seat === this.winner) for (let other = 0; other < this.players; other++) points += this.#handPoints(other);
    return points;
  }

  #handPoints(seat: number): number {
    const { suitPoints } = this.tables;
    let points = 0;
    for (let at = seat * SUITS; at < (seat + 1) * SUITS; at++) {
      const word = this.hands[at];
      points += suitPoints[(word & 0xffff) >> 2] + suitPoints[word >> 18];
    }
    return points;
  }

  #offerLead(seat: number): void {
    const { hands } = this;
    const at = seat * SUITS;
    this.lead = NO_CARD;
    this.best = 0;
    this.waiting = this.players;
    this.#offer(seat, (hands[at] & 0xffff) | (hands[at + 1] << 16), (hands[at + 2] & 0xffff) | (hands[at + 3] << 16));
  }

  /** Gives `seat` the turn if it holds the led suit or rank. */
  #offerFollow(seat: number): boolean {
    const { hands, lead } = this;
    const at = seat * SUITS;
    const suit = suitOf(lead);
    const mask = hands[at + suit] & 0xffff;
    const placed = mask << (lead & 16);
    const inHigh = -(lead >> 5);
    if (mask !== 0 && !this.tables.rankAlwaysLegal) {
      this.turn = seat;
      this.legalLow = placed & ~inHigh;
      this.legalHigh = placed & inHigh;
      this.legalCount = sizeOfMask(mask);
      this.#legalSuit = suit;
      this.#legalMask = mask;
      return true;
    }
    const rank = 1 << rankOf(lead);
    const low = (placed & ~inHigh) | (hands[at] & rank) | ((hands[at + 1] & rank) << 16);
    const high = (placed & inHigh) | (hands[at + 2] & rank) | ((hands[at + 3] & rank) << 16);
    if ((low | high) === 0) return false;
    this.#offer(seat, low, high);
    return true;
  }

  #offer(seat: number, low: number, high: number): void {
    this.turn = seat;
    this.legalLow = low;
    this.legalHigh = high;
    this.legalCount = sizeOfSet(low, high);
    this.#legalSuit = NO_SUIT;
  }

  /** Draws for `seat` until a card can be played, and returns it; or passes and returns `NO_CARD`. */
  #draw(seat: number): Card {
    const { deck, lead } = this;
    const end = Math.min(this.stockEnd, this.stockTop + this.tables.maxDraws);
    while (this.stockTop < end) {
      const card = deck[this.stockTop++];
      const difference = card ^ lead;
      if (suitOf(difference) * rankOf(difference) === 0) {
        this.#record(MATCH, seat, card);
        return card;
      }
      addCard(this.hands, seat, card);
      this.handSizes[seat]++;
      this.#record(KEEP, seat, card);
    }
    this.passes++;
    this.#record(PASS, seat, NO_CARD);
    return NO_CARD;
  }

  #record(kind: number, seat: number, card: Card): void {
    this.log[this.logEnd++] = kind | (seat << 6) | card;
  }
}
