// The sampler in lanes: 16 chains of ../sampler.ts's swaps, a byte each. Unless the slots are tight, all start from its
// first solution. They are offered the same swaps, but each tosses a coin of its own, and so they part.

import { LANES, MAX_CARDS, MAX_PLAYERS } from '../../constants';
import { Hand, misfits } from '../cards';
import {
  doubtEnds,
  handEnds,
  handSlots,
  isTight,
  pieceCards,
  pieceCount,
  unseenCount,
  weightsOf,
} from '../constraints';
import { Numbers, Objects } from '../memory';
import { Stream } from '../random';
import { Round } from '../round';
import { players } from '../rules';
import { NEXT_ROTATIONS, NEXT_SWEEPS, pieces, rotate, stream, sweeps } from '../sampler';
import { ownPileOf } from './boards';

const CHAINS = 16;
/** After so many shuffles of their stocks and so many sweeps, chains that began alike have little in common. */
const PARTING_SHUFFLES = 4;
const PARTING_SWEEPS = 4;
/** A toss is 16 coins from any place among these. */
const TOSSES = 256;

@unmanaged
class Slot {
  /** A bit for each piece: whether it can be here, and whether it has the full weight here. */
  anyWeight: v128;
  fullWeight: v128;
  /** By chain. */
  pieces: v128;
}

const slots = changetype<Objects<Slot>>(memory.data((MAX_CARDS + 16) * <i32>offsetof<Slot>(), 64));
/** Masks, three in four of them set. Any that ignore the pieces keep the odds, so these never change. */
const coins = changetype<Numbers<u8>>(memory.data(TOSSES + CHAINS, 64));
const coinStream = changetype<Stream>(memory.data(offsetof<Stream>(), 16));
coinStream.seed(coinStream, 1, 2, 3);
for (let coin = 0; coin < TOSSES + CHAINS; coin++) coins[coin] = coinStream.below(4) ? u8.MAX_VALUE : 0;
/** Five steps of 16 vectors each. */
const square = changetype<Numbers<v128>>(memory.data(5 * 16 * 16, 64));
let luck: u64 = 0;
const DEALT_HANDS = memory.data(MAX_PLAYERS * LANES * <i32>offsetof<Hand>(), 64);

/** By world. */
export function dealtHandsOf(seat: i32): Objects<Hand> {
  return changetype<Objects<Hand>>(DEALT_HANDS + seat * LANES * offsetof<Hand>());
}

/** Deals the first worlds of the series that was just started. Each has a board's own pile, with a place for each slot. */
export function dealWorlds(round: Round, worlds: i32): void {
  startChains();
  // A swap with the stock then brings each chain another card.
  for (let left = PARTING_SHUFFLES; left > 0; left--) shuffleStocks(i8x16.splat(0));
  for (let first = 0; first < worlds; first += CHAINS) {
    for (let left = first ? NEXT_SWEEPS : max(sweeps, PARTING_SWEEPS); left > 0; left--) sweep();
    shuffleStocks(i8x16.splat(-1));
    for (let slot = 0; slot < pieceCount; slot += 16) writeCards(first, slot);
    for (let world = first; world < min(worlds, first + CHAINS); world++) layOut(round, world);
  }
}

function startChains(): void {
  luck = ((<u64>stream.word(stream)) << 32) | stream.word(stream);
  for (let slot = 0; slot < pieceCount; slot++) {
    slots[slot].pieces = i8x16.splat(pieces[slot]);
    const bits = changetype<Numbers<u16>>(slots[slot]);
    for (let piece = 0; piece < pieceCount; piece += 16) {
      const weights = weightsOf(slot).vectorAt(piece);
      // Only the full weight has the top bit, and either has the next.
      bits[piece >> 4] = <u16>i8x16.bitmask(i8x16.add(weights, weights));
      bits[8 + (piece >> 4)] = <u16>i8x16.bitmask(weights);
    }
  }
  for (let chain = 1; isTight && chain < CHAINS; chain++) {
    rotate(NEXT_ROTATIONS);
    for (let slot = 0; slot < pieceCount; slot++)
      changetype<Numbers<u8>>(slots[slot])[offsetof<Slot>('pieces') + chain] = pieces[slot];
  }
}

