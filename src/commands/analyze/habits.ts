// What to do differently: the ways in which the judge's card differs from the one played, and what each costs.

import { strengthOf } from '../../engine/card-rules.js';
import { type Card, suitOf } from '../../engine/cards.js';
import type { Rules } from '../../engine/rules.js';
import { costOfPlayed, type Decision, type Known } from '../../player/game-record.js';
import type { CellColumns, Interval } from '../../results/tables.js';
import { indexes } from '../../support/lists.js';
import { MeanCost } from './mean-cost.js';
import { SITUATIONS, type Situation, situationsAt, TURNS, turnAt } from './situations.js';

/** The better card has more of this for the first advice, and less for the second. */
interface Trait {
  readonly advice: readonly [more: string, less: string];
  /** To follow "when leading,". */
  readonly words: readonly [more: string, less: string];
  of(card: Card, known: Known, rules: Rules): number;
}

const TRAITS: readonly Trait[] = [
  {
    advice: ['take', 'duck'],
    words: ['top the trick more often', 'top the trick less often'],
    of: (card, { trick, topping }) => Number(trick.length > 0 && topping.includes(card)),
  },
  {
    advice: ['higher', 'lower'],
    words: ['play higher', 'play lower'],
    of: (card, _, rules) => strengthOf(card, rules),
  },
  {
    advice: ['longer-suit', 'shorter-suit'],
    words: ['play from a suit of which you hold more', 'play from a suit of which you hold fewer'],
    of: (card, { hand }) => hand.filter((held) => suitOf(held) === suitOf(card)).length,
  },
  {
    advice: ['commoner-suit', 'scarcer-suit'],
    words: ['play a suit of which more cards are unseen', 'play a suit of which fewer cards are unseen'],
    of: (card, { suits }) => suits[suitOf(card)].unseen,
  },
  {
    advice: ['lacked-suit', 'unlacked-suit'],
    words: ['play a suit that the next player is known to lack', 'play a suit that the next player may hold'],
    of: (card, { suits }) => Number(suits[suitOf(card)].isLacked),
  },
];
/** To take is mostly to play higher, and to duck lower. Where that is so much of the cost, it is counted only as that. */
const EXPLAINED_SHARE = 0.8;
/** A situation is named if it has this share of a habit's cost, and so much less of the turn's decisions or of the opposite's. */
const MOSTLY = { share: 0.6, lead: 0.3 };

/** An opposite that costs less than this share of a habit is mostly noise. */
const TWO_WAY_SHARE = 0.25;

export interface HabitRow extends CellColumns, Interval<'chance_cost_per_game'> {
  readonly turn: Situation['turn'];
  readonly advice: string;
  readonly decisions: number;
  /** null unless the chance cost of all decisions is above 0. */
  readonly share: number | null;
  /** The situation in which most of its cost arises, if there is one. */
  readonly by: string | null;
  readonly value: string | null;
}

class HabitCost {
  readonly perGame = new MeanCost();
  /** In the order of SITUATIONS. */
  readonly bySituation = SITUATIONS.map(() => 0);

  /** NaN unless it costs something. */
  shareIn(situation: number): number {
    return this.perGame.total > 0 ? this.bySituation[situation] / this.perGame.total : Number.NaN;
  }

  addDeal(decisions: readonly Decision[], games: number): void {
    this.perGame.addDeal(decisions, games);
    for (const decision of decisions) {
      for (const index of situationsAt(decision.known)) this.bySituation[index] += costOfPlayed(decision).chanceCost;
    }
  }
}

export class HabitTally {
  readonly #habits = TURNS.flatMap((turn) =>
    TRAITS.flatMap((trait) =>
      [0, 1].map((side) => ({ turn, trait, side, all: new HabitCost(), rest: new HabitCost() })),
    ),
  );

  constructor(readonly rules: Rules) {}

  /** A game counts once for each seat that the strategy held. */
  addDeal(decisions: readonly Decision[], games: number): void {
    const fits = ({ of }: Trait, side: number, { judgement, played, known }: Decision): boolean =>
      Math.sign(of(judgement?.best as Card, known, this.rules) - of(played, known, this.rules)) === 1 - 2 * side;
    for (const { turn, trait, side, all, rest } of this.#habits) {
      const own = decisions.filter((decision) => turnAt(decision.known) === turn && fits(trait, side, decision));
      all.addDeal(own, games);
      if (trait === TRAITS[1])
        rest.addDeal(
          own.filter((decision) => !fits(TRAITS[0], side, decision)),
          games,
        );
    }
  }

  /** The dearest first. `bySituation` has all decisions. */
  rows(cell: CellColumns, total: number, bySituation: readonly MeanCost[]): HabitRow[] {
    const rows = this.#habits.flatMap(({ turn, trait, side, all, rest }, place) => {
      const isExplained = trait === TRAITS[1] && rest.perGame.total <= (1 - EXPLAINED_SHARE) * all.perGame.total;
      const [cost, opposite] = [isExplained ? rest : all, this.#habits[place ^ 1].all];
      const { perGame } = cost;
      if (perGame.decisions === 0) return [];
      const own = indexes(SITUATIONS.length).filter((index) => SITUATIONS[index].turn === turn);
      const isTwoWay = opposite.perGame.total > TWO_WAY_SHARE * perGame.total;
      const leadIn = (index: number): number => {
        const decisions = bySituation[index].decisions / bySituation[own[0]].decisions;
        return cost.shareIn(index) - Math.min(decisions, isTwoWay ? Math.max(0, opposite.shareIn(index)) : 1);
      };
      const [clearest] = own
        .filter((index) => cost.shareIn(index) >= MOSTLY.share && leadIn(index) >= MOSTLY.lead)
        .sort((a, b) => leadIn(b) - leadIn(a));
      const { by = null, value = null } = SITUATIONS[clearest] ?? {};
      return {
        ...{ ...cell, turn, advice: trait.advice[side], decisions: perGame.decisions },
        ...perGame.columns('chance_cost_per_game', 'chanceCost'),
        ...{ share: total > 0 ? perGame.total / total : null, by, value },
      };
    });
    return rows.sort((a, b) => Number(b.chance_cost_per_game) - Number(a.chance_cost_per_game));
  }
}

/** Such as "When following, play higher". */
export function habitWords({ turn, advice }: HabitRow): string {
  const trait = TRAITS.find((one) => one.advice.includes(advice)) as Trait;
  return `When ${turn}ing, ${trait.words[trait.advice.indexOf(advice)]}`;
}
