import { Count, SeatCount } from '../engine/constants.js';
import type { Scoresheet } from '../engine/scoresheet.js';
import { csvFields } from '../support/csv.js';

export const GAMES_FILE = 'games.csv';
export const GAMES_HEADER = 'variant,players,game,deal,seat,strategy,total,win,loss,rounds,rounds_won,tricks\n';

/** Formats the rows of games.csv. Text is escaped once, since a row through csv-stringify costs more than a game. */
export class GameRows {
  readonly #cell: string;
  readonly #players: number;
  readonly #labels: readonly string[];

  constructor(variant: string, players: number, labels: readonly string[]) {
    this.#cell = csvFields(variant, players);
    this.#players = players;
    this.#labels = labels.map((label) => csvFields(label));
  }

  format(number: number, deal: number, game: Scoresheet): string {
    const start = `${this.#cell},${number},${deal},`;
    const rows: string[] = [];
    for (let seat = 0; seat < this.#players; seat++) {
      const shares = `${game.winShare(seat)},${game.lossShare(seat)}`;
      const counts = `${game.rounds},${game.ofSeat(seat, SeatCount.roundsWon)},${game.count(Count.tricks)}`;
      rows.push(
        `${start}${seat},${this.#labels[game.ofSeat(seat, SeatCount.strategy)]},${game.totalOf(seat)},${shares},${counts}\n`,
      );
    }
    return rows.join('');
  }
}
