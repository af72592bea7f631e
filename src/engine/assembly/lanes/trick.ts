// How up to 64 rounds are played side by side, a turn of each at a time: what ../play.ts does for one.
// Eight lanes go at once and without a branch, but for their draws. Games and playouts differ only in who chooses.

import { ACE, LANES } from '../../constants';
import { Card, cardSets, Hand, lowestOf, suitOf, withoutLowest } from '../cards';
import { Numbers } from '../memory';
import { decks, maxDraws, players, playsDrawnCard, rankAlwaysLegal, rulesOf, strengthOf } from '../rules';
import { Group, groupAt, handAt, Lane, LaneSet, laneAt, Marks, Pile, piles, Row, SEAT_STEP } from './boards';
import { column, each, flip, gather, isZero, nthOfEach, sizesOf, twoHands } from './vectors';

const TWINS = offsetof<Hand>('twins');
const drawing = changetype<Marks>(memory.data(8, 8));
const playing = changetype<Marks>(memory.data(8, 8));

/**
 * Plays the last `turns` turns of a trick in the lanes below `laneCount`, and gives those of them whose round is over.
 * In each turn `chooser.offer(firstLane, last)` gives a group's Row.pick, from the index of its last legal card, and
 * `chooser.choose(isLead)` may then change the picks a lane at a time.
 */
export function playTrick<Chooser>(chooser: Chooser, laneCount: i32, stockEnd: i32, turns: i32, leads: bool): LaneSet {
  if (leads) inline.always(playTurns(chooser, laneCount, stockEnd, true, false));
  for (let left = turns - i32(leads); left > 0; left--) {
    if (rankAlwaysLegal) inline.always(playTurns(chooser, laneCount, stockEnd, false, false));
    else inline.always(playTurns(chooser, laneCount, stockEnd, false, true));
  }
  playing.lanes = 0;
  for (let lane = 0; lane < laneCount; lane += 8) {
    const group = groupAt(lane);
    group[Row.turn] = v128.bitselect(group[Row.taker], group[Row.turn], group[Row.isPlaying]);
    playing.setGroup(lane, group[Row.isPlaying]);
  }
  return ~playing.lanes & (u64.MAX_VALUE >> (LANES - laneCount));
}

function playTurns<Chooser>(chooser: Chooser, laneCount: i32, stockEnd: i32, isLead: bool, suitBinds: bool): void {
  const stockEnds = each(stockEnd);
  drawing.lanes = 0;
  for (let lane = 0; lane < laneCount; lane += 8) {
    const group = groupAt(lane);
    const count = inline.always(offer(group, isLead, suitBinds));
    group[Row.pick] = chooser.offer(lane, i16x8.sub_sat_u(count, each(1)));
    if (isLead) continue;
    const canDraw = v128.and(group[Row.isPlaying], i16x8.gt_s(stockEnds, group[Row.stockTop]));
    drawing.setGroup(lane, v128.and(canDraw, isZero(count)));
    group[Row.drawn] = each(0);
  }
  chooser.choose(isLead);
  if (!isLead) drawEach(drawing.lanes, stockEnd);
  // With both bits flipped a low ace has its strength, and any other rank grows.
  const aceFlip = each((1 << ACE) ^ (1 << strengthOf(ACE)));
  const fullCircle = each(players * SEAT_STEP);
  for (let lane = 0; lane < laneCount; lane += 8) {
    const group = groupAt(lane);
    const played = suitBinds ? inline.always(playOption(group)) : inline.always(playFromAnySuit(group, isLead));
    const suited = isLead ? played : v128.or(played, group[Row.drawn]);
    const claim = i16x8.min_u(suited, v128.xor(suited, aceFlip));
    const turn = group[Row.turn];
    const best = group[Row.best];
    // Of two identical cards the first stands.
    group[Row.taker] = isLead ? turn : v128.bitselect(turn, group[Row.taker], i16x8.gt_s(claim, best));
    group[Row.best] = isLead ? claim : i16x8.max_u(best, claim);
    const next = i16x8.add(turn, each(SEAT_STEP));
    group[Row.turn] = i16x8.min_u(next, i16x8.sub(next, fullCircle));
  }
  for (let lane = 0; lane < laneCount; lane += 8) inline.always(shed(groupAt(lane)));
}

