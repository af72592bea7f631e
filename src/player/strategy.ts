import type { Card } from '../engine/cards.js';
import type { Rng } from '../engine/random.js';
import type { PastRound } from '../engine/records.js';
import type { Rules } from '../engine/rules.js';
import type { View } from '../engine/view.js';
import type { RecordValue } from './recorder.js';

export type ParamValue = number | string | boolean;

export interface ParamSpec {
  readonly default: ParamValue;
  readonly description?: string;
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
  readonly choices?: readonly ParamValue[];
  /** The value is a path, and the file's content is part of the strategy's fingerprint. */
  readonly file?: boolean;
}

export type ParamSpecs = Readonly<Record<string, ParamSpec>>;

type Widened<Value> = Value extends number ? number : Value extends string ? string : boolean;

/** The values of the parameters that `Specs` declares. */
export type Params<Specs extends ParamSpecs = ParamSpecs> = {
  readonly [Name in keyof Specs]: Widened<Specs[Name]['default']>;
};

export interface Context<Specs extends ParamSpecs = ParamSpecs, Memory = unknown, Shared = unknown> {
  readonly params: Params<Specs>;
  /** This seat's own stream. Play that takes its chance from here alone is repeatable. */
  readonly rng: Rng;
  /** What `memory` returned for this seat and game. */
  readonly memory: Memory;
  /** What `setup` returned. */
  readonly shared: Shared;
  /** A game always gives it. A program that calls a strategy itself may leave it out. */
  readonly record?: RecordValue;
}

export interface GameContext<Specs extends ParamSpecs = ParamSpecs, Memory = unknown, Shared = unknown>
  extends Context<Specs, Memory, Shared> {
  /** Adds to a statistic of the strategy's own, which a run reports in records.csv. */
  readonly record: RecordValue;
}

/** A finished round, as one seat saw it. */
export interface RoundEnd extends PastRound {
  seat: number;
  /** By seat, with this round's points. */
  totals: number[];
}

export interface GameEnd {
  seat: number;
  /** By seat. */
  totals: number[];
  /** The seat's part of the game's one win: 1, 0, or a share of a tie. */
  win: number;
  loss: number;
}

interface Members<Specs extends ParamSpecs, Memory, Shared, GivenContext> {
  readonly name: string;
  /** Only of a built-in, whose fingerprint is made of it: raised whenever its play changes. */
  readonly revision?: number;
  readonly description?: string;
  readonly params?: Specs;
  /** Runs once for each worker, before any game. */
  setup?(params: Params<Specs>): Shared | Promise<Shared>;
  /** Called afresh for each seat in each game. */
  memory?(start: { params: Params<Specs>; seat: number; rules: Rules }): Memory;
  /** Returns one of `view.legal`. Called only when there are two or more. */
  choose(view: View, context: GivenContext): Card;
  /** A number for each of `view.legal`, higher being better. */
  rate?(view: View, context: GivenContext): number[];
  /** Called after each round, the last too, for each seat that the strategy holds. */
  onRoundEnd?(round: RoundEnd, context: GivenContext): void;
  /** Called after each game, for each seat that the strategy holds. */
  onGameEnd?(game: GameEnd, context: GivenContext): void;
  /** Runs once for each `setup`, however the worker's work ends. It may be async. */
  teardown?(shared: Shared): unknown;
}

export interface Strategy<Specs extends ParamSpecs = ParamSpecs, Memory = unknown, Shared = unknown>
  extends Members<Specs, Memory, Shared, Context<Specs, Memory, Shared>> {}

/** Whether it is told of the ends of rounds or of games. */
export function hasHooks({ onRoundEnd, onGameEnd }: Strategy): boolean {
  return onRoundEnd !== undefined || onGameEnd !== undefined;
}

/** Returns its argument: it is only there so that an editor can work out the types. */
export function defineStrategy<Specs extends ParamSpecs = Record<never, never>, Memory = undefined, Shared = undefined>(
  strategy: Members<Specs, Memory, Shared, GameContext<Specs, Memory, Shared>>,
): Strategy<Specs, Memory, Shared> {
  return strategy;
}

/** A strategy that is ready to play: its parameters are checked and its `setup` has run. */
export interface ReadyStrategy {
  readonly strategy: Strategy;
  readonly params: Params;
  readonly shared: unknown;
}
