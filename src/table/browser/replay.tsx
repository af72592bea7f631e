// Stored games, which the address's fragment points into.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { PageData, ShownGame } from '../data.js';
import { type Bookmark, bookmarkOf, fragmentOf, seatOf, useFragment } from './address.js';
import { Viewer } from './viewer.js';

export function ReplayPage({ games, ...data }: PageData & { games: readonly ShownGame[] }): JSX.Element {
  const { setting, subject } = data;
  const [fragment, setFragment] = useFragment(data.opensAt);
  const bookmark = useMemo(() => bookmarkOf(fragment, games, subject), [fragment]);
  const worst = useMemo(() => data.worst?.map((one) => bookmarkOf(one, games)), []);
  const { game, near, hides } = bookmark;
  const move = (to: Bookmark): void => setFragment(fragmentOf(to));
  function openGame(next: ShownGame): void {
    const seat = game.labels[near] === subject ? seatOf(next, subject) : undefined;
    move({ game: next, place: { round: 0, count: 0 }, near: seat ?? near, hides });
  }
  const tools = (
    <>
      <select
        aria-label="Game"
        value={games.indexOf(game)}
        disabled={games.length === 1}
        onChange={({ currentTarget }) => openGame(games[currentTarget.selectedIndex])}
      >
        {games.map(({ number }, index) => (
          <option key={number} value={index}>
            Game {number}
          </option>
        ))}
      </select>
      <select
        aria-label="Hands shown"
        value={hides ? near : 'all'}
        onChange={({ currentTarget: { value } }) =>
          move(value === 'all' ? { ...bookmark, hides: false } : { ...bookmark, hides: true, near: Number(value) })
        }
      >
        <option value="all">All hands</option>
        {game.labels.map((label, seat) => (
          <option key={seat} value={seat}>
            Seat {seat}'s view: {label}
          </option>
        ))}
      </select>
    </>
  );
  return <Viewer {...{ setting, bookmark, subject, worst, tools }} company={{ labels: game.labels }} onMove={move} />;
}