/** Reads the hands of the chairs to move, and gives the number of their legal cards. */
function offer(group: Group, isLead: bool, suitBinds: bool): v128 {
  const first = twoHands(group, 0);
  const second = twoHands(group, 2);
  const third = twoHands(group, 4);
  const fourth = twoHands(group, 6);
  const clubs = column(0, first, second, third, fourth);
  const diamonds = column(1, first, second, third, fourth);
  const hearts = column(2, first, second, third, fourth);
  const spades = column(3, first, second, third, fourth);
  group[Row.handSum] = i16x8.add_sat_u(i16x8.add(clubs, diamonds), i16x8.add(hearts, spades));
  if (!suitBinds) {
    const beforeDiamonds = sizesOf(legalOf(group, clubs, each(0), isLead));
    const beforeHearts = i16x8.add(beforeDiamonds, sizesOf(legalOf(group, diamonds, each(1), isLead)));
    const beforeSpades = i16x8.add(beforeHearts, sizesOf(legalOf(group, hearts, each(2), isLead)));
    const count = i16x8.add(beforeSpades, sizesOf(legalOf(group, spades, each(3), isLead)));
    group[Row.beforeDiamonds] = beforeDiamonds;
    group[Row.beforeHearts] = beforeHearts;
    group[Row.beforeSpades] = beforeSpades;
    group[Row.options] = v128.andnot(group[Row.isPlaying], isZero(count));
    return v128.and(count, group[Row.isPlaying]);
  }
  const suit = group[Row.ledSuit];
  const suited = v128.or(
    v128.or(v128.and(clubs, isZero(suit)), v128.and(diamonds, i16x8.eq(suit, each(1)))),
    v128.or(v128.and(hearts, i16x8.eq(suit, each(2))), v128.and(spades, i16x8.eq(suit, each(3)))),
  );
  const lacksSuit = isZero(suited);
  const rank = v128.and(group[Row.ledRank], lacksSuit);
  const matches = v128.or(twoMatches(clubs, diamonds, rank), i16x8.shl(twoMatches(hearts, spades, rank), 2));
  const options = v128.and(v128.or(suited, matches), group[Row.isPlaying]);
  group[Row.options] = options;
  group[Row.lacksSuit] = lacksSuit;
  return sizesOf(options);
}

/** Those of a suit's ranks that may be played, where the led suit does not come first. */
function legalOf(group: Group, ranks: v128, suit: v128, isLead: bool): v128 {
  return isLead ? ranks : v128.and(ranks, v128.or(i16x8.eq(suit, group[Row.ledSuit]), group[Row.ledRank]));
}

/** Bit 0 if the first suit has the rank, and bit 1 if the second has. */
function twoMatches(first: v128, second: v128, rank: v128): v128 {
  return v128.or(i16x8.min_u(v128.and(first, rank), each(1)), i16x8.min_u(v128.and(second, rank), each(2)));
}

/** Plays the pick of Row.options, if there is any. Gives its rank if it is of the led suit. */
function playOption(group: Group): v128 {
  const picked = nthOfEach(group[Row.options], group[Row.pick]);
  const isMatch = v128.andnot(group[Row.lacksSuit], isZero(picked));
  const matchedSuit = i16x8.sub(i16x8.shr_u(picked, 1), i16x8.shr_u(picked, 3));
  setSuit(group, v128.bitselect(matchedSuit, group[Row.ledSuit], isMatch));
  const suited = v128.andnot(picked, isMatch);
  group[Row.rank] = v128.or(suited, v128.and(group[Row.ledRank], isMatch));
  return suited;
}

