// What a strategy reads: a view of a round, and the worlds that are sampled from it. Each leads to the other.

import type { Card } from './cards.js';
import type { Address } from './constants.js';
import * as constants from './constants.js';
import * as illegal from './illegal.js';
import * as module from './module.js';
import { FEATURES, type Feature, modelOthers, Policy } from './policy.js';
import type { Priorities } from './priorities.js';
import { type Rng, Stream } from './random.js';
import { eventsOf, type GameEvent, type PastRound, pastRoundsOf, trickOf } from './records.js';
import { refereedGame } from './referee.js';
import type { Round } from './round.js';
import type { Rules } from './rules.js';
import {
  type CardOutcome,
  type EvaluateOptions,
  evaluateCards,
  type ScoreOptions,
  scoreCards,
  solveCards,
} from './score-cards.js';
import { type ViewJson, viewJson } from './view-json.js';

const { ASKED_SLOT, NO_CARD, NO_SEAT, SERIES_LENGTH, SUITS } = constants;
const { engine, readBytes } = module;
const { checkIndex, outOfRange, playChecked } = illegal;

const NO_FEATURES = Object.fromEntries(FEATURES.map((name) => [name, 0])) as Record<Feature, number>;

const checkSeat = (round: Round, seat: number): number => checkIndex(seat, round.table.players, 'seat');
const checkSuit = (suit: number): number => checkIndex(suit, SUITS, 'suit');

const checkCard = (card: Card): Card => (checkSuit(card >> 4) << 4) | (card & 15);

const handSizeOf = (round: Round, seat: number): number =>
  engine.sizeOfHand(engine.handOf(round.at, checkSeat(round, seat)));

function refuseIndex(round: Round, index: unknown): never {
  throw outOfRange(index, round.legalCount, 'index into the legal cards');
}

/** For the calls that need a player to move. */
function inPlay(round: Round): Round {
  if (round.legalCount === 0) throw new Error('The round is over, so there is no card to choose.');
  return round;
}

/**
 * What the player to move knows. Every array is made afresh when it is read, and is the reader's to keep or change.
 */
export class View {
  #round: Round;

  constructor(round: Round) {
    this.#round = round;
  }

