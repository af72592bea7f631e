// A round as plain data.

import type { Card } from './cards.js';
import { Action, type Address, NO_CARD, NO_SEAT } from './constants.js';
import { engine, readBytes } from './module.js';
import type { Round } from './round.js';

export type GameEvent =
  | { type: 'lead' | 'follow' | 'turn-up'; seat: number; card: Card }
  | { type: 'draw'; seat: number; card?: Card }
  | { type: 'pass'; seat: number; card?: undefined }
  // Only a record has the new `stock`, the top card first.
  | { type: 'reshuffle'; seat: number; card?: undefined; stock?: Card[] };

export interface PastRound {
  history: GameEvent[];
  winner: number;
  points: number[];
  handsLeft: Card[][];
}

/** A round with nothing hidden. One that is not finished has NO_SEAT for its winner, and no points. */
export interface RoundRecord extends Omit<PastRound, 'history'> {
  /** As dealt. */
  readonly hands: readonly (readonly Card[])[];
  /** The top card first. */
  readonly stock: readonly Card[];
  readonly leader: number;
  readonly events: readonly GameEvent[];
  /** By event: whether its card was the highest in its trick so far. */
  readonly tops: readonly boolean[];
  /** By seat, once it is scored. */
  readonly totals: readonly number[];
}

const ALL_SEATS = -1;

/** A draw has its card only if bit `seat` of `shownSeats` is set. */
export function eventsOf(round: Round, shownSeats: number): GameEvent[] {
  const { at } = round;
  const { bytes } = engine;
  const events: GameEvent[] = [];
  let reshuffles = 0;
  let stockTop = at + engine.DECK + engine.DECK_CARDS + bytes[at + engine.DECK + engine.DECK_STOCK_START];
  for (let turn = at + engine.LOG, end = engine.logEndOf(at); turn < end; turn += engine.TURN_BYTES) {
    const action: Action = bytes[turn + engine.TURN_ACTION];
    const seat = bytes[turn + engine.TURN_SEAT];
    const kept = bytes[turn + engine.TURN_KEPT];
    const draws = action === Action.match ? kept + 1 : action === Action.pass || action === Action.reshuffle ? kept : 0;
    for (const last = stockTop + draws; stockTop < last; stockTop++) {
      events.push((shownSeats >> seat) & 1 ? { type: 'draw', seat, card: bytes[stockTop] } : { type: 'draw', seat });
    }
    if (action === Action.reshuffle) {
      const deck = engine.stockAfter(at, ++reshuffles);
      events.push({ type: 'reshuffle', seat, ...(shownSeats === ALL_SEATS && { stock: cardsOf(deck) }) });
      stockTop = deck + engine.DECK_CARDS;
      continue;
    }
    if (action === Action.turnUp) stockTop++;
    const type = action === Action.lead ? 'lead' : action === Action.turnUp ? 'turn-up' : 'follow';
    events.push(action === Action.pass ? { type: 'pass', seat } : { type, seat, card: bytes[turn + engine.TURN_CARD] });
  }
  return events;
}

/** Up to the end of its stock. */
const cardsOf = (deck: Address): Card[] =>
  readBytes(engine.bytes[deck + engine.DECK_STOCK_END], deck + engine.DECK_CARDS);

/** The cards of the trick that is under way, the lead first. */
export function trickOf(round: Round): { seat: number; card: Card }[] {
  const { bytes } = engine;
  const trick: { seat: number; card: Card }[] = [];
  for (let turn = engine.logEndOf(round.at), isInTrick = round.lead !== NO_CARD; isInTrick; ) {
    turn -= engine.TURN_BYTES;
    const action: Action = bytes[turn + engine.TURN_ACTION];
    const card = bytes[turn + engine.TURN_CARD];
    if (card !== NO_CARD) trick.push({ seat: bytes[turn + engine.TURN_SEAT], card });
    isInTrick = action !== Action.lead && action !== Action.turnUp;
  }
  return trick.reverse();
}

/** The rounds of its game, from the first to this one. */
export function roundsUpTo(last: Round | undefined): Round[] {
  const rounds: Round[] = [];
  for (let round = last; round; round = round.previous) rounds.push(round);
  return rounds.reverse();
}

