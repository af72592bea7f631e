// A game in play, and the look back at the last one that ended.
import type { JSX } from 'preact';
import { type TableSetting, USER_SEAT } from '../data.js';
import { bookmarkOf, fragmentOf, useFragment } from './address.js';
import { useConnection } from './connection.js';
import { Sheet } from './frame.js';
import { PlayerPage } from './player.js';
import { Review } from './verdicts.js';
import { Viewer } from './viewer.js';

const REVIEW = '#review';

export function Live({ setting }: { setting: TableSetting }): JSX.Element {
  const { state, problem, send } = useConnection();
  const [fragment, setFragment] = useFragment();
  if (!state) return <p role="status">{problem ?? 'Shuffling…'}</p>;
  const company = { labels: state.game.labels, user: USER_SEAT };
  const game = state.game.ending ? state.game : state.earlier;
  const onReview = game && (() => setFragment(REVIEW));
  if (game && fragment.startsWith(`#game=${game.number}&`)) {
    const back = (
      <button type="button" class="primary" onClick={onReview}>
        Back to the review
      </button>
    );
    const bookmark = { ...bookmarkOf(fragment, [game]), near: USER_SEAT, hides: true };
    return <Viewer {...{ setting, company, bookmark }} onMove={(to) => setFragment(fragmentOf(to))} tools={back} />;
  }
  return (
    <>
      <PlayerPage {...{ setting, company, state, problem, send, onReview }} />
      {game && fragment === REVIEW && (
        <Sheet title={game === state.game ? 'Review' : 'Review of your last game'} onClose={() => setFragment('')}>
          <Review
            {...{ setting, company, game }}
            onShow={(place) => setFragment(fragmentOf({ game, place, near: USER_SEAT, hides: true }))}
          />
        </Sheet>
      )}
    </>
  );
}
