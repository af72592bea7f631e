// What a policy sees. Of the hands it reads only that of the seat to move.
// docs/reference/library.md defines each feature.

import { ACE, FEATURE_COUNT, FeatureIndex as Feature } from '../constants';
import { Card, Hand } from './cards';
import { Knowledge } from './knowledge';
import { sizesOf } from './lanes/vectors';
import { Numbers } from './memory';
import { drawsLeftOf } from './reshuffle';
import { Round, seatsAfter } from './round';
import {
  aceStrength,
  claimOf,
  decks,
  nextSeat,
  players,
  playsDrawnCard,
  pointsOf,
  rulesOf,
  seatOfClaim,
  strengthOf,
} from './rules';

/** Those before this are of a card, and the rest of the situation. */
export const CARD_FEATURES = Feature.handSize;
/** By feature: a lane for each of four cards. The situation's are the same in all. */
export const features = changetype<Numbers<v128>>(memory.data(16 * FEATURE_COUNT, 64));

/** What the cards of one situation share. A vector has a lane for each suit. */
@unmanaged
class Situation {
  /** As `bySuit` gives them, and their numbers. */
  heldCards: v128;
  unseenCards: v128;
  held: v128;
  unseen: v128;
  /** The mean chance that an opponent lacks the suit. */
  lacking: v128;
  /** The same, counting most the opponents with the fewest cards. */
  threatLacking: v128;
  /** The cards of the suit that the seats still to play in this trick are expected to hold or draw. */
  contesting: v128;
  /** The suit's share of the opponents' cards. */
  share: v128;
  /** The highest `threatLacking` among the suits that are still held once a card of this one is gone. */
  nextAttack: v128;
  /** In every lane: the strengths that any suit of the hand has. */
  heldRanks: v128;
  perUnseenCard: f32;
  meanHandShare: f32;
  drawsPossible: f32;
  /** The fewest cards that an opponent holds. */
  fewest: i32;
}

const situation = changetype<Situation>(memory.data(offsetof<Situation>(), 64));
const unseen = changetype<Hand>(memory.data(offsetof<Hand>(), 16));

function all(value: f32): v128 {
  return f32x4.splat(value);
}

/** About exp(-expected): the chance that none of an expected number turns up. */
function chanceOfNone(expected: v128): v128 {
  const inner = f32x4.add(all(1), f32x4.mul(expected, f32x4.add(all(0.7), f32x4.mul(expected, all(0.3)))));
  return f32x4.div(all(1), f32x4.add(all(1), f32x4.mul(expected, inner)));
}

/** Raises each lane to its own power, of at most 7. */
function raise(base: v128, exponents: v128): v128 {
  const one = all(1);
  const square = f32x4.mul(base, base);
  const byOne = v128.bitselect(base, one, i32x4.shr_s(i32x4.shl(exponents, 31), 31));
  const byTwo = v128.bitselect(square, one, i32x4.shr_s(i32x4.shl(exponents, 30), 31));
  const byFour = v128.bitselect(f32x4.mul(square, square), one, i32x4.shr_s(i32x4.shl(exponents, 29), 31));
  return f32x4.mul(f32x4.mul(byOne, byTwo), byFour);
}

export function sumOfLanes(lanes: v128): v128 {
  const pairs = f32x4.add(lanes, f32x4.shuffle(lanes, lanes, 1, 0, 3, 2));
  return f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
}

/** A lane for each suit: a bit for each strength that it has, and 16 bits higher the same for its twins. */
function bySuit(among: Hand): v128 {
  const ranks = i16x8.shuffle(i64x2.splat(among.cards), i64x2.splat(among.twins), 0, 8, 1, 9, 2, 10, 3, 11);
  const aces = i16x8.shr_u(ranks, ACE);
  return v128.or(v128.xor(ranks, i16x8.shl(aces, ACE)), i16x8.shl(aces, strengthOf(ACE)));
}

function countOf(cards: v128): v128 {
  return numberOf(sizesOf(cards));
}

/** Adds the two halves of each lane. */
function numberOf(halves: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.extadd_pairwise_i16x8_s(halves));
}

