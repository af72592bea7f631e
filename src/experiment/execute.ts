// Takes a run from its plan to its results, starting again whenever a strategy is excluded.

import { RemoteError } from '../options/redis-address.js';
import { faultLine, positionLine } from '../plugins/fault-text.js';
import { exclusionNote, type ReportInput, repeatCommand, reportFilesOf, reportInputOf } from '../report/input.js';
import { type Match, matchOf, seatsOf } from '../run/batch.js';
import { cellName, type Plan, type PlayablePlan } from '../run/plan.js';
import { mayExclude, withStrategies } from '../run/planning.js';
import { loadStrategies } from '../run/scheduler.js';
import { dealsFor, gamesPerDeal } from '../run/seating.js';
import type { Execution } from '../run/settings.js';
import { sum } from '../stats/sums.js';
import type { Checkpoint } from '../store/checkpoint.js';
import { logNames } from '../store/log-files.js';
import { csvFilesOf, REPORT_FILE } from '../store/result-files.js';
import { RUN_FILE } from '../store/run-file.js';
import type { RunFolder } from '../store/run-folder.js';
import { RunError, systemReason } from '../support/errors.js';
import { shellCommand } from '../support/shell.js';
import { quoted } from '../support/text.js';
import { StrategyError } from '../workers/strategy-error.js';
import { noteUnusedRedis, withExecutor } from './executor.js';
import type { Listeners } from './listeners.js';
import { playRemaining } from './play-remaining.js';
import { RunState } from './run-state.js';

/** What the folder holds from before. */
export interface Earlier {
  /** Its result files. */
  readonly files: readonly string[];
  /** The run to go on with, which keeps the paths that it was stored with. Without one, any run there is replaced. */
  readonly run?: { readonly plan: Plan; readonly checkpoint: Checkpoint };
}

export async function executeRun(
  folder: RunFolder,
  firstPlan: PlayablePlan,
  earlier: Earlier,
  execution: Execution,
  listeners: Listeners,
): Promise<ReportInput> {
  const hasGames = earlier.run?.checkpoint.tallies.some(({ deals }) => deals > 0) ?? false;
  noteUnusedRedis(execution, listeners);
  for (let [plan, before] = [firstPlan, earlier]; ; ) {
    try {
      return await attempt(folder, plan, before, execution, listeners);
    } catch (error) {
      if (!(error instanceof StrategyError && isExcludable(plan, error))) throw withNextStep(error, folder, plan);
      if (hasGames) throw refusalToExclude(error, folder, plan);
      const exclusion = { strategy: error.label, reason: exclusionReason(error, plan) };
      listeners.onNotice?.(exclusionNote(exclusion));
      before = { files: [...before.files, ...(plan.pluginOutput === 'files' ? logNames(plan) : [])] };
      const rest = plan.strategies.toSpliced(error.strategy, 1);
      plan = withStrategies({ ...plan, excluded: [...plan.excluded, exclusion] }, rest);
    }
  }
}

async function attempt(
  folder: RunFolder,
  plan: PlayablePlan,
  earlier: Earlier,
  execution: Execution,
  listeners: Listeners,
): Promise<ReportInput> {
  const matches = plan.cells.map((cell) => matchOf(cell, plan));
  const deals = plan.cells.map(({ players }) => dealsFor(plan.games, players));
  const dealsBefore = (match: Match): number => sum(deals.slice(0, matches.indexOf(match)));
  return withExecutor(execution, plan.moveTimeout, listeners, dealsBefore, async (executor) => {
    // Before the folder changes, so that a plugin whose setup fails does not cost the run that is there.
    const setupLogs = await loadStrategies(
      executor,
      matches[0],
      sum(deals),
      listeners.signal ?? new AbortController().signal,
    );
    const state = new RunState(folder, earlier.run?.plan ?? plan, earlier.files, earlier.run?.checkpoint);
    try {
      if (!earlier.run) state.logs.append(setupLogs);
      await playRemaining(state, matches, executor, listeners);
      await executor.close();
      return await writeResults(state, plan.report && !execution.skipsReport, listeners);
    } finally {
      state.close();
    }
  });
}

async function writeResults(state: RunState, hasReport: boolean, { onNotice }: Listeners): Promise<ReportInput> {
  const input = reportInputOf(state.plan, state, state.folder.path);
  const { results } = input;
  const report = hasReport && results.summary.length > 0 ? await reportFilesOf(input) : [];
  state.saveResults(new Map([...csvFilesOf(results), ...report]), !results.partial, onNotice);
  for (const warning of input.warnings) onNotice?.(warning);
  return { ...input, reportPath: state.files.includes(REPORT_FILE) ? state.folder.pathOf(REPORT_FILE) : undefined };
}

/** A run cannot do without its field or its last strategy. */
function isExcludable(plan: Plan, { strategy }: StrategyError): boolean {
  return mayExclude(plan) && plan.strategies.length > 1 && strategy < plan.strategies.length;
}

/** It names no game, since the games are numbered anew once the run starts again. */
function exclusionReason({ match, fault, source }: StrategyError, plan: Plan): string {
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

function refusalToExclude(error: StrategyError, folder: RunFolder, plan: Plan): unknown {
  const others = repeatCommand({ ...plan, strategies: plan.strategies.toSpliced(error.strategy, 1) });
  error.message += `\nExcluding it would discard the games that the run has finished. For a new run without it: ${others}`;
  return withNextStep(error, folder, plan);
}

function withNextStep(error: unknown, folder: RunFolder, { cells }: Plan): unknown {
  const { path } = folder;
  const resume = folder.has(RUN_FILE) && shellCommand('resume', [path]);
  if (error instanceof StrategyError && error.fault.position) {
    const replay = shellCommand(
      'replay',
      [path],
      [
        ['game', error.fault.position.game],
        ['variant', cells.length > 1 && error.match.variant],
        ['players', cells.length > 1 && error.match.players],
      ],
    );
    error.message += `\nSee it again with: ${replay}`;
  } else if (error instanceof RemoteError && resume) {
    error.message += ` Go on with: ${resume} ${error.redisFlag}`;
  } else if (error instanceof Error && 'syscall' in error) {
    const problem = `Cannot write to ${quoted(path)}: ${systemReason(error)}.`;
    const next = resume ? `go on with: ${resume}` : 'start again.';
    return new RunError(`${problem} Once that is mended, ${next}`, { cause: error });
  }
  return error;
}
