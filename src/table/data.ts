// What the table's page is given. Node writes it and the browser reads it, so it imports nothing. Cards are text.

export interface ShownEvent {
  readonly type: 'lead' | 'follow' | 'turn-up' | 'draw' | 'pass' | 'reshuffle';
  readonly seat: number;
  /** Missing for a pass, and for a draw that is hidden. */
  readonly card?: string;
  /** Set if the card is the highest in its trick so far. */
  readonly tops?: boolean;
  /** For a reshuffle: how many cards the new stock has. */
  readonly stockSize?: number;
}

export const opensTrick = ({ type }: ShownEvent): boolean => type === 'lead' || type === 'turn-up';
export const endsTurn = ({ type }: ShownEvent): boolean => type !== 'draw' && type !== 'reshuffle';

/** What a card gives up against the best, in percentage points of the chance of the goal, with its 95% interval. */
export interface ShownCost {
  readonly card: string;
  readonly cost: number;
  readonly low: number;
  readonly high: number;
  /** Whether to play it would be one. */
  readonly isMistake: boolean;
}

export interface ShownVerdict {
  /** The judge's card, or after a hint the one that measured best. */
  readonly best: string;
  /** After a hint, if it is another. */
  readonly judgeCard?: string;
  readonly costs: readonly ShownCost[];
  /** Given if not every legal card has a cost. */
  readonly legal?: readonly string[];
}

export interface ShownRound {
  readonly leader: number;
  /** As dealt. A hidden card is null. */
  readonly hands: readonly (readonly (string | null)[])[];
  readonly stockSize: number;
  readonly events: readonly ShownEvent[];
  /** By the index of the event in which a card was chosen. */
  readonly verdicts: Readonly<Record<number, ShownVerdict>>;
  /** Missing until someone has gone out. */
  readonly result?: {
    readonly winner: number;
    readonly points: readonly number[];
    /** After it. */
    readonly totals: readonly number[];
    readonly handsLeft: readonly (readonly string[])[];
  };
}

export interface ShownGame {
  readonly number: number;
  /** By seat. */
  readonly labels: readonly string[];
  readonly rounds: readonly ShownRound[];
  /** Missing until the game is over. */
  readonly ending?: { readonly winners: readonly number[]; readonly losers: readonly number[] };
  /** If all its decisions were judged. In percentage points, by seat. */
  readonly luck?: {
    readonly seats: readonly { cost: number; luck: number }[];
    readonly decidedBy: keyof typeof DECIDED_BY;
  };
  /** Why the game stops where it does, if a strategy was at fault. */
  readonly fault?: string;
  /** Why it may not be the game that its run played. */
  readonly warnings?: readonly string[];
}

export const DECIDED_BY = {
  cards: 'The cards did more than the play to decide this game.',
  play: 'The play did more than the cards to decide this game.',
};

/** What holds for all games of a page. */
export interface TableSetting {
  readonly variant: string;
  /** The rules in force, a paragraph under each heading. */
  readonly rules: readonly (readonly [heading: string, text: string])[];
  /** Such as `to 100 points`. */
  readonly length: string;
  /** The lowest in a trick first. */
  readonly ranks: readonly string[];
  readonly goal: 'win' | 'not-lose';
  /** The label of the strategy whose verdicts these are. */
  readonly judge?: string;
}

/** Without `games`, the page plays one against its server. */
export interface PageData {
  readonly setting: TableSetting;
  readonly games?: readonly ShownGame[];
  /** The fragment at which the page opens if its address has none. */
  readonly opensAt?: string;
  /** The label of the strategy whose games these are. The page keeps to its seat. */
  readonly subject?: string;
  /** The fragments of an analysis's worst decisions, the worst first. */
  readonly worst?: readonly string[];
}

/** The seat of whoever plays through the page. */
export const USER_SEAT = 0;

/** What a game in play waits for. `strategy` and `nothing` ask nothing of the user. */
export type Awaited = 'card' | 'draw' | 'pass' | 'next-round' | 'strategy' | 'nothing';

export interface LiveState {
  readonly game: ShownGame;
  readonly awaited: Awaited;
  /** Empty unless a card is awaited. */
  readonly legal: readonly string[];
  /** A request quotes this, so that none is taken twice, or for a position that has passed. */
  readonly step: number;
  /** Once it is asked for. */
  readonly hint?: ShownVerdict;
  /** The last game before this one that was played to its end, so that a new deal does not take its review away. */
  readonly earlier?: ShownGame;
}

export type LiveAction =
  | { readonly action: 'card'; readonly card: string }
  | { readonly action: 'draw' | 'pass' | 'next-round' | 'hint' | 'new-game' };
