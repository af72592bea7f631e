// The shape of a trained network. Both compilers read this file, so it imports nothing.

export const SITUATION_INPUTS = 88;
export const SUIT_INPUTS = 100;
export const CARD_INPUTS = 44;
// The engine works on 32 units at a time.
export const SUIT_UNITS = 64;
export const TRUNK_UNITS = 128;
export const SUMMARY_UNITS = 64;
export const CARD_UNITS = 64;
export const RATING_UNITS = 32;

/** The matrices, in the order in which their weights are stored. The last two are single rows. */
export enum Matrix {
  situationToSuit,
  inputsToSuit,
  situationToTrunk,
  suitsToTrunk,
  trunkToSummary,
  summaryToCard,
  suitToCard,
  inputsToCard,
  cardToRating,
  value,
  rating,
}

/** By matrix: its rows, then its columns. */
// biome-ignore format: a pair to a line
export const MATRIX_SIZES = [
  SITUATION_INPUTS, SUIT_UNITS,
  SUIT_INPUTS, SUIT_UNITS,
  SITUATION_INPUTS, TRUNK_UNITS,
  SUIT_UNITS, TRUNK_UNITS,
  TRUNK_UNITS, SUMMARY_UNITS,
  SUMMARY_UNITS, CARD_UNITS,
  SUIT_UNITS, CARD_UNITS,
  CARD_INPUTS, CARD_UNITS,
  CARD_UNITS, RATING_UNITS,
  1, SUMMARY_UNITS,
  1, RATING_UNITS,
];

/** Room for all of them. */
export const MAX_WEIGHTS = 54_000;
