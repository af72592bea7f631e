// Splits a game's result into what the choices cost and what the cards gave.

import type { Rules } from '../engine/rules.js';
import { type Ending, shareAmong } from '../engine/scoresheet.js';
import { costOfPlayed, type Decision, type Luck } from '../player/game-record.js';
import { sum } from '../stats/sums.js';
import { indexes } from '../support/lists.js';

/** `decisions` are all those of the game, judged. */
export function luckOf(decisions: readonly Decision[], ending: Ending, players: number, { goal }: Rules): Luck {
  const costs = indexes(players).map((seat) =>
    sum(decisions.filter((one) => one.seat === seat).map((one) => costOfPlayed(one).chanceCost)),
  );
  const [marked, sign] = goal === 'win' ? [ending.winners, 1] : [ending.losers, -1];
  // A seat's result, less an even chance, is what its play gained on the others', plus its luck.
  const gainOf = (seat: number): number => (sum(costs) - costs[seat]) / (players - 1) - costs[seat];
  const seats = costs.map((chanceCost, seat) => ({
    chanceCost,
    luck: sign * (shareAmong(marked, seat) - 1 / players) - gainOf(seat),
  }));
  const playOverCards = sign * sum(marked.map((seat) => gainOf(seat) - seats[seat].luck));
  return { seats, decidedBy: playOverCards > 0 ? 'play' : 'cards' };
}
