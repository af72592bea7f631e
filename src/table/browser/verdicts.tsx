// What the judge thinks of the cards.

import type { JSX } from 'preact';
import { counted } from '../../support/text.js';
import type { ShownCost, ShownGame, ShownRound, ShownVerdict, TableSetting } from '../data.js';
import { DECIDED_BY } from '../data.js';
import { SmallFace } from './card.js';
import { momentOf, type Place } from './moment.js';
import { type Company, lostGames, Name } from './words.js';

export interface Choice extends Place {
  readonly seat: number;
  readonly played: ShownCost;
  readonly verdict: ShownVerdict;
}

export const pointsText = (points: number): string => points.toFixed(1).replace('-0.0', '0.0').replace('-', '−');

/** `2.4 games in 100 (likely 1.1 to 3.7)`. */
export function costText({ cost, low, high }: ShownCost): string {
  return `${pointsText(cost)} games in 100 (likely ${pointsText(low)} to ${pointsText(high)})`;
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

/** Each legal card with its cost and interval, the best first, then the one played, then the cheapest. */
export function Costs({ verdict, played }: { verdict: ShownVerdict; played?: string }): JSX.Element {
  const isHint = played === undefined;
  const placeOf = ({ card }: ShownCost): number => [played, verdict.best].lastIndexOf(card);
  return (
    <ul class="costs" aria-label="What each card costs">
      <li class="key">Cost, in games out of 100, and its likely range</li>
      {verdict.costs
        .toSorted((a, b) => placeOf(b) - placeOf(a) || a.cost - b.cost)
        .map(({ card, cost, low, high }) => (
          <li key={card} class={card === played ? 'played' : undefined}>
            <SmallFace card={card} />
            <span>
              <b>
                {card === verdict.best ? '★' : pointsText(cost)}
                {card === played && ' played'}
              </b>
              <small>
                {card === verdict.best
                  ? 'first choice'
                  : low <= 0 && high >= 0 && isHint
                    ? 'about the same'
                    : `${pointsText(low)} to ${pointsText(high)}`}
              </small>
            </span>
          </li>
        ))}
    </ul>
  );
}

interface ReviewProps {
  readonly setting: TableSetting;
  readonly company: Company;
  readonly game: ShownGame;
  onShow(place: Place): void;
}

/** What each seat's choices cost, and what decided the game. */
function LuckTable({ setting, company, game }: ReviewProps): JSX.Element | null {
  if (!game.luck) return null;
  return (
    <>
      <p>
        {DECIDED_BY[game.luck.decidedBy]} Below, a cost is {lostGames(setting.goal)} with choices like these than with
        the judge's. It is rough, and below 0 if they measured better. Luck, on the same scale, is the part of the
        result that nobody's choices explain.
      </p>
      <table class="luck">
        <tr>
          <td />
          <th>Choices cost</th>
          <th>Luck</th>
        </tr>
        {game.luck.seats.map(({ cost, luck }, seat) => (
          <tr key={seat}>
            <th>
              <Name company={company} seat={seat} />
            </th>
            <td>{pointsText(cost)}</td>
            <td>{`${luck > 0 ? '+' : ''}${pointsText(luck)}`}</td>
          </tr>
        ))}
      </table>
    </>
  );
}

/** At a lead, the table still shows the trick before. */
function placeWords(round: ShownRound, count: number): string {
  return `${round.events[count].type === 'lead' ? 'leading to ' : ''}trick ${momentOf(round, count + 1).trickNumber}`;
}

const MOST_LISTED = 5;

export function Review(props: ReviewProps): JSX.Element {
  const { setting, game, onShow } = props;
  const choices = choicesIn(game);
  const agreed = choices.filter(({ played, verdict }) => played.card === (verdict.judgeCard ?? verdict.best));
  const mistakes = choices.filter(({ played }) => played.isMistake).sort((a, b) => b.played.cost - a.played.cost);
  return (
    <>
      <p>
        You had {counted(choices.length, 'choice')}, and agreed with <bdi>{setting.judge}</bdi> in {agreed.length}.{' '}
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
                  Round {round + 1}, {placeWords(game.rounds[round], count)}
                </small>
              </span>
              <button type="button" onClick={() => onShow(choice)}>
                Show
              </button>
            </li>
          );
        })}
      </ol>
      <LuckTable {...props} />
      <button type="button" onClick={() => onShow({ round: 0, count: 0 })}>
        Step through the whole game
      </button>
    </>
  );
}
