// Games in which one seat is a learner's. Unlike those of a run, they pause whenever that seat has a choice.
import type { Card } from '../../engine/cards.js';
import * as constants from '../../engine/constants.js';
import * as module from '../../engine/module.js';
import { type Keys, keysOf, Stream } from '../../engine/random.js';
import { FaultError, faultOfThrown, type Hook } from '../../player/fault.js';
import type { Heartbeat } from '../../player/heartbeat.js';
import { describeIllegal } from '../../player/illegal.js';
import { recordNothing } from '../../player/recorder.js';
import { pastRoundOf } from '../../player/records.js';
import type { Context, GameEnd, ReadyStrategy, Strategy } from '../../player/strategy.js';
import { View } from '../../player/view.js';
import { InputError } from '../../support/errors.js';
import type { PausedRound } from './paused-round.js';

const { NO_SEAT } = constants;
const { engine } = module;

/** So many games in a row without a choice for the learner show that the rules leave it none. */
const MOST_SKIPPED = 10_000;

interface Opponent {
  readonly index: number;
  readonly strategy: Strategy;
  readonly context: Context;
}

export class LearnerTable {
  /** The learner's. */
  seat = 0;
  isOver = true;
  /** By seat. */
  totals: number[] = [];

  private readonly view: View;
  /** By seat. */
  private readonly opponents: (Opponent | undefined)[] = [];
  private keys: Keys = keysOf('');
  private deal = -1;

  /** `table` is its number among those that are open at once. */
  constructor(
    readonly round: PausedRound,
    private readonly table: number,
    private readonly strategies: readonly ReadyStrategy[],
    private readonly heartbeat: Heartbeat,
  ) {
    this.view = Object.freeze(new View(round)) as View;
  }

  /** The next game is then the seed's first. */
  seed(text: string): void {
    this.keys = keysOf(text);
    this.deal = -1;
  }

  /** Plays the next deal up to the learner's first choice. This and `play` throw a FaultError. */
  startGame(): void {
    for (let skipped = 0; skipped < MOST_SKIPPED; skipped++) {
      this.deal++;
      this.seatPlayers();
      this.isOver = false;
      this.totals = this.round.bySeat(() => 0);
      this.round.startGame();
      this.round.deal(this.keys.cards, this.deal);
      this.playOthers();
      if (!this.isOver) return;
    }
    throw new InputError('Under these rules the learner never has two legal cards, so it has nothing to choose.');
  }

  play(card: Card): void {
    this.round.play(card);
    this.playOthers();
  }

  /** The others' mean total minus the learner's, turned round where the highest total is the best. */
  get margin(): number {
    const { totals, seat } = this;
    let sum = 0;
    for (const total of totals) sum += total - totals[seat];
    return (this.penaltySign * sum) / (totals.length - 1);
  }

  /** Once the game is over. */
  endFor(seat: number): GameEnd {
    const penalties = this.totals.map((total) => this.penaltySign * total);
    const shareOf = (penalty: number): number =>
      Number(penalties[seat] === penalty) / penalties.filter((other) => other === penalty).length;
    return {
      seat,
      totals: [...this.totals],
      win: shareOf(Math.min(...penalties)),
      loss: shareOf(Math.max(...penalties)),
    };
  }

  private get penaltySign(): number {
    return this.round.table.rules.scoring === 'collect' ? -1 : 1;
  }

  /** The cards and the streams are those of the game in which a run with a field has this deal and seat. */
  private seatPlayers(): void {
    const { deal, keys, strategies, heartbeat } = this;
    const { players, rules } = this.round.table;
    this.seat = new Stream().seed(keys.lineups, deal).below(players);
    this.opponents[this.seat] = undefined;
    heartbeat.markGame(deal * players + this.seat);
    for (let place = 1; place < players; place++) {
      const seat = (this.seat + place) % players;
      const index = (deal * (players - 1) + place - 1) % strategies.length;
      const { strategy, params, shared } = strategies[index];
      heartbeat.markSeat(seat, index);
      heartbeat.markMemory(seat);
      const start = { params, seat, rules, table: this.table };
      const memory = strategy.memory && this.guard(() => strategy.memory?.(start));
      const rng = new Stream().seed(keys.strategies, deal, this.seat, seat);
      this.opponents[seat] = { index, strategy, context: { params, rng, memory, shared, record: recordNothing } };
    }
  }

  private playOthers(): void {
    const { round, heartbeat } = this;
    heartbeat.markGame(this.deal * round.table.players + this.seat);
    while (!this.isOver) {
      if (round.winner !== NO_SEAT) this.endRound();
      else if (round.legalCount === 1) round.play(round.legalAt(0));
      else if (round.turn === this.seat) break;
      else round.play(this.ask(round.turn));
    }
    heartbeat.rest();
  }

  private ask(seat: number): Card {
    const { index, strategy, context } = this.opponents[seat] as Opponent;
    engine.showChoice(this.round.at, seat);
    this.heartbeat.markSeat(seat, index);
    this.heartbeat.markChoice(seat);
    const card = this.guard(() => strategy.choose(this.view, context));
    if (this.round.isLegal(card)) return card;
    throw new FaultError({ kind: 'illegal', detail: describeIllegal(card), ...this.heartbeat.call() });
  }

  private endRound(): void {
    const { round } = this;
    const number = this.view.round;
    this.totals = this.totals.map((total, seat) => total + engine.pointsAdded(round.at, seat));
    this.tellOpponents('onRoundEnd', number, ({ strategy, context }, seat) =>
      strategy.onRoundEnd?.({ ...pastRoundOf(round, 1 << seat), seat, totals: [...this.totals] }, context),
    );
    this.isOver = round.score();
    if (!this.isOver) round.deal(this.keys.cards, this.deal);
    else {
      this.tellOpponents('onGameEnd', number, ({ strategy, context }, seat) =>
        strategy.onGameEnd?.(this.endFor(seat), context),
      );
    }
  }

  private tellOpponents(hook: Hook, round: number, tell: (opponent: Opponent, seat: number) => void): void {
    for (let seat = 0; seat < this.opponents.length; seat++) {
      const opponent = this.opponents[seat];
      if (!opponent?.strategy[hook]) continue;
      this.heartbeat.markSeat(seat, opponent.index);
      this.heartbeat.markHook(hook, seat, round);
      this.guard(() => tell(opponent, seat));
    }
  }

  private guard<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (thrown) {
      throw faultOfThrown(thrown).during(this.heartbeat.call());
    }
  }
}