export function pastRoundOf(round: Round, shownSeats: number): PastRound {
  return {
    history: eventsOf(round, shownSeats),
    winner: round.winner,
    points: round.winner === NO_SEAT ? [] : round.bySeat((seat) => engine.pointsAdded(round.at, seat)),
    handsLeft: round.bySeat((seat) => round.hand(seat)),
  };
}

/** By round, then by `shownSeats`: a list whose first `count` are the rounds up to it. Later rounds add to it. */
const pastLists = new WeakMap<Round, Map<number, { list: PastRound[]; count: number }>>();

/** The rounds up to `last`. Each is built once and frozen, or the time of a long game would grow with its square. */
export function pastRoundsOf(last: Round | undefined, shownSeats: number): PastRound[] {
  const unbuilt: Round[] = [];
  let built = last;
  for (; built && !pastLists.get(built)?.has(shownSeats); built = built.previous) unbuilt.push(built);
  const { list, count } = (built && pastLists.get(built)?.get(shownSeats)) ?? { list: [], count: 0 };
  // A copy of the game may have gone on in another way.
  const own = unbuilt.length > 0 && list.length > count ? list.slice(0, count) : list;
  for (const round of unbuilt.reverse()) {
    const past = pastRoundOf(round, shownSeats);
    for (const part of [past, ...Object.values(past), ...past.history, ...past.handsLeft]) Object.freeze(part);
    pastLists.set(round, (pastLists.get(round) ?? new Map()).set(shownSeats, { list: own, count: own.push(past) }));
  }
  return own.slice(0, count + unbuilt.length);
}

export function recordOfRound(round: Round): RoundRecord {
  const { history: events, ...outcome } = pastRoundOf(round, ALL_SEATS);
  const { at } = round;
  const cards = cardsOf(at + engine.DECK);
  const ends = readBytes(round.table.players, at + engine.DECK + engine.DECK_HAND_ENDS);
  const hands = ends.map((end, seat) => cards.slice(ends[seat - 1], end));
  const stock = cards.slice(ends.at(-1));
  const totals = outcome.points.map((_, seat) => engine.totalAfter(at, seat));
  return { leader: engine.bytes[at + engine.LEADER], hands, stock, events, tops: topsOf(events), totals, ...outcome };
}

/** Under the rules in force. */
function topsOf(events: readonly GameEvent[]): boolean[] {
  let [lead, best] = [NO_CARD, 0];
  return events.map(({ type, card }) => {
    if (type === 'lead' || type === 'turn-up') [lead, best] = [card, 0];
    const before = best;
    if (type === 'lead' || type === 'follow') best = Math.max(best, engine.claimOf(card, lead));
    return best > before || type === 'lead';
  });
}

/** One seat's part in a trick: any draws, then a card or a pass. Or the card that was turned up. */
export type Turn = Exclude<GameEvent, { type: 'draw' | 'reshuffle' }> & {
  /** From 1. */
  readonly trick: number;
  /** The index of its last among the round's events. */
  readonly event: number;
  readonly drawn: readonly Card[];
  /** Set if the stock was made anew, after so many of those. */
  readonly reshuffle?: { readonly after: number; readonly stock: readonly Card[] };
  readonly handBefore: readonly Card[];
};

export function* turnsOf({ hands: dealt, events }: RoundRecord): Generator<Turn> {
  const hands = dealt.map((hand) => [...hand]);
  let drawn: Card[] = [];
  let reshuffle: Turn['reshuffle'];
  let trick = 0;
  for (const [event, last] of events.entries()) {
    if (last.type === 'draw') drawn.push(last.card as Card);
    if (last.type === 'reshuffle') reshuffle = { after: drawn.length, stock: last.stock as Card[] };
    if (last.type === 'draw' || last.type === 'reshuffle') continue;
    if (last.type === 'lead' || last.type === 'turn-up') trick++;
    const hand = hands[last.seat];
    yield { ...last, trick, event, drawn, reshuffle, handBefore: [...hand] };
    hand.push(...drawn);
    if (last.type === 'lead' || last.type === 'follow') hand.splice(hand.indexOf(last.card), 1);
    [drawn, reshuffle] = [[], undefined];
  }
}
