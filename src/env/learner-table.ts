// Games in which one seat is a learner's. Unlike those of a run, they pause whenever that seat has a choice.
import type { Card } from '../engine/cards.js';
import * as constants from '../engine/constants.js';
import type { Address } from '../engine/module.js';
import * as module from '../engine/module.js';
import { type Keys, keysOf, Stream } from '../engine/random.js';
import { pastRoundOf } from '../engine/records.js';
import { Round } from '../engine/round.js';
import type { TableRules } from '../engine/rules.js';
import { View } from '../engine/view.js';
import type { GameEnd } from '../player/strategy.js';
import { InputError } from '../support/errors.js';
import type { Opponent, Opponents } from './opponents.js';

const { NO_CARD, NO_SEAT } = constants;
const { engine } = module;

/** So many games in a row without a choice for the learner show that the rules leave it none. */
const MOST_SKIPPED = 10_000;
const UNSEEDED = keysOf('');
const NOBODY: readonly Opponent[] = [];
const seatStream = new Stream();

/**
 * A table is its own round in play, and keeps one place in the engine's memory: thousands could not take turns in the
 * slots at any speed, and each further object would cost a miss of the cache at every step.
 */
export class LearnerTable extends Round {
  /** The learner's. */
  seat = 0;
  isOver = true;

  /** The opponents that the engine plays, a bit for each seat, and those that are called. */
  private seatsByPriorities = 0;
  private called = NOBODY;
  private dealNumber = -1;
  private keys: Keys = UNSEEDED;
  private readonly view = Object.freeze(new View(this)) as View;

  /** `number` is its own among the tables that are open at once. */
  constructor(
    table: TableRules,
    address: Address,
    private readonly number: number,
    private readonly opponents: Opponents,
  ) {
    super(table);
    this.address = address;
  }

  override get at(): Address {
    Round.useRules(this.table);
    return this.address;
  }

  /** The next game is then the seed's first. */
  seed(text: string): void {
    this.keys = keysOf(text);
    this.dealNumber = -1;
  }

  /** Plays the next deal up to the learner's first choice. This and `playOn` throw a FaultError. */
  startGame(): void {
    for (let skipped = 0; skipped < MOST_SKIPPED; skipped++) {
      this.dealNumber++;
      this.seatPlayers();
      this.isOver = false;
      this.before = undefined;
      const { at } = this;
      engine.words[(at + engine.INDEX) >> 2] = 0;
      for (let seat = 0; seat < this.table.players; seat++) engine.words[((at + engine.TOTALS) >> 2) + seat] = 0;
      this.deal(this.keys.cards, this.dealNumber);
      this.playOn(NO_CARD);
      if (!this.isOver) return;
    }
    throw new InputError('Under these rules the learner never has two legal cards, so it has nothing to choose.');
  }

  /** Plays the learner's card, and goes on to its next choice or the game's end. True if a round has ended. */
  playOn(learnersCard: Card): boolean {
    const { opponents } = this;
    let hasScored = false;
    for (let card = learnersCard; !this.isOver; ) {
      opponents.installPriorities();
      engine.stepToChoice(this.at, card, this.seatsByPriorities);
      const { turn, winner } = this;
      card = NO_CARD;
      if (winner !== NO_SEAT) {
        this.endRound();
        hasScored = true;
      } else if (turn === this.seat) break;
      else {
        this.markGame();
        card = opponents.ask(this.called.find(({ seat }) => seat === turn) as Opponent, this, this.view);
      }
    }
    return hasScored;
  }

  /** The others' mean total minus the learner's, turned round where the highest total is the best. */
  get margin(): number {
    const { players } = this.table;
    let sum = 0;
    for (let seat = 0; seat < players; seat++) sum += this.penaltyOf(seat) - this.penaltyOf(this.seat);
    return sum / (players - 1);
  }

  /** Once the game is over. */
  endFor(seat: number): GameEnd {
    const own = this.penaltyOf(seat);
    let [better, worse, tied] = [0, 0, 0];
    for (let other = 0; other < this.table.players; other++) {
      const penalty = this.penaltyOf(other);
      if (penalty < own) better++;
      else if (penalty > own) worse++;
      else tied++;
    }
    return { seat, totals: this.view.totals, win: better ? 0 : 1 / tied, loss: worse ? 0 : 1 / tied };
  }

  private penaltyOf(seat: number): number {
    return this.table.rules.scoring === 'collect' ? -this.totalOf(seat) : this.totalOf(seat);
  }

  /** The cards and the streams are those of the game in which a run with a field has this deal and seat. */
  private seatPlayers(): void {
    const { dealNumber: deal, keys, opponents } = this;
    const { players } = this.table;
    this.seat = seatStream.seed(keys.lineups, deal).below(players);
    this.seatsByPriorities = 0;
    this.called = NOBODY;
    this.markGame();
    for (let seat = 0; seat < players; seat++) {
      if (seat === this.seat) continue;
      const place = (seat - this.seat - 1 + players) % players;
      const index = (deal * (players - 1) + place) % opponents.strategies.length;
      if (opponents.isPlayedByEngine(index)) this.seatsByPriorities |= 1 << seat;
      else {
        const rng = new Stream().seed(keys.strategies, deal, this.seat, seat);
        this.called = [...this.called, opponents.seat(index, seat, this.number, rng)];
      }
    }
  }

  private markGame(): void {
    this.opponents.heartbeat.markGame(this.dealNumber * this.table.players + this.seat);
  }

  private endRound(): void {
    if (this.called !== NOBODY) this.endRoundForCalled();
    // Only those that are called can ask for past rounds.
    else this.isOver = engine.score(this.at, this.at) === 1;
    if (!this.isOver) this.deal(this.keys.cards, this.dealNumber);
  }

  private endRoundForCalled(): void {
    const { opponents, called } = this;
    const { round } = this.view;
    this.markGame();
    this.isOver = this.score();
    for (const opponent of called) {
      const { seat } = opponent;
      const news = () => ({ ...pastRoundOf(this.previous as Round, 1 << seat), seat, totals: this.view.totals });
      opponents.tell(opponent, 'onRoundEnd', round, news);
    }
    if (!this.isOver) return;
    for (const opponent of called) opponents.tell(opponent, 'onGameEnd', round, () => this.endFor(opponent.seat));
  }
}
