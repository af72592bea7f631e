// One pass of a check. It ends its thread, so that the next pass meets the plugin's module afresh.
import { setTimeout as sleep } from 'node:timers/promises';
import { letPluginsFinish, prepare, tearDownAll } from '../../plugins/prepare.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import { harmless } from '../../support/text.js';
import { defineJob } from '../../workers/job.js';
import { filterOutput, NO_OUTPUT, type OutputFilter } from '../../workers/plugin-output.js';
import { type MisspeltHook, misspeltHook } from './hook-names.js';
import { changedVariables, moduleState } from './module-state.js';
import { now, type Observations, Observer } from './observer.js';
import type { CheckPlan } from './plan.js';

export interface PassRequest {
  readonly strategy: StrategyRef;
  readonly plan: CheckPlan;
  /** Forward plays the games twice over; backward plays them once, the last first. */
  readonly direction: 'forward' | 'backward';
}

export interface PassResult {
  /** From the first time through the games. */
  readonly seen: Observations;
  /** For each time through: the digest of the moves, by game. */
  readonly moves: number[][];
  /** After `setup`, and after each time through. */
  readonly states: Map<string, string>[];
  /** The variables that changed after `setup` while nothing was played. */
  readonly stillLoading: string[];
  readonly misspelt: MisspeltHook | undefined;
}

const IDLE_MILLISECONDS = 200;
const USUAL_MILLISECONDS = 500;
/** A slow strategy gets this long to play two rotations of a deal in each cell. */
const MAX_MILLISECONDS = 5000;
/** A strategy that prints at each move would bury the checklist. */
const MAX_PRINTED_LINES = 10;

export default defineJob<PassRequest, PassResult>(import.meta.url, async ({ strategy, plan, direction }, thread) => {
  filterOutput(direction === 'forward' ? firstLines() : NO_OUTPUT);
  const observer = new Observer(plan);
  const [ready] = await prepare([strategy], thread.heartbeat);
  observer.seat(ready, thread.heartbeat);
  const moves: number[][] = [];
  // A program's variables are out of reach.
  const stateNow = async (): Promise<Map<string, string>> =>
    strategy.source.kind === 'program' ? new Map() : moduleState(ready);
  const states = [await stateNow()];
  await sleep(direction === 'forward' ? IDLE_MILLISECONDS : 0);
  const stillLoading = direction === 'forward' ? changedVariables(states[0], await stateNow()) : [];
  const addTime = async (digests: number[]): Promise<void> => {
    moves.push(digests);
    // What the plugin left running has its turn, and a rejection that it left unhandled surfaces.
    await letPluginsFinish();
    states.push(await stateNow());
  };
  await addTime(direction === 'forward' ? playForward(observer, plan) : playBackward(observer, plan.games as number));
  const seen = structuredClone(observer.seen);
  if (direction === 'forward') await addTime(moves[0].map((_, index) => observer.play(index)));
  await tearDownAll(thread.heartbeat);
  return thread.retireWith({ seen, moves, states, stillLoading, misspelt: misspeltHook(ready.strategy) });
});

function playForward(observer: Observer, { games, cells }: CheckPlan): number[] {
  const moves: number[] = [];
  const start = now();
  const hasTime = (): boolean =>
    now() - start < (moves.length < 2 * cells.length ? MAX_MILLISECONDS : USUAL_MILLISECONDS);
  while (games === null ? hasTime() : moves.length < games) moves.push(observer.play(moves.length));
  return moves;
}

function playBackward(observer: Observer, games: number): number[] {
  return Array.from({ length: games }, (_, played) => observer.play(games - 1 - played)).reverse();
}

function firstLines(): OutputFilter {
  const cut = '(The rest of what it prints is left out. "go-boom replay" shows all.)';
  let printed = 0;
  return (text) => {
    const lines = text.trimEnd().split('\n', MAX_PRINTED_LINES + 1 - printed);
    return lines.map((line) => `${printed++ < MAX_PRINTED_LINES ? harmless(line) : cut}\n`).join('');
  };
}
