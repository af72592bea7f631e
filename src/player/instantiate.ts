import type { Card } from '../engine/cards.js';
import type { Rng, Stream } from '../engine/random.js';
import { Round } from '../engine/round.js';
import { seatView, type View } from '../engine/view.js';
import { resolveParams } from './params.js';
import { type RecordValue, recordNothing } from './recorder.js';
import type { Context, GameEnd, ParamSpecs, Params, RoundEnd, Strategy } from './strategy.js';

/** The context that the caller was itself given, or any object with an `rng`; or the `rng` itself. */
type Caller = Rng | { readonly rng: Rng; readonly record?: RecordValue };

/** A strategy with its parameters set, for another strategy or a script to call. */
export interface Instance {
  choose(view: View, context: Caller): Card;
  /** A number for each of `view.legal`, higher being better. It is there if the strategy has a `rate`. */
  rate?(view: View, context: Caller): number[];
  /** The next three do nothing if the strategy lacks them. The caller passes on its own. */
  onRoundEnd(round: RoundEnd, context: Caller): void;
  onGameEnd(game: GameEnd, context: Caller): void;
  teardown(): Promise<void>;
  /** Settles once an async `setup` has finished. Only such a strategy needs it awaited. */
  readonly ready: Promise<void>;
}

/**
 * Runs the strategy's `setup` and returns it ready to choose. It gets a `memory` of its own for each seat and `rng`
 * that it is called with: since each game has new `rng`s, one instance serves any number of games.
 */
export function instantiate<Specs extends ParamSpecs, Memory, Shared>(
  strategy: Strategy<Specs, Memory, Shared>,
  given?: Partial<Params<Specs>>,
): Instance {
  const params = resolveParams(strategy, given) as Params<Specs>;
  let shared = strategy.setup?.(params) as Shared;
  let waiting = shared instanceof Promise;
  const ready = Promise.resolve(shared).then((value) => {
    shared = value;
    waiting = false;
  });
  const memories = new WeakMap<Rng, Memory[]>();
  let tornDown: Promise<void> | undefined;

  function memoryFor(seat: number, view: View | undefined, rng: Rng): Memory {
    const bySeat = memories.get(rng) ?? [];
    memories.set(rng, bySeat);
    if (!(seat in bySeat)) {
      const rules = view?.rules ?? (rng as Partial<Stream>).rules ?? Round.lastRules;
      bySeat[seat] = strategy.memory?.({ params, seat, rules }) as Memory;
    }
    return bySeat[seat];
  }

  function checkCall(context: unknown, call: string): void {
    if (waiting)
      throw new Error(`${strategy.name} has an async setup. Await the instance's "ready" in your own setup.`);
    if (!context) throw new TypeError(`Pass the context or an rng to ${strategy.name}: ${call}(view, context).`);
  }

  /** A hook has no view, and is about the real game. */
  function ownContext(context: Caller, view: View | undefined, seat?: number): Context<Specs, Memory, Shared> {
    const rng = 'rng' in context ? context.rng : context;
    const memory = (strategy.memory ? memoryFor(view?.seat ?? (seat as number), view, rng) : undefined) as Memory;
    const record = ('rng' in context && (!view || view === seatView) && context.record) || recordNothing;
    return { params, rng, memory, shared, record };
  }

  const instance: Instance = {
    ready,
    choose(view, context) {
      checkCall(context, 'choose');
      return view.legalCount === 1 ? view.legalAt(0) : strategy.choose(view, ownContext(context, view));
    },
    onRoundEnd(round, context) {
      checkCall(context, 'onRoundEnd');
      return strategy.onRoundEnd?.(round, ownContext(context, undefined, round.seat));
    },
    onGameEnd(end, context) {
      checkCall(context, 'onGameEnd');
      return strategy.onGameEnd?.(end, ownContext(context, undefined, end.seat));
    },
    teardown() {
      tornDown ??= ready.then(async () => void (await strategy.teardown?.(shared)));
      return tornDown;
    },
  };
  if (strategy.rate) {
    instance.rate = (view, context) => {
      checkCall(context, 'rate');
      const ratings = strategy.rate?.(view, ownContext(context, view));
      const isRating = (rating: unknown): boolean => typeof rating === 'number' && !Number.isNaN(rating);
      if (Array.isArray(ratings) && ratings.length === view.legalCount && ratings.every(isRating)) return ratings;
      throw new TypeError(`${strategy.name}'s rate must return an array with a number for each card of view.legal.`);
    };
  }
  return instance;
}
