// The rules in force. `engineRules` in ../rules.ts gives each of these its value.
import { CARD_LIMIT, SUITS } from '../constants';
import { Card, CardSet, EACH_SUIT, Hand, matchesOf, preferring, rankOf, suitSetOf, WHOLE_SUIT } from './cards';
import { Numbers } from './memory';

export let players = 0;
export let decks = 0;
export let handSize = 0;
export let rankAlwaysLegal = false;
/** The most cards that one turn takes from the stock. */
export let maxDraws = 0;
export let playsDrawnCard = false;
export let turnsUpLead = false;
export let winnerLeads = false;
export let cardPicksLeader = false;
export let winnerCollects = false;
export let target = 0;
/** 0 if the game is played to `target`. */
export let fixedRounds = 0;
export let playsToWin = false;

/** By led suit and card: its claim to the trick, `strength << 4`; 0 if it cannot win. A seat goes in the low bits. */
const CLAIMS = memory.data(SUITS * CARD_LIMIT);
/** By rank: the ranks that beat it. */
const higherRanks = changetype<Numbers<u32>>(memory.data(4 * 16, 4));
export const rankPoints = changetype<Numbers<u8>>(memory.data(16, 16));
/** By four ranks of one suit, for each four. */
export const nibblePoints = changetype<Numbers<v128>>(memory.data(4 * 16, 16));
/** By the ranks of one suit, from the two up. */
const suitPoints = changetype<Numbers<u8>>(memory.data((1 << 13) + 16, 16));

/** To be called for each rank from 2 up. */
export function setRank(rank: i32, strength: i32, points: i32): void {
  for (let card = rank; card < CARD_LIMIT; card += 16) claimsAgainst(card)[card] = <u8>(strength << 4);
  rankPoints[rank] = <u8>points;
  higherRanks[rank] = 0;
  for (let lower = 2; lower < rank; lower++) {
    if (strength > strengthOf(lower)) higherRanks[lower] |= 1 << rank;
    else higherRanks[rank] |= 1 << lower;
  }
  const without = 1 << (rank - 2);
  for (let ranks = 0; ranks < without; ranks += 16) {
    suitPoints.setVectorAt(without + ranks, i8x16.add(suitPoints.vectorAt(ranks), i8x16.splat(<i8>points)));
  }
  for (let nibble = 0; nibble < 16; nibble++) {
    changetype<Numbers<u8>>(nibblePoints.from(rank >> 2))[nibble] = <u8>pointsOf((nibble << (rank & 12)) & WHOLE_SUIT);
  }
}

export function nextSeat(seat: i32): i32 {
  return select(0, seat + 1, seat + 1 === players);
}

/** How many places `seat` sits after `first`. The sign bit wraps it without a branch, which would mispredict. */
export function positionOf(seat: i32, first: i32): i32 {
  return seat - first + (players & ((seat - first) >> 31));
}

/** Those of the cards that may follow `lead`. */
export function legalAgainst(lead: Card, cards: CardSet): CardSet {
  return preferring(cards & matchesOf(lead), suitSetOf(lead) & (u64(rankAlwaysLegal) - 1));
}

/** By card. */
export function claimsAgainst(lead: Card): Numbers<u8> {
  return changetype<Numbers<u8>>(CLAIMS + ((lead & 48) << 2));
}

export function seatOfClaim(claim: i32): i32 {
  return claim & 15;
}

export function strengthOf(card: Card): i32 {
  return claimsAgainst(card)[card] >> 4;
}

/** The cards that beat `card` when its suit is led. */
export function higherThan(card: Card): CardSet {
  return (higherRanks[rankOf(card)] * EACH_SUIT) & suitSetOf(card);
}

export function pointsOf(cards: CardSet): i32 {
  return (
    <i32>suitPoints[<i32>(cards >> 2) & 0x1fff] +
    suitPoints[<i32>(cards >> 18) & 0x1fff] +
    suitPoints[<i32>(cards >> 34) & 0x1fff] +
    suitPoints[<i32>(cards >> 50)]
  );
}

export function pointsIn(hand: Hand): i32 {
  return pointsOf(hand.cards) + (decks > 1 ? pointsOf(hand.twins) : 0);
}
