import { indexes } from '../support/lists.js';
import type { Card } from './cards.js';
import type { Address } from './constants.js';
import * as constants from './constants.js';
import * as module from './module.js';
import type { Priorities } from './priorities.js';
import type { Key } from './random.js';
import { type GameEvent, type RoundRecord, recordOfRound, roundsUpTo } from './records.js';
import { NOWHERE, Round } from './round.js';
import type { TableRules } from './rules.js';
import { Scoresheet } from './scoresheet.js';

const { ASKED_SLOT, NO_SEAT, OBSERVATION_BYTES } = constants;
const { engine } = module;

const NO_CARDS: Key = [0, 0, 0, 0];
const finalSheet = new Scoresheet();

/**
 * A game that pauses at each seat that holds a legal card. It is its own round in play, since in an environment each
 * further object would cost a miss of the cache at every step. The referee plays a run's games, which never pause.
 */
export class Game extends Round {
  isOver = false;
  private cards = NO_CARDS;
  private dealNumber = 0;

  /** With a `place` from `makeRoom` it stays there: thousands could not take turns in the slots at any speed. */
  constructor(
    table: TableRules,
    private readonly place: Address = NOWHERE,
  ) {
    super(table);
  }

  override get at(): Address {
    if (this.place === NOWHERE) return this.address || this.restore();
    Round.useRules(this.table);
    return this.place;
  }

  /** Begins a game, whose first round is yet to be dealt or laid out. Totals that are not given are 0. */
  start(totals: readonly number[] = [], cards: Key = NO_CARDS, deal = 0): this {
    const at = this.place || this.address || this.takeSlot();
    this.isOver = false;
    this.before = undefined;
    this.cards = cards;
    this.dealNumber = deal;
    engine.words[(at + engine.INDEX) >> 2] = 0;
    for (let seat = 0; seat < this.table.players; seat++)
      engine.words[((at + engine.TOTALS) >> 2) + seat] = totals[seat] ?? 0;
    return this;
  }

  /** Deals and starts the round. Without a `leader`, the rules say who plays first. */
  deal(leader: number = NO_SEAT): void {
    const { at } = this;
    engine.setCardsKey(...this.cards);
    engine.shuffleRound(at, this.dealNumber);
    engine.beginRound(at, leader);
  }

  /** The same with written cards. */
  layOut(
    { hands, stock, forgotten = [], played = [], outOfPlay = [], events = [] }: Layout,
    leader: number = NO_SEAT,
  ): void {
    const { at } = this;
    let end = 0;
    for (const [seat, hand] of hands.entries()) {
      end += hand.length;
      engine.bytes[at + engine.DECK + engine.DECK_HAND_ENDS + seat] = end;
    }
    const later = events.flatMap((event) => (event.type === 'reshuffle' ? [event.stock ?? []] : []));
    for (const [index, cards] of [
      [...hands.flat(), ...stock, ...forgotten, ...played, ...outOfPlay],
      ...later,
    ].entries())
      engine.bytes.set(cards, engine.stockAfter(at, index) + engine.DECK_CARDS);
    engine.setCardsKey(...this.cards);
    end += stock.length;
    const playedEnd = end + forgotten.length + played.length;
    engine.layOutRound(at, this.dealNumber, end, playedEnd, forgotten.length, later.length);
    engine.beginRound(at, leader);
  }

  /** Makes it known that each seat now lacks these. For a round that was just laid out. */
  tellLacked(bySeat: readonly Lacked[]): void {
    for (const [seat, { suits, ranks }] of bySeat.entries()) engine.tellLacked(this.at, seat, suits, ranks);
  }

  /** Plays `card`, which may be NO_CARD, and on to a choice that `priorities` do not make for `seats`, a bit for each. */
  playToChoice(card: Card, seats = 0, priorities?: Priorities): void {
    priorities?.install(ASKED_SLOT);
    engine.stepToChoice(this.at, card, seats);
  }

  /** Adds the finished round's points to the totals. Unless the game is then over, the next is to be dealt. */
  score(keepsRound = true): void {
    if (keepsRound) this.before = Round.savedFrom(this.at, this.table, this.before);
    this.isOver = engine.score(this.at, this.at) === 1;
  }

  /** Once it is over: its totals, winners and losers. Good until the next call. */
  get sheet(): Scoresheet {
    finalSheet.at = engine.sheetOfTotals(this.at) >> 2;
    return finalSheet;
  }

  /** The finished rounds, and the one in play. */
  records(): RoundRecord[] {
    return roundsUpTo(this.isOver ? this.previous : this).map(recordOfRound);
  }

  /** A game that goes on from here by itself, with the same cards to come. */
  clone(): Game {
    const clone = new Game(this.table).start([], this.cards, this.dealNumber);
    clone.isOver = this.isOver;
    clone.before = this.before;
    return this.copyTo(clone);
  }

  /** Writes what the seat to move knows to a place from `makeRoom`; zeros once the game is over. */
  observe(place: Address): void {
    if (this.isOver) engine.bytes.fill(0, place, place + OBSERVATION_BYTES);
    else engine.writeObservation(this.at, place);
  }
}

/** A bit for each. */
export type Lacked = Readonly<Record<'suits' | 'ranks', number>>;

export interface Layout {
  readonly hands: readonly (readonly Card[])[];
  /** The top card first. */
  readonly stock: readonly Card[];
  /** The rest of the decks: those of finished tricks, which a reshuffle brings back, and those that nothing does. */
  readonly played?: readonly Card[];
  readonly outOfPlay?: readonly Card[];
  /** More cards of finished tricks, which count as unseen. */
  readonly forgotten?: readonly Card[];
  /** Of a round that is played again, whose reshuffles then give the same stocks. */
  readonly events?: readonly GameEvent[];
}

const CACHE_LINE = 64;

/** Starts the engine, with a place for each of so many games, and so many bytes beside them. */
export function makeRoom(games: number, byteCount: number): { places: Address[]; bytes: Uint8Array } {
  // An odd number of cache lines, so that the rounds' first lines spread over the whole cache.
  const strideOf = (roundBytes: number): number => (Math.ceil(roundBytes / CACHE_LINE) | 1) * CACHE_LINE;
  const room = module.startWithRoom((roundBytes) => games * strideOf(roundBytes) + byteCount);
  const placeOf = (index: number): Address => room + index * strideOf(engine.ROUND_BYTES);
  return {
    places: indexes(games).map(placeOf),
    bytes: engine.bytes.subarray(placeOf(games), placeOf(games) + byteCount),
  };
}
