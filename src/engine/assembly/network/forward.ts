// Runs a trained network. One layer serves all four suits, so that none is special. Their sum and the situation make
// a summary, which gives the position's value; and with a card's suit and its own inputs, that card's rating.
import { CARDS_PER_DECK, SUITS } from '../../constants';
import {
  CARD_INPUTS,
  CARD_UNITS,
  Matrix,
  RATING_UNITS,
  SITUATION_INPUTS,
  SUIT_INPUTS,
  SUIT_UNITS,
  SUMMARY_UNITS,
  TRUNK_UNITS,
} from '../../network-shape';
import { Card, CardSet, lowestOf, suitOf, withoutLowest } from '../cards';
import { Numbers, partOf } from '../memory';
import { Round } from '../round';
import { describeLegalCard, describePosition } from './inputs';
import { addScaled, clear, dot, UNITS_BYTES, Units, zeros } from './units';
import { Weights } from './weights';

// The outputs are in tens and fives, so that weights of the usual size can reach them.
export const VALUE_SCALE: f32 = 10;
export const RATING_SCALE: f32 = 5;
export const SUIT_SHARE: f32 = 0.5;

const FIRST_SUIT = 4;
const FIRST_CARD = FIRST_SUIT + 2 * SUITS;
export const PASS_BYTES = (FIRST_CARD + 3 * CARDS_PER_DECK) * UNITS_BYTES;

// What the layers of several suits or cards start from.
const shared = changetype<Numbers<f32>>(memory.data(4 * TRUNK_UNITS, 16));
const sharedInSuit = changetype<Numbers<f32>>(memory.data(4 * CARD_UNITS, 16));

/** All the layers for one position, which training goes back through. */
@unmanaged
export class Pass {
  get situation(): Units {
    return this.layer(0);
  }

  get allSuits(): Units {
    return this.layer(1);
  }

  get trunk(): Units {
    return this.layer(2);
  }

  get summary(): Units {
    return this.layer(3);
  }

  suitInputs(suit: i32): Units {
    return this.layer(FIRST_SUIT + suit);
  }

  suit(suit: i32): Units {
    return this.layer(FIRST_SUIT + SUITS + suit);
  }

  // By index among the legal cards.
  cardInputs(index: i32): Units {
    return this.layer(FIRST_CARD + 3 * index);
  }

  card(index: i32): Units {
    return this.layer(FIRST_CARD + 3 * index + 1);
  }

  rating(index: i32): Units {
    return this.layer(FIRST_CARD + 3 * index + 2);
  }

  /** The value of the position to the seat that is to move, on the scale of stakes.ts. */
  evaluate(round: Round, weights: Weights): f32 {
    describePosition(round, this.situation.values, this.suitInputs(0).values, UNITS_BYTES / 4);
    this.situation.findActive(SITUATION_INPUTS, false);
    weights.apply(Matrix.situationToSuit, this.situation, zeros, shared);
    clear(this.allSuits.values, SUIT_UNITS);
    for (let suit = 0; suit < SUITS; suit++) {
      this.suitInputs(suit).findActive(SUIT_INPUTS, false);
      weights.apply(Matrix.inputsToSuit, this.suitInputs(suit), shared, this.suit(suit).values);
      this.suit(suit).findActive(SUIT_UNITS, true);
      addScaled(this.allSuits.values, this.suit(suit).values, SUIT_SHARE, SUIT_UNITS);
    }
    this.allSuits.findActive(SUIT_UNITS, false);
    weights.apply(Matrix.situationToTrunk, this.situation, zeros, shared);
    weights.apply(Matrix.suitsToTrunk, this.allSuits, shared, this.trunk.values);
    this.trunk.findActive(TRUNK_UNITS, true);
    weights.apply(Matrix.trunkToSummary, this.trunk, zeros, this.summary.values);
    this.summary.findActive(SUMMARY_UNITS, true);
    return VALUE_SCALE * dot(this.summary.values, weights.of(Matrix.value), SUMMARY_UNITS);
  }

  /** After `evaluate`: writes each legal card's rating, times `scale`, and gives the first card with the highest. */
  rateCards(round: Round, weights: Weights, legal: CardSet, ratings: Numbers<f32>, scale: f32): Card {
    weights.apply(Matrix.summaryToCard, this.summary, zeros, shared);
    let chosen = lowestOf(legal);
    let highest = f32.NEGATIVE_INFINITY;
    for (let left = legal, index = 0, suit = -1; left; left = withoutLowest(left), index++) {
      const card = lowestOf(left);
      if (suitOf(card) !== suit) {
        suit = suitOf(card);
        weights.apply(Matrix.suitToCard, this.suit(suit), shared, sharedInSuit);
      }
      describeLegalCard(round, card, this.cardInputs(index).values);
      this.cardInputs(index).findActive(CARD_INPUTS, false);
      weights.apply(Matrix.inputsToCard, this.cardInputs(index), sharedInSuit, this.card(index).values);
      this.card(index).findActive(CARD_UNITS, true);
      weights.apply(Matrix.cardToRating, this.card(index), zeros, this.rating(index).values);
      this.rating(index).findActive(RATING_UNITS, true);
      const rating = scale * RATING_SCALE * dot(this.rating(index).values, weights.of(Matrix.rating), RATING_UNITS);
      ratings[index] = rating;
      chosen = select(card, chosen, rating > highest);
      highest = select(rating, highest, rating > highest);
    }
    return chosen;
  }

  private layer(index: i32): Units {
    return partOf<Pass, Units>(this, index * UNITS_BYTES);
  }
}

/** For all but the decision that training is learning from. */
export const pass = changetype<Pass>(memory.data(PASS_BYTES, 64));
