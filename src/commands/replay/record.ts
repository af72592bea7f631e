// A game's record, as `replay --json` prints it.
import { formatCard } from '../../engine/cards.js';
import type { RoundRecord } from '../../engine/records.js';
import type { Game } from '../../engine/referee.js';
import { eventJson } from '../../engine/view-json.js';
import { indexes } from '../../support/lists.js';
import { costOfPlayed, type JudgedDecision } from '../judge/judge.js';
import type { Ending } from './account.js';

export interface GameRecord {
  readonly variant: string;
  readonly game: number;
  readonly deal: number;
  /** Labels, by seat. */
  readonly strategies: readonly string[];
  readonly totals: readonly number[];
  readonly rounds: readonly RoundRecord[];
  /** With `--judge`: its label, and every seat's decisions in the order of play. */
  readonly judged?: { readonly judge: string; readonly decisions: readonly JudgedDecision[] };
}

/** Of a game that is over. */
export function endingOf(game: Game, players: number): NonNullable<Ending> {
  const seats = indexes(players);
  return {
    winners: seats.filter((seat) => game.winShare(seat) > 0),
    losers: seats.filter((seat) => game.lossShare(seat) > 0),
  };
}

export function recordJson({ variant, game, deal, strategies, totals, rounds, judged }: GameRecord): string {
  const written = rounds.map(({ leader, hands, stock, events, winner, points }) => ({
    leader,
    hands: hands.map((hand) => hand.map(formatCard)),
    stock: stock.map(formatCard),
    events: events.map(eventJson),
    winner,
    points,
  }));
  const decisions = judged?.decisions.map((decision) => {
    const { round, trick, event, seat, played } = decision;
    return { round, trick, event, seat, card: formatCard(played), ...judgementJson(decision) };
  });
  return JSON.stringify({ variant, game, deal, strategies, totals, rounds: written, judge: judged?.judge, decisions });
}

export function judgementJson(decision: JudgedDecision): object {
  return {
    best: formatCard(decision.best),
    cost: costOfPlayed(decision).cost,
    cards: decision.cards.map(({ card, cost, costLow, costHigh, roundWinRate }) => {
      return { card: formatCard(card), cost, costLow, costHigh, roundWinRate };
    }),
  };
}
