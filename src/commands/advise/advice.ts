// What to play in a position, and what each other card costs.

import { formatCard } from '../../engine/cards.js';
import type { WrittenPosition } from '../../engine/position.js';
import { forgottenIn } from '../../engine/position.js';
import { goalWords } from '../../engine/rules.js';
import { type BoundedValue, boundedValueOf, Digits, inPercentagePoints } from '../../report/digits.js';
import {
  type Block,
  type Column,
  columnsFor,
  listed,
  named,
  sentence,
  table,
  tableKey,
  type Words,
  words,
} from '../../report/document.js';
import { intervalColumns } from '../../results/cell-rows.js';
import type { Interval } from '../../results/tables.js';
import { counted, formatWhole } from '../../support/text.js';
import type { Advised } from './advice-job.js';

interface AdvisedCard extends Interval<'cost'>, Interval<'chance_cost'> {
  readonly card: string;
  readonly round_win_rate: number;
}

export interface Advice {
  readonly judge: string;
  readonly best: string;
  readonly judge_card: string;
  readonly solved: boolean;
  readonly stock: number;
  /** The best first, then the others from the cheapest. */
  readonly cards: readonly AdvisedCard[];
}

export function adviceOf(judge: string, stock: number, { best, judgeCard, isSolved, cards }: Advised): Advice {
  return {
    ...{ judge, best: formatCard(best), judge_card: formatCard(judgeCard), solved: isSolved, stock },
    cards: cards
      .toSorted(
        (a, b) => Number(b.card === best) - Number(a.card === best) || a.chanceCost - b.chanceCost || a.cost - b.cost,
      )
      .map((one) => ({
        card: formatCard(one.card),
        ...intervalColumns('cost', one.cost, [one.costLow, one.costHigh]),
        round_win_rate: one.roundWinRate,
        ...intervalColumns('chance_cost', one.chanceCost, [one.chanceCostLow, one.chanceCostHigh]),
      })),
  };
}

/** `isTypical` if the stock's size was guessed. */
export function adviceBlock(position: WrittenPosition, isTypical: boolean, advice: Advice): Block {
  const { best, solved, cards } = advice;
  const { text, numbers } = columnsFor(cards);
  const column = (heading: string, estimates: readonly BoundedValue[], shown: 'column' | 'widest'): Column => {
    const digits = new Digits('margin_mean', solved ? [] : estimates.slice(1));
    const { intervals, ...rest } = digits.column(heading, estimates, solved ? undefined : shown);
    return solved ? rest : { ...rest, intervals: intervals?.with(0, '') };
  };
  const method = solved
    ? 'Every card is known, so these are exact for best play by both, to the end of the round.'
    : 'They are estimates, from rounds that all finish as card-counter would.';
  return [
    sentence(situationOf(position, isTypical)),
    sentence(cards.length === 1 ? `${best} is your only legal card.` : verdictOf(advice)),
    table(
      [text('Card', ({ card }) => card)],
      [
        column(
          'Chance cost',
          cards.map((card) => inPercentagePoints(boundedValueOf(card, 'chance_cost'))),
          'column',
        ),
        column(
          'Points lost',
          cards.map((card) => boundedValueOf(card, 'cost')),
          'widest',
        ),
        numbers('You go out first', (card) => `${(100 * card.round_win_rate).toFixed(0)}%`),
      ],
    ),
    cards.length > 1 &&
      tableKey(
        `Against ${best}, a card takes so many percentage points from your ${goalWords(position.rules)}, and so many points from your margin in this round. ${method}`,
      ),
  ];
}

function verdictOf({ judge, best, judge_card, solved, cards }: Advice): Words {
  const alike = cards.slice(1).flatMap(({ card, chance_cost_low }) => (Number(chance_cost_low) <= 0 ? card : []));
  const same =
    alike.length > 0 &&
    words` ${listed(alike)} ${alike.length > 1 ? 'give' : 'gives'} ${solved ? 'the same' : 'about the same'} chance.`;
  return words`Play ${best}.${same}${judge_card !== best && words` ${named(judge)} would play ${judge_card}.`}`;
}

/** What was made of the flags, so that a card left out of `--played` shows. */
function situationOf(position: WrittenPosition, isTypical: boolean): string {
  const { handSizes, stockSize, turnedUp, turns } = position;
  const plays = turns.map(({ seat, card }) => `seat ${seat} ${card ? `played ${formatCard(card)}` : 'passed'}`);
  const trick = [...(turnedUp ? [`${formatCard(turnedUp)} was turned up`] : []), ...plays].join(', ') || 'you lead';
  const stock = `${counted(stockSize, 'card')} in the stock${isTypical ? ' (typical for such hands: see --stock)' : ''}`;
  const forgotten = forgottenIn(position) > 0 ? `, ${formatWhole(forgottenIn(position))} played and not named` : '';
  return `${handSizes.length} players, ${stock}${forgotten}; ${trick}.`;
}
