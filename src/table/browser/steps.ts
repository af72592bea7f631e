// The places at which a replay stops.
import { endsTurn, opensTrick, type ShownGame } from '../data.js';
import { comparePlaces, lastPlace, type Place } from './moment.js';

export type Stride = 'turn' | 'trick' | 'round';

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
