// Stored games, which the address's fragment points into.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PageData } from '../data.js';
import { bookmarkOf, fragmentOf } from './steps.js';
import { Viewer } from './viewer.js';

/** Browsers refuse a page that rewrites its address many times a second, as a held key would. */
const ADDRESS_DELAY_MS = 300;

export function ReplayPage({ setting, games, opensAt }: Required<PageData>): JSX.Element {
  const [bookmark, setBookmark] = useState(() => bookmarkOf(location.hash || opensAt, games));
  const { game, near, hides } = bookmark;
  useEffect(() => addEventListener('hashchange', () => setBookmark(bookmarkOf(location.hash, games))), []);
  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, '', fragmentOf(bookmark)), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [bookmark]);
  const tools = (
    <>
      <select
        aria-label="Game"
        value={game.number}
        disabled={games.length === 1}
        onChange={({ currentTarget }) => setBookmark(bookmarkOf(`#game=${currentTarget.value}`, games))}
      >
        {games.map(({ number }) => (
          <option key={number} value={number}>
            Game {number}
          </option>
        ))}
      </select>
      <select
        aria-label="Hands shown"
        value={hides ? near : 'all'}
        onChange={({ currentTarget: { value } }) =>
          setBookmark(
            value === 'all' ? { ...bookmark, hides: false } : { ...bookmark, hides: true, near: Number(value) },
          )
        }
      >
        <option value="all">All hands</option>
        {game.labels.map((label, seat) => (
          <option key={seat} value={seat}>
            What seat {seat} knew: {label}
          </option>
        ))}
      </select>
    </>
  );
  return (
    <Viewer
      setting={setting}
      company={{ labels: game.labels }}
      bookmark={bookmark}
      onMove={setBookmark}
      tools={tools}
    />
  );
}
