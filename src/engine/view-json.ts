// A view as plain data, with cards as text.
import { type Card, formatCard } from './cards.js';
import type { GameEvent, PastRound } from './records.js';
import type { Rules } from './rules.js';

export interface EventJson {
  type: GameEvent['type'];
  seat: number;
  card?: string;
  stock?: string[];
}

/** Each member is the view's own of that name. */
export interface ViewJson {
  seat: number;
  players: number;
  rules: Rules;
  round: number;
  legal: string[];
  hand: string[];
  trick: { seat: number; card: string }[];
  handSizes: number[];
  totals: number[];
  stockSize: number;
  unseen: string[];
  history: EventJson[];
  pastRounds: { history: EventJson[]; winner: number; points: number[]; handsLeft: string[][] }[];
}

export function eventJson(event: GameEvent): EventJson {
  const { type, seat, card } = event;
  if (event.type === 'reshuffle' && event.stock) return { type, seat, stock: event.stock.map(formatCard) };
  return card === undefined ? { type, seat } : { type, seat, card: formatCard(card) };
}

export function pastRoundJson({ history, winner, points, handsLeft }: PastRound): ViewJson['pastRounds'][number] {
  return { history: history.map(eventJson), winner, points, handsLeft: handsLeft.map((hand) => hand.map(formatCard)) };
}

/** The members as a view has them. */
type Members = Omit<ViewJson, 'legal' | 'hand' | 'unseen' | 'trick' | 'history' | 'pastRounds'> &
  Record<'legal' | 'hand' | 'unseen', Card[]> & {
    trick: { seat: number; card: Card }[];
    history: GameEvent[];
    pastRounds: PastRound[];
  };

/** One by one, since a program may want only a few. */
export const JSON_MEMBERS: { readonly [Name in keyof ViewJson]: (view: Members) => ViewJson[Name] } = {
  seat: (view) => view.seat,
  players: (view) => view.players,
  rules: (view) => ({ ...view.rules }),
  round: (view) => view.round,
  legal: (view) => view.legal.map(formatCard),
  hand: (view) => view.hand.map(formatCard),
  trick: (view) => view.trick.map(({ seat, card }) => ({ seat, card: formatCard(card) })),
  handSizes: (view) => view.handSizes,
  totals: (view) => view.totals,
  stockSize: (view) => view.stockSize,
  unseen: (view) => view.unseen.map(formatCard),
  history: (view) => view.history.map(eventJson),
  pastRounds: (view) => view.pastRounds.map(pastRoundJson),
};

export function viewJson(view: Members): ViewJson {
  const members = Object.entries(JSON_MEMBERS).map(([name, read]) => [name, read(view)]);
  return Object.fromEntries(members);
}
