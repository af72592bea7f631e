// What an analysis found: the costs summed by deal, as `--json` prints them and the CSV files hold them.

import { type Card, cardsText, formatCard } from '../../engine/cards.js';
import type { Rules } from '../../engine/rules.js';
import { costOfPlayed, type GameRecord } from '../../player/game-record.js';
import { intervalColumns } from '../../results/cell-rows.js';
import { type CellColumns, type Interval, withIntervals } from '../../results/tables.js';
import { holm, pValue } from '../../stats/inference.js';
import { sum } from '../../stats/sums.js';
import { csvTable } from '../../support/csv.js';
import { type HabitRow, HabitTally } from './habits.js';
import { MeanCost } from './mean-cost.js';
import { SITUATIONS, type Situation, situationsAt } from './situations.js';
import type { Mistake } from './worst.js';

export class CostTally {
  games = 0;
  faults = 0;
  readonly byDecision = new MeanCost();
  /** A round and a game count once for each seat that the strategy held. */
  readonly byRound = new MeanCost();
  readonly byGame = new MeanCost();
  /** In the order of SITUATIONS. */
  readonly bySituation = SITUATIONS.map(() => new MeanCost());
  readonly habits: HabitTally;

  constructor(readonly rules: Rules) {
    this.habits = new HabitTally(rules);
  }

  /** Their decisions are those of the strategy with this label. */
  addDeal(games: readonly GameRecord[], label: string): void {
    const decisions = games.flatMap((game) => game.decisions ?? []);
    const situations = decisions.map(({ known }) => situationsAt(known));
    this.games += games.length;
    this.byDecision.addDeal(decisions);
    const seats = games.map(({ strategies }) => strategies.filter((one) => one === label).length);
    this.byRound.addDeal(decisions, sum(games.map(({ rounds }, index) => rounds.length * seats[index])));
    this.byGame.addDeal(decisions, sum(seats));
    this.habits.addDeal(decisions, sum(seats));
    for (const [index, mean] of this.bySituation.entries())
      mean.addDeal(decisions.filter((_, place) => situations[place].includes(index)));
  }
}

export interface SituationRow extends CellColumns, Situation, Interval<'cost'>, Interval<'chance_cost'> {
  readonly decisions: number;
  readonly agreement: number;
  /** null unless the chance cost of all decisions is above 0. */
  readonly share: number | null;
  readonly p_value: number | null;
}

export interface MistakeRow extends CellColumns, Interval<'cost'>, Interval<'chance_cost'> {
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

export interface Analysis
  extends AnalysisSubject,
    Interval<'cost_per_decision'>,
    Interval<'cost_per_round'>,
    Interval<'chance_cost_per_game'> {
  readonly games: number;
  readonly deals: number;
  readonly decisions: number;
  readonly agreement: number | null;
  readonly faults: number;
  readonly habits: readonly HabitRow[];
  readonly situations: readonly SituationRow[];
  readonly mistakes: readonly MistakeRow[];
}

/** Each table's columns after `variant,players`. */
const TABLES = {
  habits: ['turn', 'advice', 'decisions', ...withIntervals('chance_cost_per_game'), 'share', 'by', 'value'],
  situations: [
    ...['turn', 'by', 'value', 'decisions', 'agreement'],
    ...[...withIntervals('cost'), 'share', 'p_value', ...withIntervals('chance_cost')],
  ],
  mistakes: [
    ...['game', 'round', 'trick', 'seat', 'hand', 'played', 'better'],
    ...[...withIntervals('cost'), 'trick_cards', 'other_hands', 'stock', ...withIntervals('chance_cost')],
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
  const { games, faults, byDecision, byRound, byGame, bySituation, habits } = tally;
  const cell = { variant: subject.variant, players: subject.players };
  return {
    ...subject,
    games,
    deals: byRound.estimate('cost').units,
    decisions: byDecision.decisions,
    agreement: byDecision.decisions > 0 ? byDecision.agreed / byDecision.decisions : null,
    ...byDecision.columns('cost_per_decision', 'cost'),
    ...byRound.columns('cost_per_round', 'cost'),
    ...byGame.columns('chance_cost_per_game', 'chanceCost'),
    faults,
    habits: habits.rows(cell, byDecision.total, bySituation),
    situations: situationRows(cell, tally),
    mistakes: mistakes.map((mistake) => mistakeRow(cell, mistake)),
  };
}

function situationRows(cell: CellColumns, { byDecision, bySituation }: CostTally): SituationRow[] {
  const pValues = holm(bySituation.map((mean) => pValue(mean.estimate('chanceCost'))));
  return bySituation.flatMap((mean, index) => {
    if (mean.decisions === 0) return [];
    return {
      ...cell,
      ...SITUATIONS[index],
      decisions: mean.decisions,
      agreement: mean.agreed / mean.decisions,
      ...mean.columns('cost', 'cost'),
      share: byDecision.total > 0 ? mean.total / byDecision.total : null,
      p_value: pValues[index],
      ...mean.columns('chance_cost', 'chanceCost'),
    };
  });
}

function mistakeRow(cell: CellColumns, { game, decision }: Mistake): MistakeRow {
  const { round, trick, seat, played, known, judgement } = decision;
  const { cost, costLow, costHigh, chanceCost, chanceCostLow, chanceCostHigh } = costOfPlayed(decision);
  return {
    ...{ ...cell, game: game.game, round, trick, seat },
    hand: cardsText(known.hand),
    played: formatCard(played),
    better: formatCard(judgement?.best as Card),
    ...intervalColumns('cost', cost, [costLow, costHigh]),
    trick_cards: cardsText(known.trick.map(({ card }) => card)),
    other_hands: known.otherHands.join(' '),
    stock: known.stockSize,
    ...intervalColumns('chance_cost', chanceCost, [chanceCostLow, chanceCostHigh]),
  };
}
