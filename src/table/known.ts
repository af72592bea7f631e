// The one place where cards are hidden: from a player by the server, and from a reader by the page.
import type { ShownRound } from './data.js';

/** What `seat` knew of a round after its first `count` events. */
export function knownTo(seat: number, round: ShownRound, count: number = round.events.length): ShownRound {
  const events = round.events.slice(0, count);
  const verdicts = Object.entries(round.verdicts).filter(([index]) => events[Number(index)]?.seat === seat);
  return {
    leader: round.leader,
    hands: round.hands.map((hand, holder) => (holder === seat ? hand : hand.map(() => null))),
    stockSize: round.stockSize,
    events: events.map((event) =>
      event.type === 'draw' && event.seat !== seat ? { type: 'draw', seat: event.seat } : event,
    ),
    verdicts: Object.fromEntries(verdicts),
    result: count >= round.events.length ? round.result : undefined,
  };
}
