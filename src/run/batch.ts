// What passes between a run and whatever plays its games. All of it survives JSON.

import type { Fault } from '../player/fault.js';
import type { Timing } from '../player/stopwatch.js';
import type { Participants } from '../plugins/participants.js';
import type { StrategyRef } from '../plugins/strategy-ref.js';
import type { RecordCall } from '../tally/record-tally.js';
import type { Tally, TallyShape } from '../tally/tally.js';
import type { Cell, PlayablePlan, Settings } from './plan.js';
import type { Seats } from './seating.js';

/** All that a worker needs to play any deal of one cell. */
export interface Match extends Cell, TallyShape, Participants<StrategyRef> {
  readonly seed: string;
  readonly playOn: boolean;
  readonly gamesCsv: boolean;
  readonly pluginOutput: Settings['pluginOutput'];
  /** Whether the lines of its logs name the cell, since the run has several. */
  readonly logsCell: boolean;
}

export interface Batch {
  readonly match: Match;
  readonly firstDeal: number;
  /** With 0, the worker only loads the strategies. */
  readonly deals: number;
}

export interface Played {
  readonly tally: Tally;
  /** The batch's rows of games.csv, if the match asks for them. */
  readonly gameRows: string;
  /** By strategy: the batch's lines of its log. None unless the match asks for files. */
  readonly logs: readonly string[];
  readonly recordCalls: readonly RecordCall[];
  /** Of play alone. */
  readonly seconds: number;
  /** By strategy. */
  readonly timings: readonly Timing[];
}

export type BatchResult = Played | { readonly fault: Fault };

export interface Executor {
  /** How many batches it can usefully hold at once. It may change at any time. */
  readonly capacity: number;
  /** A strategy's fault is a result. It rejects only when aborted, or when the executor itself fails. */
  play(batch: Batch, signal: AbortSignal): Promise<BatchResult>;
  close(): Promise<void>;
}

export function matchOf(cell: Cell, plan: PlayablePlan): Match {
  const { seed, gamesCsv, onFault, strategies, fields, dealGroups, pluginOutput } = plan;
  return {
    ...cell,
    seed,
    strategies,
    fields,
    playOn: onFault === 'play-on',
    gamesCsv,
    dealGroups,
    isPaired: dealGroups > 0 && (plan.variants.length > 1 || fields.length > 0),
    pluginOutput,
    logsCell: plan.cells.length > 1,
  };
}

export function seatsOf({ players, strategies, fields }: Participants<unknown> & { readonly players: number }): Seats {
  return { players, listed: strategies.length, fields: fields.length };
}
