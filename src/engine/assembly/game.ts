// From one round of a game to the next.

import { ACE, MAX_PLAYERS, MAX_ROUNDS, MAX_ROUNDS_STALLED_EARLY, MAX_STALLED_ROUNDS } from '../constants';
import { rankOf } from './cards';
import { Numbers } from './memory';
import { Key } from './random';
import { pointsAdded, Round } from './round';
import {
  adjustsTotals,
  cardPicksLeader,
  fixedRounds,
  maxReshuffles,
  nextSeat,
  players,
  target,
  totalWith,
  winnerLeads,
} from './rules';

/** Throws. */
declare function refuseEndlessGame(rounds: i32, highestTotal: i32): void;

/** Shuffles the deck of the round that `round.index` names. */
export function shuffle(round: Round, key: Key, deal: u64): void {
  round.deck.shuffle(key, deal, round.index);
  round.prefixes.build(round.deck, 0);
  seedReshuffles(round, key, deal);
}

export function seedReshuffles(round: Round, key: Key, deal: u64): void {
  round.givenStocks = 0;
  if (maxReshuffles) round.reshuffleKey.seed(key, deal, round.index, 1);
}

/** Who plays first in `round`, whose deck is in place. `last` is the round before, if it has one. */
export function leaderOf(round: Round, last: Round): i32 {
  if (cardPicksLeader) {
    const rank = rankOf(round.deck.cards[round.deck.stockStart]);
    return (rank === ACE ? 0 : rank - 1) % players;
  }
  return round.index === 0 ? 0 : leaderAfter(last.leader, last.winner);
}

/** Unless the turned-up card decides. */
export function leaderAfter(lastLeader: i32, lastWinner: i32): i32 {
  return winnerLeads ? lastWinner : nextSeat(lastLeader);
}

export function isGameOver(rounds: i32, highestTotal: i32): bool {
  return fixedRounds ? rounds === fixedRounds : highestTotal >= target;
}

/** By seat: what the last `score` changed its total by, beside the points. */
export const adjustments = changetype<Numbers<i32>>(memory.data(4 * MAX_PLAYERS, 4));

/** Gives `next`, which may be the finished round itself, its index and totals. True if the game is over. */
export function score(finished: Round, next: Round): bool {
  let highest = 0;
  let seat = 0;
  do {
    const points = pointsAdded(finished, seat);
    const sum = finished.totals[seat] + points;
    const total = adjustsTotals() ? totalWith<i32>(finished.totals[seat], points, seat === finished.winner) : sum;
    adjustments[seat] = total - sum;
    next.totals[seat] = total;
    highest = max(highest, total);
  } while (++seat < players);
  next.index = finished.index + 1;
  const isOver = isGameOver(next.index, highest);
  if (adjustsTotals() && !isOver && !fixedRounds) watchForEnd(finished, next, highest);
  return isOver;
}

function watchForEnd(finished: Round, next: Round, highest: i32): void {
  const isNewHigh = next.index === 1 || highest > finished.highest;
  next.highestAfter = isNewHigh ? next.index : finished.highestAfter;
  next.highest = isNewHigh ? highest : finished.highest;
  const isStalled =
    next.index - next.highestAfter >= (2 * next.highest < target ? MAX_ROUNDS_STALLED_EARLY : MAX_STALLED_ROUNDS);
  if (isStalled || next.index === MAX_ROUNDS) refuseEndlessGame(next.index, next.highest);
}
