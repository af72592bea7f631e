// The strategies that a learner plays against, and the calls into them.
import type { Card } from '../engine/cards.js';
import { ASKED_SLOT } from '../engine/constants.js';
import { engine } from '../engine/module.js';
import { Priorities } from '../engine/priorities.js';
import type { Rng } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Rules } from '../engine/rules.js';
import type { View } from '../engine/view.js';
import { callHook, callStrategy, faultOfChoice } from '../player/calls.js';
import type { Hook } from '../player/fault.js';
import { formFinder } from '../player/forms.js';
import type { Heartbeat } from '../player/heartbeat.js';
import { recordNothing } from '../player/recorder.js';
import { type Context, hasHooks, type ReadyStrategy, type Strategy } from '../player/strategy.js';

/** A strategy in a seat where it is called, for one game. */
export interface Opponent {
  readonly index: number;
  readonly seat: number;
  readonly strategy: Strategy;
  readonly context: Context;
}

/** Its calls throw a FaultError. */
export class Opponents {
  /** The one strategy that the engine plays itself, once one with priorities has been called. */
  private played: { readonly index: number; readonly priorities: Priorities } | undefined;

  constructor(
    readonly strategies: readonly ReadyStrategy[],
    private readonly rules: Rules,
    readonly heartbeat: Heartbeat,
  ) {}

  isPlayedByEngine(index: number): boolean {
    if (this.played) return this.played.index === index;
    const ready = this.strategies[index];
    const priorities =
      ready.strategy.memory || hasHooks(ready.strategy) ? undefined : formFinder(ready, this.rules)?.();
    if (priorities instanceof Priorities) this.played = { index, priorities };
    return this.played !== undefined;
  }

  /** Any other strategy may have used their slot. */
  installPriorities(): void {
    this.played?.priorities.install(ASKED_SLOT);
  }

  /** `table` lets a program tell apart the games that are under way at once. */
  seat(index: number, seat: number, table: number, rng: Rng): Opponent {
    const { strategy, params, shared } = this.strategies[index];
    const start = { params, seat, rules: this.rules, table };
    this.heartbeat.markSeat(seat, index);
    this.heartbeat.markMemory(seat);
    const memory = callStrategy(this.heartbeat, () => strategy.memory?.(start));
    return { index, seat, strategy, context: { params, rng, memory, shared, record: recordNothing } };
  }

  ask({ index, seat, strategy, context }: Opponent, round: Round, view: View): Card {
    engine.showChoice(round.at, seat);
    this.heartbeat.markSeat(seat, index);
    this.heartbeat.markChoice(seat);
    const card = callStrategy(this.heartbeat, () => strategy.choose(view, context));
    if (round.isLegal(card)) return card;
    throw faultOfChoice(card).during(this.heartbeat.call());
  }

  tell<Name extends Hook>(
    { index, seat, strategy, context }: Opponent,
    hook: Name,
    round: number,
    news: () => Parameters<NonNullable<Strategy[Name]>>[0],
  ): void {
    const listener = strategy[hook] as ((news: unknown, context: Context) => unknown) | undefined;
    if (!listener) return;
    this.heartbeat.markSeat(seat, index);
    this.heartbeat.markHook(hook, seat, round);
    callHook(this.heartbeat, () => listener.call(strategy, news(), context));
  }
}
