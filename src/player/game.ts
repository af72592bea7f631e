// The real game of this thread, as JavaScript starts it and reads it. assembly/referee.ts plays it.
import * as constants from '../engine/constants.js';
import type { Address, Asker } from '../engine/module.js';
import * as module from '../engine/module.js';
import { Policy } from '../engine/policy.js';
import type { Keys } from '../engine/random.js';
import { NOWHERE, Round } from '../engine/round.js';
import { MIN_PLAYERS, STANDARD_RULES, type TableRules, tableRulesOf } from '../engine/rules.js';
import { Priorities } from './priorities.js';
import { type RoundRecord, recordOfRound, roundsBefore } from './records.js';

const { ChosenBy, Count, KEPT_ROUNDS, MAX_PLAYERS, SHARE_UNITS } = constants;
const { engine, setAsker } = module;

/** A way of choosing that the engine plays itself: at random, by each card's priority, or by a policy. */
export type Form = 'anyCard' | Priorities | Policy;

/** By a set of seats: each one's part of what they share. */
const SHARES = Int32Array.from({ length: 1 << MAX_PLAYERS }, (_, seats) => {
  let count = 0;
  for (let left = seats; left > 0; left &= left - 1) count++;
  return SHARE_UNITS / count;
});

const count = (index: constants.Count): number => engine.words[(engine.counts >> 2) + index];
const shareOf = (seats: number, seat: number): number => SHARES[seats] * ((seats >> seat) & 1);

function chosenByOf(form: Form | undefined): constants.ChosenBy {
  if (form === undefined) return ChosenBy.javaScript;
  return form === 'anyCard' ? ChosenBy.chance : form instanceof Policy ? ChosenBy.policy : ChosenBy.priorities;
}

/** The round in play. It lies where the referee has it, and the game's finished rounds are saved only on demand. */
class RoundInPlay extends Round {
  private place: Address = NOWHERE;
  private savedRounds = 0;

  constructor() {
    super(tableRulesOf(STANDARD_RULES, MIN_PLAYERS));
    Round.inPlay = this;
  }

  moveTo(place: Address): void {
    this.address = this.place = place;
  }

  /** Shows nothing of any game. */
  clear(table: TableRules): void {
    this.table = table;
    this.moveTo(engine.blankRound);
    this.before = undefined;
    this.savedRounds = 0;
  }

  override get previous(): Round | undefined {
    if (this.place === engine.blankRound) return undefined;
    this.saveFinishedRounds();
    return this.before;
  }

  saveFinishedRounds(): void {
    for (; this.savedRounds < count(Count.rounds); this.savedRounds++) {
      this.before = Round.savedFrom(engine.roundAt(this.savedRounds), this.table, this.before);
    }
  }

  protected override leave(): void {
    this.address = NOWHERE;
  }

  protected override restore(): Address {
    Round.useRules(this.table);
    this.moveTo(this.place);
    return this.place;
  }
}

/** Once it is over it has the counts that statistics are made of, until the next is started. */
export class Game {
  readonly round = new RoundInPlay();
  private keys: Keys | undefined;
  /** By seat: what the engine was last told. */
  private readonly forms: (Form | undefined | null)[] = new Array(MAX_PLAYERS).fill(null);

  /** Forgets the last game. The seats are filled next. */
  start(table: TableRules, keys: Keys, deal: number, rotation: number, asker: Asker): void {
    Round.useRules(table);
    if (keys !== this.keys || table !== this.round.table) engine.setKeys(...keys.cards, ...keys.strategies);
    this.keys = keys;
    setAsker(asker);
    this.round.clear(table);
    engine.startGame(deal, rotation);
  }

  /** Without a form, the asker gives the seat's cards. */
  seat(seat: number, form: Form | undefined): void {
    if (form === this.forms[seat]) return;
    this.forms[seat] = form;
    if (form instanceof Policy) engine.words[(engine.seatPolicies >> 2) + seat] = Policy.install(form, seat);
    else if (form instanceof Priorities) form.install(seat);
    engine.bytes[engine.choosers + seat] = chosenByOf(form);
  }

  /** Plays on for at most so many rounds, which is how to act between them. True once the game is over. */
  playRounds(limit: number = KEPT_ROUNDS - 1): boolean {
    // A strategy's `memory` may have played under other rules.
    Round.useRules(this.round.table);
    const isOver = engine.playRounds(limit) === 1;
    this.round.moveTo(engine.roundAt(this.rounds - 1));
    // Before the referee uses their places again.
    if (!isOver) this.round.saveFinishedRounds();
    return isOver;
  }

  /** Runs a plugin's code between rounds. A view that it has kept would show the round as its last player knows it. */
  withRoundHidden(call: () => void): void {
    this.round.moveTo(engine.blankRound);
    try {
      call();
    } finally {
      Round.useRules(this.round.table);
      this.round.moveTo(engine.roundAt(this.rounds - 1));
    }
  }

  /** How many rounds are finished. The next five are sums over those. */
  get rounds(): number {
    return count(Count.rounds);
  }

  get tricks(): number {
    return count(Count.tricks);
  }

  get plays(): number {
    return count(Count.plays);
  }

  get draws(): number {
    return count(Count.draws);
  }

  get passes(): number {
    return count(Count.passes);
  }

  get stockOuts(): number {
    return count(Count.stockOuts);
  }

  /** From the best final total to the next; 0 if the win is shared. */
  get margin(): number {
    return count(Count.margin);
  }

  /** How many turns there have been, and cards drawn and kept. No two decisions of a game have the same. */
  get progress(): number {
    const { at } = this.round;
    const turns = (engine.logEndOf(at) - at - engine.LOG) / engine.TURN_BYTES;
    return this.plays + this.passes + count(Count.keptCards) + turns + engine.words[(at + engine.KEPT_CARDS) >> 2];
  }

  totalOf(seat: number): number {
    return engine.words[(engine.totals >> 2) + seat];
  }

  roundsWonBy(seat: number): number {
    return engine.words[(engine.roundsWon >> 2) + seat];
  }

  /** The seat's turns with two or more different legal cards. All turns together are `plays + passes`. */
  choicesOf(seat: number): number {
    return engine.words[(engine.choices >> 2) + seat];
  }

  /** The seats that share the win, a bit for each. */
  get winners(): number {
    return count(Count.winners);
  }

  get losers(): number {
    return count(Count.losers);
  }

  /** The seat's part of the game's one win, in SHARE_UNITS. */
  winShare(seat: number): number {
    return shareOf(this.winners, seat);
  }

  lossShare(seat: number): number {
    return shareOf(this.losers, seat);
  }

  /** Whether the seat had the best total, alone or not, after half the game's rounds, rounded down. */
  wasAheadAtHalfway(seat: number): boolean {
    return ((count(Count.aheadAtHalfway) >> seat) & 1) === 1;
  }

  leaderOf(round: number): number {
    return engine.bytes[engine.roundLeaders + round];
  }

  winnerOf(round: number): number {
    return engine.bytes[engine.roundWinners + round];
  }

  tricksOf(round: number): number {
    return engine.bytes[engine.roundTricks + round];
  }

  /** The finished rounds, and the one in which a seat is choosing, if any. */
  records(): RoundRecord[] {
    const { round } = this;
    return [...roundsBefore(round), ...(round.legalCount > 0 ? [round] : [])].map(recordOfRound);
  }
}

/** Every table of a thread plays this one in turn, so a view that is kept can show no other game than the caller's. */
export const game = new Game();