/** As the sampler's own. */
function sweep(): void {
  const slotCount = handSlots;
  const end = pieceCount;
  const inDoubt = end > unseenCount ? slotCount : 0;
  let bits = luck;
  for (let slot = 0; slot < inDoubt; slot++, bits = luckAfter(bits)) {
    if (<i32>doubtEnds[slot] > slot + 1) inline.always(trySwap(slot, doubtEnds[slot], bits));
  }
  for (let slot = 0; slot < slotCount; slot++, bits = luckAfter(bits)) inline.always(trySwap(slot, end, bits));
  luck = bits;
}

/** Knuth's linear congruential generator, which is far cheaper than a stream. Only its upper half is used. */
function luckAfter(bits: u64): u64 {
  return bits * 6364136223846793005 + 1442695040888963407;
}

function slotFrom(first: i32, end: i32, bits: u64): Slot {
  return slots[first + ((<i32>(bits >> 48) * (end - first)) >> 16)];
}

function toss(bits: u64): v128 {
  return coins.vectorAt(<i32>(bits >> 40) & (TOSSES - 1));
}

/** A piece of half weight is let in half the time. That keeps the odds, and costs no more than asking whether it fits. */
function trySwap(slot: i32, end: i32, bits: u64): void {
  const own = slots[slot];
  const other = slotFrom(slot, end, bits);
  const refusedHere = misfits(changetype<Numbers<v128>>(own)[<i32>(bits >> 39) & 1], other.pieces);
  const refusedThere = misfits(changetype<Numbers<v128>>(other)[<i32>(bits >> 38) & 1], own.pieces);
  swapWhere(own, other, v128.andnot(toss(bits), v128.or(refusedHere, refusedThere)));
}

function swapWhere(own: Slot, other: Slot, mask: v128): void {
  const mine = own.pieces;
  const theirs = other.pieces;
  const change = v128.and(v128.xor(mine, theirs), mask);
  own.pieces = v128.xor(mine, change);
  other.pieces = v128.xor(theirs, change);
}

/** The chains that `always` has make each swap, and the others those that their coins allow. */
function shuffleStocks(always: v128): void {
  let bits = luck;
  for (let slot = handSlots, end = pieceCount; slot < end - 1; slot++, bits = luckAfter(bits)) {
    swapWhere(slots[slot], slotFrom(slot, end, bits), v128.or(toss(bits), always));
  }
  luck = bits;
}

/** Writes the cards in 16 slots from `firstSlot` on to the chains' piles. A piece that was played is NO_CARD. */
function writeCards(firstWorld: i32, firstSlot: i32): void {
  for (let row = 0; row < 16; row++) {
    const held = slots[firstSlot + row].pieces;
    let cards = i8x16.splat(0);
    for (let piece = 0; piece < unseenCount; piece += 16) {
      cards = v128.or(cards, i8x16.swizzle(pieceCards.vectorAt(piece), i8x16.sub(held, i8x16.splat(<i8>piece))));
    }
    square[row] = v128.and(cards, i8x16.lt_s(held, i8x16.splat(<i8>unseenCount)));
  }
  // Four perfect shuffles of its 256 bytes turn a square's rows into its columns.
  for (let step = 0; step < 4; step++) {
    const from = square.from(16 * step);
    for (let row = 0; row < 8; row++) {
      const upper = from[row];
      const lower = from[row + 8];
      from[16 + 2 * row] = i8x16.shuffle(upper, lower, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      from[17 + 2 * row] = i8x16.shuffle(upper, lower, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    }
  }
  for (let chain = 0; chain < CHAINS; chain++)
    ownPileOf(firstWorld + chain).cards.setVectorAt(firstSlot, square[64 + chain]);
}

function layOut(round: Round, world: i32): void {
  const pile = ownPileOf(world);
  pile.prefixes.build(pile, 0, pieceCount);
  for (let seat = 0, start = 0; seat < players; start = handEnds[seat++]) {
    pile.prefixes.deal(dealtHandsOf(seat)[world], start, handEnds[seat]);
  }
  dealtHandsOf(round.turn)[world].set(round.hands[round.turn].cards, round.hands[round.turn].twins);
}
