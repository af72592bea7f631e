import type { Card } from '../engine/cards.js';
import { NO_CARD, NO_SEAT } from '../engine/constants.js';
import { Game } from '../engine/game.js';
import type { Priorities } from '../engine/priorities.js';
import type { Round } from '../engine/round.js';
import type { Seat } from './seat.js';

export const NOBODY: readonly Seat[] = [];

/** A game that pauses, and tells the strategies in its seats how each round ends. */
export class SeatedGame extends Game {
  /** By seat. Where there is none, the card comes from elsewhere. */
  seats: readonly (Seat | undefined)[] = NOBODY;

  /** Only a strategy can ask for past rounds. */
  override score(keepsRound = this.seats !== NOBODY): void {
    super.score(keepsRound);
    if (this.seats === NOBODY) return;
    const [finished, totals] = [this.previous as Round, this.totals];
    for (const seat of this.seats) seat?.endRound(finished, totals);
    if (!this.isOver) return;
    const { ending } = this.sheet;
    for (const seat of this.seats) seat?.endGame(finished, totals, ending);
  }

  /** As `playToChoice`, through the ends of rounds too. True if one has ended. */
  advance(card: Card, seats = 0, priorities?: Priorities): boolean {
    for (let hasScored = false; ; hasScored = true) {
      this.playToChoice(hasScored ? NO_CARD : card, seats, priorities);
      if (this.winner === NO_SEAT) return hasScored;
      this.score();
      if (this.isOver) return true;
      this.deal();
    }
  }
}
