// The shuffled cards of the deals that the lanes are playing. A deal's games share them.
import { CARDS_PER_DECK, LANES, MAX_CARDS } from '../../constants';
import { sorted } from '../deck';
import { Numbers, partOf } from '../memory';
import { cardsKey } from '../referee';
import { decks } from '../rules';
import { PILE_BYTES, Pile } from './boards';
import { fairnessOf, fourFrom, nextA, nextB, nextC, nextD, productsOf, seedFour, seeds } from './streams';

/** Each game shuffles its later rounds for itself. */
const SHARED_ROUNDS = 32;
const HEAD_BYTES = 64;
const PILES = HEAD_BYTES + 16 * MAX_CARDS;
const DEAL_BYTES = PILES + SHARED_ROUNDS * PILE_BYTES;
const DEALS = memory.data(LANES * DEAL_BYTES, 64);
/** A bit for each place among DEALS that a game is using. The first free one is taken, so few are ever touched. */
let taken: u64 = 0;

@unmanaged
export class Deal {
  number: u64;
  place: i32;
  /** The games in play that have it. A block is always played to its end, or its thread is ended. */
  users: i32;
  shuffledRounds: i32;
  /** Whether the next pile has the places of its shuffle. */
  hasPlaces: bool;

  static open(number: u64): Deal {
    const place = <i32>ctz(~taken);
    const deal = changetype<Deal>(DEALS + place * DEAL_BYTES);
    deal.number = number;
    deal.place = place;
    deal.users = deal.shuffledRounds = 0;
    return deal;
  }

  addUsers(count: i32): void {
    this.users += count;
    taken = (taken & ~((<u64>1) << this.place)) | (u64(this.users > 0) << this.place);
  }

  /** A game asks for its rounds in order. `own` is a pile that no other game uses. */
  pileOf(round: i32, own: Pile): Pile {
    const pile = round < SHARED_ROUNDS ? partOf<Deal, Pile>(this, PILES + round * PILE_BYTES) : own;
    if (round < this.shuffledRounds) return pile;
    const size = decks * CARDS_PER_DECK;
    if (round % 4 === 0) this.hasPlaces = round < SHARED_ROUNDS && this.drawPlaces(round, size);
    if (this.hasPlaces && round < SHARED_ROUNDS) this.insertCards(pile.cards, round % 4, size);
    else pile.shuffle(cardsKey, this.number, round);
    pile.prefixes.build(pile, 0, size);
    this.shuffledRounds = min(round + 1, SHARED_ROUNDS);
    return pile;
  }

  /** By card, a vector: where four rounds' shuffles put it in. */
  private get places(): Numbers<v128> {
    return partOf<Deal, Numbers<v128>>(this, HEAD_BYTES);
  }

  /** The first half of `Deck.shuffle`, for four rounds at once. False if it cannot be relied on. */
  private drawPlaces(round: i32, size: i32): bool {
    seedFour(cardsKey, this.number, fourFrom(round), i32x4.splat(0));
    let a = seeds[0];
    let b = seeds[1];
    let c = seeds[2];
    let d = seeds[3];
    let limits = i32x4.splat(1);
    let fairness = i32x4.splat(-1);
    let count = 0;
    do {
      const products = productsOf(b, limits);
      this.places[count] = products;
      fairness = i32x4.min_u(fairness, fairnessOf(products));
      limits = i32x4.add(limits, i32x4.splat(1));
      const lastA = a;
      const lastB = b;
      a = nextA(lastA, lastB, d);
      b = nextB(lastA, lastB, c);
      c = nextC(lastA, lastB, c);
      d = nextD(lastB, d);
    } while (++count < size);
    return i32x4.all_true(fairness);
  }

  /** The second half, for one of them. A deck's size is a multiple of four. */
  private insertCards(cards: Numbers<u8>, which: i32, size: i32): void {
    for (let count = 0; count < size; count += 4) {
      const places = partOf<Numbers<v128>, Numbers<u8>>(this.places, 16 * count + 4 * which + 3);
      const last = cards.from(count);
      const next = sorted.from(count);
      insert(cards, places[0], last, next, 0);
      insert(cards, places[16], last, next, 1);
      insert(cards, places[32], last, next, 2);
      insert(cards, places[48], last, next, 3);
    }
  }
}

function insert(cards: Numbers<u8>, place: i32, last: Numbers<u8>, next: Numbers<u8>, step: i32): void {
  last[step] = cards[place];
  cards[place] = next[step];
}
