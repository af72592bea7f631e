// Steps through a game's record, to show each decision as its seat saw it. No strategy is called.
import type { Card } from '../../engine/cards.js';
import { NO_SEAT } from '../../engine/constants.js';
import type { RoundRecord } from '../../engine/records.js';
import { Round } from '../../engine/round.js';
import { type Rules, tableRulesOf } from '../../engine/rules.js';
import { View } from '../../engine/view.js';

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
}

/** The last round may be unfinished. A view is good until the next is asked for. */
export function* decisionsOf(rounds: readonly RoundRecord[], rules: Rules): Generator<[Decision, View]> {
  if (rounds.length === 0) return;
  const totals = rounds[0].hands.map(() => 0);
  const state = Round.first(tableRulesOf(rules, totals.length), totals);
  const view = Object.freeze(new View(state)) as View;
  for (const [round, { hands, stock, leader, events, winner }] of rounds.entries()) {
    state.layOut(hands as Card[][], stock, [], leader);
    let trick = 0;
    for (const [event, { type, seat, card }] of events.entries()) {
      if (type === 'lead' || type === 'turn-up') trick++;
      // The engine itself plays a card that was just drawn.
      const isFromHand = type === 'lead' || (type === 'follow' && events[event - 1].type !== 'draw');
      if (!isFromHand) continue;
      if (state.legalCount > 1) yield [{ round, trick, event, seat, played: card }, view];
      state.play(card);
    }
    if (winner !== NO_SEAT) state.score();
  }
}
