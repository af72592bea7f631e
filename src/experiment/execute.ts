// Takes a run from its settings to its results, starting again whenever a strategy is excluded.

import { cellName } from '../engine/variants.js';
import type { Spec } from '../options/option.js';
import { faultLine, positionLine } from '../plugins/fault-text.js';
import { exclusionNote, planNotes } from '../report/run/input.js';
import type { Results } from '../results/tables.js';
import { seatsOf } from '../run/batch.js';
import { type Plan, repeatCommand } from '../run/plan.js';
import { type Directories, mayExclude, planExperiment, withStrategies } from '../run/planning.js';
import { gamesPerDeal } from '../run/seating.js';
import { experimentOf } from '../run/settings.js';
import { Folder, withFolder } from '../store/folder.js';
import { claimFolder, type Done, runTask } from '../store/task.js';
import { shellCommand } from '../support/shell.js';
import type { Session } from '../workers/session.js';
import { StrategyError } from '../workers/strategy-error.js';
import { noteUnusedRedis } from './executor.js';
import { RunState } from './run-state.js';

export async function startRun(spec: Spec, session: Session, directories: Directories = {}): Promise<Done<Results>> {
  const experiment = experimentOf(spec, directories.directory);
  const { options } = experiment;
  const plan = await planExperiment(experiment, session, directories);
  return withFolder(options.out ?? Folder.freshPath(plan.command), 'run', async (folder) => {
    const state = new RunState(folder, plan, options, session);
    claimFolder(folder, state, options.force);
    for (const { text } of planNotes(plan)) session.notify(text);
    return executeRun(state);
  });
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
      if (!isExcludable(plan, error)) throw withReplay(error, state);
      if (hasGames) {
        error.message += `\nExcluding it would discard the games that the run has finished. For a new run without it: ${repeatCommand({ ...plan, strategies: others })}`;
        throw withReplay(error, state);
      }
      const exclusion = { strategy: error.label, reason: exclusionReason(error, plan) };
      session.notify(exclusionNote(exclusion).text);
      state = new RunState(
        folder,
        withStrategies({ ...plan, excluded: [...plan.excluded, exclusion] }, others),
        options,
        session,
      );
    }
  }
}

/** A run cannot do without its field or its last strategy. */
function isExcludable(plan: Plan, { strategy }: StrategyError): boolean {
  return mayExclude(plan) && plan.strategies.length > 1 && strategy < plan.strategies.length;
}

/** It names no game, since the games are numbered anew once the run starts again. */
function exclusionReason({ cast: match, fault, source }: StrategyError, plan: Plan): string {
  if (!fault.position) return faultLine(fault, source);
  const deals = Math.floor(fault.position.game / gamesPerDeal(seatsOf(match))) + 1;
  const variants = plan.variants.filter(({ label }) => label === match.variant).map(({ base, ...variant }) => variant);
  const table = {
    variants,
    sweeps: [],
    rankBy: null,
    anchor: null,
    players: [match.players],
    games: deals * match.players,
    gamesCsv: false,
  };
  const command = repeatCommand({ ...plan, ...table, command: 'tournament', onFault: 'stop' });
  const timeout = fault.kind === 'timeout' ? ` --move-timeout ${plan.moveTimeout}` : '';
  return `${faultLine(fault, source)} (${cellName(match)}, ${positionLine(fault.position, fault.phase)}). See it with: ${command}${timeout}`;
}

function withReplay(error: StrategyError, { folder, plan }: RunState): StrategyError {
  const { fault, cast } = error;
  if (!fault.position) return error;
  const cell = plan.cells.length > 1 && { variant: cast.variant, players: cast.players };
  error.message += `\nSee it again with: ${shellCommand('replay', [folder.path], { game: fault.position.game, ...cell })}`;
  return error;
}
