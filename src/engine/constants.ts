// What JavaScript and WebAssembly must agree on. Both compilers read this file, so it imports nothing.

/** Where something lies in the engine's memory. */
export type Address = number;

/** Stands where there is no card. No card has this value, since ranks start at 2. */
export const NO_CARD = 0;
export const ACE = 14;
export const SUITS = 4;
/** Every card is a number below this. */
export const CARD_LIMIT = 64;
export const CARDS_PER_DECK = 52;
export const MAX_CARDS = 2 * CARDS_PER_DECK;
export const MAX_PLAYERS = 12;
export const MAX_TARGET = 100_000;
export const MAX_RESHUFFLES = 20;
/** Each trick takes a card out of play, and only a reshuffle brings any back. */
export const MAX_TRICKS = (MAX_RESHUFFLES + 1) * MAX_CARDS;
/** How many totals a variant's `total` may be asked about. */
export const MAX_TABLED_TOTALS = 200_000;
/** A seat that nobody has. */
export const NO_SEAT = 255;
/** A win or a loss in whole units: every number of players up to 12 divides it. */
export const SHARE_UNITS = 27_720;
/** How many games or worlds are played side by side. */
export const LANES = 64;
/** The most worlds that descend from one first deal. */
export const SERIES_LENGTH = LANES;
export const MAX_HIDDEN_UNITS = 64;
/** Each round of a real game has a place of its own among this many, so that its shuffle serves every rotation. */
export const KEPT_ROUNDS = 64;
/** With two players, each round may add a single point to one total. */
export const MAX_ROUNDS = 2 * MAX_TARGET;
/** A game to a target is taken to have no end once so many rounds in a row bring no new highest total... */
export const MAX_STALLED_ROUNDS = 5000;
/** ...or so many, while that is under half the target. */
export const MAX_ROUNDS_STALLED_EARLY = 500;
/** How many worlds and stepped games are in WebAssembly's memory at a time. */
export const ROUND_SLOTS = 16;
/** The length of what assembly/observation.ts writes. */
export const OBSERVATION_BYTES = 348;
/** For the policy and the priorities that JavaScript asks about. The slots before it are the seats' own. */
export const ASKED_SLOT = MAX_PLAYERS;
/** For the policy by which the others are taken to have played. */
export const MODEL_SLOT = ASKED_SLOT + 1;
/** For the network that estimates positions in playouts. */
export const VALUER_SLOT = MODEL_SLOT + 1;
/** How many policies are in WebAssembly's memory at a time: more than the seats and JavaScript can be using. */
export const POLICY_SLOTS = 16;

/** More than a run may have. */
export const MAX_STRATEGIES = 1024;
/** The slots for priorities from this one on are by strategy, for the lanes. */
export const FIRST_LANE_SLOT = ASKED_SLOT + 1;
/** The most games that the lanes are given at a time. */
export const BLOCK_GAMES = 2048;

/** What a scoresheet has of the whole game. A set of seats has bit `seat` for each. */
export enum Count {
  rounds,
  tricks,
  plays,
  draws,
  passes,
  stockOuts,
  firstLeader,
  // These are set once the game is over.
  winners,
  losers,
  /** After half the game's rounds, rounded down. */
  aheadAtHalfway,
  /** From the best final total to the next; 0 if the win is shared. */
  margin,
  // These say which game of a block the lanes are to play. The deal counts from the block's first.
  deal,
  rotation,
}
/** Then come the totals, side by side. */
export const SHEET_TOTALS = Count.rotation + 1;
export const SHEET_SEATS = SHEET_TOTALS + MAX_PLAYERS;

/** What it has last, for each seat in turn. */
export enum SeatCount {
  roundsWon,
  /** The turns with two or more legal cards. */
  choices,
  /** The rounds won by whoever sat this many places after the round's leader. */
  roundsWonFromPosition,
  /** Its total less its points: what bonuses and a variant's `total` have made of them. */
  adjustment,
  /** The index of the strategy that has the seat. */
  strategy,
}
export const SEAT_COUNTS = SeatCount.strategy + 1;

/** What a deal counts for the whole table. Shares of wins and losses are in SHARE_UNITS, as is `gameUnits`. */
export enum TableCount {
  games,
  gameUnits,
  rounds,
  tricks,
  plays,
  draws,
  passes,
  stockOuts,
  turns,
  choices,
  comebacks,
  margins,
  moves,
}
export const TABLE_COUNTS = TableCount.moves + 1;

/** What it counts for each position after a leader. */
export enum PositionCount {
  roundsWon,
  wins,
  losses,
}
export const POSITION_COUNTS = PositionCount.losses + 1;

/** What it counts for each strategy. */
export enum StrategyCount {
  wins,
  losses,
  roundsWon,
  points,
  seatUnits,
  seatRounds,
}
export const STRATEGY_COUNTS = StrategyCount.seatRounds + 1;
/** So many deals' counts wait in rows, since ratios are far quicker to sum a column at a time. */
export const WAITING_DEALS = 64;

/** What the referee shows of a decision that JavaScript is asked to make, as 64-bit numbers. The first three are sets. */
export enum Shown {
  legal,
  hand,
  twins,
  round,
}
export const SHOWN_LENGTH = Shown.round + 1;

/** How the cards of a seat in the real game are chosen. */
export enum ChosenBy {
  chance,
  priorities,
  policy,
  javaScript,
}

/** What a seat did in its turn. */
export enum Action {
  lead,
  /** Played a card from the hand to a trick that is under way. */
  follow,
  /** Drew until a card could be played, and played it. */
  match,
  /** Played no card, whether or not any was drawn. */
  pass,
  turnUp,
  /** Drew what was left of the stock, and made a new one. The next entry has the rest of the turn. */
  reshuffle,
}

/** How a card may be played to a lead. docs/how-to/variants.md defines each. */
export enum Following {
  never,
  first,
  second,
  always,
}

/** What a policy sees of a card, and from `handSize` on, of the situation. */
export enum FeatureIndex {
  points,
  pointsInDanger,
  strength,
  tops,
  wins,
  winsThenAttack,
  winsThenOut,
  winsInDanger,
  higherUnseen,
  stuck,
  threatStuck,
  threatStuckInDanger,
  drawsForced,
  suitLength,
  lastOfSuit,
  lastOfCommonSuit,
  higherHeld,
  controlLeft,
  coverLost,
  nextAttack,
  suitUnseen,
  sameRankHeld,
  handSize,
  twoCards,
  threeCards,
  fewestCards,
  danger,
  opponentOnLastCard,
  ahead,
  level,
  drawsLeft,
  noDraws,
  seatsAfter,
  perOpponent,
  handPoints,
  exposed,
  trickLeaderDanger,
  suitsHeld,
}
export const FEATURE_COUNT = FeatureIndex.suitsHeld + 1;

/** The most cards in the two hands of a round that is solved. */
export const MAX_SOLVED_CARDS = 16;
