// A game that was played, with nothing hidden, and the decisions in it. Whatever shows a game maps it from this.

import type { Card } from '../engine/cards.js';
import { suitOf } from '../engine/cards.js';
import { NO_SEAT, SUITS } from '../engine/constants.js';
import type { Game } from '../engine/game.js';
import { type RoundRecord, turnsOf } from '../engine/records.js';
import type { Ending } from '../engine/scoresheet.js';
import { View } from '../engine/view.js';
import { indexes } from '../support/lists.js';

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
  /** If it is over, and all its decisions were judged. */
  readonly luck?: Luck;
}

export interface Luck {
  /** In the chance of the rules' goal: what each seat's choices cost, and what the cards gave it. */
  readonly seats: readonly Readonly<Record<'chanceCost' | 'luck', number>>[];
  /** Which did more to make the winner, or the loser where the goal is not to lose. */
  readonly decidedBy: 'cards' | 'play';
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
  /** By suit: how many cards are unseen, and whether the next seat is known to hold none. */
  readonly suits: readonly { readonly unseen: number; readonly isLacked: boolean }[];
}

export interface Judgement {
  /** The card that costs are against: the judge's, or in advice the one that measured best. */
  readonly best: Card;
  /** Those that were measured. */
  readonly cards: readonly CardCost[];
  /** Whether they are exact. */
  readonly isSolved: boolean;
}

/** A cost is below 0 for a card that did better than `best`. Each has its 95% interval. */
export interface CardCost {
  readonly card: Card;
  /** In points of margin. */
  readonly cost: number;
  readonly costLow: number;
  readonly costHigh: number;
  /** The share of worlds in which the seat goes out after it. */
  readonly roundWinRate: number;
  /** In the seat's chance of reaching the rules' goal. */
  readonly chanceCost: number;
  readonly chanceCostLow: number;
  readonly chanceCostHigh: number;
}

/** The least chance cost that is worth a reader's attention. */
const COSTLY_CHANCE = 0.01;

/** Whether it cost a good deal, and clearly more than nothing. */
export function isCostly({ chanceCost, chanceCostLow }: CardCost): boolean {
  return chanceCost >= COSTLY_CHANCE && chanceCostLow > 0;
}

/** Of a decision that was judged. */
export function costOfPlayed({ judgement, played }: Decision): CardCost {
  return judgement?.cards.find(({ card }) => card === played) as CardCost;
}

export function knownIn(view: View): Known {
  const { seat, hand, legal, trick, stockSize, handSizes } = view;
  const otherHands = [...handSizes.slice(seat + 1), ...handSizes.slice(0, seat)];
  const { unseen } = view;
  const suits = indexes(SUITS).map((suit) => ({
    unseen: unseen.filter((card) => suitOf(card) === suit).length,
    isLacked: view.placesForSuit((seat + 1) % view.players, suit) === 0,
  }));
  return { hand, legal, trick, stockSize, otherHands, suits, topping: legal.filter((card) => view.wouldTop(card)) };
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
