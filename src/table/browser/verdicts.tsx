// What the judge thinks of the cards.

import type { JSX } from 'preact';
import type { ShownCost, ShownGame, ShownVerdict, TableSetting } from '../data.js';
import { SmallFace } from './card.js';
import { momentOf, type Place } from './moment.js';
import { countOf } from './words.js';

export interface Choice extends Place {
  readonly seat: number;
  readonly played: ShownCost;
  readonly verdict: ShownVerdict;
}

export const pointsText = (points: number): string => points.toFixed(1).replace('-0.0', '0.0').replace('-', '−');

/** `2.4 points (1.1 to 3.7)`. */
export function costText({ cost, low, high }: ShownCost): string {
  return `${pointsText(cost)} points (${pointsText(low)} to ${pointsText(high)})`;
}

/** Those that were judged, in the order of play. */
export function choicesIn({ rounds }: ShownGame): Choice[] {
  return rounds.flatMap(({ events, verdicts }, round) =>
    Object.entries(verdicts).map(([index, verdict]) => {
      const { seat, card } = events[Number(index)];
      const played = verdict.costs.find((cost) => cost.card === card) as ShownCost;
      return { round, count: Number(index), seat, played, verdict };
    }),
  );
}

/** Each legal card with its cost and interval, the judge's first and then the cheapest. */
export function Costs({ verdict, played }: { verdict: ShownVerdict; played?: string }): JSX.Element {
  return (
    <ul class="costs" aria-label="What each card costs, in points">
      {verdict.costs
        .toSorted((a, b) => Number(b.card === verdict.best) - Number(a.card === verdict.best) || a.cost - b.cost)
        .map(({ card, cost, low, high }) => (
          <li key={card} class={card === played ? 'played' : undefined}>
            <SmallFace card={card} />
            <span>
              <b>
                {card === verdict.best ? '★' : pointsText(cost)}
                {card === played && ' played'}
              </b>
              <small>{card === verdict.best ? "judge's card" : `${pointsText(low)} to ${pointsText(high)}`}</small>
            </span>
          </li>
        ))}
    </ul>
  );
}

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
