// How the table stands after some of a round's events. The engine has played them; this only lays them out.
import { opensTrick, type ShownGame, type ShownRound } from '../data.js';

/** A moment of a game: after the first `count` events of a round. */
export interface Place {
  readonly round: number;
  readonly count: number;
}

/** A player's part in a trick, so far; or the card that was turned up. */
export interface TrickTurn {
  readonly seat: number;
  readonly draws: number;
  readonly hasReshuffled?: boolean;
  readonly end?: 'lead' | 'follow' | 'pass' | 'turn-up';
  readonly card?: string;
  readonly tops?: boolean;
}

export interface Moment {
  /** A hidden card is null. */
  readonly hands: readonly (readonly (string | null)[])[];
  readonly stockSize: number;
  /** From 1. A finished trick stays until the next is led. */
  readonly trickNumber: number;
  readonly trick: readonly TrickTurn[];
  /** The turn whose card is the highest so far. */
  readonly best?: TrickTurn;
  /** Who has taken the trick, once all have had their turn. */
  readonly taker?: number;
  /** Whose turn it is. */
  readonly mover?: number;
  readonly result?: ShownRound['result'];
}

export function momentOf(round: ShownRound, count: number): Moment {
  const hands = round.hands.map((hand) => [...hand]);
  let { stockSize } = round;
  let trickNumber = 0;
  let trick: TrickTurn[] = [];
  for (const event of round.events.slice(0, count)) {
    const { type, seat, card, tops, stockSize: newStock } = event;
    if (opensTrick(event)) [trick, trickNumber] = [[], trickNumber + 1];
    if (type === 'draw' || type === 'turn-up') stockSize--;
    stockSize = newStock ?? stockSize;
    const turn = (!trick.at(-1)?.end && trick.pop()) || { seat, draws: 0 };
    if (type === 'reshuffle') trick.push({ ...turn, hasReshuffled: true });
    else trick.push(type === 'draw' ? { ...turn, draws: turn.draws + 1 } : { ...turn, end: type, card, tops });
    const hand = hands[seat];
    if (type === 'draw') hand.push(card ?? null);
    // A hidden hand has only nulls, and loses its last.
    if (type === 'lead' || type === 'follow') hand.splice(hand.indexOf(card as string), 1);
  }
  const best = trick.findLast(({ tops }) => tops);
  const table = { stockSize, trickNumber, trick, best };
  const result = count === round.events.length ? round.result : undefined;
  if (result) return { ...table, hands: result.handsLeft, result };
  const turns = trick.filter(({ end }) => end && end !== 'turn-up');
  const taker = turns.length === hands.length ? (best ?? turns[0]).seat : undefined;
  const next = turns.length > 0 ? (turns[0].seat + turns.length) % hands.length : round.leader;
  return { ...table, hands, taker, mover: taker ?? next };
}

/** Of each round that has been scored by then. */
export function resultsUpTo({ rounds }: ShownGame, { round, count }: Place): NonNullable<ShownRound['result']>[] {
  const scored = rounds.slice(0, count === rounds[round].events.length ? round + 1 : round);
  return scored.flatMap(({ result }) => result ?? []);
}

export function totalsAt(game: ShownGame, place: Place): readonly number[] {
  return resultsUpTo(game, place).at(-1)?.totals ?? game.labels.map(() => 0);
}

export function lastPlace({ rounds }: ShownGame): Place {
  return { round: rounds.length - 1, count: rounds[rounds.length - 1].events.length };
}

export function comparePlaces(a: Place, b: Place): number {
  return a.round - b.round || a.count - b.count;
}
