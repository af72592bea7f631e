import type { Card } from '../engine/cards.js';
import type { Address } from '../engine/constants.js';
import * as constants from '../engine/constants.js';
import { Priorities } from '../engine/priorities.js';
import { type Keys, keysOf, Stream } from '../engine/random.js';
import type { Rules, TableRules } from '../engine/rules.js';
import { formFinder } from '../player/forms.js';
import { type Player, Seat } from '../player/seat.js';
import { NOBODY, SeatedGame } from '../player/seated-game.js';
import { InputError } from '../support/errors.js';
import { indexes } from '../support/lists.js';

const { NO_CARD } = constants;

/** So many games in a row without a choice for the learner show that the rules leave it none. */
const MOST_SKIPPED = 10_000;
const UNSEEDED = keysOf('');
const seatStream = new Stream();

/** The strategies that all tables play against. */
export class Opponents {
  /** The one that the engine plays itself, once one with priorities has been called. */
  played: { readonly index: number; readonly priorities: Priorities } | undefined;

  players: readonly Player[] = [];

  constructor(private readonly rules: Rules) {}

  isPlayedByEngine(index: number): boolean {
    if (this.played) return this.played.index === index;
    const player = this.players[index];
    const form = player.strategy.memory ? undefined : formFinder(player, this.rules)?.();
    if (form instanceof Priorities) this.played = { index, priorities: form };
    return this.played !== undefined;
  }
}

/** One game after another in which a seat is a learner's. They pause whenever that seat has a choice. */
export class LearnerTable extends SeatedGame {
  /** The learner's. */
  seat = 0;
  override isOver = true;
  /** The opponents that the engine plays, a bit for each seat. */
  private seatsByPriorities = 0;
  nextDeal = 0;
  /** By seat: the index of its opponent, or -1 for the learner. */
  readonly lineup: number[] = [];
  private keys: Keys = UNSEEDED;

  /** `number` is its own among the tables that are open at once. */
  constructor(
    table: TableRules,
    place: Address,
    private readonly number: number,
    private readonly opponents: Opponents,
  ) {
    super(table, place);
  }

  /** The next game is then this deal of the seed. */
  seed(text: string, deal = 0): void {
    this.keys = keysOf(text);
    this.nextDeal = deal;
  }

  /** Plays the next deal up to the learner's first choice. This and `playOn` throw a FaultError. */
  startGame(): void {
    for (let skipped = 0; skipped < MOST_SKIPPED; skipped++) {
      this.seatPlayers(this.nextDeal);
      this.start(undefined, this.keys.cards, this.nextDeal++).deal();
      this.playOn(NO_CARD);
      if (!this.isOver) return;
    }
    throw new InputError('Under these rules the learner never has two legal cards, so it has nothing to choose.');
  }

  /** Plays the learner's card, and goes on to its next choice or the game's end. True if a round has ended. */
  playOn(learnersCard: Card): boolean {
    let hasScored = false;
    for (let card = learnersCard; ; card = (this.seats[this.turn] as Seat).choose(this)) {
      if (this.advance(card, this.seatsByPriorities, this.opponents.played?.priorities)) hasScored = true;
      if (this.isOver || this.turn === this.seat) return hasScored;
    }
  }

  /** The opponents, the cards and the streams are those of the game in which a run with a field has this deal and seat. */
  private seatPlayers(deal: number): void {
    const { keys, opponents } = this;
    const { rules, players } = this.table;
    const pool = opponents.players.length;
    seatStream.seed(keys.lineups, deal);
    const drawn = indexes(players - 1).map(() => (pool > 1 ? seatStream.below(pool) : 0));
    this.seat = seatStream.below(players);
    this.seatsByPriorities = 0;
    this.seats = NOBODY;
    for (let seat = 0; seat < players; seat++) {
      const index = drawn[(seat - this.seat - 1 + players) % players] ?? -1;
      this.lineup[seat] = index;
      if (seat === this.seat) continue;
      if (opponents.isPlayedByEngine(index)) this.seatsByPriorities |= 1 << seat;
      else {
        const rng = new Stream().seed(keys.strategies, deal, this.seat, seat);
        const seats = [...this.seats];
        seats[seat] = new Seat(opponents.players[index], {
          game: deal * players + this.seat,
          seat,
          rules,
          rng,
          table: this.number,
        });
        this.seats = seats;
      }
    }
  }
}
