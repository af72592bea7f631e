import { addCard } from './card-set.js';
import { KEEP, kindIn, seatIn } from './events.js';
import { type Evidence, PLACES_PER_SEAT } from './evidence.js';
import { Puzzle } from './puzzle.js';
import { type Key, type Rng, Stream } from './random.js';
import type { Round } from './round.js';
import { MAX_CARDS } from './rules.js';

/** Sweeps that make the first solution's bias too small to matter. `npm run bench:sampler` measures what is left. */
const FIRST_SWEEPS = 10;
/** With no stock to swap through, each played card whose place is in doubt takes this many more. */
const SWEEPS_PER_DOUBT = 4;
/** Sweeps between one world and the next of a series. */
const NEXT_SWEEPS = 2;
const EMPTY = 255;

const randomWord = (rng: Rng): number => (rng.float() * 2 ** 32) | 0;

/**
 * Deals the hidden cards in a way that fits the evidence. It finds one solution of the puzzle by matching, which
 * cannot fail, and then swaps pieces by the Metropolis rule, which leads to the true odds. The kernel mirrors `next`.
 */
export class Sampler {
  readonly puzzle = new Puzzle();
  readonly stream = new Stream();
  /** By slot: the piece in it. */
  readonly pieces = new Uint8Array(MAX_CARDS);
  /** What `start` leaves for the series: the key that `stream` is on, and the sweeps before each world. */
  key: Key = [0, 0, 0, 0];
  firstSweeps = 0;
  nextSweeps = 0;

  #sweeps = 0;
  readonly #picks = new Uint16Array(2 * MAX_CARDS);
  readonly #loose = new Uint8Array(MAX_CARDS);
  #looseCount = 0;
  readonly #visited = new Uint8Array(MAX_CARDS);
  #described: { round: Round; serial: number; logEnd: number } | undefined;

  /** Starts a series of worlds for the player to move. */
  start(round: Round, evidence: Evidence, rng: Rng): void {
    if (typeof rng?.float !== 'function') throw new TypeError('Sampling needs the rng that choose is given.');
    this.key = [randomWord(rng), randomWord(rng), randomWord(rng), randomWord(rng)];
    const { serial, logEnd } = round;
    const last = this.#described;
    if (last?.round !== round || last.serial !== serial || last.logEnd !== logEnd) {
      this.puzzle.describe(round, evidence);
      this.#described = { round, serial, logEnd };
    }
    this.stream.seed(this.key, 1);
    this.#solve();
    this.stream.seed(this.key, 0);
    const doubts = round.stockSize === 0 ? this.puzzle.size - this.puzzle.unseenCount : 0;
    this.#sweeps = this.firstSweeps = this.puzzle.constrained ? FIRST_SWEEPS + SWEEPS_PER_DOUBT * doubts : 0;
    this.nextSweeps = this.puzzle.constrained ? NEXT_SWEEPS : 1;
  }

  /** Moves on to the next world of the series. */
  next(): void {
    const { pieces, stream } = this;
    const { size, unseenCount, handSlots, doubtEnds } = this.puzzle;
    // 16 bits pick a slot not quite evenly. That does no harm: any choice that ignores the pieces keeps the odds.
    const picks = this.#picks;
    const inDoubt = size > unseenCount ? handSlots : 0;
    for (let sweep = 0; sweep < this.#sweeps; sweep++) {
      stream.fill(picks, inDoubt + handSlots);
      for (let slot = 0; slot < inDoubt; slot++) {
        if (doubtEnds[slot] > slot + 1) this.#trySwap(slot, doubtEnds[slot], picks[slot]);
      }
      for (let slot = 0; slot < handSlots; slot++) this.#trySwap(slot, size, picks[inDoubt + slot]);
    }
    stream.fill(picks, size - handSlots);
    for (let slot = handSlots; slot < size; slot++) {
      const other = slot + ((picks[slot - handSlots] * (size - slot)) >> 16);
      const piece = pieces[slot];
      pieces[slot] = pieces[other];
      pieces[other] = piece;
    }
    this.#sweeps = this.nextSweeps;
  }

