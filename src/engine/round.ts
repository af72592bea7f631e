import * as cardSet from './card-set.js';
import type { Card } from './cards.js';
import * as cards from './cards.js';
import * as checks from './check-index.js';
import type { LogEntry } from './events.js';
import * as events from './events.js';
import type { RuleTables } from './tables.js';

// V8 reads an imported name anew at each use, but folds a module's own constants into the code.
const { addCard, listSet, lowestCard, nthCard, nthRank, removeCard, setHas, sizeOfMask, sizeOfSet } = cardSet;
const { NO_CARD, SUITS, rankOf, suitOf } = cards;
const { checkIndex } = checks;
const { FOLLOW, KEEP, LEAD, MATCH, PASS } = events;

export const NO_SEAT = -1;
export const NO_CARDS = new Int32Array(SUITS);
const NO_SUIT = -1;

/** Asked whenever the player to move has a choice. Must return a legal card. */
export interface Chooser {
  choose(round: Round): Card;
}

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
  private legalSuit = NO_SUIT;
  private legalMask = 0;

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
    this.lead = NO_CARD;
    this.best = 0;
    this.waiting = this.players;
    this.turn = leader;
    this.offerHand(leader);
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
    copy.legalSuit = this.legalSuit;
    copy.legalMask = this.legalMask;
    return copy;
  }

  entries(): LogEntry[] {
    return this.log.slice(this.logStart, this.logEnd);
  }

  legal(): Card[] {
    return listSet(this.legalLow, this.legalHigh, this.legalCount);
  }

  legalAt(index: number): Card {
    checkIndex(index, this.legalCount, 'index into the legal cards');
    if (this.legalSuit === NO_SUIT) return nthCard(this.legalLow, this.legalHigh, index);
    return (this.legalSuit << 4) | nthRank(this.legalMask, index);
  }

  isLegal(value: unknown): value is Card {
    return typeof value === 'number' && (value & 63) === value && setHas(this.legalLow, this.legalHigh, value);
  }

  /**
   * Plays a card, then the forced draws and passes up to the next player who holds a legal card. Given a chooser,
   * it goes on to the end of the round. This is one loop, a turn at a time, so that the trick stays in registers.
   */
  play(chosen: Card, chooser?: Chooser): void {
    const { hands, handSizes } = this;
    const { power, bindingRanks } = this.tables;
    // Each `| 0` lets V8 keep a plain integer, where it would otherwise box it and check it at every use.
    const players = this.players | 0;
    let seat = this.turn | 0;
    let lead = this.lead | 0;
    let best = this.best | 0;
    let waiting = this.waiting | 0;
    let card = chosen | 0;
    fromHand: for (;;) {
      let kind = FOLLOW;
      if (lead === NO_CARD) {
        kind = LEAD;
        lead = card;
        this.tricks++;
      }
      removeCard(hands, seat, card);
      this.record(kind, seat, card);
      if (--handSizes[seat] === 0) break;

      for (;;) {
        // Keeps the larger claim, and steps to the next seat, without branches to mispredict.
        const excess = (best - ((power[(suitOf(lead) << 6) | card] << 8) | (waiting << 4) | seat)) | 0;
        best = (best - (excess & (excess >> 31))) | 0;
        seat = (seat + 1) & ((seat + 1 - players) >> 31);
        waiting = (waiting - 1) | 0;
        if (waiting === 0) {
          seat = best & 15;
          lead = NO_CARD;
          best = 0;
          waiting = players;
          this.offerHand(seat);
          break;
        }
        const ledSuitHeld = hands[(seat << 2) | suitOf(lead)] & 0xffff;
        if ((ledSuitHeld & bindingRanks) !== 0) {
          if (chooser !== undefined && (ledSuitHeld & (ledSuitHeld - 1)) === 0) {
            card = (lead & 48) | (31 - Math.clz32(ledSuitHeld));
            continue fromHand;
          }
          this.offerSuit(lead, ledSuitHeld);
          break;
        }
        if (this.offerMatches(seat, lead, ledSuitHeld)) break;
        card = this.draw(seat, lead) | 0;
      }

      this.turn = seat;
      this.lead = lead;
      this.best = best;
      this.waiting = waiting;
      if (chooser === undefined) return;
      card = (this.legalCount === 1 ? lowestCard(this.legalLow, this.legalHigh) : chooser.choose(this)) | 0;
    }
    this.winner = this.turn = seat;
    this.waiting = waiting;
    this.lead = NO_CARD;
    this.legalLow = this.legalHigh = this.legalCount = 0;
  }

  /** What `seat` adds to its total, once the round is over. */
  points(seat: number): number {
    if (!this.tables.winnerCollects) return this.handPoints(seat);
    let points = 0;
    if (seat === this.winner) for (let other = 0; other < this.players; other++) points += this.handPoints(other);
    return points;
  }

  private handPoints(seat: number): number {
    const { hands } = this;
    const { suitPoints, rules } = this.tables;
    const at = seat << 2;
    let points = 0;
    for (let copy = 0; copy < rules.decks; copy++) {
      const shift = (copy << 4) | 2;
      const inMinors = suitPoints[(hands[at] >> shift) & 0x1fff] + suitPoints[(hands[at | 1] >> shift) & 0x1fff];
      const inMajors = suitPoints[(hands[at | 2] >> shift) & 0x1fff] + suitPoints[(hands[at | 3] >> shift) & 0x1fff];
      points = (points + inMinors + inMajors) | 0;
    }
    return points;
  }

  private offerSuit(lead: Card, mask: number): void {
    const placed = mask << (lead & 16);
    this.legalHigh = placed & -(lead >> 5);
    this.legalLow = placed ^ this.legalHigh;
    this.legalCount = sizeOfMask(mask);
    this.legalSuit = suitOf(lead);
    this.legalMask = mask;
  }

  private offerHand(seat: number): void {
    const { hands } = this;
    const at = seat << 2;
    this.offerSet((hands[at] & 0xffff) | (hands[at | 1] << 16), (hands[at | 2] & 0xffff) | (hands[at | 3] << 16));
  }

  /** Offers the led rank and `mask` of the led suit. False if that is none. */
  private offerMatches(seat: number, lead: Card, mask: number): boolean {
    const { hands } = this;
    const rank = 1 << rankOf(lead);
    const at = seat << 2;
    if ((((hands[at] | hands[at | 1] | hands[at | 2] | hands[at | 3]) & rank) | mask) === 0) return false;
    const placed = mask << (lead & 16);
    const inHigh = -(lead >> 5);
    this.offerSet(
      (placed & ~inHigh) | (hands[at] & rank) | ((hands[at | 1] & rank) << 16),
      (placed & inHigh) | (hands[at | 2] & rank) | ((hands[at | 3] & rank) << 16),
    );
    return true;
  }

  private offerSet(low: number, high: number): void {
    this.legalLow = low;
    this.legalHigh = high;
    this.legalCount = sizeOfSet(low, high);
    this.legalSuit = NO_SUIT;
  }

  /** Draws for `seat` until a card can be played, and returns it; or passes and returns `NO_CARD`. */
  private draw(seat: number, lead: Card): Card {
    const { deck, hands } = this;
    const first = this.stockTop;
    const end = Math.min(this.stockEnd, first + this.tables.maxDraws);
    let top = first;
    let match = NO_CARD;
    for (; top < end; top++) {
      const card = deck[top];
      if (Math.imul(suitOf(card ^ lead), rankOf(card ^ lead)) === 0) {
        match = card;
        break;
      }
      addCard(hands, seat, card);
      this.record(KEEP, seat, card);
    }
    const passed = +(match === NO_CARD);
    this.handSizes[seat] += top - first;
    this.stockTop = top + 1 - passed;
    this.passes += passed;
    this.record(passed ? PASS : MATCH, seat, match);
    return match;
  }

  private record(kind: number, seat: number, card: Card): void {
    this.log[this.logEnd++] = kind | (seat << 6) | card;
  }
}