/** For each lane of `strengths`: how many cards of that strength all four suits have. */
function countOfRank(suits: v128, strengths: v128): v128 {
  const one = i16x8.splat(1);
  const clubs = i16x8.min_u(v128.and(i32x4.shuffle(suits, suits, 0, 0, 0, 0), strengths), one);
  const diamonds = i16x8.min_u(v128.and(i32x4.shuffle(suits, suits, 1, 1, 1, 1), strengths), one);
  const hearts = i16x8.min_u(v128.and(i32x4.shuffle(suits, suits, 2, 2, 2, 2), strengths), one);
  const spades = i16x8.min_u(v128.and(i32x4.shuffle(suits, suits, 3, 3, 3, 3), strengths), one);
  return numberOf(i16x8.add(i16x8.add(clubs, diamonds), i16x8.add(hearts, spades)));
}

/** The lower half of each lane, in both halves. */
function withTwins(cards: v128): v128 {
  return i16x8.shuffle(cards, cards, 0, 0, 2, 2, 4, 4, 6, 6);
}

/** Each bit that is set, and all below it. */
function upTo(bits: v128): v128 {
  const two = v128.or(bits, i16x8.shr_u(bits, 1));
  const four = v128.or(two, i16x8.shr_u(two, 2));
  const eight = v128.or(four, i16x8.shr_u(four, 4));
  return v128.or(eight, i16x8.shr_u(eight, 8));
}

function readOpponents(knowledge: Knowledge, seat: i32, stillToPlay: i32): void {
  const suitUnseen = situation.unseen;
  const canDraw = all(playsDrawnCard && situation.drawsPossible > 0 ? 1 : 0);
  let lacking = all(0);
  let threatLacking = lacking;
  let contesting = lacking;
  let holdings = lacking;
  let threats = lacking;
  let cards = 0;
  let fewest = 255;
  let other = nextSeat(seat);
  let toPlay = stillToPlay;
  do {
    const size = <i32>knowledge.handSizes[other];
    const sizes = f32x4.convert_i32x4_s(i32x4.splat(size));
    const places = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(i32x4.splat(knowledge.suitPlaces[other])));
    const placeCounts = f32x4.convert_i32x4_s(places);
    // A card that could be of a suit is so in proportion to the suit's unseen cards.
    const room = sumOfLanes(f32x4.mul(placeCounts, suitUnseen));
    const chance = f32x4.pmin(f32x4.div(f32x4.mul(sizes, suitUnseen), room), all(1));
    const expected = f32x4.mul(chance, placeCounts);
    const lacks = raise(f32x4.sub(all(1), chance), i32x4.min_s(places, i32x4.splat(7)));
    const threat = f32x4.div(all(1), f32x4.mul(sizes, sizes));
    lacking = f32x4.add(lacking, lacks);
    threatLacking = f32x4.add(threatLacking, f32x4.mul(lacks, threat));
    holdings = f32x4.add(holdings, expected);
    const contests = i32x4.splat(-toPlay-- >> 31);
    contesting = f32x4.add(contesting, v128.and(f32x4.add(expected, f32x4.mul(lacks, canDraw)), contests));
    threats = f32x4.add(threats, threat);
    cards += size;
    fewest = min(fewest, size);
    other = nextSeat(other);
  } while (other !== seat);
  situation.lacking = f32x4.div(lacking, all(<f32>(players - 1)));
  situation.threatLacking = f32x4.div(threatLacking, threats);
  situation.contesting = contesting;
  situation.share = f32x4.div(holdings, all(<f32>cards));
  situation.meanHandShare = (<f32>cards / <f32>(players - 1)) * situation.perUnseenCard;
  situation.fewest = fewest;
}

