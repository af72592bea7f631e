// Measures a network by an ordinary tournament against a field.
import { pathToFileURL } from 'node:url';
import type { WeightsFile } from '../../engine/weights-file.js';
import type { StrategyRef } from '../../plugins/strategy-ref.js';
import { CellFigures } from '../../results/cell-figures.js';
import { levelColumns } from '../../results/cell-rows.js';
import type { Interval } from '../../results/row-types.js';
import { type Executor, matchOf } from '../../run/batch.js';
import type { PlayablePlan } from '../../run/plan.js';
import { playRanges } from '../../run/scheduler.js';
import { dealsFor } from '../../run/seating.js';
import { builtFile } from '../../support/paths.js';
import { TallyTotal } from '../../tally/tally.js';

export interface Strength extends Interval<'win_rate' | 'loss_rate'> {
  readonly opponent: string;
  readonly games: number;
}

export interface Trial {
  readonly weights: WeightsFile;
  readonly opponent: StrategyRef;
  readonly seed: string;
  readonly games: number;
}

/** In the run's first cell. Throws when aborted. */
export async function measure(
  executor: Executor,
  run: PlayablePlan,
  { weights, opponent, seed, games }: Trial,
  signal?: AbortSignal,
): Promise<Strength> {
  const [cell] = run.cells;
  const listing = { ...run, seed, strategies: [traineeWith(weights)], fields: [opponent] };
  const match = { ...matchOf(cell, listing), isPaired: false, checkRepeats: false };
  const tally = new TallyTotal();
  await playRanges(executor, [{ match, firstDeal: 0, endDeal: dealsFor(games, cell.players) }], {
    signal,
    onPlayed: (_, played) => void tally.add(played.tally),
  });
  signal?.throwIfAborted();
  const figures = new CellFigures(cell, tally);
  return {
    opponent: opponent.label,
    games: figures.games,
    ...levelColumns('win_rate', 'win_rate', figures.strategy(0, 'win_rate')),
    ...levelColumns('loss_rate', 'loss_rate', figures.strategy(0, 'loss_rate')),
  };
}

function traineeWith(weights: WeightsFile): StrategyRef {
  const path = builtFile('src/commands/train/trainee.js');
  return {
    label: 'trainee',
    text: path,
    relativeText: path,
    name: 'trainee',
    params: { weights: JSON.stringify(weights) },
    paramSpecs: {},
    fingerprint: weights.checksum,
    source: { kind: 'module', path, bundleUrl: pathToFileURL(path).href },
  };
}
