// Where the lanes keep their rounds. A round lies on a board, which has its cards. Each of 64 lanes is at one board, and
// has what changes from turn to turn, in rows that are read eight lanes at a time.
import { LANES, MAX_PLAYERS } from '../../constants';
import { Hand } from '../cards';
import { DECK_BYTES, Deck, PREFIXES_BYTES, Prefixes } from '../deck';
import { Numbers, partOf } from '../memory';

/** A seat at a board, as the offset of its hand. It fits 16 bits. */
export type Chair = i32;
export const BOARDS = 4 * LANES;
export const BOARD_STEP = 16;
/** With a cache line to spare, so that a board's hands do not compete for one place in the cache. */
export const SEAT_STEP = BOARDS * BOARD_STEP + 64;
export const CHAIRS_BYTES = MAX_PLAYERS * SEAT_STEP;
export const HANDS = memory.data(CHAIRS_BYTES, 64);

export function chairOf(board: i32, seat: i32): Chair {
  return board * BOARD_STEP + seat * SEAT_STEP;
}

export function boardOf(chair: Chair): i32 {
  return (<u32>chair % SEAT_STEP) / BOARD_STEP;
}

export function seatOf(chair: Chair): i32 {
  return <u32>chair / SEAT_STEP;
}

export function handAt(chair: Chair): Hand {
  return changetype<Hand>(HANDS + chair);
}

/** An odd number of cache lines, so that the boards' do not compete for one place in the cache. */
export const PILE_BYTES = ((DECK_BYTES + PREFIXES_BYTES + 63) & ~63) | 64;

/** A deck with its prefixes. */
@unmanaged
export class Pile extends Deck {
  get prefixes(): Prefixes {
    return partOf<Pile, Prefixes>(this, DECK_BYTES);
  }
}

const OWN_PILES = memory.data(LANES * PILE_BYTES, 64);

/** Boards that are a multiple of LANES apart share one. */
export function ownPileOf(board: i32): Pile {
  return changetype<Pile>(OWN_PILES + (board & (LANES - 1)) * PILE_BYTES);
}

/** A mask has all bits set for yes. A rank is its bit, as in one suit of a CardSet. */
export enum Row {
  /** The chair that is to move. Once the round is over: the one that had the last trick's first turn. */
  turn,
  /** A mask. */
  isPlaying,
  ledSuit,
  ledRank,
  /** The place in the pile of the next card to be drawn. */
  stockTop,
  /** Which of the legal cards is played, counted from 0 in ascending order. */
  pick,
  /** The rank of the card that was drawn and played in this turn, if it is of the led suit. */
  drawn,
  /**
   * Where the led suit binds: its ranks in the hand, or if the hand lacks it, a bit for each suit that has the led rank.
   * Elsewhere a mask of whether any card is legal.
   */
  options,
  lacksSuit,
  /** For the chooser's own use. */
  luck,
  /** The best claim to this trick, as `1 << strength`, and the chair that made it. */
  best,
  taker,
  /** The ranks of the four suits added up. That is the rank of the card played only if the hand has no other. */
  handSum,
  /** The card that is played: the offset of its suit among the hands, and its rank; as `twin` if one is left. */
  suitAt,
  rank,
  twin,
  /** Where the led suit does not bind: how many legal cards come before a suit. */
  beforeDiamonds,
  beforeHearts,
  beforeSpades,
}
const ROW_BYTES = 2 * LANES;
const ROWS = memory.data((Row.beforeSpades + 1) * ROW_BYTES, 64);

@unmanaged
export class Rows<T> {
  @operator('[]')
  get(row: Row): T {
    return load<T>(changetype<usize>(this) + row * ROW_BYTES);
  }

  @operator('[]=')
  set(row: Row, value: T): void {
    store<T>(changetype<usize>(this) + row * ROW_BYTES, value);
  }

  /** One row, from this lane on. */
  along(row: Row): Numbers<u16> {
    return partOf<Rows<T>, Numbers<u16>>(this, row * ROW_BYTES);
  }
}

export type Lane = Rows<u16>;
/** Eight lanes. */
export type Group = Rows<v128>;

export function laneAt(lane: i32): Lane {
  return changetype<Lane>(ROWS + 2 * lane);
}

export function groupAt(firstLane: i32): Group {
  return changetype<Group>(ROWS + 2 * firstLane);
}

/** By lane: the pile that it draws from. */
export const piles = changetype<Numbers<Pile>>(memory.data(4 * LANES, 64));

/** A set of lanes, with bit `lane` for each. */
export type LaneSet = u64;

/** A LaneSet that is put together from groups. */
@unmanaged
export class Marks {
  lanes: LaneSet;

  setGroup(firstLane: i32, mask: v128): void {
    changetype<Numbers<u8>>(this)[firstLane >> 3] = <u8>i8x16.bitmask(i8x16.narrow_i16x8_s(mask, mask));
  }
}

/** Between tricks: moves the last lane in use to the place of one that is done. Drop them from the highest down. */
export function dropLane(lane: i32, last: i32): void {
  const dropped = laneAt(lane);
  const moved = laneAt(last);
  dropped[Row.turn] = moved[Row.turn];
  dropped[Row.isPlaying] = moved[Row.isPlaying];
  dropped[Row.stockTop] = moved[Row.stockTop];
  dropped[Row.luck] = moved[Row.luck];
  piles[lane] = piles[last];
  moved[Row.isPlaying] = 0;
}
