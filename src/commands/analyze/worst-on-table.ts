// The games of the worst decisions, as a page with a table, and the links into it.
import type { Cell } from '../../run/plan.js';
import { groupBy } from '../../support/lists.js';
import type { ShownVerdict } from '../../table/data.js';
import { MOST_GAMES, tableDocument } from '../../table/document.js';
import { settingOf, shownRound } from '../../table/shown.js';
import { shownVerdict } from '../judge/shown-verdict.js';
import type { Mistake } from './worst.js';

export const WORST_FILE = 'table.html';

/** Undefined for one that is too far down the list to be on the page. */
export function linkToTable({ game, decision: { round, trick, seat } }: Mistake, rank: number): string | undefined {
  return rank < MOST_GAMES
    ? `${WORST_FILE}#game=${game.game}&round=${round}&trick=${trick}&seat=${seat}&hide`
    : undefined;
}

/** Only these decisions have a verdict, and in each only the two cards that were measured have a cost. */
export function worstOnTable(
  mistakes: readonly Mistake[],
  cell: Cell,
  labels: readonly string[],
  judge: string,
): string {
  const games = [...groupBy(mistakes.slice(0, MOST_GAMES), ({ game }) => game.game).values()].map((own) => {
    const { game, lineup, rounds, ending } = own[0].game;
    const verdictsIn = (round: number) =>
      Object.fromEntries(
        own.filter(({ decision }) => decision.round === round).map((one) => [one.decision.event, verdictOn(one)]),
      );
    return {
      number: game,
      labels: lineup.map((index) => labels[index]),
      rounds: rounds.map((round, index) => shownRound(round, verdictsIn(index))),
      ending,
    };
  });
  return tableDocument('Go Boom analysis: the worst decisions', { setting: settingOf(cell, judge), games });
}

function verdictOn({ decision: { best }, measured }: Mistake): ShownVerdict {
  const cards = [{ card: best, cost: 0, costLow: 0, costHigh: 0 }, measured];
  return { ...shownVerdict({ best, cards }), legal: measured.view.legal };
}
