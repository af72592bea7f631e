// The one place where a strategy is called in a game. Whatever it does wrong comes out as a FaultError.

import type { Card } from '../engine/cards.js';
import { describeIllegal } from '../engine/illegal.js';
import type { Stream } from '../engine/random.js';
import { pastRoundOf } from '../engine/records.js';
import type { Round } from '../engine/round.js';
import type { Rules } from '../engine/rules.js';
import { type Ending, shareAmong } from '../engine/scoresheet.js';
import * as views from '../engine/view.js';
import { View } from '../engine/view.js';
import * as faults from './fault.js';
import { FaultError, faultOfThrown, type Hook, takeExitAttempt } from './fault.js';
import type { Heartbeat } from './heartbeat.js';
import { type RecordValue, recordNothing } from './recorder.js';
import type { Stopwatch } from './stopwatch.js';
import type { Context, ReadyStrategy } from './strategy.js';

const { exits } = faults;
const { seatView } = views;

export interface Player extends ReadyStrategy {
  /** Among the strategies of its job. Its faults carry it. */
  readonly index: number;
  readonly heartbeat: Heartbeat;
}

interface Place {
  /** The game's number, for the report of a fault. */
  readonly game: number;
  readonly seat: number;
  readonly rules: Rules;
  readonly rng: Stream;
  readonly record?: RecordValue;
  /** Set if its choices are timed. */
  readonly stopwatch?: Stopwatch;
  /** Lets a program tell apart the games of an environment that are under way at once. */
  readonly table?: number;
}

/** A strategy in one seat of one game. The view that it is handed shows nothing outside its own `choose`. */
export class Seat {
  private readonly game: number;
  private readonly seat: number;
  private readonly stopwatch: Stopwatch | undefined;
  private readonly context: Context;

  constructor(
    private readonly player: Player,
    { game, seat, rules, rng, record = recordNothing, stopwatch, table }: Place,
  ) {
    const { params, shared } = player;
    this.game = game;
    this.seat = seat;
    this.stopwatch = stopwatch;
    rng.rules = rules;
    const memory = player.strategy.memory ? this.newMemory(rules, table) : undefined;
    this.context = { params, rng, memory, shared, record };
  }

  /** Its card in `round`, where it is to move. */
  choose(round: Round): Card {
    round.showChoice();
    this.markSeat();
    return View.showing(round, () => this.answer(round));
  }

  /** The same for the referee, which has shown the choice to the heartbeat and to the view. */
  answer(round: Round): Card {
    const { player, stopwatch } = this;
    player.heartbeat.markChoice(this.seat);
    let card: unknown;
    try {
      card = stopwatch ? this.chooseOnTheClock(stopwatch) : player.strategy.choose(seatView, this.context);
    } catch (thrown) {
      throw this.placed(faultOfThrown(thrown));
    }
    // Reading the round also puts its rules back in force, should the strategy have played under others.
    if (round.isLegal(card) && exits.attempt === undefined) return card;
    dropPromise(card);
    throw this.placed(takeExitAttempt() ?? new FaultError({ kind: 'illegal', detail: describeIllegal(card) }));
  }

  /** `totals` include the finished round's points. */
  endRound(finished: Round, totals: readonly number[]): void {
    const { seat, player } = this;
    if (!player.strategy.onRoundEnd) return;
    const news = { ...pastRoundOf(finished, 1 << seat), seat, totals: [...totals] };
    this.tell('onRoundEnd', finished, () => player.strategy.onRoundEnd?.(news, this.context));
  }

  endGame(lastRound: Round, totals: readonly number[], { winners, losers }: Ending): void {
    const { seat, player } = this;
    if (!player.strategy.onGameEnd) return;
    const news = { seat, totals: [...totals], win: shareAmong(winners, seat), loss: shareAmong(losers, seat) };
    this.tell('onGameEnd', lastRound, () => player.strategy.onGameEnd?.(news, this.context));
  }

  private chooseOnTheClock(stopwatch: Stopwatch): Card {
    const start = performance.now();
    const card = this.player.strategy.choose(seatView, this.context);
    stopwatch.add(performance.now() - start);
    return card;
  }

  private newMemory(rules: Rules, table: number | undefined): unknown {
    const { strategy, params, heartbeat } = this.player;
    const start = { params, seat: this.seat, rules, ...(table !== undefined && { table }) };
    this.markSeat();
    heartbeat.markMemory(this.seat);
    return this.call(() => strategy.memory?.(start));
  }

  private tell(hook: Hook, round: Round, call: () => unknown): void {
    this.markSeat();
    this.player.heartbeat.markHook(hook, this.seat, round.index);
    const detail = 'a promise, but a game waits for none. Do not make it async';
    if (dropPromise(this.call(call))) throw this.placed(new FaultError({ kind: 'illegal', detail }));
  }

  private call<Result>(call: () => Result): Result {
    try {
      const result = View.showing(undefined, call);
      if (exits.attempt) throw exits.attempt;
      return result;
    } catch (thrown) {
      throw this.placed(faultOfThrown(thrown));
    }
  }

  /** The games of an environment take turns on one thread. */
  private markSeat(): void {
    this.player.heartbeat.markGame(this.game);
    this.player.heartbeat.markSeat(this.seat, this.player.index);
  }

  private placed(error: FaultError): FaultError {
    return error.during(this.player.heartbeat.call());
  }
}

/** Whether it is a promise. Left alone, its rejection would end the thread. */
function dropPromise(returned: unknown): boolean {
  if (returned instanceof Promise) returned.catch(() => {});
  return returned instanceof Promise;
}
