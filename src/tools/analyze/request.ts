// What `analyze` is asked for: whose decisions, in which games.
import type { Spec } from '../../config/keys.js';
import { type Cell, labelsOf } from '../../config/plan.js';
import { readExecution, readMoveTimeout } from '../../config/validate.js';
import { keysOf } from '../../engine/random.js';
import { seatsOf } from '../../pool/batch.js';
import { Seating } from '../../pool/seating.js';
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
  const games = flags.games === undefined ? undefined : parseWhole(flags.games, '--games', 1, MOST_GAMES);
  const deals = firstDeals(run, cell, strategy, gamesIn(folder, run, cell), games);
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

/** The first games in which the strategy has a seat, in whole deals. By default they are enough for intervals. */
function firstDeals(run: RunFile, { players }: Cell, strategy: number, end: number, games?: number): number[][] {
  const seating = new Seating(seatsOf({ ...run, players }), keysOf(run.seed).lineups);
  const wanted = games ?? Math.max(USUAL_GAMES, MIN_UNITS * players);
  const hasSeat = (game: number): boolean => {
    seating.seat(game);
    return seating.lineup.includes(strategy);
  };
  const deals: number[][] = [];
  for (let first = 0, count = 0; first < end && count < wanted; first += seating.gamesPerDeal) {
    const seated = indexes(seating.gamesPerDeal)
      .map((index) => first + index)
      .filter(hasSeat);
    if (seated.length > 0) deals.push(seated);
    count += seated.length;
  }
  return deals;
}
