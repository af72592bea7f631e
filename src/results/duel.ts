// When a duel stops, and what it then says of strategy 0 against strategy 1.

import { SHARE_UNITS } from '../engine/constants.js';
import { type Cell, directionOf, type Plan } from '../run/plan.js';
import type { Bounds } from '../stats/estimate.js';
import { MIN_UNITS } from '../stats/inference.js';
import { type BoundedSample, sequenceInterval, sequencePValue } from '../stats/sequence.js';
import type { TallyTotal } from '../tally/tally.js';
import { CellFigures } from './cell-figures.js';
import type { Verdict } from './tables.js';

export interface DuelState {
  readonly verdict: Verdict;
  /** For the difference in the metric. Like the p-value, it holds whenever the duel stops. */
  readonly interval: Bounds | null;
  readonly pValue: number | null;
}

/** The difference in the metric and its interval, after so many games. */
export type Look = Readonly<Record<'games' | 'value' | 'low' | 'high', number>>;

export class Duel {
  /** Undefined unless the plan is a duel's. */
  static of({ margin, cells, fields }: Plan): Duel | undefined {
    return margin === null ? undefined : new Duel(cells[0], fields.length > 0, margin);
  }

  constructor(
    readonly cell: Cell,
    readonly hasField: boolean,
    readonly margin: number,
  ) {}

  /** The first look after `deals` deals. Looks are at fixed counts, 5% apart, so that timing never moves the stop. */
  nextLook(deals: number): number {
    let look = MIN_UNITS;
    while (look <= deals) look += Math.ceil(look / 20);
    return look;
  }

  isLook({ deals }: TallyTotal): boolean {
    return this.nextLook(deals - 1) === deals;
  }

  /** Undefined with too few deals for an interval. */
  lookAt(tally: TallyTotal): Look | undefined {
    const { interval } = this.stateAt(tally);
    if (!interval) return undefined;
    const value = Number(new CellFigures(this.cell, tally).difference(0, 1).value);
    return { games: tally.deals * this.cell.players, value, low: interval[0], high: interval[1] };
  }

  stopsAt(tally: TallyTotal): boolean {
    return this.isLook(tally) && this.stateAt(tally).verdict !== 'inconclusive';
  }

  stateAt(tally: TallyTotal): DuelState {
    if (tally.deals < MIN_UNITS) return { verdict: 'inconclusive', interval: null, pValue: null };
    const { cell, margin } = this;
    const sample = differencesByDeal(new CellFigures(cell, tally), this.hasField);
    const [low, high] = sequenceInterval(sample);
    const lead = (low > 0 ? 1 : high < 0 ? -1 : 0) * directionOf(cell.metric, cell.rules);
    const unequal = lead === 0 ? 'inconclusive' : lead > 0 ? 'better' : 'worse';
    const verdict = low >= -margin && high <= margin ? 'equal' : unequal;
    return { verdict, interval: [low, high], pValue: sequencePValue(sample) };
  }
}

/**
 * Each deal gives (A's wins beyond its even share − B's) / (the seats that each expects to hold). Its mean is the
 * difference of their rates, and who got the spare seat at an odd table adds no noise to it.
 */
function differencesByDeal(figures: CellFigures, hasField: boolean): BoundedSample {
  const { players } = figures.cell;
  const a = figures.strategySums(0);
  const b = figures.strategySums(1);
  const pair = figures.pairSums(0, 1);
  // With w = A's wins − B's and s = A's seats − B's, these are the sums of w², ws and s².
  const ww = a.yy - 2n * pair.y1y2 + b.yy;
  const ws = a.xy - pair.y1x2 - pair.x1y2 + b.xy;
  const ss = a.xx - 2n * pair.x1x2 + b.xx;
  const n = BigInt(players);
  const expectedSeats = hasField ? players : players ** 2 / 2;
  const scale = players * SHARE_UNITS * expectedSeats;
  const spareSeats = hasField ? 0 : players % 2;
  return {
    count: figures.tally.deals,
    sum: Number(n * (a.y - b.y) - (a.x - b.x)) / scale,
    sumOfSquares: Number(n * n * ww - 2n * n * ws + ss) / scale ** 2,
    bound: (players + spareSeats) / expectedSeats,
  };
}
