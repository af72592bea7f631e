// Sentences about the game. Labels are the user's own text, so each is set apart from the words around it.
import type { ComponentChildren, JSX } from 'preact';
import { shortCard } from '../../support/card-text.js';
import { counted, formatWhole } from '../../support/text.js';
import type { ShownGame, TableSetting } from '../data.js';
import type { Moment } from './moment.js';

/** Who sits at the table, and how they are spoken of. */
export interface Company {
  readonly labels: readonly string[];
  /** The seat that is "you". */
  readonly user?: number;
}

/** What a cost counts. */
export const lostGames = (goal: TableSetting['goal']): string =>
  `how many ${goal === 'win' ? 'fewer games in 100 are won' : 'more games in 100 are lost'}`;

/** Programs count rounds from 0, and so do the files that a replay is read beside. Players count from 1. */
export const roundNumber = ({ user }: Company, index: number): number => (user === undefined ? index : index + 1);

export function Name({ company: { labels, user }, seat }: { company: Company; seat: number }): JSX.Element {
  const label = labels[seat];
  const isShared = labels.some((other, index) => other === label && index !== seat);
  return (
    <span class="name">
      <bdi title={label}>{label}</bdi>
      {isShared && seat !== user && <span>&nbsp;({seat})</span>}
    </span>
  );
}

/** Such as "You play" or "champion plays". */
export function clause(company: Company, seats: readonly number[], verb: string, rest = ''): JSX.Element {
  const isSingular = seats.length === 1 && seats[0] !== company.user;
  const ending = isSingular ? (/[so]$/.test(verb) ? 'es' : 's') : '';
  return (
    <>
      {seats.map((seat, index) => [
        index > 0 && (index === seats.length - 1 ? ' and ' : ', '),
        <Name key={seat} company={company} seat={seat} />,
      ])}
      {` ${verb}${ending}${rest}. `}
    </>
  );
}

/** What has just happened. */
export function narration(company: Company, { trick, result }: Moment): ComponentChildren {
  const last = trick.at(-1);
  if (!last) return 'The cards are dealt. ';
  const { seat, draws, end, hasReshuffled } = last;
  const card = shortCard(last.card ?? '');
  if (end === 'turn-up') return `${card} is turned up. `;
  if (result) return clause(company, [seat], 'go', ` out with ${card}`);
  return [
    hasReshuffled && 'The finished tricks are shuffled into a new stock. ',
    draws > 0 && clause(company, [seat], 'draw', ` ${counted(draws, 'card')}${afterDraws(company, last, card)}`),
    draws === 0 && end && clause(company, [seat], end === 'follow' ? 'play' : end, end === 'pass' ? '' : ` ${card}`),
  ];
}

/** Names the trick that lies on the table. A finished one stays there until the next is led. */
export function trickHeading(company: Company, round: number, moment: Moment): ComponentChildren {
  const { trickNumber, taker, best, result } = moment;
  const place = `Round ${roundNumber(company, round)}${trickNumber > 0 ? `, trick ${trickNumber}` : ''}`;
  if (!best || result) return [place, taker !== undefined && ': nobody took it'];
  const name = <Name company={company} seat={best.seat} />;
  return [
    `${place}: `,
    name,
    taker !== undefined ? ' took it' : ` ${best.seat === company.user ? 'are' : 'is'} on top`,
  ];
}

function afterDraws({ user }: Company, { seat, end }: Moment['trick'][number], card: string): string {
  if (!end) return '';
  if (end === 'pass') return seat === user ? ' and pass' : ' and passes';
  return ` and ${seat === user ? 'play' : 'plays'} ${card}`;
}

export function endingText(
  company: Company,
  { winners, losers }: NonNullable<ShownGame['ending']>,
  totals: readonly number[],
): ComponentChildren {
  if (winners.length === totals.length) return `The game is a tie, with ${counted(totals[0], 'point')} each.`;
  return [
    clause(company, winners, 'win', ` the game with ${counted(totals[winners[0]], 'point')}`),
    clause(company, losers, 'lose', ` with ${formatWhole(totals[losers[0]])}`),
  ];
}
