// The user's costliest moves of a finished game.
import type { JSX } from 'preact';
import type { ShownGame, TableSetting } from '../data.js';
import { SmallFace } from './card.js';
import { momentOf, type Place } from './moment.js';
import { choicesIn, costText } from './verdicts.js';
import { countOf } from './words.js';

const MOST_LISTED = 5;

export function Review(props: { setting: TableSetting; game: ShownGame; onShow(place: Place): void }): JSX.Element {
  const { setting, game, onShow } = props;
  const choices = choicesIn(game);
  const agreed = choices.filter(({ played, verdict }) => played.card === verdict.best);
  const mistakes = choices.filter(({ played }) => played.isMistake).sort((a, b) => b.played.cost - a.played.cost);
  return (
    <>
      <p>
        You had {countOf(choices.length, 'choice')}, and agreed with <bdi>{setting.judge}</bdi> in {agreed.length}.{' '}
        {mistakes.length > 0 ? 'These cost you most, going by what you knew:' : 'It found no clear mistake.'}
      </p>
      <ol class="review">
        {mistakes.slice(0, MOST_LISTED).map((choice) => {
          const { round, count, played, verdict } = choice;
          return (
            <li key={`${round} ${count}`}>
              <span class="instead">
                <SmallFace card={played.card} /> instead of <SmallFace card={verdict.best} />
              </span>
              <span>
                <b>{costText(played)}</b>
                <small>
                  Round {round + 1}, trick {momentOf(game.rounds[round], count + 1).trickNumber}
                </small>
              </span>
              <button type="button" onClick={() => onShow(choice)}>
                Show
              </button>
            </li>
          );
        })}
      </ol>
      <button type="button" onClick={() => onShow({ round: 0, count: 0 })}>
        Step through the whole game
      </button>
    </>
  );
}
