// Makes strategies ready to play, on the thread that will play them.

import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import type { View } from '../engine/view.js';
import { FaultError, faultOfThrown, takeExitAttempt } from '../player/fault.js';
import { type Heartbeat, refuseWork } from '../player/heartbeat.js';
import type { Player } from '../player/seat.js';
import type { ReadyStrategy, Strategy } from '../player/strategy.js';
import { builtInNamed } from './built-ins.js';
import { withPackageNames } from './bundle-store.js';
import { instanceUrl } from './locate.js';
import type { Program } from './program/program.js';
import type { LoadedPlugin, StrategyRef } from './strategy-ref.js';

/** Past this, the modules that a thread can never let go of are worth a new thread. */
const WORN_HEAP_BYTES = 64 * 2 ** 20;

/** In whatever a module or its `setup` left running: the index of that strategy. */
export const starter = new AsyncLocalStorage<number | undefined>();

/** Whose a teardown is. */
export type TeardownOwner = Pick<StrategyRef, 'label' | 'source'>;

export interface Teardown {
  /** The strategy's, in the job that set it up. */
  readonly index: number;
  /** `busy` during the setup and the teardown. It is also `over` if the setup failed. */
  state: 'busy' | 'due' | 'over';
  ready?: Player;
  program?: Program;
}

/** One for each setup on this thread of a strategy that has a `teardown`. `announce` is told before the setup. */
export const teardowns = { all: [] as Teardown[], announce: (_: TeardownOwner): void => {} };

let prepared = new Map<string, Player>();
let instances = 0;

/**
 * Imports the strategies and runs their `setup`, unless the last call did. Each has its own instance of its modules,
 * so that two sets of parameters for one plugin share no variable. Throws a FaultError.
 */
export async function prepare(strategies: readonly StrategyRef[], heartbeat: Heartbeat): Promise<Player[]> {
  const before = prepared;
  const replaced = [...before.values()];
  prepared = new Map();
  for (const [index, strategy] of strategies.entries()) {
    const key = JSON.stringify([index, strategy.name, strategy.source, strategy.params, strategy.fingerprint]);
    prepared.set(
      key,
      before.get(key) ?? (await setUp(strategy, index, heartbeat, handedOver(replaced[index], strategy))),
    );
  }
  heartbeat.rest();
  return [...prepared.values()];
}

/** The program of a player that is done with, if its process can serve the next. So a tuning starts few. */
function handedOver(player: Player | undefined, { source }: StrategyRef): Program | undefined {
  const teardown = teardowns.all.find(({ ready, state }) => ready === player && state === 'due');
  const program = teardown?.program;
  if (!teardown || !program?.canBeReplacedBy(source)) return undefined;
  teardown.state = 'over';
  return program;
}

/** Lets `use` set up instances that play nothing else, each in place of the last. Throws a FaultError. */
export async function withOwnInstances<Result>(
  strategy: StrategyRef,
  index: number,
  heartbeat: Heartbeat,
  use: (next: () => Promise<Player>) => Promise<Result>,
): Promise<Result> {
  let player: Player | undefined;
  async function end(): Promise<void> {
    const teardown = player && teardowns.all.find(({ ready }) => ready === player);
    // The instance that plays has the same teardown, and its failure is told.
    if (teardown) await tearDown(teardown, heartbeat).catch(() => {});
  }
  return use(async () => {
    const program = handedOver(player, strategy);
    await end();
    player = await setUp(strategy, index, heartbeat, program);
    return player;
  }).finally(end);
}

async function setUp(
  { label, source, name, params: given }: StrategyRef,
  index: number,
  heartbeat: Heartbeat,
  before?: Program,
): Promise<Player> {
  const strategy =
    source.kind === 'built-in'
      ? builtInNamed(name).strategy
      : ((await importInstance(source, index, heartbeat, before)) as Strategy);
  const params = Object.freeze({ ...given });
  const teardown: Teardown = { index, state: 'busy' };
  if (strategy.teardown) {
    teardowns.all.push(teardown);
    teardowns.announce({ label, source });
  }
  heartbeat.markLoading(index, 'setup');
  return loadingStep(heartbeat, async () => {
    try {
      if (heartbeat.isEnding) refuseWork();
      teardown.ready = { strategy, params, shared: await strategy.setup?.(params), index, heartbeat };
      if (source.kind === 'program') teardown.program = teardown.ready.shared as Program;
      return teardown.ready;
    } finally {
      teardown.state = teardown.ready ? 'due' : 'over';
    }
  });
}

