import type { Card } from './cards.js';

/** An entry of a round's log: `kind | seat << 6 | card`. */
export type LogEntry = number;

export const LEAD = 0 << 10;
/** A card played from the hand to a trick that is under way. */
export const FOLLOW = 1 << 10;
/** A card drawn that cannot be played: the only kind whose card others do not see. */
export const KEEP = 2 << 10;
/** A card drawn and played at once. */
export const MATCH = 3 << 10;
export const PASS = 4 << 10;

export const kindIn = (entry: LogEntry): number => entry & (7 << 10);
export const seatIn = (entry: LogEntry): number => (entry >> 6) & 15;
export const cardIn = (entry: LogEntry): Card => entry & 63;

export type GameEvent =
  | { type: 'lead' | 'follow'; seat: number; card: Card }
  | { type: 'draw'; seat: number; card?: Card }
  | { type: 'pass'; seat: number; card?: undefined };

export const SEES_ALL = -1;
export const SEES_NO_DRAWS = -2;

/** The events of `log` as `viewer` saw them: a seat, `SEES_ALL` or `SEES_NO_DRAWS`. */
export function eventsOf(log: readonly LogEntry[], viewer: number): GameEvent[] {
  const events: GameEvent[] = [];
  for (const entry of log) {
    const [kind, seat, card] = [kindIn(entry), seatIn(entry), cardIn(entry)];
    if (kind === KEEP || kind === MATCH) {
      events.push(viewer === SEES_ALL || viewer === seat ? { type: 'draw', seat, card } : { type: 'draw', seat });
    }
    if (kind === PASS) events.push({ type: 'pass', seat });
    else if (kind !== KEEP) events.push({ type: kind === LEAD ? 'lead' : 'follow', seat, card });
  }
  return events;
}
