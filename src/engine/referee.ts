// The real game of this thread, as JavaScript starts it and reads it. assembly/referee.ts plays it.
import * as constants from './constants.js';
import type { Address, Asker } from './module.js';
import * as module from './module.js';
import { Policy } from './policy.js';
import { Priorities } from './priorities.js';
import type { Keys } from './random.js';
import { type RoundRecord, recordOfRound, roundsBefore } from './records.js';
import { NOWHERE, Round } from './round.js';
import { MIN_PLAYERS, STANDARD_RULES, type TableRules, tableRulesOf } from './rules.js';
import { Scoresheet } from './scoresheet.js';

const { ChosenBy, KEPT_ROUNDS, MAX_PLAYERS } = constants;
const { engine, setAsker } = module;

/** A way of choosing that the engine plays itself: at random, by each card's priority, or by a policy. */
export type Form = 'anyCard' | Priorities | Policy;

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
    for (; this.savedRounds < game.rounds; this.savedRounds++) {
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

/** Its counts stand until the next is started. */
export class Game extends Scoresheet {
  readonly round = new RoundInPlay();
  private keys: Keys | undefined;
  /** By seat: what the engine was last told. */
  private readonly forms: (Form | undefined | null)[] = new Array(MAX_PLAYERS).fill(null);

  /** Forgets the last game. The seats are filled next. */
  start(table: TableRules, keys: Keys, deal: number, rotation: number, asker: Asker): void {
    this.clear(table, keys);
    setAsker(asker);
    engine.startGame(deal, rotation);
  }

  /** Puts the rules and the keys in force, and shows nothing of any game. */
  clear(table: TableRules, keys: Keys): void {
    Round.useRules(table);
    if (keys !== this.keys || table !== this.round.table) engine.setKeys(...keys.cards, ...keys.strategies);
    this.keys = keys;
    this.at = engine.scoresheet >> 2;
    this.round.clear(table);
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

  /** How many turns there have been, and cards drawn and kept. No two decisions of a game have the same. */
  get progress(): number {
    return engine.progressOf(this.round.at);
  }

  /** The finished rounds, and the one in which a seat is choosing, if any. */
  records(): RoundRecord[] {
    const { round } = this;
    return [...roundsBefore(round), ...(round.legalCount > 0 ? [round] : [])].map(recordOfRound);
  }
}

/** Every table of a thread plays this one in turn, so a view that is kept can show no other game than the caller's. */
export const game = new Game();