/** Runs it, if it is due. Throws a FaultError. */
export async function tearDown(teardown: Teardown, heartbeat: Heartbeat): Promise<void> {
  const { index, state, ready } = teardown;
  if (state !== 'due') return;
  teardown.state = 'busy';
  heartbeat.markLoading(index, 'teardown');
  await loadingStep(heartbeat, async () => ready?.strategy.teardown?.(ready.shared)).finally(() => {
    teardown.state = 'over';
  });
}

/** For a job that does not leave the teardowns to the pool. Throws the first FaultError. */
export async function tearDownAll(heartbeat: Heartbeat): Promise<void> {
  const errors: unknown[] = [];
  if (teardowns.all.length > 0) prepared.clear();
  for (const teardown of teardowns.all) await tearDown(teardown, heartbeat).catch((error) => errors.push(error));
  if (errors.length > 0) throw errors[0];
}

/** A program in a new process, or the default export of a new instance of a bundle, whose stacks then show `index`. */
export function importInstance(
  source: LoadedPlugin,
  index: number,
  heartbeat: Heartbeat,
  before?: Program,
): Promise<unknown> {
  heartbeat.markLoading(index, 'module');
  return loadingStep(heartbeat, async () => {
    if (source.kind === 'program')
      return (await import('./program/program.js')).programStrategy(source, heartbeat, before);
    const { default: value } = await import(instanceUrl(source.bundleUrl, index, instances++));
    // CommonJS that was compiled from an ES module keeps the default export one level down.
    return value?.choose === undefined && value?.default !== undefined ? value.default : value;
  });
}

async function loadingStep<Result>(heartbeat: Heartbeat, step: () => Promise<Result>): Promise<Result> {
  const call = heartbeat.call();
  let error: FaultError | undefined;
  try {
    const result = await starter.run(call.strategy, step);
    // Or the first games would race a file that the plugin reads without `await`.
    await letPluginsFinish();
    error = takeExitAttempt();
    if (!error) return result;
  } catch (thrown) {
    error = faultOfThrown(thrown);
  }
  const detail = withPackageNames(error.fault.detail);
  throw new FaultError({ ...error.fault, detail, ...call }, error.pluginStack);
}

/** Turns the event loop, until the files that plugins are reading or writing are done with. */
export async function letPluginsFinish(): Promise<void> {
  await setImmediate();
  while (process.getActiveResourcesInfo().some((name) => /^(?:FS|Close)Req/.test(name))) await setTimeout(1);
}

/**
 * Node never unloads a module, and a tuning brings thousands of instances that never come back. Ending the thread is
 * also what runs the teardown of a strategy that is no longer played.
 */
export function isThreadWorn(): boolean {
  const playing = new Set(prepared.values());
  if (teardowns.all.some(({ state, ready }) => state === 'due' && ready && !playing.has(ready))) return true;
  if (instances <= prepared.size) return false;
  const { used_heap_size: heap, external_memory: external } = getHeapStatistics();
  return heap + external > WORN_HEAP_BYTES;
}

/** Makes a call into a plugin. */
export type Guard = <Result>(call: () => Result, view?: View) => Result;

/** The strategy with each call of its `memory`, its `choose` and its hooks made through `guard`. */
export function guarded({ strategy, params, shared }: ReadyStrategy, guard: Guard): ReadyStrategy {
  const wrapped: Strategy = {
    name: strategy.name,
    memory: strategy.memory && ((start) => guard(() => strategy.memory?.(start))),
    choose: (view, context) => guard(() => strategy.choose(view, context), view),
    onRoundEnd: strategy.onRoundEnd && ((round, context) => guard(() => strategy.onRoundEnd?.(round, context))),
    onGameEnd: strategy.onGameEnd && ((game, context) => guard(() => strategy.onGameEnd?.(game, context))),
  };
  return { strategy: wrapped, params, shared };
}
