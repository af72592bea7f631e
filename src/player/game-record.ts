// A game that was played, with nothing hidden, and the decisions in it. Whatever shows a game maps it from this.

import type { Card } from '../engine/cards.js';
import { NO_SEAT } from '../engine/constants.js';
import type { Game } from '../engine/game.js';
import { type RoundRecord, turnsOf } from '../engine/records.js';
import type { Ending } from '../engine/scoresheet.js';
import { View } from '../engine/view.js';

export interface GameRecord {
  readonly variant: string;
  readonly game: number;
  readonly deal: number;
  /** Labels, by seat. */
  readonly strategies: readonly string[];
  readonly totals: readonly number[];
  readonly rounds: readonly RoundRecord[];
  /** Missing for a game that a fault cut short. */
  readonly ending?: Ending;
  /** Why it may not be the game that its run played. */
  readonly warnings?: readonly string[];
  /** The label of the strategy that judged the decisions, if one did. */
  readonly judge?: string;
  /** Those that were asked for, in the order of play. */
  readonly decisions?: readonly Decision[];
}

/** A turn with two or more different legal cards. */
export interface Decision {
  /** From 0. */
  readonly round: number;
  /** From 1, as the account of a game numbers them. */
  readonly trick: number;
  /** The index of the card played among the round's `events`. */
  readonly event: number;
  readonly seat: number;
  readonly played: Card;
  readonly known: Known;
  readonly judgement?: Judgement;
  /** All that the seat knew, as JSON. */
  readonly view?: string;
}

/** The outline of what a seat knew. */
export interface Known extends Pick<View, 'hand' | 'legal' | 'trick' | 'stockSize'> {
  /** Their sizes, clockwise from the seat. */
  readonly otherHands: readonly number[];
  /** The legal cards that would be the highest in the trick so far. */
  readonly topping: readonly Card[];
}

export interface Judgement {
  /** The judge's card. */
  readonly best: Card;
  /** Those that were measured. */
  readonly cards: readonly CardCost[];
}

export interface CardCost {
  readonly card: Card;
  /** The points of margin that it gives up against the judge's card. Below 0 if it did better than that. */
  readonly cost: number;
  /** The standard error of `cost`: 0 for the judge's card, and where every world gave the same. */
  readonly error: number;
  /** The 95% interval of `cost`. */
  readonly costLow: number;
  readonly costHigh: number;
  /** The share of worlds in which the seat goes out after it. */
  readonly roundWinRate: number;
}

/** The least cost that is worth a reader's attention, in points. */
const COSTLY_POINTS = 2;

/** Whether it cost a good deal, and clearly more than nothing. */
export function isCostly({ cost, costLow }: CardCost): boolean {
  return cost >= COSTLY_POINTS && costLow > 0;
}

/** Of a decision that was judged. */
export function costOfPlayed({ judgement, played }: Decision): CardCost {
  return judgement?.cards.find(({ card }) => card === played) as CardCost;
}

export function knownIn(view: View): Known {
  const { seat, hand, legal, trick, stockSize, handSizes } = view;
  const otherHands = [...handSizes.slice(seat + 1), ...handSizes.slice(0, seat)];
  return { hand, legal, trick, stockSize, otherHands, topping: legal.filter((card) => view.wouldTop(card)) };
}

/** Steps through a record, and pauses `game`, which must not have started, at each decision. The last round may be unfinished. */
export function* decisionsOf(rounds: readonly RoundRecord[], game: Game): Generator<Decision> {
  const view = new View(game.start());
  for (const [round, record] of rounds.entries()) {
    game.layOut(record, record.leader);
    for (const { type, trick, event, seat, card, drawn } of turnsOf(record)) {
      // The engine itself plays a card that was just drawn.
      if (type === 'pass' || type === 'turn-up' || drawn.length > 0) continue;
      if (game.legalCount > 1) yield { round, trick, event, seat, played: card, known: knownIn(view) };
      game.play(card);
    }
    if (record.winner !== NO_SEAT) game.score();
  }
}
