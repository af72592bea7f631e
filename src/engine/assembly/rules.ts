// The rules in force. `engineRules` in ../rules.ts gives each of these its value.

import { ACE, CARD_LIMIT, Following, MAX_TABLED_TOTALS, SUITS } from '../constants';
import {
  ALL_CARDS,
  Card,
  CardSet,
  Hand,
  lowestOf,
  rankOf,
  setOf,
  suitOf,
  suitSetOf,
  WHOLE_SUIT,
  withoutLowest,
} from './cards';
import { Numbers, Objects } from './memory';

export let players = 0;
export let decks = 0;
export let handSize = 0;
export let rankAlwaysLegal = false;
export let aceStrength = 0;
/** The most cards that one turn takes from the stock. */
export let maxDraws = 0;
export let playsDrawnCard = false;
export let maxReshuffles = 0;
export let turnsUpLead = false;
export let winnerLeads = false;
export let cardPicksLeader = false;
export let winnerCollects = false;
export let boomBonus = 0;
/** How many of `newTotals` are written. */
export let tabledTotals = 0;
export let target = 0;
/** 0 if the game is played to `target`. */
export let fixedRounds = 0;
export let playsToWin = false;
export let fitsLanes = false;

// The tables, which JavaScript writes. Those of two cards are by lead, and then by card.
export const followings = changetype<Numbers<u8>>(memory.data(CARD_LIMIT * CARD_LIMIT, 64));
export const strengths = changetype<Numbers<u8>>(memory.data(CARD_LIMIT * CARD_LIMIT, 64));
export const cardPoints = changetype<Numbers<u8>>(memory.data(CARD_LIMIT, 64));
/** By total: what it becomes. */
export const newTotals = changetype<Numbers<i32>>(memory.data(4 * MAX_TABLED_TOTALS, 4));

/** What the tables say of one card. All but the last two are about it as a lead. */
@unmanaged
export class CardRules {
  /** The cards that may follow it, those of them that are `first`, and all but those that are `second`. */
  playable: CardSet;
  first: CardSet;
  besideFirst: CardSet;
  /** The cards that beat it. */
  higher: CardSet;
  /** A byte of ones for each suit that lies wholly among `playable`, and among `first`. */
  playableSuits: u32;
  firstSuits: u32;
  /** Those of `playable` that are of other suits. */
  offSuit: CardSet;
  /** The leads that it may follow. */
  answers: CardSet;
  /** A bit at the `strengthOf` each card of its suit that beats it, and 16 bits higher its points. */
  higherAndPoints: u64;

  legalAmong(cards: CardSet): CardSet {
    return cards & select(this.besideFirst, this.playable, (cards & this.first) !== 0);
  }
}

/** With room for the junk that follows a list of cards. */
const CARD_RULES = memory.data((CARD_LIMIT + 1) * <i32>offsetof<CardRules>(), 64);
const claims = changetype<Numbers<u16>>(memory.data(2 * CARD_LIMIT * (CARD_LIMIT + 1), 64));
const RANK_SETS = 1 << 13;
/** By suit, and then by its ranks from the two up. */
const suitPoints = changetype<Numbers<u16>>(memory.data(2 * SUITS * RANK_SETS, 64));
/** For the lanes: by four ranks of any suit, for each four. */
export const nibblePoints = changetype<Numbers<v128>>(memory.data(4 * 16, 16));

export function rulesOf(card: Card): CardRules {
  return changetype<Objects<CardRules>>(CARD_RULES)[card];
}

/** To be called once the tables are written. */
export function indexTables(): void {
  for (let left = ALL_CARDS; left; left = withoutLowest(left)) {
    const sums = suitPoints.from(suitOf(lowestOf(left)) * RANK_SETS);
    const without = 1 << (rankOf(lowestOf(left)) - 2);
    const points = i16x8.splat(cardPoints[lowestOf(left)]);
    for (let ranks = 0; ranks < without; ranks += 8)
      sums.setVectorAt(without + ranks, i16x8.add(sums.vectorAt(ranks), points));
  }
  for (let index = 0; index < 4 * 16; index++) {
    changetype<Numbers<u8>>(nibblePoints)[index] = <u8>pointsOf(((index & 15) << (4 * (index >> 4))) & WHOLE_SUIT);
  }
  for (let index = 0; index < CARD_LIMIT * CARD_LIMIT; index += 8) {
    claims.setVectorAt(index, i16x8.shl(i16x8.extend_low_i8x16_u(strengths.vectorAt(index)), 4));
  }
  memory.fill(CARD_RULES, 0, CARD_LIMIT * offsetof<CardRules>());
  for (let left = ALL_CARDS; left; left = withoutLowest(left)) indexLead(lowestOf(left));
}

