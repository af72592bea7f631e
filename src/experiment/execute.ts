// Takes a run from its settings to its results, starting again whenever a strategy is excluded.

import { isDeepStrictEqual } from 'node:util';
import { cellName } from '../engine/rules.js';
import type { Spec } from '../options/option.js';
import { faultLine, positionLine } from '../plugins/fault-text.js';
import { exclusionNote, planNotes } from '../report/run/input.js';
import type { Results } from '../results/tables.js';
import { planWithMoves } from '../run/moves.js';
import { type Exclusion, type Plan, repeatCommand } from '../run/plan.js';
import { type Directories, mayExclude, planExperiment, withStrategies } from '../run/planning.js';
import { experimentOf } from '../run/settings.js';
import { Folder, withFolder } from '../store/folder.js';
import { claimFolder, type Done, runTask } from '../store/task.js';
import { shellCommand } from '../support/shell.js';
import type { Session } from '../workers/session.js';
import { StrategyError } from '../workers/strategy-error.js';
import { noteUnusedRedis } from './executor.js';
import { dropLatecomers } from './join.js';
import { RunState } from './run-state.js';

export async function startRun(spec: Spec, session: Session, directories: Directories = {}): Promise<Done<Results>> {
  const experiment = experimentOf(spec, directories.directory);
  const { options } = experiment;
  const plan = await planExperiment(experiment, session, directories);
  return withFolder(options.out ?? Folder.freshPath(plan.command), 'run', async (folder) => {
    claimFolder(folder, new RunState(folder, plan, options, session), options.force);
    dropLatecomers(folder);
    for (const { text } of planNotes(plan)) session.notify(text);
    return executeRun(new RunState(folder, await planWithMoves(plan, session), options, session));
  });
}

/** Ends a run of latecomers that has none left. */
export class AllExcluded extends Error {
  constructor(readonly excluded: readonly Exclusion[]) {
    super();
  }
}

export async function executeRun(first: RunState): Promise<Done<Results>> {
  const { folder, options, session } = first;
  const hasGames = first.games > 0;
  noteUnusedRedis(options, session);
  for (let state = first; ; ) {
    const { plan } = state;
    try {
      return await runTask(state, folder, session, state.isNew);
    } catch (error) {
      if (!(error instanceof StrategyError)) throw error;
      const others = plan.strategies.toSpliced(error.strategy, 1);
      if (!isExcludable(state, error)) throw withReplay(error, state);
      if (hasGames) {
        error.message += `\nExcluding it would discard the games that the run has finished. For a new run without it: ${repeatCommand({ ...plan, strategies: others })}`;
        throw withReplay(error, state);
      }
      const exclusion = { strategy: error.label, reason: exclusionReason(error, plan) };
      session.notify(exclusionNote(exclusion).text);
      const excluded = [...plan.excluded, exclusion];
      if (others.length === 0) throw new AllExcluded(excluded);
      const smaller = withStrategies({ ...plan, excluded }, others);
      const hasSameTable = isDeepStrictEqual(smaller.cells[0], plan.cells[0]);
      state = new RunState(folder, hasSameTable ? smaller : await planWithMoves(smaller, session), options, session);
    }
  }
}

/** A run cannot do without its field or, unless it is that of latecomers, its last strategy. */
function isExcludable({ plan, folder }: RunState, { strategy }: StrategyError): boolean {
  const hasOthers = plan.strategies.length > 1 || folder.home !== folder.path;
  return mayExclude(plan) && hasOthers && strategy < plan.strategies.length;
}

/** It names no game, since the games are numbered anew once the run starts again. */
function exclusionReason({ cast, fault, source, strategy }: StrategyError, plan: Plan): string {
  if (!fault.position) return faultLine(fault, source);
  const variant = plan.variants.find(({ label }) => label === cast.variant)?.text;
  const flags = {
    variant: variant !== 'standard' && variant,
    players: cast.players,
    'move-timeout': fault.kind === 'timeout' && plan.moveTimeout,
  };
  const command = shellCommand('check', [plan.strategies[strategy].relativeText], flags);
  return `${faultLine(fault, source)} (${cellName(cast)}, ${positionLine(fault.position, fault.phase)}). Look for it with: ${command}`;
}

function withReplay(error: StrategyError, { folder, plan }: RunState): StrategyError {
  const { fault, cast } = error;
  if (!fault.position) return error;
  const cell = plan.cells.length > 1 && { variant: cast.variant, players: cast.players };
  error.message += `\nSee it again with: ${shellCommand('replay', [folder.path], { game: fault.position.game, ...cell })}`;
  return error;
}
