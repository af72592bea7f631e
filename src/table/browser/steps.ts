// The places at which a replay stops.
import type { ShownEvent, ShownGame } from '../data.js';
import { comparePlaces, lastPlace, type Place } from './moment.js';

export type Stride = 'turn' | 'trick' | 'round';

const opensTrick = ({ type }: ShownEvent): boolean => type === 'lead' || type === 'turn-up';
const endsTurn = ({ type }: ShownEvent): boolean => type !== 'draw' && type !== 'reshuffle';

/** In order. A step by trick shows each trick whole, and a step by round each deal. */
export function stopsOf(game: ShownGame, stride: Stride): Place[] {
  const stops = game.rounds.flatMap(({ events }, round) => {
    const counts = [...events.keys(), events.length].filter((count) => {
      if (count === 0 || stride === 'round') return count === 0;
      return count === events.length || (stride === 'trick' ? opensTrick(events[count]) : endsTurn(events[count - 1]));
    });
    return counts.map((count) => ({ round, count }));
  });
  return stride === 'round' ? [...stops, lastPlace(game)] : stops;
}

/** The nearest of `places` after `from`, or with -1 before it. */
export function nearestPlace<One extends Place>(places: readonly One[], from: Place, way: 1 | -1): One | undefined {
  const isBeyond = (place: Place): boolean => comparePlaces(place, from) * way > 0;
  return way === 1 ? places.find(isBeyond) : places.findLast(isBeyond);
}

export interface Bookmark {
  readonly game: ShownGame;
  readonly place: Place;
  /** The seat that faces the reader. */
  readonly near: number;
  /** Whether only what that seat knew is shown. */
  readonly hides: boolean;
}

/** Reads `#game=17&round=2&trick=3&seat=1`, the moment before that seat's turn; `turn=N` is after N turns of the round. */
export function bookmarkOf(fragment: string, games: readonly ShownGame[]): Bookmark {
  const given = new URLSearchParams(fragment.slice(1));
  const number = (name: string): number => Number(given.get(name) ?? Number.NaN);
  const game = games.find((one) => one.number === number('game')) ?? games[0];
  const round = number('round') in game.rounds ? number('round') : 0;
  const near = number('seat') in game.labels ? number('seat') : 0;
  const { events } = game.rounds[round];
  const turns = stopsOf({ ...game, rounds: [game.rounds[round]] }, 'turn').map(({ count }) => count);
  const lead = turns.filter((count) => count in events && opensTrick(events[count]))[number('trick') - 1];
  const inTrick = turns.find(
    (count) => count >= lead && events[count]?.seat === near && events[count].type !== 'turn-up',
  );
  return { game, near, hides: given.has('hide'), place: { round, count: inTrick ?? turns[number('turn')] ?? 0 } };
}

export function fragmentOf({ game, place: { round, count }, near, hides }: Bookmark): string {
  const turn = game.rounds[round].events.slice(0, count).filter(endsTurn).length;
  return `#game=${game.number}&round=${round}&turn=${turn}&seat=${near}${hides ? '&hide' : ''}`;
}
