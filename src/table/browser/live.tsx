// A game in play, and the look back at it.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type TableSetting, USER_SEAT } from '../data.js';
import { useConnection } from './connection.js';
import { PlayerPage } from './player.js';
import type { Bookmark } from './steps.js';
import { Viewer } from './viewer.js';

export function Live({ setting }: { setting: TableSetting }): JSX.Element {
  const { state, problem, send } = useConnection();
  const [bookmark, setBookmark] = useState<Bookmark>();
  if (!state) return <p role="status">{problem ?? 'Shuffling…'}</p>;
  const { game } = state;
  const company = { labels: game.labels, user: USER_SEAT };
  if (bookmark?.game.number === game.number) {
    const back = (
      <button type="button" class="primary" onClick={() => setBookmark(undefined)}>
        Back to the result
      </button>
    );
    return <Viewer {...{ setting, company, bookmark }} onMove={setBookmark} tools={back} />;
  }
  return (
    <PlayerPage
      {...{ setting, company, state, problem, send }}
      onShow={(place) => setBookmark({ game, place, near: USER_SEAT, hides: true })}
    />
  );
}
