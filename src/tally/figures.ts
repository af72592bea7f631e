// The one table of the figures that a run measures. Each is a ratio of two counts, which engine/constants.ts names and
// engine/assembly/tally.ts counts. Tallies, CSV columns, flags and reports all follow from it.
import type { PositionCount, StrategyCount, TableCount } from '../engine/constants.js';
import { distinct } from '../support/lists.js';

interface FigureSpec<Of, Per = Of> {
  readonly title: string;
  /** The numerator and the denominator. A figure whose name ends in `_rate` lies between 0 and 1. */
  readonly of: keyof Of;
  readonly per: keyof Per;
  /** What it is, where the title does not say. */
  readonly meaning?: string;
  /** The fewest to show, if not the usual. */
  readonly decimals?: number;
  /** Set if reports show the first leader's, less an even share: its title, and the name of its chart. */
  readonly edge?: { readonly title: string; readonly name: string };
}

/** Of the whole table, in the order of summary.csv. A new one goes last. */
const OF_TABLE = {
  rounds_per_game: { title: 'Rounds per game', of: 'rounds', per: 'games' },
  tricks_mean: { title: 'Tricks per round', of: 'tricks', per: 'rounds' },
  plays_mean: { title: 'Cards played per round', of: 'plays', per: 'rounds' },
  draws_mean: { title: 'Draws per round', of: 'draws', per: 'rounds' },
  passes_mean: { title: 'Passes per round', of: 'passes', per: 'rounds' },
  stock_out_rate: { title: 'Rounds that empty the stock', of: 'stockOuts', per: 'rounds' },
  tricks_per_game: { title: 'Tricks per game', of: 'tricks', per: 'games', decimals: 1 },
  choice_rate: {
    title: 'Turns with a choice',
    of: 'choices',
    per: 'turns',
    meaning: 'Turns with two or more different legal cards.',
  },
  comeback_rate: {
    title: 'Comeback wins',
    of: 'comebacks',
    per: 'gameUnits',
    meaning: 'Games won by a seat that was behind at halfway.',
  },
  margin_mean: {
    title: 'Winning margin',
    of: 'margins',
    per: 'games',
    meaning: 'Points from the best final total to the next.',
    decimals: 1,
  },
  moves_per_game: {
    title: 'Moves per game',
    of: 'moves',
    per: 'games',
    meaning: 'Cards played, cards drawn and passes.',
    decimals: 1,
  },
} as const satisfies Record<string, FigureSpec<typeof TableCount>>;

/** Of each position after the first leader, in the order of seats.csv: in each round for rounds won, else in the first. */
const OF_POSITION = {
  round_win_rate: {
    title: 'Rounds won by the first leader',
    of: 'roundsWon',
    per: 'rounds',
    meaning: 'Rounds won by their first leader, in percentage points above an even share.',
    edge: { title: 'First-lead edge, rounds', name: 'first-leader-edge' },
  },
  win_rate: {
    title: 'Games won by the first leader',
    of: 'wins',
    per: 'gameUnits',
    meaning: 'Games won by the seat that starts, in percentage points above an even share.',
    edge: { title: 'First-lead edge, games', name: 'first-leader-game-edge' },
  },
  loss_rate: { title: 'Games lost by the first leader', of: 'losses', per: 'gameUnits' },
} as const satisfies Record<string, FigureSpec<typeof PositionCount, typeof TableCount>>;

/** Of each strategy, in the order of win-rates.csv. */
const OF_STRATEGY = {
  win_rate: { title: 'Games won', of: 'wins', per: 'seatUnits' },
  loss_rate: { title: 'Games lost', of: 'losses', per: 'seatUnits' },
  round_win_rate: { title: 'Rounds won', of: 'roundsWon', per: 'seatRounds' },
  points_per_round: { title: 'Points per round', of: 'points', per: 'seatRounds' },
} as const satisfies Record<string, FigureSpec<typeof StrategyCount>>;

/** Those that a reader wants first. The others follow in the order above. */
export const MAIN_FIGURES: readonly CellFigure[] = [
  'moves_per_game',
  'win_rate',
  'tricks_per_game',
  'rounds_per_game',
  'choice_rate',
  'comeback_rate',
  'margin_mean',
];

/** The column of summary.csv that has the first leader's `win_rate`, less an even share. */
export const EDGE_COLUMN = 'first_lead_edge';

/** What may rank strategies. */
const METRIC_FIGURES = {
  win: 'win_rate',
  loss: 'loss_rate',
  'round-win': 'round_win_rate',
  points: 'points_per_round',
} as const;

export type Metric = keyof typeof METRIC_FIGURES;
export type SummaryFigure = keyof typeof OF_TABLE;
export type RankingColumn = SummaryFigure | typeof EDGE_COLUMN;
export type PositionFigure = keyof typeof OF_POSITION;
export type StrategyFigure = keyof typeof OF_STRATEGY;
/** About no one strategy. Those of a position are then the first leader's. */
export type CellFigure = SummaryFigure | PositionFigure;
export type Figure = StrategyFigure | SummaryFigure;
export type Scope = 'table' | 'position' | 'strategy';

export const FIGURES: Readonly<Record<Scope, Readonly<Record<string, FigureSpec<Record<string, number>>>>>> = {
  table: OF_TABLE,
  position: OF_POSITION,
  strategy: OF_STRATEGY,
};
export const METRICS = Object.keys(METRIC_FIGURES) as Metric[];
export const SUMMARY_FIGURES = Object.keys(OF_TABLE) as SummaryFigure[];
/** The ± columns of summary.csv, in order. */
export const RANKING_COLUMNS = (SUMMARY_FIGURES as RankingColumn[]).toSpliced(
  SUMMARY_FIGURES.indexOf('moves_per_game') + 1,
  0,
  EDGE_COLUMN,
);
export const POSITION_FIGURES = Object.keys(OF_POSITION) as PositionFigure[];
export const STRATEGY_FIGURES = Object.keys(OF_STRATEGY) as StrategyFigure[];
/** Those that reports show of the game itself. */
export const MEASURED_FIGURES: readonly CellFigure[] = distinct([
  ...MAIN_FIGURES,
  ...SUMMARY_FIGURES,
  ...POSITION_FIGURES.filter((figure) => FIGURES.position[figure].edge),
]);

export const figureOf = (metric: Metric): StrategyFigure => METRIC_FIGURES[metric];
export const isRate = (figure: string): boolean => figure.endsWith('_rate');
export const isSummaryFigure = (figure: string): figure is SummaryFigure => figure in OF_TABLE;
export const scopeOf = (figure: string): Scope => (isSummaryFigure(figure) ? 'table' : 'position');
/** Without saying whose it is. */
export const titleOf = (figure: Figure): string => (FIGURES.table[figure] ?? FIGURES.strategy[figure]).title;
