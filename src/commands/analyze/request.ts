// What `analyze` is asked for: whose decisions, in which games.

import { keysOf } from '../../engine/random.js';
import type { Spec } from '../../options/keys.js';
import { seatsOf } from '../../run/batch.js';
import { type Cell, labelsOf } from '../../run/plan.js';
import { Seating } from '../../run/seating.js';
import { readExecution, readMoveTimeout } from '../../run/settings.js';
import { MIN_UNITS } from '../../stats/inference.js';
import type { RunFile } from '../../store/run-file.js';
import { readRunFile } from '../../store/stored-run.js';
import { InputError } from '../../support/errors.js';
import { indexes } from '../../support/lists.js';
import { parseWhole } from '../../support/notation.js';
import { gamesIn, selectCell, selectStrategy } from '../replay/selection.js';

const USUAL_GAMES = 200;
const MOST_GAMES = 1_000_000;
const USUAL_MISTAKES = 10;
const MOST_MISTAKES = 1000;

/** As typed. */
export type AnalysisFlags = Pick<Spec, 'workers' | 'move-timeout'> &
  Partial<Record<'strategy' | 'judge' | 'games' | 'mistakes' | 'variant' | 'players' | 'out', string>>;

export interface AnalysisRequest {
  readonly run: RunFile;
  readonly cell: Cell;
  /** Its index in the run. */
  readonly strategy: number;
  /** As typed. */
  readonly judge: string;
  /** The numbers of the games, by deal. */
  readonly deals: readonly (readonly number[])[];
  readonly mistakes: number;
  readonly workers: number;
  readonly moveTimeout: number;
}

export function readRequest(folder: string, flags: AnalysisFlags): AnalysisRequest {
  const run = readRunFile(folder);
  const cell = selectCell(run, flags.variant, flags.players);
  const labels = labelsOf(run);
  if (flags.strategy === undefined && labels.length > 1) {
    throw new InputError(`Say whose decisions to judge. Give --strategy as one of: ${labels.join(', ')}.`);
  }
  const strategy = selectStrategy(run, flags.strategy ?? labels[0]);
  const games = parseWhole(flags.games ?? `${USUAL_GAMES}`, '--games', 1, MOST_GAMES);
  const deals = thinned(firstDeals(run, cell, strategy, gamesIn(folder, run, cell), games), games);
  if (deals.length === 0) throw new InputError(`${labels[strategy]} had a seat in no game of the run.`);
  const spec = { workers: flags.workers, 'move-timeout': flags['move-timeout'] };
  return {
    ...{ run, cell, strategy, deals },
    judge: flags.judge ?? 'champion',
    mistakes: parseWhole(flags.mistakes ?? `${USUAL_MISTAKES}`, '--mistakes', 1, MOST_MISTAKES),
    workers: readExecution(spec).workers,
    moveTimeout: readMoveTimeout(spec) ?? run.moveTimeout,
  };
}

/** The run's first deals in which the strategy has a seat: enough for the games wanted, and for intervals. */
function firstDeals(run: RunFile, { players }: Cell, strategy: number, end: number, wanted: number): number[][] {
  const seating = new Seating(seatsOf({ ...run, players }), keysOf(run.seed).lineups);
  const hasSeat = (game: number): boolean => {
    seating.seat(game);
    return seating.lineup.includes(strategy);
  };
  const deals: number[][] = [];
  const leastDeals = Math.min(wanted, MIN_UNITS);
  for (let deal = 0, games = 0; games < wanted || deals.length < leastDeals; deal++) {
    const first = deal * seating.gamesPerDeal;
    if (first >= end) break;
    const seated = indexes(seating.gamesPerDeal)
      .map((index) => first + index)
      .filter(hasSeat);
    if (seated.length > 0) deals.push(seated);
    games += seated.length;
  }
  return deals;
}

/** Of deals of one size, `wanted` games, shared out evenly. Each deal goes on with the rotation after the last one's. */
function thinned(deals: readonly (readonly number[])[], wanted: number): number[][] {
  const takenBefore = (deal: number): number => Math.floor((deal * wanted) / deals.length);
  return deals.map((games, deal) => {
    const start = takenBefore(deal) % games.length;
    const count = takenBefore(deal + 1) - takenBefore(deal);
    return games.filter((_, rotation) => (rotation - start + games.length) % games.length < count);
  });
}
