// Takes an analysis from its flags to its files.

import type { Listeners } from '../../experiment/listeners.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import { type Match, matchOf } from '../../run/batch.js';
import { labelsOf } from '../../run/plan.js';
import { isForeign, refuseForeign, withoutForeign } from '../../store/foreign-files.js';
import { REPORT_FILE } from '../../store/result-files.js';
import { RUN_FILE } from '../../store/run-file.js';
import { RunFolder } from '../../store/run-folder.js';
import { InputError } from '../../support/errors.js';
import { shellCommand } from '../../support/shell.js';
import { unlessAborted } from '../../support/stopping.js';
import { quoted } from '../../support/text.js';
import type { Job } from '../../workers/job.js';
import { type WorkerPool, withPool } from '../../workers/worker-pool.js';
import { errorOfJudgedMatch, loadJudge } from '../judge/load.js';
import { reloadForReplay } from '../replay/replay.js';
import { TUNING_FILE } from '../tune/tuning.js';
import { analysisOf, TABLE_FILES, tableFilesOf } from './analysis.js';
import { CostTally } from './cost-tally.js';
import { type Findings, faultsSentence } from './findings.js';
import judgeJob, { type CostedGame } from './judge-job.js';
import measureJob from './measure-job.js';
import { type AnalysisFlags, type AnalysisRequest, readRequest } from './request.js';
import { type Mistake, WorstDecisions } from './worst.js';
import { WORST_FILE, worstOnTable } from './worst-on-table.js';

/** Games finish out of order, so each worker has a few waiting. */
const GAMES_AHEAD = 4;

/** Judges one strategy's decisions in the run at `path`. When aborted it writes nothing, and throws the reason. */
export async function analyze(path: string, flags: AnalysisFlags, listeners: Listeners): Promise<Findings> {
  const request = readRequest(path, flags);
  const { run, cell, strategy, workers, moveTimeout } = request;
  const notify = (message: string): void => listeners.onNotice?.(message);
  const folder = flags.out === undefined ? RunFolder.fresh('analysis') : new RunFolder(flags.out);
  try {
    const held = folder.has(RUN_FILE) ? 'run' : folder.has(TUNING_FILE) && 'tuning';
    if (held) {
      throw new InputError(`${quoted(folder.path)} holds a ${held}, whose report would be lost. Use another folder.`);
    }
    refuseForeign(folder, [...TABLE_FILES, REPORT_FILE, WORST_FILE], []);
    const { plan } = await reloadForReplay(run, notify);
    const judge = await loadJudge(request.judge, moveTimeout, notify);
    const output = run.pluginOutput === 'stderr' ? 'stderr' : 'none';
    const { tally, mistakes } = await withPool({ threads: workers, moveTimeout, output }, (pool) =>
      unlessAborted(judgeDeals(pool, request, matchOf(cell, plan), judge, listeners), listeners.signal),
    );
    const { variant, players } = cell;
    const subject = { variant, players, strategy: labelsOf(run)[strategy], judge: judge.label, seed: run.seed };
    const analysis = analysisOf({ ...subject, out: folder.path }, tally, mistakes);
    if (analysis.faults > 0) notify(faultsSentence(analysis));
    const worst = mistakes.map((mistake) => ({ ...mistake, command: replayCommandFor(path, request, mistake) }));
    const findings = { analysis, worst };
    await writeFiles(folder, findings, request, notify);
    return findings;
  } finally {
    folder.close();
  }
}

async function writeFiles(
  folder: RunFolder,
  findings: Findings,
  { run, cell }: AnalysisRequest,
  notify: (message: string) => void,
): Promise<void> {
  const { analysis, worst } = findings;
  const [{ analysisPage, CHART_FILES }, { renderPage }] = await Promise.all([
    import('./page.js'),
    import('../../report/html/render.js'),
  ]);
  const report = withoutForeign(folder, await renderPage(analysisPage(findings), REPORT_FILE), [], notify);
  // An earlier analysis may have written files that this one does not.
  folder.removeResults([WORST_FILE, ...CHART_FILES].filter((name) => !isForeign(folder, name, [])));
  for (const [name, text] of [...tableFilesOf(analysis), ...report]) folder.write(name, text);
  if (worst.length > 0) folder.write(WORST_FILE, worstOnTable(worst, cell, labelsOf(run), analysis.judge));
}

/** Takes the games' results in their order, so that neither a figure nor the fault reported depends on the workers. */
async function judgeDeals(
  pool: WorkerPool,
  { deals, strategy, workers, mistakes }: AnalysisRequest,
  match: Match,
  judge: StrategyRef,
  { onProgress }: Listeners,
): Promise<{ tally: CostTally; mistakes: Mistake[] }> {
  async function run<Input, Output extends object>(job: Job<Input, Output>, input: Input): Promise<Output> {
    const outcome = await pool.run(job, input);
    if ('fault' in outcome) throw errorOfJudgedMatch(match, judge, outcome.fault);
    return outcome;
  }
  const games = deals.flat();
  const tally = new CostTally();
  const worst = new WorstDecisions(mistakes);
  const running: Promise<CostedGame>[] = [];
  const start = performance.now();
  let sent = 0;
  for (const deal of deals) {
    const costed: CostedGame[] = [];
    while (costed.length < deal.length) {
      while (sent < games.length && running.length < workers * GAMES_AHEAD) {
        running.push(run(judgeJob, { match, judge, strategy, game: games[sent++] }));
        // It is thrown when its turn comes.
        running.at(-1)?.catch(() => {});
      }
      onProgress?.({
        games: sent - running.length,
        totalGames: games.length,
        seconds: (performance.now() - start) / 1000,
      });
      costed.push(await (running.shift() as Promise<CostedGame>));
    }
    tally.addDeal(costed, strategy);
    worst.considerDeal(costed);
  }
  const { seed, rules } = match;
  return {
    tally,
    mistakes: await worst.confirm(({ game: { game, rounds }, decision }, worlds, purpose) =>
      run(measureJob, { seed, game, rules, rounds, decision, worlds, purpose }),
    ),
  };
}

function replayCommandFor(path: string, { run, cell, judge }: AnalysisRequest, { game, decision }: Mistake): string {
  const differs = (key: 'variant' | 'players'): boolean => run.cells.some((other) => other[key] !== cell[key]);
  return shellCommand(
    'replay',
    [path],
    [
      ['variant', differs('variant') && cell.variant],
      ['players', differs('players') && cell.players],
      ['game', game.game],
      ['round', decision.round],
      ['judge', judge],
    ],
  );
}
