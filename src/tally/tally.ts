import { STRATEGY_COUNTS, StrategyCount, TABLE_COUNTS, TableCount } from '../engine/constants.js';
import type { Match } from '../run/batch.js';
import { PAIR_SUMS, type Packed, RATIO_SUMS, Sums } from '../stats/sums.js';
import { type CellFigure, GAME_FIGURES, ROUND_FIGURES, STRATEGY_FIGURES, type StrategyFigure } from './figures.js';

/**
 * All that results need from some deals of one cell. Whole numbers only, so batch borders leave no trace. The names
 * of the sections and the order within each are the checkpoint's format: to count something new, add a section.
 */
export interface Tally {
  readonly deals: number;
  readonly sections: Readonly<Record<string, Packed>>;
}

type Ratio = readonly [numerator: number, denominator: number];

export const TABLE_RATIOS: Readonly<Record<CellFigure, Ratio>> = {
  rounds_per_game: [TableCount.rounds, TableCount.games],
  tricks_mean: [TableCount.tricks, TableCount.rounds],
  plays_mean: [TableCount.plays, TableCount.rounds],
  draws_mean: [TableCount.draws, TableCount.rounds],
  passes_mean: [TableCount.passes, TableCount.rounds],
  stock_out_rate: [TableCount.stockOuts, TableCount.rounds],
  tricks_per_game: [TableCount.tricks, TableCount.games],
  choice_rate: [TableCount.choices, TableCount.turns],
  comeback_rate: [TableCount.comebacks, TableCount.gameUnits],
  margin_mean: [TableCount.margins, TableCount.games],
  round_win_rate: [TableCount.leaderRoundsWon, TableCount.rounds],
  win_rate: [TableCount.leaderWins, TableCount.gameUnits],
  loss_rate: [TableCount.leaderLosses, TableCount.gameUnits],
};

export const STRATEGY_RATIOS: Readonly<Record<StrategyFigure, Ratio>> = {
  win_rate: [StrategyCount.wins, StrategyCount.seatUnits],
  loss_rate: [StrategyCount.losses, StrategyCount.seatUnits],
  round_win_rate: [StrategyCount.roundsWon, StrategyCount.seatRounds],
  points_per_round: [StrategyCount.points, StrategyCount.seatRounds],
};

export type TallyShape = Pick<Match, 'players' | 'dealGroups' | 'isPaired'>;

/** The sections whose length the match decides. Deal `d` is in group `d` mod `dealGroups`. */
export function sectionLengths({ players, dealGroups, isPaired }: TallyShape, strategies: number) {
  return {
    /** A ratio for each of ROUND_FIGURES. */
    summary: ROUND_FIGURES.length * RATIO_SUMS,
    /** Rounds won: a ratio for each position after the round's first leader. */
    positions: players * RATIO_SUMS,
    /** A ratio at each `strategyRatio`. */
    strategies: strategyRatio(strategies, 0) * RATIO_SUMS,
    /** The products of the cell's metric at each `pairIndex`. */
    pairs: pairIndex(0, strategies) * PAIR_SUMS,
    /** By strategy: the faults that were played on from. */
    faults: strategies,
    /** A ratio for each of GAME_FIGURES. */
    games: GAME_FIGURES.length * RATIO_SUMS,
    /** Games won: a ratio for each position in the first round. */
    positionWins: players * RATIO_SUMS,
    positionLosses: players * RATIO_SUMS,
    /** For each group: the counts of the table, then those of each strategy. */
    countsByGroup: isPaired ? dealGroups * countsStart(strategies) : 0,
    /** A ratio at each `pairIndex`: the meetings that the first ends ahead in, of all theirs, both in halves. */
    meetings: pairIndex(0, strategies) * RATIO_SUMS,
    /** For each group: each strategy's halves ahead, then the meetings at each `pairIndex`. */
    meetingsByGroup: dealGroups * meetingsWidth(strategies),
  } as const;
}

/** `lengths` counts rounds by their number of tricks. */
export type SectionName = keyof ReturnType<typeof sectionLengths> | 'lengths';

const FIRST_SECTIONS: readonly SectionName[] = ['summary', 'positions', 'strategies', 'pairs', 'faults', 'lengths'];

/** A run must not gain a section that its earlier deals lack. */
export function inFormat(format: number, tally: Tally): Tally {
  if (format > 1) return tally;
  return { ...tally, sections: Object.fromEntries(FIRST_SECTIONS.map((name) => [name, tally.sections[name]])) };
}

/** Where a strategy's counts begin among those of a deal or a group. */
export function countsStart(strategy: number): number {
  return TABLE_COUNTS + strategy * STRATEGY_COUNTS;
}

export function meetingsWidth(strategies: number): number {
  return strategies + pairIndex(0, strategies);
}

/** `figure` is an index into STRATEGY_FIGURES. */
export function strategyRatio(strategy: number, figure: number): number {
  return strategy * STRATEGY_FIGURES.length + figure;
}

/** `first` < `second`. */
export function pairIndex(first: number, second: number): number {
  return ((second * (second - 1)) >> 1) + first;
}

/** Tallies, added up in place. */
export class TallyTotal {
  deals = 0;
  readonly #sections = new Map<string, Sums>();
  #json: string | undefined;

  add({ deals, sections }: Tally): this {
    this.deals += deals;
    this.#json = undefined;
    for (const [name, packed] of Object.entries(sections)) {
      if (!this.#sections.has(name)) this.#sections.set(name, new Sums());
      this.#sections.get(name)?.addPacked(packed);
    }
    return this;
  }

  /** Undefined if the run's format lacks it. */
  section(name: SectionName): Sums | undefined {
    return this.#sections.get(name);
  }

  get sections(): ReadonlyMap<string, Sums> {
    return this.#sections;
  }

  /** As a Tally. It is kept, since a checkpoint mostly finds a cell as the last one left it. */
  get json(): string {
    this.#json ??= JSON.stringify({
      deals: this.deals,
      sections: Object.fromEntries([...this.#sections].map(([name, sums]) => [name, sums.toPacked()])),
    } satisfies Tally);
    return this.#json;
  }
}