function indexLead(lead: Card): void {
  const rules = rulesOf(lead);
  const row = followings.from(lead * CARD_LIMIT);
  rules.playable = cardsAbove(row, Following.never);
  rules.first = rules.playable & ~cardsAbove(row, Following.first);
  rules.besideFirst = rules.first | cardsAbove(row, Following.second);
  rules.higher = cardsAbove(strengthsAgainst(lead), strengthsAgainst(lead)[lead]);
  rules.offSuit = rules.playable & ~suitSetOf(lead);
  for (let suit = 0; suit < SUITS; suit++) {
    if (!(suitSetOf(suit << 4) & ~rules.playable)) rules.playableSuits |= 0xff << (8 * suit);
    if (!(suitSetOf(suit << 4) & ~rules.first)) rules.firstSuits |= 0xff << (8 * suit);
  }
  for (let left = rules.playable; left; left = withoutLowest(left)) rulesOf(lowestOf(left)).answers |= setOf(lead);
  rules.higherAndPoints = (<u64>cardPoints[lead]) << 16;
  for (let left = rules.higher & suitSetOf(lead); left; left = withoutLowest(left)) {
    rules.higherAndPoints |= 1 << strengthOf(lowestOf(left));
  }
}

/** The cards for which a table's row has more than `level`. */
export function cardsAbove(row: Numbers<u8>, level: i32): CardSet {
  let cards: CardSet = 0;
  for (let first = 0; first < CARD_LIMIT; first += 16) {
    cards |= (<CardSet>i8x16.bitmask(i8x16.gt_u(row.vectorAt(first), i8x16.splat(<i8>level)))) << first;
  }
  return cards;
}

export function nextSeat(seat: i32): i32 {
  return select(0, seat + 1, seat + 1 === players);
}

/** How many places `seat` sits after `first`. The sign bit wraps it without a branch, which would mispredict. */
export function positionOf(seat: i32, first: i32): i32 {
  return seat - first + (players & ((seat - first) >> 31));
}

/** By card. */
export function strengthsAgainst(lead: Card): Numbers<u8> {
  return strengths.from(lead * CARD_LIMIT);
}

/** The greater claim takes the trick, and 0 never does. The seat that makes it goes in the low bits. */
export function claimOf(card: Card, lead: Card): i32 {
  return claims.from(lead * CARD_LIMIT)[card];
}

export function seatOfClaim(claim: i32): i32 {
  return claim & 15;
}

/** Its rank, but 1 for a low ace, whatever the tables say. */
export function strengthOf(card: Card): i32 {
  return select(aceStrength, rankOf(card), rankOf(card) === ACE);
}

export function pointsOf(cards: CardSet): i32 {
  return (
    <i32>suitPoints[<i32>(cards >> 2) & 0x1fff] +
    suitPoints.from(RANK_SETS)[<i32>(cards >> 18) & 0x1fff] +
    suitPoints.from(2 * RANK_SETS)[<i32>(cards >> 34) & 0x1fff] +
    suitPoints.from(3 * RANK_SETS)[<i32>(cards >> 50)]
  );
}

export function pointsIn(hand: Hand): i32 {
  return pointsOf(hand.cards) + (decks > 1 ? pointsOf(hand.twins) : 0);
}

/** Whether a total can be other than the sum of its points. */
export function adjustsTotals(): bool {
  return (boomBonus | tabledTotals) !== 0;
}

/** What a total becomes when a round adds these points. They need not be whole, since an outlook may ask. */
export function totalWith<N extends number>(before: N, points: N, isWinner: bool): N {
  const bonus = <N>select(select(boomBonus, -boomBonus, winnerCollects), 0, isWinner);
  const total = max<N>(0, before + points + bonus);
  const isTabled = i32(total !== before) & i32(total < <N>tabledTotals) & i32(total === floor<N>(total));
  return select<N>(<N>newTotals[<i32>total * isTabled], total, isTabled);
}
