// Who sits where in each game. Stored runs depend on every draw made here.
import { type Key, Stream } from '../engine/random.js';

export interface Seats {
  readonly players: number;
  /** How many strategies are listed. */
  readonly listed: number;
  /** How many the field's pool has. They come after the listed ones. */
  readonly fields: number;
}

export function gamesPerDeal({ players, listed, fields }: Seats): number {
  return fields > 0 ? players * listed : players;
}

/** `games` counts per listed strategy when there is a field, so the answer is the same either way. */
export function dealsFor(games: number, players: number): number {
  return Math.ceil(games / players);
}

/** Seats one game after another without allocating. */
export class Seating {
  readonly gamesPerDeal: number;
  /** Of the game last seated. */
  deal = -1;
  rotation = 0;
  /** The strategy's index, by seat. */
  readonly lineup: Int32Array;
  readonly #seats: Seats;
  readonly #key: Key;
  readonly #stream = new Stream();
  readonly #candidates: Int32Array;
  readonly #circle: Int32Array;

  /** `key` is the seed's key for line-ups. */
  constructor(seats: Seats, key: Key) {
    this.gamesPerDeal = gamesPerDeal(seats);
    this.lineup = new Int32Array(seats.players);
    this.#seats = seats;
    this.#key = key;
    this.#candidates = new Int32Array(seats.listed);
    this.#circle = new Int32Array(seats.players);
  }

  /** Sets `deal`, `rotation` and `lineup` to those of the game with this number. */
  seat(game: number): void {
    const { players, listed, fields } = this.#seats;
    const { lineup } = this;
    const deal = Math.floor(game / this.gamesPerDeal);
    const turn = (game - deal * this.gamesPerDeal) | 0;
    const rotation = turn % players;
    // A strategy that plays alone has every place in the circle as it is.
    if (deal !== this.deal && listed + fields > 1) fields > 0 ? this.#drawField(deal) : this.#drawCircle(deal);
    for (let place = 0, seat = rotation; place < players; place++, seat++) {
      lineup[seat < players ? seat : seat - players] = this.#circle[place];
    }
    if (fields > 0) lineup[rotation] = (turn - rotation) / players;
    this.deal = deal;
    this.rotation = rotation;
  }

  #drawCircle(deal: number): void {
    const { players, listed } = this.#seats;
    const candidates = this.#candidates;
    this.#stream.seed(this.#key, deal);
    for (let index = 0; index < listed; index++) candidates[index] = index;
    // Those shuffled to the front get the seats, or the spare ones.
    this.#shuffleFront(candidates, Math.min(players, listed - 1));
    for (let place = 0; place < players; place++) this.#circle[place] = candidates[place % listed];
    this.#shuffleFront(this.#circle, players - 1);
  }

  /** The listed strategy has place 0. Who else is listed plays no part, so a late entry changes nobody's games. */
  #drawField(deal: number): void {
    const { players, listed, fields } = this.#seats;
    if (fields > 1) this.#stream.seed(this.#key, deal);
    for (let place = 1; place < players; place++)
      this.#circle[place] = listed + (fields > 1 ? this.#stream.below(fields) : 0);
  }

  #shuffleFront(items: Int32Array, count: number): void {
    for (let index = 0; index < count; index++) {
      const other = index + this.#stream.below(items.length - index);
      const item = items[other];
      items[other] = items[index];
      items[index] = item;
    }
  }
}