  /** For `bestBy`: the legal card with the highest priority. */
  static highestOf(view: View, priorities: Priorities): Card {
    priorities.install(ASKED_SLOT);
    return engine.highestPriority(view.#round.at);
  }

  /** Makes a call during which `seatView` shows `round`, or nothing. */
  static showing<Result>(round: Round | undefined, call: () => Result): Result {
    if (!round) return refereedGame.round.hiddenDuring(call);
    seatView.#round = round;
    try {
      return call();
    } finally {
      seatView.#round = refereedGame.round;
    }
  }

  /** For a program: the bytes of an environment's observation. */
  static observationOf(view: View): number[] {
    engine.writeObservation(inPlay(view.#round).at, engine.observation);
    return readBytes(constants.OBSERVATION_BYTES, engine.observation);
  }

  get seat(): number {
    return this.#round.turn;
  }

  get players(): number {
    return this.#round.table.players;
  }

  get rules(): Rules {
    return this.#round.table.rules;
  }

  /** Counts from 0. */
  get round(): number {
    return this.#round.index;
  }

  get stockSize(): number {
    return engine.stockSizeOf(this.#round.at);
  }

  /** The cards that may be played, in ascending order, without repeats. */
  get legal(): Card[] {
    return this.#round.legal();
  }

  /** In ascending order, with repeats. */
  get hand(): Card[] {
    return this.#round.hand(this.seat);
  }

  /** The cards of this trick, the lead first. Empty when leading. */
  get trick(): { seat: number; card: Card }[] {
    return trickOf(this.#round);
  }

  /** This round's events. Other players' draws have no card. */
  get history(): GameEvent[] {
    return eventsOf(this.#round, 1 << this.seat);
  }

  /** This game's finished rounds, as this seat saw them. The list is new, but the rounds are shared and frozen. */
  get pastRounds(): PastRound[] {
    const { turn, sampledBy = turn } = this.#round;
    return pastRoundsOf(this.#round.previous, sampledBy === turn ? 1 << turn : 0);
  }

  get handSizes(): number[] {
    return this.#round.bySeat((seat) => handSizeOf(this.#round, seat));
  }

  get totals(): number[] {
    return this.#round.totals;
  }

  /** The cards in the other hands and the stock, in ascending order, with repeats. */
  get unseen(): Card[] {
    return readBytes(engine.listHand(engine.list, this.#unseen()));
  }

  /** For each card that `seat` holds, oldest first: the cards that its draws, passes and plays show it cannot be. */
  cannotBe(seat: number): Card[][] {
    const length = this.handSizeOf(seat);
    return Array.from({ length }, (_, index) => readBytes(engine.listRuledOut(this.#round.at, seat, index)));
  }

  /** The round with the hidden cards dealt in a way that fits all this seat has seen. */
  sample(rng: Rng): World {
    inPlay(this.#round).startSeries(rng);
    return new World(this.#round.nextWorld());
  }

  /** So many worlds, for much less than a `sample` each: each is made from the last, so neighbours are slightly alike. */
  *sampleSeries(rng: Rng, count: number): Generator<World, void, void> {
    if (!Number.isInteger(count) || count < 0)
      throw new RangeError(`count must be a whole number, not ${String(count)}.`);
    for (let index = 0; index < count; index++) {
      // Read each time, since the series may be kept past its turn.
      const round = this.#round;
      if (index % SERIES_LENGTH === 0 || !engine.isSeriesOf(round.at)) inPlay(round).startSeries(rng);
      yield new World(round.nextWorld());
    }
  }

  /** For each legal card: the mean value of the round's end, over many sampled worlds that are played out in bulk. */
  scoreCards(rng: Rng, options: ScoreOptions = {}): number[] {
    return scoreCards(inPlay(this.#round), rng, options);
  }

  /** For each legal card: this seat's chance of the rules' goal, its margin and how often it goes out, in such worlds. */
  evaluateCards(rng: Rng, options: EvaluateOptions = {}): CardOutcome[] {
    return evaluateCards(inPlay(this.#round), rng, options);
  }

  /** The same under best play by both, if two players hold at most 16 cards and none is hidden. */
  solve(): CardOutcome[] | undefined {
    return solveCards(inPlay(this.#round));
  }

  /** This seat's rough chance of reaching the rules' goal, if the round ended with each seat adding these points. */
  outlook(points: readonly number[]): number {
    const { players } = this;
    if (points?.length !== players) throw new RangeError(`outlook needs points for each of ${players} seats.`);
    for (let seat = 0; seat < players; seat++) engine.setAddedPoints(seat, points[seat]);
    return engine.outlookOf(this.#round.at, this.seat);
  }

  /** For each legal card: the policy's rating of it. */
  rateCards(policy: Policy): number[] {
    this.bestCard(policy);
    return this.legal.map((_, index) => engine.floats[(engine.ratings >> 2) + index]);
  }

  /** For each legal card: what a policy sees of it. */
  get features(): Record<Feature, number>[] {
    return inPlay(this.#round)
      .legal()
      .map((card) => {
        engine.writeFeatures(this.#round.at, card);
        const features = { ...NO_FEATURES };
        for (const [index, name] of FEATURES.entries())
          features[name] = engine.floats[(engine.features >> 2) + 4 * index];
        return features;
      });
  }

  /** What the seat knows, as plain data with cards as text. */
  toJSON(): ViewJson {
    return viewJson(this);
  }

  /** For `console.log`. */
  [Symbol.for('nodejs.util.inspect.custom')](
    _: number,
    options: object,
    inspect: (...what: object[]) => string,
  ): string {
    return `View ${inspect(this.toJSON(), { ...options, depth: null })}`;
  }

  // The rest allocate nothing.

  /** The first of the legal cards that the policy rates highest. */
  bestCard(policy: Policy): Card {
    return engine.bestCard(inPlay(this.#round).at, Policy.install(policy, ASKED_SLOT));
  }

  get legalCount(): number {
    return this.#round.legalCount;
  }

  /** `legal[index]`. */
  legalAt(index: number): Card {
    return this.#round.legalAt(index) || refuseIndex(this.#round, index);
  }

  handSizeOf(seat: number): number {
    return handSizeOf(this.#round, seat);
  }

  totalOf(seat: number): number {
    return this.#round.totalOf(checkSeat(this.#round, seat));
  }

  /** This trick's first card; undefined when leading. */
  get ledCard(): Card | undefined {
    const { lead } = this.#round;
    return lead === NO_CARD ? undefined : lead;
  }

  /** The seat that takes this trick if no higher card comes; undefined when leading. */
  get winningSeat(): number | undefined {
    return this.#round.lead === NO_CARD ? undefined : engine.winningSeatOf(this.#round.at);
  }

  /** How many seats have their turn in this trick after this one. */
  get seatsAfter(): number {
    return engine.seatsAfter(this.#round.at);
  }

  /** Whether `card`, played now, would be the highest in the trick so far. */
  wouldTop(card: Card): boolean {
    return engine.wouldTop(this.#round.at, card & 63) === 1;
  }

  /** The ranks of `suit` in this seat's hand: bit `rank` is set for each. */
  heldRanks(suit: number): number {
    return engine.ranksIn(engine.handOf(this.#round.at, this.seat), checkSuit(suit));
  }

  heldCopies(card: Card): number {
    return engine.copiesIn(engine.handOf(this.#round.at, this.seat), checkCard(card));
  }

  /** The ranks of `suit` among the unseen cards: bit `rank` is set for each. */
  unseenRanks(suit: number): number {
    return engine.ranksIn(this.#unseen(), checkSuit(suit));
  }

  unseenCopies(card: Card): number {
    return engine.copiesIn(this.#unseen(), checkCard(card));
  }

  /** How many of the cards that `seat` holds could be of `suit`, for all that its own draws, passes and plays show. */
  placesForSuit(seat: number, suit: number): number {
    return engine.placesForSuit(this.#round.at, checkSeat(this.#round, seat), checkSuit(suit));
  }

  /** How many of them could be `card`. */
  placesForCard(seat: number, card: Card): number {
    return engine.placesForCard(this.#round.at, checkSeat(this.#round, seat), card & 63);
  }

  #unseen(): Address {
    return engine.unseenOf(this.#round.at);
  }
}

/** All seats of a thread are handed this one, so a view that is kept can show nobody's hand but the caller's. */
export const seatView = Object.freeze(new View(refereedGame.round)) as View;

/** One way that the round could be, with every card known, to play on in. It has no tie to the real game. */
export class World {
  readonly #round: Round;
  /** The seat whose view it was sampled from. */
  readonly #viewer: number;
  #view: View | undefined;

  constructor(round: Round, viewer = round.turn) {
    this.#round = round;
    this.#viewer = viewer;
  }

  /** The seat to move. */
  get turn(): number {
    return this.#round.turn;
  }

  /** In ascending order, without repeats. Empty once the round is over. */
  get legal(): Card[] {
    return this.#round.legal();
  }

  get legalCount(): number {
    return this.#round.legalCount;
  }

  get over(): boolean {
    return this.#round.winner !== NO_SEAT;
  }

  /** The seat that went out; undefined until the round is over. */
  get winner(): number | undefined {
    return this.over ? this.#round.winner : undefined;
  }

  /** `legal[index]`, without making the array. */
  legalAt(index: number): Card {
    return this.#round.legalAt(index) || refuseIndex(this.#round, index);
  }

  hand(seat: number): Card[] {
    return this.#round.hand(checkSeat(this.#round, seat));
  }

  handSizeOf(seat: number): number {
    return handSizeOf(this.#round, seat);
  }

  /** What the seat adds to its total, once the round is over. */
  points(seat: number): number {
    return engine.pointsAdded(this.#round.at, checkSeat(this.#round, seat));
  }

  /** Once the round is over: the seat's rough chance of reaching the rules' goal, from about 0 to about 1. */
  outlook(seat: number): number {
    return engine.outlookAtEnd(this.#round.at, checkSeat(this.#round, seat));
  }

  /**
   * The chance that the other seats would have chosen this round's cards from the hands that they have here, if they play
   * roughly as `policy` does. A card that it rates lower by `temperature` (default: 3) is e times less likely.
   */
  likelihood(policy: Policy, temperature?: number): number {
    modelOthers(policy, temperature);
    return engine.likelihoodOf(this.#round.at, this.#viewer);
  }

  /** The view of the player to move. It follows the world as cards are played. */
  view(): View {
    this.#view ??= new View(this.#round);
    return this.#view;
  }

  /** Plays a legal card, then the forced draws and passes up to the next player who holds a legal card. */
  play(card: Card): void {
    playChecked(this.#round, card);
  }

  /** Finishes the round with random legal cards. */
  playOut(rng: Rng): void {
    if (!this.over && rng.below === Stream.prototype.below) this.#round.playOut(rng as Stream);
    while (!this.over) this.#round.play(this.legalAt(rng.below(this.legalCount)));
  }

  clone(): World {
    return new World(this.#round.copy(), this.#viewer);
  }
}
