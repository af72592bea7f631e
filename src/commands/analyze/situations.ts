// The ways in which decisions are split, to show where a strategy's cost arises.
import type { Known } from '../../player/game-record.js';
import { counted } from '../../support/text.js';

export const TURNS = ['lead', 'follow'] as const;

export interface Situation {
  readonly turn: (typeof TURNS)[number];
  readonly by: string;
  readonly value: string;
}

interface Split {
  readonly title: string;
  readonly values: readonly string[];
  /** Undefined where the split does not apply. */
  valueAt(known: Known): string | undefined;
  /** To follow "leading" or "following". */
  words(value: string): string;
}

/** Counts in bands, given by the least of each. A spreadsheet would take `1-5` for a date. */
function banded(leasts: readonly number[], countAt: (known: Known) => number): Pick<Split, 'values' | 'valueAt'> {
  const values = leasts.map((least, index) => {
    const most = leasts[index + 1] - 1;
    return Number.isNaN(most) ? `${least}+` : most === least ? `${least}` : `${least} to ${most}`;
  });
  return { values, valueAt: (known) => values[leasts.findLastIndex((least) => least <= countAt(known))] };
}

const cards = (value: string): string => (value === '1' ? counted(1, 'card') : `${value} cards`);

/** By the name in the column `by`. */
export const SPLITS: Readonly<Record<string, Split>> = {
  all: { title: 'All', values: ['all'], valueAt: () => 'all', words: () => '' },
  'hand-size': {
    title: 'Cards in hand',
    ...banded([2, 3, 4, 5, 6, 7, 8, 9, 10], ({ hand }) => hand.length),
    words: (value) => `with ${cards(value)} in hand`,
  },
  stock: {
    title: 'Cards in the stock',
    ...banded([0, 1, 6, 11, 21], ({ stockSize }) => stockSize),
    words: (value) => (value === '0' ? 'with the stock empty' : `with ${cards(value)} in the stock`),
  },
  'fewest-cards': {
    title: 'The fewest cards that an opponent holds',
    ...banded([1, 2, 3, 4, 5], ({ otherHands }) => Math.min(...otherHands)),
    words: (value) => `when the shortest other hand has ${cards(value)}`,
  },
  stage: {
    title: 'Whether any hand is down to three cards',
    values: ['early', 'late'],
    valueAt: ({ hand, otherHands }) => (Math.min(hand.length, ...otherHands) > 3 ? 'early' : 'late'),
    words: (value) => (value === 'early' ? 'while every hand has 4+ cards' : 'once a hand has 3 cards or fewer'),
  },
  'can-take': {
    title: 'Whether a legal card tops the trick',
    values: ['yes', 'no'],
    valueAt: ({ trick, topping }) => (trick.length === 0 ? undefined : topping.length > 0 ? 'yes' : 'no'),
    words: (value) => `when it ${value === 'yes' ? 'can' : 'cannot'} top the trick`,
  },
};

/** In the order of situations.csv. */
export const SITUATIONS: readonly Situation[] = TURNS.flatMap((turn) =>
  Object.entries(SPLITS).flatMap(([by, { values }]) => values.map((value) => ({ turn, by, value }))),
);

export const turnAt = ({ trick }: Known): Situation['turn'] => (trick.length === 0 ? 'lead' : 'follow');

/** Those that a seat is in, as indexes into SITUATIONS. */
export function situationsAt(known: Known): number[] {
  const turn = turnAt(known);
  return Object.entries(SPLITS).flatMap(([by, split]) => {
    const value = split.valueAt(known);
    const index = SITUATIONS.findIndex((one) => one.turn === turn && one.by === by && one.value === value);
    return index < 0 ? [] : index;
  });
}

/** Such as "leading with 2 cards in hand". */
export function situationWords({ turn, by, value }: Situation): string {
  return `${turn}ing ${SPLITS[by].words(value)}`.trim();
}
