// Plays a few games a second time, to find the plugins whose games a seed does not repeat.

import type { GameEvent } from '../engine/records.js';
import { letPluginsFinish } from '../plugins/prepare.js';
import { isPlugin, type StrategyRef } from '../plugins/strategy-ref.js';
import { filterOutput, NO_OUTPUT } from '../workers/plugin-output.js';
import type { MatchTable } from './match-table.js';

/** A thread may spend this long on it, and this share of its time beyond that. */
const FREE_MS = 40;
const SHARE = 0.01;
const MOST_IN_A_BATCH = 32;

// For the whole thread, so that a sweep of many cells pays no more than one cell.
const started = performance.now();
const checkedLabels = new Set<string>();
let spentMs = 0;
let checkedGames = 0;

export class RepeatCheck {
  wantsMore = true;
  /** By game, as it was first played. */
  readonly #kept = new Map<number, GameEvent[]>();
  /** The plugins of which this thread has checked no game. Each gets one, whatever that costs. */
  readonly #unchecked: Set<number>;
  #first: [game: number, events: GameEvent[]] | undefined;
  #affordable = 0;

  constructor(
    readonly matchTable: MatchTable,
    readonly strategies: readonly StrategyRef[],
  ) {
    const isUnchecked = (strategy: StrategyRef): boolean => isPlugin(strategy) && !checkedLabels.has(strategy.label);
    this.#unchecked = new Set([...strategies.keys()].filter((index) => isUnchecked(strategies[index])));
  }

  startBatch(): void {
    const allowedMs = FREE_MS + SHARE * (performance.now() - started) - spentMs;
    const games = checkedGames > 0 ? Math.floor(allowedMs / (spentMs / checkedGames)) : 0;
    this.#affordable = Math.min(games, MOST_IN_A_BATCH);
    this.wantsMore = this.#affordable > 0 || this.#unchecked.size > 0;
  }

  /** Keeps the game that was just played, if it is worth playing again. */
  consider(game: number): void {
    const { lineup } = this.matchTable.seating;
    // A hook may count on being told of each game once.
    if (this.matchTable.table.hasHooks) return;
    const isFirst = lineup.some((index) => this.#unchecked.has(index));
    if (!isFirst && !(this.#affordable > 0 && lineup.some((index) => isPlugin(this.strategies[index])))) return;
    this.keep(game);
    for (const index of lineup) if (this.#unchecked.delete(index)) checkedLabels.add(this.strategies[index].label);
    this.wantsMore = --this.#affordable > 0 || this.#unchecked.size > 0;
  }

  keep(game: number): void {
    const start = performance.now();
    this.#kept.set(game, this.#events());
    spentMs += performance.now() - start;
  }

  /** Plays the kept games again, and gives the strategies that chose otherwise. */
  async playAgain(): Promise<number[]> {
    if (this.#kept.size === 0) return [];
    // The first game is played again and again, since a plugin that is still loading changes its play only later.
    this.#first ??= [...this.#kept][0];
    this.#kept.set(...this.#first);
    // Whatever a plugin was waiting for has its chance to change its play.
    await letPluginsFinish();
    const start = performance.now();
    const filter = filterOutput(NO_OUTPUT);
    const culprits = [...this.#kept].flatMap(([game, events]) => this.#firstToDiffer(game, events) ?? []);
    filterOutput(filter);
    spentMs += performance.now() - start;
    checkedGames += this.#kept.size;
    this.#kept.clear();
    return [...new Set(culprits)];
  }

  /** The cards are the same, so the first event to differ is a strategy's choice. */
  #firstToDiffer(game: number, before: readonly GameEvent[]): number | undefined {
    const fault = this.matchTable.tryToPlay(game);
    const events = this.#events();
    const differing = events.find(({ card }, index) => card !== before[index]?.card);
    return differing ? this.matchTable.seating.lineup[differing.seat] : fault?.strategy;
  }

  #events(): GameEvent[] {
    return this.matchTable.table.game.records().flatMap(({ events }) => events);
  }
}
