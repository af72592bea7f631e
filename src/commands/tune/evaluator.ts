// Plays a tuning's candidates against the field.

import { withExecutor } from '../../experiment/executor.js';
import type { Listeners } from '../../experiment/listeners.js';
import { CellFigures } from '../../results/cell-figures.js';
import { type Executor, matchOf, seatsOf } from '../../run/batch.js';
import { playRanges } from '../../run/scheduler.js';
import { gamesPerDeal } from '../../run/seating.js';
import type { Execution } from '../../run/settings.js';
import type { Point } from '../../stats/evolution.js';
import { shellCommand } from '../../support/shell.js';
import { TallyTotal } from '../../tally/tally.js';
import { StrategyError } from '../../workers/strategy-error.js';
import type { TuningPlan } from './plan.js';

/** All points play the same deals. Each `stage` has a seed, and so deals, of its own. Throws when aborted. */
export type CandidateEvaluator = (
  stage: string,
  points: readonly Point[],
  deals: number,
  gamesBefore: number,
) => Promise<CellFigures>;

export async function withEvaluator(
  plan: TuningPlan,
  execution: Execution,
  listeners: Listeners,
  use: (evaluate: CandidateEvaluator) => Promise<void>,
): Promise<void> {
  const { run, cell, candidates, budget } = plan;
  const { signal, onProgress } = listeners;
  const started = performance.now();
  let lastPoints: readonly Point[] = [];

  const evaluatorOn =
    (executor: Executor): CandidateEvaluator =>
    async (stage, points, deals, gamesBefore) => {
      lastPoints = points;
      const strategies = points.map((point) => candidates.strategyAt(point));
      const match = {
        ...matchOf(cell, { ...run, seed: `${run.seed}/${stage}`, strategies }),
        checkRepeats: false,
      };
      const tally = new TallyTotal();
      await playRanges(executor, [{ match, firstDeal: 0, endDeal: deals }], {
        signal,
        onPlayed(_, played) {
          tally.add(played.tally);
          const games = gamesBefore + tally.deals * gamesPerDeal(seatsOf(match));
          onProgress?.({ games, totalGames: budget.games, seconds: (performance.now() - started) / 1000 });
          return undefined;
        },
      });
      signal?.throwIfAborted();
      return new CellFigures(cell, tally);
    };
  await withExecutor(
    execution,
    run.moveTimeout,
    listeners,
    () => 0,
    (executor) => use(evaluatorOn(executor)),
  ).catch((error) => {
    throw error instanceof StrategyError ? withCommand(error, lastPoints, plan) : error;
  });
}

/** Adds the command that meets the fault again, with only the candidate that was playing. */
function withCommand(
  { match, fault, strategy }: StrategyError,
  points: readonly Point[],
  { run, candidates, request }: TuningPlan,
): Error {
  const { players } = match;
  const { position } = fault;
  const turn = position ? Math.floor(position.game / players) : strategy;
  const deal = position ? Math.floor(turn / points.length) : 0;
  const command = shellCommand(
    'tournament',
    [candidates.textAt(points[turn % points.length])],
    [
      ...request.fieldTexts.map((text) => ['field', text] as const),
      ['variant', run.variants[0].text],
      ['players', players],
      ['games', (deal + 1) * players],
      ['seed', match.seed],
    ],
  );
  // Games are numbered as in that command.
  const alone = position && { ...position, game: deal * players + (position.game % players) };
  const explained = new StrategyError(match, { ...fault, position: alone });
  explained.message += `\nSee it again with: ${command}`;
  return explained;
}
