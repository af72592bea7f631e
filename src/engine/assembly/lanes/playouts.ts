// Finishes a round at random in up to 64 worlds, after each of a few cards. Each such playout has a board of its own.
import { LANES } from '../../constants';
import { Card, highestOf, indexIn, rankOf, setOf, suitOf } from '../cards';
import { handSlots, pieceCount } from '../constraints';
import { copyBytes, Numbers } from '../memory';
import { Picks } from '../random';
import { Round, seatsAfter } from '../round';
import { players, seatOfClaim } from '../rules';
import { stream } from '../sampler';
import { BOARD_STEP, BOARDS, chairOf, dropLane, groupAt, handAt, laneAt, ownPileOf, piles, Row } from './boards';
import { dealtHandsOf, dealWorlds } from './chains';
import { playTrick } from './trick';
import { each } from './vectors';

/** How many cards are tried together. Lanes whose playout has ended then have others to go on with. */
export const CARDS_AT_A_TIME = BOARDS / LANES;
/** A pick is made of so many random bits. They choose not quite evenly, which a search can afford. */
const PICK_BITS = 10;
/** Of a linear congruential generator of 16 bits. Of those below 2^15, it does best in the spectral test up to 8 dimensions. */
const MULTIPLIER = 8477;

/** By world: what its luck starts from, whichever card is tried. */
const firstLuck = changetype<Picks>(memory.data(2 * LANES, 16));
// By board, once its first trick is over. A round that is over too has no turn.
const waitingTurns = changetype<Numbers<u16>>(memory.data(2 * BOARDS, 16));
const waitingTops = changetype<Numbers<u16>>(memory.data(2 * BOARDS, 16));
const waitingLuck = changetype<Numbers<u16>>(memory.data(2 * BOARDS, 16));
const NO_TURN = u16.MAX_VALUE;

@unmanaged
class AtRandom {
  /** Where the card that is tried stands among the legal ones, or -1 once it is played. */
  candidate: i32;

  offer(firstLane: i32, last: v128): v128 {
    const group = groupAt(firstLane);
    const luck = group[Row.luck];
    const bits = i16x8.shr_u(luck, 16 - PICK_BITS);
    group[Row.luck] = i16x8.add(i16x8.mul(luck, each(MULTIPLIER)), each(1));
    return i16x8.shr_u(i16x8.add(i16x8.mul(bits, last), bits), PICK_BITS);
  }

  choose(_isLead: bool): void {
    if (this.candidate < 0) return;
    for (let lane = 0; lane < LANES; lane += 8) groupAt(lane)[Row.pick] = each(this.candidate);
    this.candidate = -1;
  }
}

const atRandom = changetype<AtRandom>(memory.data(offsetof<AtRandom>(), 4));

/** Deals the first worlds of the series that was just started. */
export function prepareWorlds(round: Round, worlds: i32): void {
  dealWorlds(round, worlds);
  stream.fill(firstLuck, LANES);
}

/** Leaves the hands that the round ends in on board `LANES * index + world`, for the card at each index. */
export function playOutBoards(round: Round, cards: Numbers<u8>, cardCount: i32, worlds: i32): void {
  for (let index = 0; index < cardCount; index++) playFirstTrick(round, cards[index], LANES * index, worlds);
  const end = LANES * cardCount;
  let next = 0;
  let laneCount = LANES;
  for (let over = u64.MAX_VALUE; ; over = playTrick(atRandom, laneCount, pieceCount, players, true)) {
    for (; over; over ^= setOf(highestOf(over))) {
      while (next < end && waitingTurns[next] === NO_TURN) next++;
      if (next < end) takeUp(highestOf(over), next++);
      else dropLane(highestOf(over), --laneCount);
    }
    if (laneCount === 0) return;
  }
}

/** Plays the trick that is under way, with `card` first, and leaves the boards waiting for a lane. */
function playFirstTrick(round: Round, card: Card, firstBoard: i32, worlds: i32): void {
  for (let seat = 0; seat < players; seat++) {
    copyBytes(handAt(chairOf(firstBoard, seat)), dealtHandsOf(seat)[0], worlds * BOARD_STEP);
  }
  for (let lane = 0; lane < LANES; lane += 8) {
    const group = groupAt(lane);
    const world = i16x8.add(each(lane), i16x8(0, 1, 2, 3, 4, 5, 6, 7));
    const chairs = i16x8.mul(world, each(BOARD_STEP));
    group[Row.turn] = i16x8.add(chairs, each(chairOf(firstBoard, round.turn)));
    group[Row.isPlaying] = i16x8.lt_s(world, each(worlds));
    group[Row.ledSuit] = each(suitOf(round.lead));
    group[Row.ledRank] = each(1 << rankOf(round.lead));
    group[Row.best] = each(1 << (round.best >> 4));
    group[Row.taker] = i16x8.add(chairs, each(chairOf(firstBoard, seatOfClaim(round.best))));
    group[Row.stockTop] = each(handSlots);
    group[Row.luck] = firstLuck.vectorAt(lane);
  }
  for (let lane = 0; lane < worlds; lane++) piles[lane] = ownPileOf(lane);
  atRandom.candidate = indexIn(round.legal, card);
  playTrick(atRandom, worlds, pieceCount, seatsAfter(round) + 1, !round.lead);
  for (let lane = 0; lane < LANES; lane += 8) {
    const group = groupAt(lane);
    waitingTurns.setVectorAt(firstBoard + lane, v128.bitselect(group[Row.turn], each(NO_TURN), group[Row.isPlaying]));
    waitingTops.setVectorAt(firstBoard + lane, group[Row.stockTop]);
    waitingLuck.setVectorAt(firstBoard + lane, group[Row.luck]);
  }
}

function takeUp(laneNumber: i32, board: i32): void {
  const lane = laneAt(laneNumber);
  lane[Row.turn] = waitingTurns[board];
  lane[Row.isPlaying] = u16.MAX_VALUE;
  lane[Row.stockTop] = waitingTops[board];
  lane[Row.luck] = waitingLuck[board];
  piles[laneNumber] = ownPileOf(board);
}