/** The same where the legal cards may be of several suits. */
function playFromAnySuit(group: Group, isLead: bool): v128 {
  const pick = group[Row.pick];
  const pastClubs = i16x8.sub(pick, group[Row.beforeDiamonds]);
  const pastDiamonds = i16x8.sub(pick, group[Row.beforeHearts]);
  const pastHearts = i16x8.sub(pick, group[Row.beforeSpades]);
  // Each is negative for a suit that is not reached.
  const shortBy = i16x8.add(
    i16x8.add(i16x8.shr_u(pastClubs, 15), i16x8.shr_u(pastDiamonds, 15)),
    i16x8.shr_u(pastHearts, 15),
  );
  const suit = i16x8.sub(each(3), shortBy);
  const index = i16x8.min_u(i16x8.min_u(pick, pastClubs), i16x8.min_u(pastDiamonds, pastHearts));
  setSuit(group, suit);
  const ranks = gather(0, group.along(Row.suitAt));
  const rank = nthOfEach(v128.and(legalOf(group, ranks, suit, isLead), group[Row.options]), index);
  group[Row.rank] = rank;
  if (isLead) {
    group[Row.ledSuit] = suit;
    group[Row.ledRank] = rank;
  }
  return isLead ? rank : v128.and(rank, i16x8.eq(suit, group[Row.ledSuit]));
}

function setSuit(group: Group, suit: v128): void {
  group[Row.suitAt] = i16x8.add(group[Row.turn], i16x8.add(suit, suit));
}

/** Takes the card that is played, if any, out of the hand. A round ends with a hand's last card. */
function shed(group: Group): void {
  const suits = group.along(Row.suitAt);
  if (decks > 1) {
    const twins = v128.and(gather(TWINS, suits), group[Row.rank]);
    group[Row.twin] = twins;
    group[Row.rank] = v128.xor(group[Row.rank], twins);
    flip(TWINS, suits, group.along(Row.twin));
  }
  flip(0, suits, group.along(Row.rank));
  group[Row.isPlaying] = v128.andnot(group[Row.isPlaying], i16x8.eq(group[Row.handSum], group[Row.rank]));
}

export function ledCardOf(lane: Lane): Card {
  return ((<i32>lane[Row.ledSuit]) << 4) | ctz(<i32>lane[Row.ledRank]);
}

/** The turns of chairs that hold no legal card. */
function drawEach(lanes: LaneSet, stockEnd: i32): void {
  for (let left = lanes; left; left = withoutLowest(left)) {
    const lane = laneAt(lowestOf(left));
    const pile = piles[lowestOf(left)];
    const lead = ledCardOf(lane);
    const start = <i32>lane[Row.stockTop];
    const end = min(stockEnd, start + maxDraws);
    const match = select(findMatch(pile, lead, start, end), end, playsDrawnCard);
    const passes = i32(match === end);
    lane[Row.stockTop] = <u16>(match + 1 - passes);
    lane[Row.drawn] = changetype<Numbers<u16>>(cardSets.from(pile.cards[match] & (passes - 1)))[suitOf(lead)];
    pile.prefixes.give(handAt(lane[Row.turn]), start, match);
  }
}

/** As `Deck.find`. Suits and ranks are quicker to compare than a set of cards is to look into. */
function findMatch(pile: Pile, lead: Card, start: i32, end: i32): i32 {
  const differences = v128.xor(pile.cards.vectorAt(start), i8x16.splat(<i8>lead));
  const least = i8x16.min_u(v128.and(differences, i8x16.splat(48)), v128.and(differences, i8x16.splat(15)));
  const matches = i8x16.bitmask(i8x16.eq(least, i8x16.splat(0)));
  return matches ? min(start + ctz(matches), end) : pile.find(rulesOf(lead).playable, start, end);
}