/** Prepares for `describeSituation` and `describeCards`. */
export function readSituation(round: Round): void {
  const knowledge = round.knowledge;
  const hand = round.hands[round.turn];
  knowledge.unseenBy(hand, unseen);
  const heldCards = bySuit(hand);
  const held = countOf(heldCards);
  const twoSuits = v128.or(heldCards, i32x4.shuffle(heldCards, heldCards, 1, 0, 3, 2));
  situation.heldCards = heldCards;
  situation.held = held;
  situation.heldRanks = withTwins(v128.or(twoSuits, i32x4.shuffle(twoSuits, twoSuits, 2, 3, 0, 1)));
  situation.unseenCards = bySuit(unseen);
  situation.unseen = countOf(situation.unseenCards);
  situation.perUnseenCard = 1 / <f32>unseen.size;
  situation.drawsPossible = <f32>drawsLeftOf(round);
  readOpponents(knowledge, round.turn, seatsAfter(round));
  const attacks = v128.and(situation.threatLacking, f32x4.gt(held, all(0)));
  const neighbour = f32x4.shuffle(attacks, attacks, 1, 0, 3, 2);
  const pairs = f32x4.pmax(attacks, neighbour);
  const others = f32x4.pmax(neighbour, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
  situation.nextAttack = f32x4.pmax(others, v128.and(attacks, f32x4.gt(held, all(1))));
  features[Feature.twoCards] = all(<f32>i32(hand.size === 2));
  features[Feature.danger] = all(1 / <f32>situation.fewest);
}

/** Writes the rest of the features that all the seat's cards share. Only hidden units need them. */
export function describeSituation(round: Round): void {
  const hand = round.hands[round.turn];
  const size = hand.size;
  const fewest = situation.fewest;
  const isHeld = f32x4.gt(situation.held, all(0));
  const exposed = sumOfLanes(countOf(v128.andnot(situation.unseenCards, v128.or(isHeld, situation.heldRanks))));
  const takerSize = round.knowledge.handSizes[seatOfClaim(round.best)];
  features[Feature.handSize] = all(<f32>min(size, 14) * 0.125);
  features[Feature.threeCards] = all(<f32>i32(size === 3));
  features[Feature.fewestCards] = all(<f32>min(fewest, 14) * 0.125);
  features[Feature.opponentOnLastCard] = all(<f32>i32(fewest === 1));
  features[Feature.ahead] = all(<f32>i32(size < fewest));
  features[Feature.level] = all(<f32>i32(size === fewest));
  features[Feature.drawsLeft] = all(min<f32>(situation.drawsPossible, 10) * 0.1);
  features[Feature.noDraws] = all(<f32>i32(situation.drawsPossible === 0));
  features[Feature.seatsAfter] = all(<f32>seatsAfter(round) / (<f32>players - 1));
  features[Feature.perOpponent] = all(1 / <f32>(players - 1));
  features[Feature.handPoints] = all(<f32>min(pointsOf(hand.cards), 100) * 0.02);
  features[Feature.exposed] = f32x4.mul(exposed, all(situation.perUnseenCard));
  features[Feature.trickLeaderDanger] = all(round.lead ? 1 / <f32>takerSize : 0);
  features[Feature.suitsHeld] = all(<f32>popcnt(i32x4.bitmask(isHeld)) * 0.25);
}

/** What the rules' tables say of a card. `offSuit` counts the unseen cards of other suits that could follow it. */
enum Fact {
  higherAndPoints,
  offSuit,
  claim,
}

function factOf(card: Card, lead: Card, fact: Fact): i32 {
  if (fact === Fact.claim) return claimOf(card, lead);
  return fact === Fact.offSuit ? unseen.count(rulesOf(card).offSuit) : <i32>rulesOf(card).higherAndPoints;
}

/** A lane for each of four cards, a byte each. */
function byCard(cards: u32, lead: Card, fact: Fact): v128 {
  const first = i32x4.splat(factOf(cards & 255, lead, fact));
  const two = i32x4.replace_lane(first, 1, factOf((cards >> 8) & 255, lead, fact));
  const three = i32x4.replace_lane(two, 2, factOf((cards >> 16) & 255, lead, fact));
  return i32x4.replace_lane(three, 3, factOf(cards >> 24, lead, fact));
}

/** Writes the features of four legal cards, a byte each. Junk in place of a card gives junk in its lane. */
export function describeCards(round: Round, fourCards: u32): void {
  const cards = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(i32x4.splat(fourCards)));
  const ranks = v128.and(cards, i32x4.splat(15));
  const suits = i32x4.shr_u(cards, 4);
  /** Swizzled by this, a vector with a lane for each suit has one for each card. */
  const ofSuit = i32x4.add(i32x4.mul(suits, i32x4.splat(0x04040404)), i32x4.splat(0x03020100));
  const strengths = v128.bitselect(i32x4.splat(aceStrength), ranks, i32x4.eq(ranks, i32x4.splat(ACE)));
  const tabled = byCard(fourCards, round.lead, Fact.higherAndPoints);
  const bit = withTwins(i32x4.trunc_sat_f32x4_s(i32x4.shl(i32x4.add(strengths, i32x4.splat(127)), 23)));
  const higher = withTwins(tabled);
  const own = i8x16.swizzle(situation.heldCards, ofSuit);
  const others = i8x16.swizzle(situation.unseenCards, ofSuit);
  const length = i8x16.swizzle(situation.held, ofSuit);
  const sameRank = f32x4.sub(countOfRank(situation.heldCards, bit), all(1));

  // The hand that the card leaves behind, and the unseen cards that it can then no longer follow.
  const emptiesSuit = f32x4.eq(length, all(1));
  const emptiesRank = f32x4.eq(sameRank, all(0));
  const suitLeft = withTwins(v128.or(v128.andnot(own, bit), i32x4.shr_u(own, 16)));
  const ranksLeft = v128.andnot(situation.heldRanks, v128.and(bit, emptiesRank));
  const ofUnheldSuits = v128.and(situation.unseenCards, f32x4.eq(situation.held, all(0)));
  const lostWithSuit = countOf(v128.and(v128.andnot(others, ranksLeft), emptiesSuit));
  const coverLost = f32x4.add(lostWithSuit, countOfRank(ofUnheldSuits, v128.and(bit, emptiesRank)));

  const danger = features[Feature.danger];
  const perUnseenCard = all(situation.perUnseenCard);
  const points = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(tabled, 16)), all(0.1));
  const isLast = v128.and(emptiesSuit, all(1));
  const suitUnseen = i8x16.swizzle(situation.unseen, ofSuit);
  const perSuitCard = f32x4.div(all(1), f32x4.add(suitUnseen, all(0.01)));
  const offSuit = f32x4.convert_i32x4_s(byCard(fourCards, round.lead, Fact.offSuit));
  const higherShare = f32x4.mul(countOf(v128.and(others, higher)), perSuitCard);
  const beatsBest = i32x4.gt_s(byCard(fourCards, round.lead, Fact.claim), i32x4.splat(round.best));
  const tops = round.lead ? v128.and(beatsBest, all(1)) : all(1);
  const wins = f32x4.mul(tops, chanceOfNone(f32x4.mul(i8x16.swizzle(situation.contesting, ofSuit), higherShare)));
  const meanMatches = f32x4.mul(offSuit, all(situation.meanHandShare));
  const threatMatches = f32x4.mul(offSuit, all(<f32>situation.fewest * situation.perUnseenCard));
  const stuck = f32x4.mul(i8x16.swizzle(situation.lacking, ofSuit), chanceOfNone(meanMatches));
  const threatStuck = f32x4.mul(i8x16.swizzle(situation.threatLacking, ofSuit), chanceOfNone(threatMatches));
  const playableShare = f32x4.mul(f32x4.add(f32x4.add(suitUnseen, offSuit), all(1)), perUnseenCard);
  const draws = f32x4.pmin(all(situation.drawsPossible), f32x4.div(all(1), playableShare));
  const control = f32x4.sub(all(1), f32x4.mul(countOf(v128.andnot(others, upTo(suitLeft))), perSuitCard));
  const nextAttack = i8x16.swizzle(situation.nextAttack, ofSuit);

  features[Feature.points] = points;
  features[Feature.pointsInDanger] = f32x4.mul(points, danger);
  features[Feature.strength] = f32x4.mul(f32x4.convert_i32x4_s(strengths), all(0.0625));
  features[Feature.tops] = tops;
  features[Feature.wins] = wins;
  features[Feature.winsThenAttack] = f32x4.mul(wins, nextAttack);
  features[Feature.winsThenOut] = f32x4.mul(wins, features[Feature.twoCards]);
  features[Feature.winsInDanger] = f32x4.mul(wins, danger);
  features[Feature.higherUnseen] = higherShare;
  features[Feature.stuck] = stuck;
  features[Feature.threatStuck] = threatStuck;
  features[Feature.threatStuckInDanger] = f32x4.mul(threatStuck, danger);
  features[Feature.drawsForced] = f32x4.mul(f32x4.mul(stuck, draws), all(0.25));
  features[Feature.suitLength] = f32x4.mul(f32x4.pmin(length, all(8)), all(0.25));
  features[Feature.lastOfSuit] = isLast;
  features[Feature.lastOfCommonSuit] = f32x4.mul(isLast, i8x16.swizzle(situation.share, ofSuit));
  features[Feature.higherHeld] = f32x4.mul(f32x4.pmin(countOf(v128.and(own, higher)), all(4)), all(0.5));
  features[Feature.controlLeft] = f32x4.mul(f32x4.sub(all(1), isLast), control);
  features[Feature.coverLost] = f32x4.mul(f32x4.mul(coverLost, perUnseenCard), all(4));
  features[Feature.nextAttack] = nextAttack;
  features[Feature.suitUnseen] = f32x4.div(suitUnseen, all(13 * <f32>decks));
  features[Feature.sameRankHeld] = f32x4.mul(f32x4.pmin(sameRank, all(2)), all(0.5));
}
