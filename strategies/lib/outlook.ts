import type { View } from 'go-boom';

/** The worth of a round's end to one seat, from what each seat adds to its total. */
export type Outlook = (points: readonly number[]) => number;

/** About what the highest total gains in a round. */
const POINTS_PER_ROUND = 22;
/** How far a round moves one total against another, on the scale of a logistic curve. */
const SWING_PER_ROUND = 15;
/** Keeps a player trying for points when the game looks won or lost whatever it does. */
const WORTH_OF_A_POINT = 0.0005;

/**
 * The seat's rough chance of reaching the rules' goal after this round: exact if the game then ends, and otherwise
 * a softmax of the totals that is flatter the more rounds are left.
 */
export function outlookOf(view: View): Outlook {
  const { seat, players, rules, totals } = view;
  const better = rules.scoring === 'collect' ? 1 : -1;
  // Winning means having the best total; not losing means not having the worst.
  const aim = rules.goal === 'win' ? 1 : -1;
  const fixedRoundsLeft = rules.rounds === null ? undefined : rules.rounds - view.round - 1;

  return (points) => {
    const own = totals[seat] + points[seat];
    let highest = 0;
    let margin = 0;
    for (let other = 0; other < players; other++) {
      highest = Math.max(highest, totals[other] + points[other]);
      margin += points[seat] - points[other];
    }
    const roundsLeft =
      fixedRoundsLeft ?? (highest >= rules.target ? 0 : 1 + (rules.target - highest) / POINTS_PER_ROUND);
    const sharpness = (aim * better) / (roundsLeft === 0 ? 0.01 : SWING_PER_ROUND * Math.sqrt(roundsLeft));
    let rivals = 1;
    for (let other = 0; other < players; other++) {
      if (other !== seat) rivals += Math.exp((totals[other] + points[other] - own) * sharpness);
    }
    return aim / rivals + (WORTH_OF_A_POINT * better * margin) / (players - 1);
  };
}
