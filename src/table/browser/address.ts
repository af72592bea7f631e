// The address's fragment, which says what the page shows, so that a reload or a bookmark shows the same.
import { useEffect, useRef, useState } from 'preact/hooks';
import { endsTurn, opensTrick, type ShownGame } from '../data.js';
import type { Place } from './moment.js';
import { stopsOf } from './steps.js';

/** Browsers refuse a page that rewrites its address many times a second, as a held key would. */
const ADDRESS_DELAY_MS = 300;

export function useFragment(opensAt = ''): [string, (fragment: string) => void] {
  const [fragment, setFragment] = useState(location.hash || opensAt);
  const written = useRef(0);
  useEffect(() => addEventListener('hashchange', () => setFragment(location.hash || opensAt)), []);
  useEffect(() => {
    const write = (): void => {
      written.current = Date.now();
      history.replaceState(null, '', fragment || location.pathname);
    };
    const timer = setTimeout(write, Math.max(0, written.current + ADDRESS_DELAY_MS - Date.now()));
    return () => clearTimeout(timer);
  }, [fragment]);
  return [fragment, setFragment];
}

export interface Bookmark {
  readonly game: ShownGame;
  readonly place: Place;
  /** The seat that faces the reader. */
  readonly near: number;
  /** Whether only what that seat knew is shown. */
  readonly hides: boolean;
  /** What the fragment names that the page lacks, such as `game 7`. */
  readonly missing?: string;
}

/** The seat of the strategy with this label: one that lost, if it has several. */
export function seatOf({ labels, ending }: ShownGame, label?: string): number | undefined {
  return [...(ending?.losers ?? []), ...labels.keys()].find((seat) => labels[seat] === label);
}

/** Reads `#game=17&round=2&trick=3&seat=1`, the moment before that seat's turn; `turn=N` is after N turns of the round. */
export function bookmarkOf(fragment: string, games: readonly ShownGame[], subject?: string): Bookmark {
  const given = new URLSearchParams(fragment.slice(1));
  let missing: string | undefined;
  function find<Found>(name: string, at: (number: number) => Found | undefined): Found | undefined {
    const found = given.get(name) ? at(Number(given.get(name))) : undefined;
    if (given.has(name) && found === undefined) missing ??= `${name} ${given.get(name)}`;
    return found;
  }
  const game = find('game', (number) => games.find((one) => one.number === number)) ?? games[0];
  const round = find('round', (index) => game.rounds[index] && index) ?? 0;
  const near = find('seat', (seat) => (seat in game.labels ? seat : undefined)) ?? seatOf(game, subject) ?? 0;
  const { events } = game.rounds[round];
  const turns = stopsOf({ ...game, rounds: [game.rounds[round]] }, 'turn').map(({ count }) => count);
  const leads = turns.filter((count) => count in events && opensTrick(events[count]));
  const lead = find('trick', (trick) => leads[trick - 1]);
  const isOwnTurn = (count: number): boolean => events[count]?.seat === near && events[count].type !== 'turn-up';
  const count =
    lead === undefined
      ? (find('turn', (turn) => turns[turn]) ?? 0)
      : (turns.find((count) => count >= lead && isOwnTurn(count)) ?? lead);
  return { game, near, hides: given.has('hide'), place: { round, count }, missing };
}

export function fragmentOf({ game, place: { round, count }, near, hides }: Bookmark): string {
  const turn = game.rounds[round].events.slice(0, count).filter(endsTurn).length;
  return `#game=${game.number}&round=${round}&turn=${turn}&seat=${near}${hides ? '&hide' : ''}`;
}