  /** The world that `next` came to, as a round of its own. Every hidden card of the true round is overwritten. */
  toRound(truth: Round, evidence: Evidence): Round {
    const { pieces } = this;
    const { size, handSlots, unseenCount, cards, seats } = this.puzzle;
    const round = truth.copy();
    for (let word = 0; word < round.hands.length; word++) if (word >> 2 !== round.turn) round.hands[word] = 0;
    for (let slot = 0; slot < handSlots; slot++) {
      if (pieces[slot] < unseenCount) addCard(round.hands, seats[slot], cards[pieces[slot]]);
    }
    round.deck = new Uint8Array(size - handSlots);
    for (let slot = handSlots; slot < size; slot++) round.deck[slot - handSlots] = cards[pieces[slot]];
    round.stockTop = 0;
    round.stockEnd = round.deck.length;
    this.#rewriteDraws(round, evidence);
    return round;
  }

  /** Gives the other seats the draws that they made in this world. */
  #rewriteDraws({ log, turn }: Round, evidence: Evidence): void {
    const { handSlots, cards, places } = this.puzzle;
    const ages = [...evidence.placeCounts];
    for (let at = log.length - 1; at >= 0; at--) {
      const seat = seatIn(log[at]);
      if (kindIn(log[at]) !== KEEP || seat === turn) continue;
      const place = seat * PLACES_PER_SEAT + --ages[seat];
      const slot = places.indexOf(place);
      const card = slot >= 0 && slot < handSlots ? cards[this.pieces[slot]] : evidence.emptiedBy[place];
      log[at] = KEEP | (seat << 6) | card;
    }
  }

  #solve(): void {
    const { pieces } = this;
    const { size, handSlots, unseenCount, homeSlots } = this.puzzle;
    const loose = this.#loose;
    for (let piece = 0; piece < unseenCount; piece++) {
      const place = this.stream.below(piece + 1);
      loose[piece] = loose[place];
      loose[place] = piece;
    }
    this.#looseCount = unseenCount;
    for (let slot = 0; slot < handSlots; slot++) pieces[slot] = EMPTY;
    for (let piece = unseenCount; piece < size; piece++) pieces[homeSlots[piece]] = piece;
    for (let slot = 0; slot < handSlots; slot++) {
      if (pieces[slot] !== EMPTY || this.#takeLoose(slot)) continue;
      this.#visited.fill(0);
      if (!this.#takeFromOther(slot)) throw new Error('No deal fits the evidence, though the true one must.');
    }
    for (let slot = handSlots; slot < size; slot++) pieces[slot] = loose[slot - handSlots];
  }

  #takeLoose(slot: number): boolean {
    const { weights, rowStarts } = this.puzzle;
    const loose = this.#loose;
    for (let index = this.#looseCount - 1; index >= 0; index--) {
      if (weights[rowStarts[slot] + loose[index]] === 0) continue;
      this.pieces[slot] = loose[index];
      loose[index] = loose[--this.#looseCount];
      return true;
    }
    return false;
  }

  /** Kuhn's augmenting path: takes a card from a slot that can find itself another. */
  #takeFromOther(slot: number): boolean {
    const { weights, rowStarts, handSlots, unseenCount } = this.puzzle;
    this.#visited[slot] = 1;
    const offset = this.stream.below(handSlots);
    for (let step = 0; step < handSlots; step++) {
      const other = (offset + step) % handSlots;
      const piece = this.pieces[other];
      if (this.#visited[other] || piece >= unseenCount || weights[rowStarts[slot] + piece] === 0) continue;
      if (this.#takeLoose(other) || this.#takeFromOther(other)) {
        this.pieces[slot] = piece;
        return true;
      }
    }
    return false;
  }

  /** Offers to swap the pieces of `slot` and of a random slot from it up to `end`. */
  #trySwap(slot: number, end: number, bits: number): void {
    const { pieces } = this;
    const { weights, rowStarts } = this.puzzle;
    const other = slot + (((bits >> 2) * (end - slot)) >> 14);
    const mine = pieces[slot];
    const theirs = pieces[other];
    const before = weights[rowStarts[slot] + mine] * weights[rowStarts[other] + theirs];
    const after = weights[rowStarts[slot] + theirs] * weights[rowStarts[other] + mine];
    // Accepts with the chance after / before, a multiple of a quarter, and without a branch.
    const change = (mine ^ theirs) & (((bits & 3) * before - 4 * after) >> 31);
    pieces[slot] = mine ^ change;
    pieces[other] = theirs ^ change;
  }
}

/** One is enough for a thread, since nothing else runs between `start` and the last use of a series. */
export const sampler = new Sampler();
