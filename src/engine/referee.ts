// The game that a run is playing on this thread, as JavaScript starts it and reads it. assembly/referee.ts plays it.

import type { Address } from './constants.js';
import * as constants from './constants.js';
import type { Asker } from './module.js';
import * as module from './module.js';
import { Policy } from './policy.js';
import { Priorities } from './priorities.js';
import type { Keys } from './random.js';
import { type RoundRecord, recordOfRound, roundsUpTo } from './records.js';
import { NOWHERE, Round } from './round.js';
import { MIN_PLAYERS, STANDARD_RULES, type TableRules, tableRulesOf } from './rules.js';
import { Scoresheet } from './scoresheet.js';

const { ChosenBy, KEPT_ROUNDS, MAX_PLAYERS } = constants;
const { legal: LEGAL, hand: HAND, twins: TWINS, round: ROUND } = constants.Shown;
const { engine, setAsker } = module;

/** A way of choosing that the engine plays itself: at random, by each card's priority, or by a policy. */
export type Form = 'anyCard' | Priorities | Policy;

function chosenByOf(form: Form | undefined): constants.ChosenBy {
  if (form === undefined) return ChosenBy.javaScript;
  return form === 'anyCard' ? ChosenBy.chance : form instanceof Policy ? ChosenBy.policy : ChosenBy.priorities;
}

/** The round that the referee asks about. At all other times it is blank, and so is a view of it. */
class RoundInPlay extends Round {
  private place: Address = NOWHERE;

  constructor() {
    super(tableRulesOf(STANDARD_RULES, MIN_PLAYERS));
    Round.inPlay = this;
  }

  moveTo(place: Address): void {
    this.address = this.place = place;
  }

  hiddenDuring<Result>(call: () => Result): Result {
    const { place } = this;
    this.moveTo(NOWHERE);
    try {
      return call();
    } finally {
      this.place = place;
      this.leave();
    }
  }

  override get previous(): Round | undefined {
    return this.place === NOWHERE ? undefined : refereedGame.lastRound();
  }

  protected override leave(): void {
    this.address = NOWHERE;
  }

  protected override restore(): Address {
    Round.useRules(this.table);
    this.address = this.place || engine.blankRound;
    return this.address;
  }
}

/** Its counts stand until the next is started. */
export class RefereedGame extends Scoresheet {
  readonly round = new RoundInPlay();
  private keys: Keys | undefined;
  /** Finished rounds are saved only on demand. */
  private saved: Round | undefined;
  private savedRounds = 0;
  /** The one in which a fault ended the game. */
  private unfinished: Round | undefined;
  /** By seat: what the engine was last told. */
  private readonly forms: (Form | undefined | null)[] = new Array(MAX_PLAYERS).fill(null);

  /** Forgets the last game. The seats are filled next. */
  start(table: TableRules, keys: Keys, deal: number, rotation: number, asker: Asker): void {
    this.clear(table, keys);
    setAsker(asker);
    engine.startGame(deal, rotation);
  }

  /** Puts the rules and the keys in force. */
  clear(table: TableRules, keys: Keys): void {
    Round.useRules(table);
    if (keys !== this.keys || table !== this.round.table) engine.setKeys(...keys.cards, ...keys.strategies);
    this.keys = keys;
    this.at = engine.scoresheet >> 2;
    this.round.table = table;
    this.saved = this.unfinished = undefined;
    this.savedRounds = 0;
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
    try {
      const isOver = engine.playRounds(limit) === 1;
      // Before the referee uses their places again.
      if (!isOver) this.lastRound();
      return isOver;
    } catch (error) {
      this.unfinished = Round.savedFrom(engine.roundAt(this.rounds), this.round.table, undefined);
      throw error;
    } finally {
      this.round.moveTo(NOWHERE);
    }
  }

  /** The last that is finished. */
  lastRound(): Round | undefined {
    for (; this.savedRounds < this.rounds; this.savedRounds++) {
      this.saved = Round.savedFrom(engine.roundAt(this.savedRounds), this.round.table, this.saved);
    }
    return this.saved;
  }

  get totals(): number[] {
    return this.round.bySeat((seat) => this.totalOf(seat));
  }

  /** How many turns there have been, and cards drawn and kept. No two decisions of a game have the same. */
  get progress(): number {
    return engine.progressOf(this.round.at);
  }

  records(): RoundRecord[] {
    return [...roundsUpTo(this.lastRound()), ...roundsUpTo(this.unfinished)].map(recordOfRound);
  }
}

/** Every table of a thread plays this one in turn. */
export const refereedGame = new RefereedGame();

/** For a heartbeat: copies what was last shown of a choice. */
export function copyShownChoice(target: BigInt64Array): void {
  const source = engine.shownNumbers;
  target[ROUND] = source[ROUND];
  target[TWINS] = source[TWINS];
  target[HAND] = source[HAND];
  target[LEGAL] = source[LEGAL];
}
