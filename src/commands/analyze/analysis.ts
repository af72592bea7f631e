// What an analysis found: the costs summed by deal, as `--json` prints them and the CSV files hold them.

import { type Card, cardsText, formatCard } from '../../engine/cards.js';
import { costOfPlayed, type Decision, type GameRecord } from '../../player/game-record.js';
import { intervalColumns } from '../../results/cell-rows.js';
import { type CellColumns, type Interval, withIntervals } from '../../results/tables.js';
import { type Estimate, estimateRatio } from '../../stats/estimate.js';
import { confidenceInterval, holm, pValue } from '../../stats/inference.js';
import { type RatioSums, sum } from '../../stats/sums.js';
import { csvTable } from '../../support/csv.js';
import { SITUATIONS, type Situation, situationsAt } from './situations.js';
import type { Mistake } from './worst.js';

/** Costs are summed as whole numbers of these parts of a point. */
const PARTS = 1_000_000;

/** A total cost over a count, with the deal as the unit. */
export class MeanCost {
  #sums: RatioSums = { units: 0, y: 0n, x: 0n, yy: 0n, xy: 0n, xx: 0n };
  /** The decisions in which the judge's card was played. */
  agreed = 0;

  get count(): number {
    return Number(this.#sums.x);
  }

  get total(): number {
    return Number(this.#sums.y) / PARTS;
  }

  get estimate(): Estimate {
    const { value, variance, units } = estimateRatio(this.#sums);
    return { value: value === null ? null : value / PARTS, variance: variance / PARTS / PARTS, units };
  }

  /** A deal with nothing to count is no unit, so that a rare situation gets no interval. */
  addDeal(decisions: readonly Decision[], count = decisions.length): void {
    if (count === 0) return;
    const cost = BigInt(decisions.reduce((sum, decision) => sum + Math.round(costOfPlayed(decision).cost * PARTS), 0));
    const size = BigInt(count);
    const { units, y, x, yy, xy, xx } = this.#sums;
    this.#sums = {
      units: units + 1,
      y: y + cost,
      x: x + size,
      yy: yy + cost * cost,
      xy: xy + cost * size,
      xx: xx + size * size,
    };
    this.agreed += decisions.filter(({ judgement, played }) => judgement?.best === played).length;
  }
}

export class CostTally {
  games = 0;
  faults = 0;
  readonly byDecision = new MeanCost();
  /** A round counts once for each seat that the strategy held in it. */
  readonly byRound = new MeanCost();
  /** In the order of SITUATIONS. */
  readonly bySituation = SITUATIONS.map(() => new MeanCost());

  /** Their decisions are those of the strategy with this label. */
  addDeal(games: readonly GameRecord[], label: string): void {
    const decisions = games.flatMap((game) => game.decisions ?? []);
    const situations = decisions.map(({ known }) => situationsAt(known));
    this.games += games.length;
    this.byDecision.addDeal(decisions);
    this.byRound.addDeal(
      decisions,
      sum(games.map(({ strategies, rounds }) => rounds.length * strategies.filter((one) => one === label).length)),
    );
    for (const [index, mean] of this.bySituation.entries())
      mean.addDeal(decisions.filter((_, place) => situations[place].includes(index)));
  }
}

export interface SituationRow extends CellColumns, Situation, Interval<'cost'> {
  readonly decisions: number;
  readonly agreement: number;
  /** null unless the cost of all decisions is above 0. */
  readonly share: number | null;
  readonly p_value: number | null;
}

export interface MistakeRow extends CellColumns, Interval<'cost'> {
  readonly game: number;
  readonly round: number;
  readonly trick: number;
  readonly seat: number;
  readonly hand: string;
  readonly played: string;
  readonly better: string;
  readonly trick_cards: string;
  /** Clockwise from the seat. */
  readonly other_hands: string;
  readonly stock: number;
}

export interface AnalysisSubject extends CellColumns {
  readonly strategy: string;
  readonly judge: string;
  readonly seed: string;
  readonly out: string;
  /** Why the games may not be those that the run played. */
  readonly warnings: readonly string[];
}

export interface Analysis extends AnalysisSubject, Interval<'cost_per_decision'>, Interval<'cost_per_round'> {
  readonly games: number;
  readonly deals: number;
  readonly decisions: number;
  readonly agreement: number | null;
  readonly faults: number;
  readonly situations: readonly SituationRow[];
  readonly mistakes: readonly MistakeRow[];
}

/** Each table's columns after `variant,players`. */
const TABLES = {
  situations: ['turn', 'by', 'value', 'decisions', 'agreement', ...withIntervals('cost'), 'share', 'p_value'],
  mistakes: [
    ...['game', 'round', 'trick', 'seat', 'hand', 'played', 'better'],
    ...[...withIntervals('cost'), 'trick_cards', 'other_hands', 'stock'],
  ],
};

export const TABLE_FILES = Object.keys(TABLES).map((table) => `${table}.csv`);

export function tableFilesOf(analysis: Analysis): [name: string, text: string][] {
  return Object.entries(TABLES).map(([table, columns]) => [
    `${table}.csv`,
    csvTable(['variant', 'players', ...columns], analysis[table as keyof typeof TABLES]),
  ]);
}

export function analysisOf(subject: AnalysisSubject, tally: CostTally, mistakes: readonly Mistake[]): Analysis {
  const { games, faults, byDecision, byRound } = tally;
  const cell = { variant: subject.variant, players: subject.players };
  return {
    ...subject,
    games,
    deals: byRound.estimate.units,
    decisions: byDecision.count,
    agreement: byDecision.count > 0 ? byDecision.agreed / byDecision.count : null,
    ...costColumns('cost_per_decision', byDecision),
    ...costColumns('cost_per_round', byRound),
    faults,
    situations: situationRows(cell, tally),
    mistakes: mistakes.map((mistake) => mistakeRow(cell, mistake)),
  };
}

function costColumns<Name extends string>(name: Name, { estimate }: MeanCost): Interval<Name> {
  return intervalColumns(name, estimate.value, confidenceInterval(estimate));
}

function situationRows(cell: CellColumns, { byDecision, bySituation }: CostTally): SituationRow[] {
  const pValues = holm(bySituation.map(({ estimate }) => pValue(estimate)));
  return bySituation.flatMap((mean, index) => {
    if (mean.count === 0) return [];
    return {
      ...cell,
      ...SITUATIONS[index],
      decisions: mean.count,
      agreement: mean.agreed / mean.count,
      ...costColumns('cost', mean),
      share: byDecision.total > 0 ? mean.total / byDecision.total : null,
      p_value: pValues[index],
    };
  });
}

function mistakeRow(cell: CellColumns, { game, decision }: Mistake): MistakeRow {
  const { round, trick, seat, played, known, judgement } = decision;
  const { cost, costLow, costHigh } = costOfPlayed(decision);
  return {
    ...{ ...cell, game: game.game, round, trick, seat },
    hand: cardsText(known.hand),
    played: formatCard(played),
    better: formatCard(judgement?.best as Card),
    ...intervalColumns('cost', cost, [costLow, costHigh]),
    trick_cards: cardsText(known.trick.map(({ card }) => card)),
    other_hands: known.otherHands.join(' '),
    stock: known.stockSize,
  };
}
